"""Which new page each old page becomes, and where each of its cells is there."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache

from sheetgen.formula.addresses import column_number
from sheetgen.formula.values import as_text
from sheetgen.rules.schema.rows import NAME
from sheetgen.rules.topics.body import HPS
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.layout import FORMAT, PAGE_MARK
from sheetgen.workbook.page.page_map import SHOWS
from sheetgen.workbook.page.persona_page import PICKER_PAGE
from sheetgen.workbook.reading.pages import PageCells, read_page
from sheetgen.workbook.renewing.moving.format_3_page import paired_labels, paired_results
from sheetgen.workbook.renewing.moving.page_keys import Keys, is_by_position, paired
from sheetgen.workbook.renewing.old.workbook import OldWorkbook
from sheetgen.workbook.renewing.open_xml.formulas import found_in
from sheetgen.workbook.renewing.open_xml.parts import parse_old
from sheetgen.workbook.renewing.open_xml.references import Cell, Reference, cell_at
from sheetgen.workbook.renewing.open_xml.sheet import Sheet

_REPEATS_A_RESULT = re.compile(r'IF\(\$K\$1=0,"",INDEX\(([^,]+),\$K\$1\)\)')  # on a page of format 2
_NAME_ON_FORMAT_2 = (1, 1)
_FIRST_WEAPON = "Weapon 1"
_FIRST_WEAPONS_FIGURES = [(SHOWS, name) for name in ("To hit 1", "Max 1", "Damage 1")]
_HIT_POINTS_NOW = SHOWS, "Hit points"


@dataclass(frozen=True)
class PageMove:
    """A page's lists grow apart, so its cells move one by one."""

    title: str
    cells: Mapping[Cell, Cell]
    # The last row and column that are ours, hidden ones included. What lies beyond keeps its distance.
    old_corner: Cell | None = None
    new_corner: Cell = (0, 0)
    is_laid_out_anew: bool = True
    doubtful: Collection[Cell] = ()  # old cells whose new selves may show something else

    def cell(self, place: Cell) -> Cell | None:
        """None if it is gone."""
        if place in self.cells or self.old_corner is None:
            return self.cells.get(place)
        (row, column), (last_row, last_column) = place, self.old_corner
        if row <= last_row and column <= last_column:
            return None
        if row > last_row:
            row += self.new_corner[0] - last_row
        if column > last_column:
            column += self.new_corner[1] - last_column
        return row, column

    def reference(self, old: Reference) -> Reference | None:
        """The smallest range that has all that is left of its cells. None if nothing is."""
        is_whole_lines = not (old.rows and old.columns)
        if not old.is_one_cell and (self.old_corner is None or (is_whole_lines and self.is_laid_out_anew)):
            return None
        places = {old.first, old.last, *filter(old.has, self.cells)}
        new_places = [new_place for new_place in map(self.cell, places) if new_place]
        if not new_places:
            return None
        rows, columns = zip(*new_places, strict=True)
        return replace(old.at((min(rows), max(rows)), (min(columns), max(columns))), tab=self.title)

    def is_rearranged(self, old: Reference, new: Reference) -> bool:
        """Whether other cells may have come among them, or in their place."""
        if old.is_one_cell:
            return old.first in self.doubtful
        if self.is_laid_out_anew:
            return True
        return any(new.has(new_place) and not old.has(place) for place, new_place in self.cells.items())

    @property
    def is_still(self) -> bool:
        return not self.is_laid_out_anew and all(old == new for old, new in self.cells.items())


class PageMoves:
    def __init__(self, old: OldWorkbook, book: Book) -> None:
        self._old = old
        self._book = book
        self._has_maps = old.format.page_hint == PAGE_MARK  # as pages have from format 3 on
        self._page = cache(self._read_page)
        self._title_of = {persona: title for title, persona in book.pages.items()}

        self._record_on: dict[str, int] = {}  # by an old page, the index of the record that it shows
        self._original: dict[int, str] = {}  # and the other way, leaving out the copies
        # A program names a copy after its original, and adds to that.
        for tab in sorted(old.tabs.pages, key=len):
            record = None if tab == PICKER_PAGE else self._find_record(tab)
            if record is not None:
                self._record_on[tab] = record
                self._original.setdefault(record, tab)
        is_copy = (tab for tab, record in self._record_on.items() if self._original[record] != tab)
        self.copies = list(is_copy) if self._has_maps else []

    def title(self, tab: str) -> str:
        """An old page's new title. Blank if it is gone."""
        record = self._record_on.get(tab)
        if record is None:  # a blank page, or the one on which any name is picked
            is_still_nobodys = tab in self._book.page_keys and tab not in self._book.pages
            return tab if self._has_maps and is_still_nobodys else ""
        if self._original[record] != tab or record not in self._old.base.places:
            return ""
        return self._title_of.get(self._old.base.places[record], "")

    def move(self, tab: str, title: str) -> PageMove:
        new_keys, renamed = self._book.page_keys[title], self._old.base.renamed
        page = self._page(tab)
        if page is None:
            return PageMove(title, paired({_NAME_ON_FORMAT_2: NAME.name}, new_keys, renamed))
        old_keys: Keys = {(row, column): key for (row, column), key in page.keys().items()}
        corners = self._old_corner(tab, old_keys), self._new_corner(title)
        if self._old.format.number == FORMAT:
            return PageMove(title, paired(old_keys, new_keys, renamed), *corners, is_laid_out_anew=False)
        telling_keys = {place: key for place, key in old_keys.items() if not is_by_position(key)}
        cells = self._paired_by_meaning(page, title) | paired(telling_keys, new_keys, renamed)
        return PageMove(title, cells, *corners, doubtful=self._fist(tab, old_keys))

    def cell_of(self, persona: int, header: str) -> tuple[str, Cell] | None:
        """Her new page, and the cell for this header there. None if it has no single cell for it."""
        title = self._title_of[persona]
        for place, key in self._book.page_keys[title].items():
            if key == header:
                return title, place
        return None

    def hit_points_now(self, tab: str, reference: Reference) -> Reference | None:
        """For a reference to HPS on a format 3 page. Wounds went there, and now they go under Hits."""
        title = self.title(tab) if tab in self._record_on else ""
        is_hps = self._old.inputs.get((tab, reference.first)) == (self._record_on.get(tab), HPS.header)
        if not (title and is_hps and reference.is_one_cell and self._old.format.number == 3):
            return None
        for (row, column), key in self._book.page_keys[title].items():
            if key == _HIT_POINTS_NOW:
                return replace(reference.at([row], [column]), tab=title)
        return None

    def repeated_result(self, tab: str, reference: Reference) -> Reference | None:
        """The cell on a tab of results that one cell of a format 2 page showed."""
        old = self._old
        if self._has_maps or tab not in self._record_on or not reference.is_one_cell:
            return None
        formulas = Sheet(parse_old(old.parts.read(old.part_of(tab)))).formulas
        repeats = _REPEATS_A_RESULT.fullmatch(formulas.get(reference.first, ""))
        column = found_in(repeats[1])[0] if repeats else None
        if not isinstance(column, Reference):
            return None
        row = old.records[self._record_on[tab]].row - old.roster_offset(old.tab_named(column.tab))
        return replace(reference.at([row], column.columns), tab=column.tab)

    def _read_page(self, tab: str) -> PageCells | None:
        return read_page(self._old.xlsx, tab) if self._has_maps else None

    def _find_record(self, tab: str) -> int | None:
        records = self._old.records
        if self._old.tabs.on_pages:
            wanted, known_by = tab, [record.page for record in records]
        elif self._has_maps:
            page = self._page(tab)
            wanted, known_by = page.map.id if page else "", [record.id for record in records]
        else:
            top_row = next(self._old.xlsx.rows(tab))
            wanted, known_by = (
                top_row.texts.get(1, ""),
                [as_text(r.cells.get(NAME.name, "")) for r in records],
            )
        return known_by.index(wanted) if wanted and wanted in known_by else None

    def _paired_by_meaning(self, page: PageCells, title: str) -> dict[Cell, Cell]:
        """On a page that is laid out anew, a cell's position says nothing."""
        new_map, new_tab = self._book.page_maps[title], self._book.tabs[title]
        old_results = _as_they_stand(page, page.map.results)
        new_results = {cell_at(address): number for address, number in new_map.results.items()}
        old_texts = self._old.our_tab(page.tab).texts
        old_labels = _as_they_stand(page, dict.fromkeys([*page.map.labels, *page.map.fixed], 0))
        new_labels = map(cell_at, [*new_map.labels, *new_map.fixed])
        labels = paired_labels(
            {place: old_texts[place] for place in old_labels if place in old_texts},
            {(row, column): as_text(new_tab.cells[row][column].value) for row, column in new_labels},
        )
        return labels | paired_results(old_results, new_results)

    def _fist(self, tab: str, keys: Keys) -> list[Cell]:
        """With no weapon, a format 3 page showed her fist in the first weapon's row. It has its own now."""
        record = self._record_on.get(tab)
        if record is not None and _FIRST_WEAPON in self._old.records[record].cells:
            return []
        return [place for place, key in keys.items() if key in _FIRST_WEAPONS_FIGURES]

    def _old_corner(self, tab: str, keys: Keys) -> Cell:
        last_row, last_column = max(row for row, _ in keys), max(column for _, column in keys)
        sheet, hidden_columns = self._old.sheet(tab), self._old.xlsx.hidden_columns(tab)
        while sheet.is_hidden_row(last_row + 1):
            last_row += 1
        while last_column + 1 in hidden_columns:
            last_column += 1
        return last_row, last_column

    def _new_corner(self, title: str) -> Cell:
        tab = self._book.tabs[title]
        columns = tab.sheet.column_dimensions.items()
        return max(tab.heights), max(column.max or column_number(letters) for letters, column in columns)


def _as_they_stand(page: PageCells, by_address: Mapping[str, int]) -> dict[Cell, int]:
    """By where each cell stands now, since its map has the addresses as they were written."""
    found = ((page.find(address), value) for address, value in by_address.items())
    return {(place.row, place.column): value for place, value in found if place}
