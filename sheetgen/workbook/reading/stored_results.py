"""Compares the results that an edited workbook has stored with sheetgen's own.

Figures that came from older rules may rightly differ, so there only a number typed over one is reported.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from sheetgen.fights.plans import Plans
from sheetgen.formula.functions import trim
from sheetgen.formula.nodes import Expr, Input
from sheetgen.formula.values import BLANK, as_text
from sheetgen.parsing.cells import ErrorValue, Uncalculated
from sheetgen.problems import Problem, either, quoted
from sheetgen.roster.checking import PersonaReader
from sheetgen.roster.file_types.grid import HEADER_SEARCH_ROWS, Row, best_header
from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.roster.snapshot import ID_HEADER
from sheetgen.roster.table.records import RosterTable
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.persona import Persona
from sheetgen.rules.roster_check import MESSAGE
from sheetgen.rules.rulebook import Differences, Rulebook
from sheetgen.rules.schema.rows import NAME, READY
from sheetgen.rules.topics import combat_ratio as ratio
from sheetgen.rules.wording.figures import figure
from sheetgen.workbook import layout
from sheetgen.workbook.formats.current import CURRENT
from sheetgen.workbook.page.page_map import COMPARED
from sheetgen.workbook.reading.fight_results import changed_totals
from sheetgen.workbook.reading.page_records import PageRecords
from sheetgen.workbook.reading.pages import PageCells
from sheetgen.workbook.reading.tabs import Tabs

_MOST_NAMED = 8
_TYPED_OVER = "this result was typed over, and sheetgen does not use it."
_NOT_ON_A_PAGE = "the pages fill this Roster, so sheetgen does not use this. Type it on her page."
_CHANGED = "this result, or one that it comes from, has been changed."
_STRICTER = "formulas take only exact spellings, here and in the catalogues, where even a stray space counts."


class _Stored(NamedTuple):
    """A cell that should show this result of this persona."""

    tab: str
    row: Row
    column: int
    result: Expr
    persona: Persona

    @property
    def typed(self) -> bool:
        return self.column not in self.row.formulas


def disagreements(
    xlsx: Xlsx,
    tabs: Tabs,
    table: RosterTable | PageRecords,
    pages: Sequence[PageCells],
    house_rules: Differences,
    plans: Plans,
) -> list[Problem]:
    found = list(_typed_on_the_groups_roster(xlsx, tabs))
    if tabs.format is not CURRENT:
        return [*found, *_typed_numbers(xlsx, tabs, table)]
    if fault := _fault(xlsx, tabs):
        message = f"its results are blank, and sheetgen reads it by its headers. It says: {fault}"
        return [*found, Problem(message, str(xlsx.path))]
    # By this file alone, since other files and options may rightly change her figures later.
    reader = PersonaReader(rulebook := Rulebook(house_rules))
    personas = {persona.row: persona for persona in reader.read(table.records)}
    if reader.errors:
        return found
    header_row = table.header.number if isinstance(table, RosterTable) else layout.HEADER_ROW
    cells = (*_on_result_tabs(xlsx, tabs, header_row, personas), *_on_pages(pages, personas.values()))
    found += _report(xlsx, cells, "her page" if tabs.on_pages else "the Roster")
    if found or layout.ENCOUNTER not in tabs.ours:
        return found
    return changed_totals(xlsx, tabs.ours[layout.ENCOUNTER], list(personas.values()), rulebook, plans)


def _typed_on_the_groups_roster(xlsx: Xlsx, tabs: Tabs) -> Iterator[Problem]:
    if tabs.on_pages and (tab := tabs.ours.get(layout.ROSTER)):
        header = best_header(xlsx.rows(tab))
        others = {at for at, text in header.texts.items() if text in (ID_HEADER, *layout.ROSTER_RESULTS)}
        for row in xlsx.rows(tab):
            typed = sorted(row.cells.keys() - row.formulas - others) if row.number > header.number else []
            yield from (xlsx.problem(tab, row, at, _NOT_ON_A_PAGE) for at in typed[:_MOST_NAMED])


def _typed_numbers(xlsx: Xlsx, tabs: Tabs, table: RosterTable | PageRecords) -> Iterator[Problem]:
    """A page that has a map reports its own."""
    pages = tabs.pages if tabs.format.page_hint != layout.PAGE_MARK else []
    columns: dict[str, set[int] | None] = dict.fromkeys(
        [*filter(None, map(tabs.ours.get, tabs.format.shown)), *pages]
    )
    if isinstance(table, RosterTable):
        columns = {tabs.ours[layout.ROSTER]: table.header.results, **columns}
    for tab, results in columns.items():
        for row in xlsx.rows(tab):
            for at in sorted(row.cells.keys() - row.formulas):
                if not isinstance(row.cells[at], str) and (results is None or at in results):
                    yield xlsx.problem(tab, row, at, _TYPED_OVER)


def _fault(xlsx: Xlsx, tabs: Tabs) -> str:
    rows = xlsx.rows(tabs.ours[layout.CHECKS]) if layout.CHECKS in tabs.ours else ()
    stored = next((row.cells.get(2, BLANK) for row in rows if row.cells.get(1) == layout.FAULT_LABEL), BLANK)
    return BLANK if isinstance(stored, Uncalculated) else as_text(stored)


def _on_result_tabs(
    xlsx: Xlsx, tabs: Tabs, header_row: int, personas: Mapping[int, Persona]
) -> Iterator[_Stored]:
    """A persona stands as far under the header there as she does on the Roster."""
    by_header = {
        tab.title: {rule.name: rule for rule in tab.rules} for tab in layout.RESULT_TABS if tab.shown
    }
    for title, rules in {**by_header, layout.ROSTER: layout.ROSTER_RESULTS}.items():
        if not (tab := tabs.ours.get(title)):
            continue
        rows = xlsx.rows(tab)
        headers = (
            row for row in islice(rows, HEADER_SEARCH_ROWS) if len(rules.keys() & row.texts.values()) > 1
        )
        header = next(headers, Row(0, {}))
        columns = {at: rules[text] for at, text in header.texts.items() if text in rules}
        shift = header_row - header.number
        for row in islice(rows, max(0, max(personas) - header_row)):
            if persona := personas.get(row.number + shift):
                yield from (_Stored(tab, row, at, columns[at], persona) for at in row.cells if at in columns)


def _on_pages(pages: Iterable[PageCells], personas: Iterable[Persona]) -> Iterator[_Stored]:
    """Only formulas, since a page itself reports what was typed over one."""
    by_name = {persona.name.lower(): persona for persona in reversed(list(personas))}
    for page in pages:
        name = as_text(page.take(page.find(page.map.inputs[NAME.name][0][0])))
        if persona := by_name.get(" ".join(name.lower().split())):
            for cell, at in page.map.results.items():
                if at < len(COMPARED) and (place := page.find(cell)):
                    row = page.row(place)
                    if place.column in row.formulas and place.column in row.cells:
                        yield _Stored(page.tab, row, place.column, COMPARED[at], persona)


def _differs(cell: _Stored) -> bool:
    stored = cell.row.cells[cell.column]
    is_figure = not isinstance(stored, str) or isinstance(stored, ErrorValue)
    if not (is_figure or cell.typed):  # a formula's text depends on the language of the program
        return False
    ours = cell.persona.figures[cell.result]
    if isinstance(stored, str) or isinstance(ours, str):
        return as_text(stored).split() != as_text(ours).split()
    return not math.isclose(stored, ours, rel_tol=1e-9)


def _report(xlsx: Xlsx, cells: Sequence[_Stored], where: str) -> Iterator[Problem]:
    """One wrong result makes others wrong, so a persona's are told once, at the typed one if there is one."""
    checks = {
        cell.persona: cell.row.texts[cell.column]
        for cell in cells
        if cell.result is MESSAGE and cell.row.cells[cell.column] != trim(cell.persona.figures[MESSAGE])
    }
    wrong = list(filter(_differs, cells))
    told = {cell.persona for cell in wrong if cell.typed}
    for cell in wrong:
        persona = cell.persona
        if not cell.typed and persona in told:
            continue
        told.add(persona)
        cause = _TYPED_OVER if cell.typed else _CHANGED
        advice = f"Change {_inputs_behind(cell.result)} on {where} instead."
        if persona in checks and not cell.typed:
            cause, advice = _STRICTER, f"Her Roster Check says: {checks[persona]}"
        ours = figure(persona.figures[cell.result])
        message = (
            f"{cause} For {persona.name}, sheetgen works out {quoted(ours) if ours else 'nothing'}. {advice}"
        )
        yield xlsx.problem(cell.tab, cell.row, cell.column, message)


@cache
def _inputs_behind(result: Expr) -> str:
    if result in ratio.SUMMARY.values():
        return f"{ratio.EXTRA_PLUSES.header}, {ratio.EXTRA_MULTIPLIER.header} or another of her inputs"
    seen: set[Expr] = {READY}
    inputs, level = [], [result]
    while level:  # nearest first
        inputs += [node.name for node in level if isinstance(node, Input) and node.name in FIELDS]
        seen.update(level)
        level = list(dict.fromkeys(child for node in level for child in node.children if child not in seen))
    return either(list(dict.fromkeys(inputs))[:_MOST_NAMED] or [NAME.name])
