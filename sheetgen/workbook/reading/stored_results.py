"""Compares the results that an edited workbook has stored with sheetgen's own."""

from collections.abc import Iterator

from sheetgen.problems import Problem
from sheetgen.roster.formats.grid import letter
from sheetgen.roster.formats.xlsx import Xlsx
from sheetgen.roster.table.records import RosterTable
from sheetgen.rules.rulebook import Differences
from sheetgen.workbook.layout import ROSTER
from sheetgen.workbook.reading.tabs import Tabs


def disagreements(xlsx: Xlsx, tabs: Tabs, table: RosterTable, house_rules: Differences) -> list[Problem]:
    return list(_typed_over(xlsx, tabs, table))


def _typed_over(xlsx: Xlsx, tabs: Tabs, table: RosterTable) -> Iterator[Problem]:
    """An old format's figures were worked out by other rules, so only a typed number can be told."""
    for tab in (tabs.ours[ROSTER], *(tabs.ours.get(title) for title in tabs.format.shown), *tabs.pages):
        for row in xlsx.rows(tab) if tab else ():
            results = table.header.results if tab == tabs.ours[ROSTER] else row.cells.keys()
            for at in sorted(results & row.cells.keys() - row.formulas):
                if not isinstance(row.cells[at], str):
                    message = "this result was typed over, and sheetgen does not use it."
                    yield Problem(
                        message,
                        f"{xlsx.path}, {tab} tab",
                        None,
                        f"cell {letter(at)}{row.number}",
                        row.texts[at],
                    )
