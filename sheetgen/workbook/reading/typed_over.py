"""Finds result cells that somebody has typed over, and names the inputs to change instead."""

from collections.abc import Iterator
from functools import cache

from sheetgen.formula.nodes import Expr, Input
from sheetgen.formula.values import Value, as_text
from sheetgen.problems import Problem, either
from sheetgen.roster.formats.grid import letter
from sheetgen.roster.formats.xlsx import Xlsx
from sheetgen.roster.table.columns import BY_HEADER
from sheetgen.roster.table.records import RosterTable
from sheetgen.rules.schema.fields import NAME, READY
from sheetgen.rules.topics import combat_ratio as ratio
from sheetgen.workbook.layout import FIRST_ROW, RESULT_TABS, ROSTER, ROSTER_RESULTS
from sheetgen.workbook.tabs.persona_page import page_cells

_MOST_NAMED = 8


def typed_over(xlsx: Xlsx, table: RosterTable, pages: list[str]) -> Iterator[Problem]:
    def warning(tab: str, row: int, at: int, value: Value, advice: str) -> Problem:
        message = f"this result was typed over, and sheetgen does not use it. Change {advice} instead."
        return Problem(message, f"{xlsx.path}, {tab} tab", None, f"cell {letter(at)}{row}", as_text(value))

    for row, at, value, header in table.typed_over:
        yield warning(ROSTER, row, at, value, _advice(ROSTER_RESULTS[header]))
    for tab in (tab for tab in RESULT_TABS if tab.title in xlsx.tabs):
        for row, at, value in xlsx.typed_cells(tab.title):
            if row >= FIRST_ROW and at <= len(tab.rules):
                yield warning(tab.title, row, at, value, f"{_advice(tab.rules[at - 1])}, row {row},")
    for page in pages:
        for row, at, value in xlsx.typed_cells(page):
            if (cell := page_cells().get((row, at))) and isinstance(cell.content, Expr):
                yield warning(page, row, at, value, _advice(cell.content))


@cache
def _advice(result: Expr) -> str:
    if result in (ratio.CR, ratio.CR_TEXT, ratio.EXPS, ratio.PLUSES, ratio.MULTIPLIER, ratio.FAIR_FIGHT):
        return "Extra Pluses, Extra Multiplier or another of her inputs on the Roster"
    seen: set[Expr] = {READY}
    inputs, level = [], [result]
    while level:  # nearest first
        inputs += [node.name for node in level if isinstance(node, Input) and node.name in BY_HEADER]
        seen.update(level)
        level = list(dict.fromkeys(child for node in level for child in node.children if child not in seen))
    return f"{either(list(dict.fromkeys(inputs))[:_MOST_NAMED] or [NAME.name])} on the Roster"
