"""How a formula finds one of her inputs.

It reads the cell by its place in a range that starts at its label. A direct reference would follow a cell
that is cut and pasted, and then give one input's value for another's. No such range may hold a result,
which would make it circular.
"""

from typing import NamedTuple

from sheetgen.formula.values import Value
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.page.cells import Place
from sheetgen.workbook.page.persona_page import PersonaPage


class Range(NamedTuple):
    """Part of a row or of a column, from a label on."""

    first: Place
    last: Place

    def __str__(self) -> str:
        return f"{self.first}:{self.last}"

    @property
    def is_row(self) -> bool:
        """It runs across."""
        return self.first.row == self.last.row

    @property
    def size(self) -> int:
        """Its columns if it runs across, and otherwise its rows."""
        return 1 + (self.last.column - self.first.column if self.is_row else self.last.row - self.first.row)

    def position(self, place: Place) -> str:
        """A cell's place in it, as INDEX takes that. Gnumeric takes a lone number for a row."""
        return (
            f"1,{1 + place.column - self.first.column}"
            if self.is_row
            else str(1 + place.row - self.first.row)
        )

    def cell(self, place: Place) -> str:
        """The formula that reads one of its cells."""
        return f"INDEX({self},{self.position(place)})"


class Feeder:
    """Writes the formulas of one page that the Roster reads, and remembers each range that they use."""

    def __init__(self, book: Book, page: PersonaPage) -> None:
        self.book, self.page, self.tab = book, page, book.tabs[page.title]
        self.ranges: list[Range] = []

    def watch(self, first: Place, last: Place) -> Range:
        """The page shows no figures once this range has another size."""
        cells = Range(first, last)
        if cells not in self.ranges:
            self.ranges.append(cells)
        return cells

    def range_of(self, place: Place) -> Range:
        """From an input's label to the cell under its column, so that moving the last cannot shrink it."""
        layout = self.page.page
        label = layout.label_of(place)
        if label.row == place.row:
            return self.watch(label, place)
        top, end = Place(label.row, place.column), place
        while end in layout.cells and layout.cells[end].header:
            end = layout.below(end)
        is_alone = place.row == label.row + 1 and end == layout.below(place)
        return self.watch(top, place if is_alone else end)

    def feed_from_range(self, header: str, cells: Range, place: Place) -> None:
        """The Roster reads this cell as it stands."""
        self.page.references[header] = cells.cell(place)
        address = f"{self.page.address(cells.first)}:{cells.last.absolute}"
        self.book.feeds[self.page.place, header] = f"INDEX({address},{cells.position(place)})"

    def feed(self, header: str, formula: str, value: Value) -> None:
        """The Roster reads a hidden cell with this formula."""
        place = self.page.hide(self.tab, value, formula)
        self.page.references[header], self.page.values[header] = place.absolute, value
        self.book.feeds[self.page.place, header] = self.page.address(place)

    def hide(self, value: Value, formula: str = "") -> str:
        """Puts a constant or a step in a hidden cell, and gives its address."""
        return self.page.hide(self.tab, value, formula).absolute
