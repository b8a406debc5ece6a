"""Where each cell of an old workbook is in the new one: with the same persona, under the same header."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from sheetgen.formula.values import as_text
from sheetgen.roster.file_types.grid import Row
from sheetgen.rules.persona import Persona
from sheetgen.rules.topics.identity import NAME
from sheetgen.workbook.carrying.old_workbook import OldWorkbook
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.layout import FIRST_ROW, HEADER_ROW, RESULT_TABS, ROSTER, RULES_TAB, TABS

Move = Callable[[int], int | None]  # None for a row or a column that is gone


def _stays(at: int) -> int:
    return at


@dataclass(frozen=True)
class TabMove:
    title: str
    row: Move = _stays
    column: Move = _stays
    rows_in_use: int = 0  # rows below these all move alike


class Places:
    def __init__(
        self, old: OldWorkbook, book: Book, personas: Sequence[Persona], own: Mapping[str, str]
    ) -> None:
        """`own` gives the new title of each own tab."""
        self._old, self._book, self._personas, self._own = old, book, personas, own
        self._ours = {tab: title for title, tab in old.ours.items()}
        self._last_row = max(record.row for record in old.origin.snapshot.records)
        self.moves = cache(self._moves)

    def persona_row(self, row: int) -> int | None:
        if (place := self._old.origin.places.get(row)) is not None:
            return FIRST_ROW + place
        if row > self._last_row:
            return FIRST_ROW + len(self._personas) + row - self._last_row - 1
        if row <= self._old.header.number:
            return HEADER_ROW if row == self._old.header.number else 1
        return None

    def _moves(self, tab: str) -> list[TabMove]:
        """Where a tab's cells may be now, the likeliest first. A formula may spell its title in any case."""
        old = self._old
        tab = next((each for each in old.xlsx.tabs if each.casefold() == tab.casefold()), tab)
        if tab in self._own:
            return [TabMove(self._own[tab])]
        if tab in old.pages:
            return self._page(tab) if old.is_current else []
        if (title := self._ours.get(tab)) not in self._book.tabs:
            return []
        results = {
            each.title: [rule.name for rule in each.rules]
            for each in RESULT_TABS
            if each.shown or old.is_current
        }
        if title == ROSTER:
            # A result that the Roster no longer shows is still on a tab of results.
            shown = {
                at: text
                for at, text in old.roster_headers.items()
                if old.format and text in old.format.roster.results
            }
            elsewhere = [self._by_persona(each, shown, names) for each, names in results.items()]
            return [self._by_persona(ROSTER, old.roster_headers, self._book.roster_columns), *elsewhere]
        if title in results:
            header = max(
                islice(old.xlsx.rows(tab), HEADER_ROW + 1), key=lambda row: len(row.cells) - len(row.formulas)
            )
            return [self._by_persona(title, header.texts, results[title])]
        if old.format and any(table.catalogue and table.title == title for table in old.format.tables):
            return [self._catalogue(tab, title)]
        if title == RULES_TAB:
            return [self._rules(tab)]
        return [TabMove(title)] if old.is_current else []

    def _by_persona(self, title: str, headers: Mapping[int, str], new: Iterable[str]) -> TabMove:
        return TabMove(
            title, self.persona_row, _matching(headers, dict(enumerate(new, 1))).get, self._last_row
        )

    def _page(self, tab: str) -> list[TabMove]:
        """The new page that shows the persona whom this one shows."""
        origin, shown = self._old.origin, _first_cells(islice(self._old.xlsx.rows(tab), 1)).get(1)
        rows = {as_text(each.cells.get(NAME.header, "")): each.row for each in origin.snapshot.records}
        if (place := origin.places.get(rows.get(shown or "", 0))) is None:
            return []
        pages = (title for title in self._book.tabs if title not in (*TABS, *self._own.values()))
        name = self._personas[place].name
        return [TabMove(title) for title in pages if self._book.tabs[title].sheet["A1"].value == name]

    def _catalogue(self, tab: str, title: str) -> TabMove:
        rows, sheet = list(self._old.xlsx.rows(tab)), self._book.tabs[title].sheet
        names = _matching(_first_cells(rows), self._new_first_cells(title))
        end, new_end = rows[-1].number, len(self._new_first_cells(title))
        columns = _matching(rows[0].texts, {at: str(cell.value) for at, cell in enumerate(sheet[1], 1)})
        return TabMove(
            title, lambda row: names.get(row) if row <= end else row - end + new_end, columns.get, end
        )

    def _rules(self, tab: str) -> TabMove:
        """A table keeps its shape, so its rows move with its header."""
        old_cells, new_cells = _first_cells(self._old.xlsx.rows(tab)), self._new_first_cells(RULES_TAB)
        rows: dict[int, int] = {}
        for table in self._old.format.tables if self._old.format else ():
            start, new_start = (
                _header_row(cells, table.title, table.headings[0].label) for cells in (old_cells, new_cells)
            )
            if start and new_start and not table.catalogue:
                rows |= {start + at: new_start + at for at in range(len(table.rows) + 1)}
        return TabMove(RULES_TAB, rows.get, rows_in_use=max(old_cells))

    def _new_first_cells(self, title: str) -> dict[int, str]:
        column = self._book.tabs[title].sheet.iter_rows(max_col=1, values_only=True)
        return {row: str(value) for row, (value,) in enumerate(column, 1) if value is not None}


def _first_cells(rows: Iterable[Row]) -> dict[int, str]:
    return {row.number: as_text(row.cells[1]) for row in rows if 1 in row.cells}


def _header_row(cells: Mapping[int, str], title: str, first_label: str) -> int | None:
    start = next((row for row, text in cells.items() if text == title), None)
    return start and next((row for row, text in cells.items() if row > start and text == first_label), None)


def _matching(old: Mapping[int, str], new: Mapping[int, str]) -> dict[int, int]:
    """From each old row or column to the first new one with the same text."""
    places = {text.casefold(): at for at, text in reversed(list(new.items()))}
    return {at: places[text.casefold()] for at, text in old.items() if text.casefold() in places}
