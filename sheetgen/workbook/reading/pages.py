"""Reads a persona's page by its own map, through any rows and columns that were inserted or deleted."""

import re
from collections.abc import Hashable, Iterator, Mapping

from sheetgen.formula.addresses import letter
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.problems import Problem, refusal
from sheetgen.roster.file_types.grid import Row
from sheetgen.roster.file_types.number_formats import as_shown
from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.rules.schema.rows import NAME
from sheetgen.workbook.layout import PAGE_MARK
from sheetgen.workbook.page.cells import Place
from sheetgen.workbook.page.page_map import MAP_MARK, PageMap, unpacked
from sheetgen.workbook.page.persona_page import SHOWN_AT
from sheetgen.workbook.reading.tabs import Tabs

_NOT_READ = "this is not in a cream cell of the page, so it is not used."
_NOT_THE_USERS = re.compile(rf"({PAGE_MARK}|Table )[0-9]+")  # Numbers can export a title above a tab
_MOST_REPORTED = 10  # of one page's stray cells


class PageCells:
    """A page's cells as they stand now. Its methods take the names that they had when it was written."""

    def __init__(
        self, xlsx: Xlsx, tab: str, rows: Mapping[int, Row], map_at: Place, page_map: PageMap
    ) -> None:
        self.tab, self.map, self._xlsx, self._rows, self._map_at = tab, page_map, xlsx, rows, map_at
        marks = ((row.number, as_text(row.cells.get(map_at.column, BLANK))) for row in rows.values())
        # Of a row that was copied, the first is the original.
        self._row_of = {
            int(mark.removeprefix(PAGE_MARK)): number
            for number, mark in reversed(list(marks))
            if re.fullmatch(rf"{PAGE_MARK}[0-9]{{1,5}}", mark)
        }
        numbers = rows[map_at.row].cells.items()
        self._column_of = {was: at for at, was in reversed(numbers) if at < map_at.column}
        self._written_rows = set(self._row_of.values())
        self._read: set[Place] = set()

    @property
    def shows_figures(self) -> bool:
        """A copy does not, once it differs from its original."""
        shown = self._rows.get(self._map_at.row + 1, Row(0, {})).cells.get(self._map_at.column + SHOWN_AT)
        return isinstance(shown, int) and shown > 0

    def find(self, name: str) -> Place | None:
        """None if its row or its column has been deleted."""
        was = Place.named(name)
        row, column = self._row_of.get(was.row), self._column_of.get(was.column)
        return Place(row, column) if row and column else None

    def keys(self) -> dict[Place, Hashable]:
        """Those of its map, by where each cell stands now."""
        rows = max(self._row_of, default=0)
        columns = max((was for was in self._column_of if isinstance(was, int)), default=0)
        keys = self.map.keys(rows, columns, lambda place: as_text(self.take(self.find(str(place)))))
        return {now: key for place, key in keys.items() if (now := self.find(str(place)))}

    def with_inserted(self, lines: list[list[str]]) -> Iterator[list[Place | None]]:
        """The lines of a list that are left, and those in the rows that have been inserted among them."""
        seen: set[tuple[int, int]] = set()
        for line in lines:
            places = list(map(self.find, line))
            if (first := places[0]) is None:
                continue
            top = bottom = first.row
            while top > 1 and top - 1 not in self._written_rows:
                top -= 1
            while bottom + 1 < self._map_at.row and bottom + 1 not in self._written_rows:
                bottom += 1
            for row in range(top, bottom + 1):
                if (row, first.column) not in seen:
                    seen.add((row, first.column))
                    yield [place and Place(row, place.column) for place in places]

    def row(self, place: Place) -> Row:
        return self._rows.get(place.row) or Row(place.row, {})

    def take(self, place: Place | None) -> Value:
        """The value of a cell, which is then no stray."""
        if place is None:
            return BLANK
        self._read.add(place)
        return self.row(place).cells.get(place.column, BLANK)

    def as_shown(self, place: Place | None) -> Value:
        """As `take`, but a number with a format, such as a date, is the text that its cell shows."""
        if place is None:
            return BLANK
        return as_shown(self.take(place), self.row(place).formats.get(place.column))

    def is_formula(self, place: Place) -> bool:
        """The cell holds a formula."""
        return place.column in self.row(place).formulas

    def problem(self, message: str, place: Place | None = None) -> Problem:
        file = f"{self._xlsx.path}, {self.tab} tab"
        if place is None:
            return Problem(message, file)
        text = as_text(self.row(place).cells.get(place.column, BLANK))
        return Problem(message, file, None, f"cell {letter(place.column)}{place.row}", text)

    def strays(self) -> list[Problem]:
        """What has been typed outside the cells that were taken, such as over a result."""
        ours = self._read | set(filter(None, map(self.find, self.map.fixed)))
        hidden_rows = (self._map_at.row, self._map_at.row + 1)
        return [
            self.problem(_NOT_READ, place)
            for row in self._rows.values()
            for at in sorted(row.cells.keys() - row.formulas)
            if (place := Place(row.number, at)) not in ours
            and row.number not in hidden_rows
            and not _NOT_THE_USERS.fullmatch(row.texts[at])
        ][:_MOST_REPORTED]


def read_pages(xlsx: Xlsx, tabs: Tabs, warnings: list[Problem]) -> list[PageCells]:
    """The pages of formats 1 and 2 hold no input, and have no map."""
    pages = []
    for tab in tabs.pages if tabs.format.page_hint == PAGE_MARK else ():
        page, file = read_page(xlsx, tab), f"{xlsx.path}, {tab} tab"
        if page is None and tabs.on_pages:
            message = "this page cannot be read without its hidden rows. Undo that, or delete the tab."
            raise refusal(file, message)
        if page is not None and page.map.typed and not tabs.on_pages:
            warnings.append(Problem("this page is from the group's workbook, and is not read here.", file))
        elif page is not None:
            pages.append(page)
            if not page.map.typed:
                page.take(page.find(page.map.inputs[NAME.name][0][0]))
                warnings += page.strays()
    return pages


def read_page(xlsx: Xlsx, tab: str) -> PageCells | None:
    """None if it has no map."""
    rows = {row.number: row for row in xlsx.rows(tab)}
    for row in reversed(rows.values()):
        if at := row.columns.get(MAP_MARK):
            page_map = unpacked(text for column, text in row.texts.items() if column > at)
            if page_map:
                return PageCells(xlsx, tab, rows, Place(row.number, at), page_map)
    return None
