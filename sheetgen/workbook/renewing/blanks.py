"""When a group gets pages, its Roster turns into formulas, and each blank cell there into an empty text."""

import re

from sheetgen.workbook.layout import ROSTER
from sheetgen.workbook.renewing.base import OldWorkbook
from sheetgen.workbook.renewing.references import address_of
from sheetgen.workbook.renewing.relinking import Findings
from sheetgen.workbook.renewing.stale import Reading

_TELLS_BLANKS = re.compile(r"\b(?:COUNTA|ISBLANK|ISTEXT)\(", re.IGNORECASE)
_ARITHMETIC = re.compile(r"[-+*/^]")
_ADVICE = (
    "Check {}: the Roster is now filled from the pages, so its blank cells hold an empty text. "
    'Use COUNTIF(cells,"?*") or COUNT for COUNTA, cell="" for ISBLANK, and N(cell) in a sum.'
)


def advice_on_blanks(old: OldWorkbook) -> list[str]:
    """Names her formulas that would now count such a cell, or fail to add it."""
    roster, reading, found = old.tabs.ours[ROSTER], Reading(old), Findings()
    filled = {(row.number, at) for row in old.rows(roster) for at in row.cells.keys() | row.formulas}
    for tab in old.tabs_in_use:
        for place, text in old.sheet(tab).formulas.items():
            areas = [(rows, columns) for read, rows, columns in reading.areas(text, tab) if read == roster]
            cells = {(rows[0], columns[0]) for rows, columns in areas if len(rows) == len(columns) == 1}
            if (areas and _TELLS_BLANKS.search(text)) or (cells - filled and _ARITHMETIC.search(text)):
                found.add("a formula", tab, address_of(place))
    return found.worded(_ADVICE)
