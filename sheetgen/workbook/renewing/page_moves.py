"""Where each cell of a persona's old page is on her new one."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from sheetgen.formula.values import as_text
from sheetgen.rules.schema.rows import NAME
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.xml_tree import parse
from sheetgen.workbook.page.persona_page import PICKER_PAGE
from sheetgen.workbook.reading.pages import read_page
from sheetgen.workbook.renewing.base import OldWorkbook
from sheetgen.workbook.renewing.references import Cell, Reference, found_in
from sheetgen.workbook.renewing.sheet import Sheet

_REPEATS_A_RESULT = re.compile(r'IF\(\$K\$1=0,"",INDEX\(([^,]+),\$K\$1\)\)')  # on a page of format 2


@dataclass(frozen=True)
class PageMove:
    """A page's lists grow apart, so its cells move one by one."""

    title: str
    cells: Mapping[Cell, Cell | None]
    others_stay: bool

    def cell(self, place: Cell) -> Cell | None:
        return self.cells.get(place, place if self.others_stay else None)

    def reference(self, old: Reference) -> Reference | None:
        rows, columns = old.spans()
        places = {*filter(old.has, self.cells), (rows[0], columns[0]), (rows[-1], columns[-1])}
        moved = list(filter(None, map(self.cell, places)))
        if not moved or (len(places) > 1 and not self.others_stay):
            return None
        new_rows, new_columns = ((min(axis), max(axis)) for axis in zip(*moved, strict=True))
        return replace(old.at(new_rows, new_columns), tab=self.title)

    def is_rearranged(self, old: Reference, new: Reference) -> bool:
        return any(moved and new.has(moved) and not old.has(place) for place, moved in self.cells.items())

    @property
    def is_still(self) -> bool:
        return all(place == moved for place, moved in self.cells.items())


class PageMoves:
    def __init__(self, old: OldWorkbook, book: Book) -> None:
        self._old, self._book = old, book
        self._titles = {place: title for title, place in book.pages.items()}
        self._keys: dict[str, dict[Cell, Hashable]] = {}  # none before format 3
        self._shown: dict[str, int] = {}  # the record that each old page shows
        names = {as_text(record.cells.get(NAME.name, "")): at for at, record in enumerate(old.records)}
        known = {record.page or record.id: at for at, record in reversed(list(enumerate(old.records)))}
        for tab in sorted(
            old.tabs.pages, key=len
        ):  # a program names a copy after its original, and adds to that
            if page := read_page(old.xlsx, tab):
                self._keys[tab] = {(row, column): key for (row, column), key in page.keys().items()}
                shown = known.get(tab if old.tabs.on_pages else page.map.id or tab)
            else:
                shown = next((names.get(row.texts.get(1, "")) for row in islice(old.xlsx.rows(tab), 1)), None)
            if shown is not None and tab != PICKER_PAGE:
                self._shown[tab] = shown
        self._first = {shown: tab for tab, shown in reversed(self._shown.items())}
        self.copies = [
            tab for tab, shown in self._shown.items() if self._first[shown] != tab and tab in self._keys
        ]

    def cell_of(self, persona: int, header: str) -> tuple[str, Cell] | None:
        title = self._titles[persona]
        return next(
            ((title, cell) for cell, key in self._book.page_keys[title].items() if key == header), None
        )

    def title(self, tab: str) -> str:
        book = self._book
        if (shown := self._shown.get(tab)) is None:  # a blank page, or the one on which any name is picked
            return tab if tab in self._keys and tab in book.page_keys and tab not in book.pages else ""
        return self._titles.get(self._old.base.places.get(shown, -1), "") if self._first[shown] == tab else ""

    def move(self, tab: str, title: str) -> PageMove:
        base, book = self._old.base, self._book
        keys, new_keys = self._keys.get(tab, {(1, 1): NAME.name}), book.page_keys[title]
        places = {key: cell for cell, key in new_keys.items()}
        places |= {was: places[now] for was, now in base.renamed.items() if now in places}
        cells = {cell: places.get(key) for cell, key in keys.items() if not _spare_line_of(key)}
        # A spare line of a list is still that line when another file has put an item on it.
        taken = set(cells.values())
        free = sorted(cell for cell in new_keys if cell not in taken)
        for cell in sorted(keys.keys() - cells.keys()):
            lines = (
                line
                for line in free
                if line not in taken and _list_of(new_keys[line]) == _spare_line_of(keys[cell])
            )
            taken.add(cells.setdefault(cell, next(lines, None)))
        return PageMove(title, cells, tab in self._keys)

    def repeated(self, tab: str, reference: Reference) -> Reference | None:
        """The result that one cell of a format 2 page showed. Later pages are laid out anew."""
        old = self._old
        if tab in self._keys or tab not in self._shown or ":" in reference.cells:
            return None
        formulas = Sheet(parse(old.parts.read(old.xlsx.parts[tab]))).formulas
        found = _REPEATS_A_RESULT.fullmatch(formulas.get((reference.rows[0], reference.columns[0]), ""))
        if not (found and isinstance(column := found_in(found[1])[0], Reference)):
            return None
        row = old.records[self._shown[tab]].row - old.record_row(old.tab_named(column.tab), 0)
        return replace(reference.at([row], column.columns), tab=column.tab)


def _list_of(key: Hashable) -> Hashable:
    """The header of a cell's list, and its place on the line. None for any other cell."""
    match key:
        case (header, _, _, part):
            return header, part
    return None


def _spare_line_of(key: Hashable) -> Hashable:
    return _list_of(key) if isinstance(key, tuple) and key[1] == "" else None
