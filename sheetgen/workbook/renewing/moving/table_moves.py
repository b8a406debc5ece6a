"""Where each cell of an old table is on the new one: in the row of its persona or name, under its header."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from sheetgen.roster.file_types.grid import Row
from sheetgen.roster.snapshot import ID_HEADER
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.layout import FIRST_ROW, HEADER_ROW, RESULT_TABS, ROSTER, RULES_TAB, START
from sheetgen.workbook.renewing.moving.axis import GONE, Axis, axis_of, by_name, in_order
from sheetgen.workbook.renewing.old.headers import header_row, labels_in
from sheetgen.workbook.renewing.old.workbook import OldWorkbook
from sheetgen.workbook.renewing.open_xml.references import LAST_COLUMN, LAST_ROW, Cell, Reference


@dataclass(frozen=True)
class TableMove:
    """With only a title, nothing moves."""

    title: str
    rows: Axis = field(default_factory=Axis)
    columns: Axis = field(default_factory=Axis)

    def cell(self, place: Cell) -> Cell | None:
        """None if it is gone."""
        new_place = self.rows.moved(place[0]), self.columns.moved(place[1])
        return None if GONE in new_place else new_place

    def reference(self, old: Reference) -> Reference | None:
        """None if its cells are gone, or no longer lie together."""
        rows = self.rows.span(old.row_span, LAST_ROW)
        columns = self.columns.span(old.column_span, LAST_COLUMN)
        if not rows or not columns:
            return None
        if old.rows and self.rows.is_mixed(old.row_span, *rows):
            return None
        if not 0 < old.count <= len(old.column_span):
            return replace(old.at(rows, columns), tab=self.title)
        # VLOOKUP uses only the first column and the one that it counts to.
        first = self.columns.moved(old.column_span[0])
        wanted = self.columns.moved(old.column_span[old.count - 1])
        if first == GONE or wanted < first:
            return None
        return replace(old.at(rows, (first, columns[1])), tab=self.title, count=wanted - first + 1)

    def is_rearranged(self, old: Reference, new: Reference) -> bool:
        """Whether a formula that counts along these cells could now find another."""
        return not old.count and self.columns.is_rearranged(old.column_span, new.column_span[0])

    @property
    def is_still(self) -> bool:
        return all(old == new for axis in (self.rows, self.columns) for old, new in axis.known.items())


class TableMoves:
    """`personas` is how many the new roster has."""

    def __init__(self, old: OldWorkbook, book: Book, personas: int) -> None:
        self._old = old
        self._book = book
        self._personas = personas

    def move(self, tab: str, title: str) -> TableMove | None:
        """Of one of our tabs that is not a page. None if its cells cannot be followed."""
        old = self._old
        if old.has_persona_rows(tab):
            return self._by_persona(tab, title)
        if tab not in old.tabs_in_use:
            return None if old.base.snapshot.outdated else TableMove(title)
        return self._by_first_column(tab, title)

    def to_result_tabs(self, tab: str) -> list[TableMove]:
        """In an older workbook, a result may have stood on another tab than it does now."""
        old = self._old
        if not (old.has_persona_rows(tab) and old.base.snapshot.outdated):
            return []
        headers = old.headers(tab)
        # An input that has a result's name is another thing.
        results = old.format.roster.results if old.titles[tab] == ROSTER else headers.values()
        moves = []
        for result_tab in RESULT_TABS:
            move = self._by_persona(tab, result_tab.title)
            known = {column: new for column, new in move.columns.known.items() if headers[column] in results}
            moves.append(replace(move, columns=Axis(known, end=move.columns.end)))
        return moves

    def _by_first_column(self, tab: str, title: str) -> TableMove:
        old = self._old
        old_rows, new_rows = old.rows(tab), self._book.tabs[title].constants()
        old_names, new_names = _first_cells(old_rows), _first_cells(new_rows)
        pair_up = by_name if title in old.catalogues else in_order
        rows = axis_of(pair_up(old_names, new_names), old_names)
        if title in (START, RULES_TAB):
            return TableMove(title, rows)
        headers = labels_in(header_row(old_rows))
        if title in old.catalogues:
            headers |= {column.number: column.header for column in old.catalogue_columns(title)}
        return TableMove(title, rows, _columns(headers, new_rows))

    def _by_persona(self, tab: str, title: str) -> TableMove:
        old, base = self._old, self._old.base
        old_header_row, offset = old.header(tab).number, old.roster_offset(tab)
        records = {row - offset: index for row, index in old.record_at.items()}
        known = {1: 1, old_header_row: HEADER_ROW}
        known |= {
            row: FIRST_ROW + base.places[index] for row, index in records.items() if index in base.places
        }
        rows = axis_of(known, [old_header_row, *records])
        if self._has_cells_below:
            rows = replace(rows, shift=HEADER_ROW + self._personas - rows.end)
        headers = {column: base.renamed.get(text, text) for column, text in old.headers(tab).items()}
        return TableMove(title, rows, _columns(headers, self._book.tabs[title].constants()[:HEADER_ROW]))

    @cached_property
    def _has_cells_below(self) -> bool:
        """Whether a user has typed under the personas, such as a total. A newcomer must not land on it."""
        old = self._old
        if old.tabs.on_pages:
            return False
        tab, last_persona = old.tabs.ours[ROSTER], max(old.record_at)
        our_headers = (ID_HEADER, *old.format.roster.results)
        our_columns = {column for column, header in old.headers(tab).items() if header in our_headers}
        return any(row.cells.keys() - our_columns for row in old.rows(tab) if row.number > last_persona)


def _columns(headers: Mapping[int, str], new_rows: Iterable[Row]) -> Axis:
    return axis_of(by_name(headers, labels_in(header_row(new_rows))), headers, closes_up=False)


def _first_cells(rows: Iterable[Row]) -> dict[int, str]:
    return {row.number: row.texts[1].strip() for row in rows if 1 in row.cells and 1 not in row.formulas}
