"""When a group gets pages, its Roster turns into formulas, and each blank cell there into an empty text."""

import re

from sheetgen.workbook.layout import ROSTER
from sheetgen.workbook.renewing.findings import Findings
from sheetgen.workbook.renewing.old.areas import Areas
from sheetgen.workbook.renewing.old.workbook import OldWorkbook
from sheetgen.workbook.renewing.open_xml.references import Cell, Reference, address_of

_TELLS_BLANKS = re.compile(r"\b(?:COUNTA|ISBLANK|ISTEXT)\(", re.IGNORECASE)
_ARITHMETIC = re.compile(r"[-+*/^]")
_ADVICE = (
    "Check {}: the Roster is now filled from the pages, so its blank cells hold an empty text. "
    'Use COUNTIF(cells,"?*") or COUNT for COUNTA, cell="" for ISBLANK, and N(cell) in a sum.'
)


def advice_on_blanks(old: OldWorkbook) -> list[str]:
    """Names the users' formulas that would now count such a cell, or fail to add it."""
    roster = old.tabs.ours[ROSTER]
    filled = {(row.number, column) for row in old.rows(roster) for column in row.cells.keys() | row.formulas}
    areas, found = Areas(old), Findings()
    for tab in old.tabs_in_use:
        for place, formula in old.users_formulas(tab).items():
            on_roster = [area for area in areas.read_by(formula, tab) if area.tab == roster]
            if _is_upset(formula, on_roster, filled):
                found.add("a formula", tab, address_of(place))
    return found.worded(_ADVICE)


def _is_upset(formula: str, on_roster: list[Reference], filled: set[Cell]) -> bool:
    if on_roster and _TELLS_BLANKS.search(formula):
        return True
    reads_a_blank = any(area.is_one_cell and area.first not in filled for area in on_roster)
    return reads_a_blank and bool(_ARITHMETIC.search(formula))
