"""Addresses of cells, and references to them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sheetgen.formula.addresses import column_number, letter

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
_ROW_OR_COLUMN = re.compile(r"(\$?)([A-Z]+|[0-9]+)")
Cell = tuple[int, int]  # a row and a column


def cell_at(address: str) -> Cell:
    """From "B3" to (3, 2)."""
    letters = address.rstrip("0123456789")
    return int(address[len(letters) :]), column_number(letters)


def address_of(cell: Cell) -> str:
    """From (3, 2) to "B3"."""
    row, column = cell
    return f"{letter(column)}{row}"


@dataclass(frozen=True)
class Reference:
    tab: str  # blank for the formula's own
    cells: str  # such as $A$1:B2, A:A or 3:3
    count: int = 0  # for the range of a VLOOKUP, the column that it counts to

    @cached_property
    def rows(self) -> list[int]:
        """One for each corner, or none for whole columns."""
        return [int(digits) for digits in re.findall("[0-9]+", self.cells)]

    @cached_property
    def columns(self) -> list[int]:
        """One for each corner, or none for whole rows."""
        return [column_number(letters) for letters in re.findall("[A-Z]+", self.cells)]

    @cached_property
    def row_span(self) -> range:
        rows = self.rows or [1, LAST_ROW]
        return range(min(rows), max(rows) + 1)

    @cached_property
    def column_span(self) -> range:
        columns = self.columns or [1, LAST_COLUMN]
        return range(min(columns), max(columns) + 1)

    @property
    def first(self) -> Cell:
        """Its top left cell."""
        return self.row_span[0], self.column_span[0]

    @property
    def last(self) -> Cell:
        """Its bottom right cell."""
        return self.row_span[-1], self.column_span[-1]

    @property
    def is_one_cell(self) -> bool:
        return self.first == self.last

    def has(self, cell: Cell) -> bool:
        row, column = cell
        return row in self.row_span and column in self.column_span

    def overlaps(self, other: "Reference") -> bool:
        corner = max(self.first[0], other.first[0]), max(self.first[1], other.first[1])
        return self.has(corner) and other.has(corner)

    def at(self, rows: Sequence[int], columns: Sequence[int]) -> "Reference":
        """With its corners in these rows and columns, and its $ signs as they were."""
        new_rows, new_columns = map(str, rows), map(letter, columns)

        def moved(found: re.Match[str]) -> str:
            dollar, old = found.groups()
            return dollar + next(new_rows if old.isdigit() else new_columns)

        return replace(self, cells=_ROW_OR_COLUMN.sub(moved, self.cells))

    def filled(self, down: int, across: int) -> "Reference":
        """As in a cell that the formula was filled into."""

        def moved(found: re.Match[str]) -> str:
            dollar, old = found.groups()
            if dollar:
                return dollar + old
            return str(int(old) + down) if old.isdigit() else letter(column_number(old) + across)

        return replace(self, cells=_ROW_OR_COLUMN.sub(moved, self.cells))


@dataclass(frozen=True)
class Name:
    """A defined name or a table."""

    tab: str
    name: str


def areas_in(cells: str) -> list[Reference]:
    """Of a list such as "A1 B3:B9"."""
    return [Reference("", area) for area in cells.split()]


def absolute(cells: str) -> str:
    """From "A1:B2" to "$A$1:$B$2"."""
    return _ROW_OR_COLUMN.sub(r"$\2", cells)
