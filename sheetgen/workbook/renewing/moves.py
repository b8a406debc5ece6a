"""Where each cell of an old workbook is in the new one: with the same persona, under the same header."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from sheetgen.formula.values import as_text, exact
from sheetgen.roster.file_types.grid import Row
from sheetgen.roster.snapshot import ID_HEADER
from sheetgen.rules.schema.rows import NAME
from sheetgen.workbook.file import openpyxl_adapter as adapter
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.titles import free_title
from sheetgen.workbook.file.xml_tree import parse
from sheetgen.workbook.layout import ENCOUNTER, FIRST_ROW, HEADER_ROW, RESULT_TABS, ROSTER, RULES_TAB, START
from sheetgen.workbook.page.persona_page import PICKER_PAGE
from sheetgen.workbook.reading.pages import read_page
from sheetgen.workbook.renewing.axis import Axis, axis_of, by_name, in_order
from sheetgen.workbook.renewing.base import OldWorkbook, header_row, labels_in
from sheetgen.workbook.renewing.references import LAST_COLUMN, LAST_ROW, Cell, Reference, found_in
from sheetgen.workbook.renewing.sheet import Sheet

_REPEATS_A_RESULT = re.compile(r'IF\(\$K\$1=0,"",INDEX\(([^,]+),\$K\$1\)\)')  # on a page of format 2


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


@dataclass(frozen=True)
class PageMove:
    """A page's lists grow one by one, so its cells move one by one."""

    title: str
    cells: Mapping[Cell, Cell | None]
    others_stay: bool

    def cell(self, place: Cell) -> Cell | None:
        return self.cells.get(place, place if self.others_stay else None)

    def reference(self, old: Reference) -> Reference | None:
        rows, columns = old.spans()
        inside = [place for place in self.cells if place[0] in rows and place[1] in columns]
        corners = (rows[0], columns[0]), (rows[-1], columns[-1])
        if not (moved := list(filter(None, map(self.cell, (*inside, *corners))))) or not (
            self.others_stay or corners[0] == corners[1]
        ):
            return None
        new_rows, new_columns = ((min(axis), max(axis)) for axis in zip(*moved, strict=True))
        return replace(old.at(new_rows, new_columns), tab=self.title)

    def is_rearranged(self, old: Reference, new: Reference) -> bool:
        def has(reference: Reference, place: Cell) -> bool:
            return all(at in span for at, span in zip(place, reference.spans(), strict=True))

        return any(moved and has(new, moved) and not has(old, place) for place, moved in self.cells.items())

    @property
    def is_still(self) -> bool:
        return all(place == moved for place, moved in self.cells.items())


Move = TableMove | PageMove


class Moves:
    def __init__(self, old: OldWorkbook, book: Book, personas: int) -> None:
        self._old, self._book, self._personas = old, book, personas
        self._own: dict[str, str] = {}
        for tab in old.tabs.own:
            others = (other for other in old.tabs.own if other != tab)
            self._own[tab] = free_title(tab, [*book.tabs, *others], "own") if _among(tab, book.tabs) else tab
        self._keys = cache(lambda tab: page.keys() if (page := read_page(old.xlsx, tab)) else {})
        self._pages = {place: title for title, place in book.pages.items()}
        self.of, self._elsewhere, self._shown = (
            cache(self._move),
            cache(self._on_result_tabs),
            cache(self._record_shown),
        )

    def reference(self, tab: str, old: Reference) -> tuple[Reference, bool] | None:
        """With its new tab, and whether its cells are in another order. None if they are gone."""
        for move in filter(None, (self.of(tab), *self._elsewhere(tab))):
            if new := move.reference(old):
                return new, move.is_rearranged(old, new)
        source = self._repeated(tab, old)
        return source and self.reference(self._old.tab_named(source.tab), source)

    def home(self, tab: str, place: Cell) -> tuple[str, Cell] | None:
        """Where what she put on a cell goes. An input may have gone from the Roster to a page, or back."""
        base, book = self._old.base, self._book
        if (typed := self._old.inputs.get((tab, place))) and book.on_pages != self._old.tabs.on_pages:
            persona, header = base.places.get(typed[0]), base.renamed.get(typed[1], typed[1])
            if persona is None or header not in book.roster_columns:
                return None
            title = self._pages.get(persona, "") if book.on_pages else ""
            on_page = ((title, cell) for cell, key in book.page_keys.get(title, {}).items() if key == header)
            return next(on_page, (ROSTER, (FIRST_ROW + persona, book.roster_columns[header])))
        move = self.of(tab)
        return (move.title, cell) if move and (cell := move.cell(place)) else None

    def copied_pages(self) -> list[str]:
        """Those that show the same persona as an earlier one."""
        shown = [self._shown(tab) for tab in self._old.tabs.pages]
        return [
            tab
            for at, tab in enumerate(self._old.tabs.pages)
            if shown[at] is not None and shown[at] in shown[:at]
        ]

    def _move(self, tab: str) -> Move | None:
        old, title = self._old, self._old.titles.get(tab, "")
        if tab in self._own:
            return TableMove(self._own[tab])
        if tab in old.tabs.pages:
            return self._page(tab)
        if title not in self._book.tabs or (title == ENCOUNTER and old.format.number == 1):
            return None
        if old.has_persona_rows(tab):
            return self._by_persona(tab, title)
        is_catalogue = any(table.catalogue and table.title == title for table in old.format.tables)
        if not (is_catalogue or title in (START, RULES_TAB, ENCOUNTER)):
            return None if old.base.snapshot.outdated else TableMove(title)
        before, after = list(old.xlsx.rows(tab)), self._new_rows(title)
        names = _first_cells(before), _first_cells(after)
        rows = axis_of((by_name if is_catalogue else in_order)(*names), names[0])
        if title in (START, RULES_TAB):
            return TableMove(title, rows)
        headers, new_headers = labels_in(header_row(before)), labels_in(header_row(after))
        ours = [label for table in old.format.tables if table.title == title for label in table.columns]
        headers |= {
            at: f"{text} (own)"
            for at, text in headers.items()
            if text not in ours and f"{text} (own)" in new_headers.values()
        }
        return TableMove(title, rows, axis_of(by_name(headers, new_headers), headers, closes_up=False))

    def _by_persona(self, tab: str, title: str) -> TableMove:
        old, renamed = self._old, self._old.base.renamed
        header, offset = old.header(tab).number, old.record_row(tab, 0)
        rows = {row - offset: at for row, at in old.record_at.items()}
        known = {row: FIRST_ROW + old.base.places[at] for row, at in rows.items() if at in old.base.places}
        axis = axis_of({header: HEADER_ROW, **known, **({1: 1} if header > 1 else {})}, [header, *rows])
        if self._has_cells_below:  # such as a total, which a new persona must not land on
            axis = replace(axis, shift=HEADER_ROW + self._personas - axis.end)
        headers = {at: renamed.get(text, text) for at, text in old.headers(tab).items()}
        new_headers = labels_in(header_row(self._new_rows(title, HEADER_ROW)))
        return TableMove(title, axis, axis_of(by_name(headers, new_headers), headers, closes_up=False))

    @cached_property
    def _has_cells_below(self) -> bool:
        old = self._old
        if old.tabs.on_pages:
            return False
        tab, last = old.tabs.ours[ROSTER], max(old.record_at)
        ours = {
            at for at, header in old.headers(tab).items() if header in (ID_HEADER, *old.format.roster.results)
        }
        return any(row.cells.keys() - ours for row in old.xlsx.rows(tab) if row.number > last)

    def _on_result_tabs(self, tab: str) -> list[TableMove]:
        """A result may have gone to another tab. An input of the same name is another thing."""
        old = self._old
        if not (old.has_persona_rows(tab) and old.base.snapshot.outdated):
            return []
        results = [
            at
            for at, header in old.headers(tab).items()
            if old.titles[tab] != ROSTER or header in old.format.roster.results
        ]
        moves = (self._by_persona(tab, other.title) for other in RESULT_TABS)
        return [
            replace(
                move,
                columns=Axis(
                    {at: new for at, new in move.columns.known.items() if at in results}, end=move.columns.end
                ),
            )
            for move in moves
        ]

    def _page(self, tab: str) -> PageMove | None:
        """To the page of the same persona. Of several old pages of hers, the first takes it."""
        old, keys = self._old, self._keys(tab)
        if (shown := self._shown(tab)) is None:  # a blank page, or the one on which any name is picked
            title = tab if keys and tab in self._book.page_keys and tab not in self._book.pages else None
        else:
            title = None if tab in self.copied_pages() else self._pages.get(old.base.places.get(shown, -1))
        if title is None:
            return None
        places = {key: cell for cell, key in self._book.page_keys[title].items()}
        places |= {was: places[now] for was, now in old.base.renamed.items() if now in places}
        return PageMove(
            title, {cell: places.get(key) for cell, key in (keys or {(1, 1): NAME.name}).items()}, bool(keys)
        )

    def _record_shown(self, tab: str) -> int | None:
        old = self._old
        if old.tabs.on_pages:
            return next((at for at, record in enumerate(old.records) if record.page == tab), None)
        if tab == PICKER_PAGE:
            return None
        number, column = next((cell for cell, key in self._keys(tab).items() if key == NAME.name), (1, 1))
        name = next((row.texts.get(column) for row in old.xlsx.rows(tab) if row.number >= number), None)
        return next(
            (at for at, record in enumerate(old.records) if as_text(record.cells.get(NAME.name, "")) == name),
            None,
        )

    def _repeated(self, tab: str, reference: Reference) -> Reference | None:
        """The result that one cell of a format 2 page showed. Later pages are laid out anew."""
        old = self._old
        if tab not in old.tabs.pages or ":" in reference.cells or (shown := self._shown(tab)) is None:
            return None
        formulas = Sheet(parse(old.parts.read(old.xlsx.parts[tab]))).formulas
        found = _REPEATS_A_RESULT.fullmatch(formulas.get((reference.rows[0], reference.columns[0]), ""))
        if not (found and isinstance(column := found_in(found[1])[0], Reference)):
            return None
        row = old.records[shown].row - old.record_row(old.tab_named(column.tab), 0)
        return replace(reference.at([row], column.columns), tab=column.tab)

    def _new_rows(self, title: str, last: int = LAST_ROW) -> list[Row]:
        rows: dict[int, Row] = {}
        for cell in adapter.cells_of(self._book.tabs[title].sheet):
            if cell.value is not None and cell.row <= last:
                value = cell.value if isinstance(cell.value, str) else exact(cell.value)
                rows.setdefault(cell.row, Row(cell.row, {})).cells[cell.column] = value
        return [rows[number] for number in sorted(rows)]


def _first_cells(rows: Iterable[Row]) -> dict[int, str]:
    return {row.number: row.texts[1].strip() for row in rows if 1 in row.cells and 1 not in row.formulas}


def _among(title: str, titles: Iterable[str]) -> bool:
    return title.casefold() in map(str.casefold, titles)
