"""Where each tab and each cell of the old workbook is in the new one."""

from functools import cache
from typing import NamedTuple

from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.titles import free_title
from sheetgen.workbook.layout import ENCOUNTER, FIRST_ROW, ROSTER
from sheetgen.workbook.renewing.moving.page_moves import PageMove, PageMoves
from sheetgen.workbook.renewing.moving.table_moves import TableMove, TableMoves
from sheetgen.workbook.renewing.old.workbook import OldWorkbook, Typed
from sheetgen.workbook.renewing.open_xml.references import Cell, Reference, areas_in


class Home(NamedTuple):
    """A cell of the new workbook."""

    title: str
    place: Cell


class Followed(NamedTuple):
    reference: Reference  # with its new tab
    is_rearranged: bool  # its cells are in another order, or have others among them


class Moves:
    """`personas` is how many the new roster has."""

    def __init__(self, old: OldWorkbook, book: Book, personas: int) -> None:
        self._old = old
        self._book = book
        self._tables = TableMoves(old, book, personas)
        self._pages = PageMoves(old, book)
        self.copied_pages = self._pages.copies
        self.hit_points_now = self._pages.hit_points_now
        self.of = cache(self._move_of)
        self._to_result_tabs = cache(self._tables.to_result_tabs)

    def title(self, tab: str) -> str:
        """An old tab's new title. Blank if it is gone."""
        old, new_titles = self._old, self._book.tabs
        if tab in old.tabs.own:
            is_taken = tab.casefold() in map(str.casefold, new_titles)
            return free_title(tab, [*new_titles, *old.tabs.own], "own") if is_taken else tab
        if tab in old.titles:
            return old.titles[tab] if old.titles[tab] in new_titles else ""
        return self._pages.title(tab)

    def home(self, tab: str, place: Cell) -> Home | None:
        """Where what a user put on this cell goes. None if it is gone."""
        if self._book.on_pages != self._old.tabs.on_pages and (tab, place) in self._old.inputs:
            return self._home_of_input(self._old.inputs[tab, place])
        move = self.of(tab)
        new_place = move.cell(place) if move else None
        return Home(move.title, new_place) if move and new_place else None

    def reference(self, tab: str, old: Reference) -> Followed | None:
        """Follows a reference to cells of this tab. None if they are gone."""
        for move in (self.of(tab), *self._to_result_tabs(tab)):
            new = move.reference(old) if move else None
            if move and new:
                return Followed(new, move.is_rearranged(old, new))
        source = self._pages.repeated_result(tab, old)
        return self.reference(self._old.tab_named(source.tab), source) if source else None

    def areas(self, tab: str, cells: str) -> str:
        """What is left of a list such as "A1 B3:B9" on the tab's new self. Blank if nothing is."""
        move = self.of(tab)
        moved = map(move.reference, areas_in(cells)) if move else ()
        return " ".join(area.cells for area in moved if area)

    def _move_of(self, tab: str) -> TableMove | PageMove | None:
        old, title = self._old, self.title(tab)
        is_laid_out_anew = title == ENCOUNTER and old.format.number == 1
        if not title or is_laid_out_anew:
            return None
        if tab in old.tabs.own:
            return TableMove(title)
        if tab in old.titles:
            return self._tables.move(tab, title)
        return self._pages.move(tab, title)

    def _home_of_input(self, typed: Typed) -> Home | None:
        """For a group that has gone from typing on its Roster to typing on pages, or back."""
        base, book = self._old.base, self._book
        persona, header = base.places.get(typed.record), base.renamed.get(typed.header, typed.header)
        if persona is None or header not in book.roster_columns:
            return None
        on_page = self._pages.cell_of(persona, header) if book.on_pages else None
        if on_page:
            return Home(*on_page)
        return Home(ROSTER, (FIRST_ROW + persona, book.roster_columns[header]))
