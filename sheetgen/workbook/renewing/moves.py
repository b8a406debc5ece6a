"""Where each cell of an old workbook is in the new one: with the same persona, under the same header."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from sheetgen.roster.file_types.grid import Row
from sheetgen.roster.snapshot import ID_HEADER
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.titles import free_title
from sheetgen.workbook.layout import ENCOUNTER, FIRST_ROW, HEADER_ROW, RESULT_TABS, ROSTER, RULES_TAB, START
from sheetgen.workbook.renewing.axis import Axis, axis_of, by_name, in_order
from sheetgen.workbook.renewing.base import OldWorkbook, header_row, labels_in
from sheetgen.workbook.renewing.catalogues import own_columns
from sheetgen.workbook.renewing.page_moves import PageMove, PageMoves
from sheetgen.workbook.renewing.references import LAST_COLUMN, LAST_ROW, Cell, Reference


@dataclass(frozen=True)
class TableMove:
    title: str
    rows: Axis = field(default_factory=Axis)
    columns: Axis = field(default_factory=Axis)

    def cell(self, place: Cell) -> Cell | None:
        row, at = self.rows(place[0]), self.columns(place[1])
        return (row, at) if row and at else None

    def reference(self, old: Reference) -> Reference | None:
        rows, columns = old.spans()
        new_rows, new_columns = self.rows.span(rows, LAST_ROW), self.columns.span(columns, LAST_COLUMN)
        if not (new_rows and new_columns) or (old.rows and self.rows.is_mixed(rows, *new_rows)):
            return None
        if not old.count or old.count > len(columns):
            return replace(old.at(new_rows, new_columns), tab=self.title)
        # VLOOKUP uses only the first column and the one that it counts to.
        first, wanted = self.columns(columns[0]), self.columns(columns[old.count - 1])
        new = replace(old.at(new_rows, (first, new_columns[1])), tab=self.title, count=wanted - first + 1)
        return new if 0 < first <= wanted else None

    def is_rearranged(self, old: Reference, new: Reference) -> bool:
        return not old.count and self.columns.is_rearranged(old.spans()[1], new.spans()[1][0])

    @property
    def is_still(self) -> bool:
        return all(at == new for axis in (self.rows, self.columns) for at, new in axis.known.items())


class Moves:
    def __init__(self, old: OldWorkbook, book: Book, personas: int) -> None:
        self._old, self._book, self._personas = old, book, personas
        self.of, self._elsewhere = cache(self._move), cache(self._on_result_tabs)
        self._pages = PageMoves(old, book)
        self.copied_pages = self._pages.copies

    def reference(self, tab: str, old: Reference) -> tuple[Reference, bool] | None:
        """With its new tab, and whether its cells are in another order. None if they are gone."""
        for move in filter(None, (self.of(tab), *self._elsewhere(tab))):
            if new := move.reference(old):
                return new, move.is_rearranged(old, new)
        source = self._pages.repeated(tab, old)
        return self.reference(self._old.tab_named(source.tab), source) if source else None

    def home(self, tab: str, place: Cell) -> tuple[str, Cell] | None:
        """Where what she put on a cell goes. An input may have gone from the Roster to a page, or back."""
        base, book = self._old.base, self._book
        if (typed := self._old.inputs.get((tab, place))) and book.on_pages != self._old.tabs.on_pages:
            persona, header = base.places.get(typed[0]), base.renamed.get(typed[1], typed[1])
            if persona is None or header not in book.roster_columns:
                return None
            on_page = self._pages.cell_of(persona, header) if book.on_pages else None
            return on_page or (ROSTER, (FIRST_ROW + persona, book.roster_columns[header]))
        move = self.of(tab)
        return (move.title, cell) if move and (cell := move.cell(place)) else None

    def title(self, tab: str) -> str:
        """An old tab's new title, or nothing if it is gone."""
        old, tabs = self._old, self._book.tabs
        if tab in old.tabs.own:
            is_taken = tab.casefold() in map(str.casefold, tabs)
            return free_title(tab, [*tabs, *old.tabs.own], "own") if is_taken else tab
        return old.titles[tab] if old.titles.get(tab) in tabs else self._pages.title(tab)

    def _move(self, tab: str) -> TableMove | PageMove | None:
        old, title = self._old, self.title(tab)
        if not title or (title == ENCOUNTER and old.format.number == 1):
            return None
        if tab not in old.titles:
            return TableMove(title) if tab in old.tabs.own else self._pages.move(tab, title)
        if old.has_persona_rows(tab):
            return self._by_persona(tab, title)
        if tab not in old.tabs_in_use:
            return None if old.base.snapshot.outdated else TableMove(title)
        before, after = old.rows(tab), self._book.tabs[title].constants()
        names = _first_cells(before), _first_cells(after)
        rows = axis_of((by_name if title in old.catalogues else in_order)(*names), names[0])
        if title in (START, RULES_TAB):
            return TableMove(title, rows)
        own = {at: header for _, at, header, _ in own_columns(old, title)}
        return TableMove(title, rows, _columns(labels_in(header_row(before)) | own, after))

    def _by_persona(self, tab: str, title: str) -> TableMove:
        old, renamed = self._old, self._old.base.renamed
        header, offset = old.header(tab).number, old.record_row(tab, 0)
        records = {row - offset: at for row, at in old.record_at.items()}
        known = {row: FIRST_ROW + old.base.places[at] for row, at in records.items() if at in old.base.places}
        rows = axis_of({1: 1, header: HEADER_ROW, **known}, [header, *records])
        if self._has_cells_below:  # such as a total, which a new persona must not land on
            rows = replace(rows, shift=HEADER_ROW + self._personas - rows.end)
        headers = {at: renamed.get(text, text) for at, text in old.headers(tab).items()}
        return TableMove(title, rows, _columns(headers, self._book.tabs[title].constants()[:HEADER_ROW]))

    @cached_property
    def _has_cells_below(self) -> bool:
        if (old := self._old).tabs.on_pages:
            return False
        tab, last, headers = (
            old.tabs.ours[ROSTER],
            max(old.record_at),
            (ID_HEADER, *old.format.roster.results),
        )
        ours = {at for at, header in old.headers(tab).items() if header in headers}
        return any(row.cells.keys() - ours for row in old.rows(tab) if row.number > last)

    def _on_result_tabs(self, tab: str) -> list[TableMove]:
        """A result may have gone to another tab. An input of the same name is another thing."""
        old, moves = self._old, []
        for other in RESULT_TABS if old.has_persona_rows(tab) and old.base.snapshot.outdated else ():
            move, headers = self._by_persona(tab, other.title), old.headers(tab)
            results = old.format.roster.results if old.titles[tab] == ROSTER else headers.values()
            known = {at: new for at, new in move.columns.known.items() if headers[at] in results}
            moves.append(replace(move, columns=Axis(known, end=move.columns.end)))
        return moves


def _columns(headers: Mapping[int, str], new_rows: Iterable[Row]) -> Axis:
    return axis_of(by_name(headers, labels_in(header_row(new_rows))), headers, closes_up=False)


def _first_cells(rows: Iterable[Row]) -> dict[int, str]:
    return {row.number: row.texts[1].strip() for row in rows if 1 in row.cells and 1 not in row.formulas}
