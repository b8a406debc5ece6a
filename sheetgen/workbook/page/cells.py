"""What a page is made of: cells, which are stacked in panels that stand side by side."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from sheetgen.formula.addresses import column_number, letter
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.workbook.file import style

WIDTHS = (*[11] * 8, 1, 25, 6.5, 8, 1, 19, 9)
ROW_HEIGHT = 15.75  # in points. Panels share their rows, so a tall cell takes several.
_LINE_HEIGHT = 12
_LETTERS_A_WIDTH = 1.1  # of small text

# Beside the headers of the fields, these name the cells that a player types in.
GAINED, OWN = "Gained", "Own columns"


class Place(NamedTuple):
    row: int
    column: int

    def __str__(self) -> str:
        return f"{letter(self.column)}{self.row}"

    @classmethod
    def named(cls, name: str) -> Place:
        letters = name.rstrip("0123456789")
        return cls(int(name[len(letters) :]), column_number(letters))

    @property
    def absolute(self) -> str:
        return f"${letter(self.column)}${self.row}"


@dataclass(frozen=True)
class Cell:
    """An input has a `header` and holds `value`. On a page that is only read, it shows `content` instead."""

    content: Expr | str
    style: str
    span: int = 1
    rows: int = 1
    only_if: Rule | None = None  # while this is blank, the cell is blank and white
    header: str = ""
    value: Value = BLANK


@dataclass
class Page:
    cells: dict[Place, Cell] = field(default_factory=dict)
    # By header, the lines of its cells. A single input is one line of one cell.
    inputs: dict[str, list[list[Place]]] = field(default_factory=dict)
    sections: dict[str, Place] = field(default_factory=dict)  # where each starts, since lists push them down

    @property
    def last_row(self) -> int:
        return max(place.row + cell.rows - 1 for place, cell in self.cells.items())

    def text_of(self, place: Place) -> str:
        return as_text(self.cells[place].value)

    def label_of(self, place: Place) -> Place:
        """The cell that names an input: the one on its left if that has its header, or else one above."""
        left = Place(place.row, place.column - 1)
        if left in self.cells and self.cells[left].content == self.cells[place].header:
            return left
        for row, column in product(range(place.row - 1, 0, -1), range(place.column, 0, -1)):
            cell = self.cells.get(Place(row, column))
            if cell and not cell.header and column + cell.span > place.column:
                return Place(row, column)
        raise LookupError(f"{self.cells[place].header} has no label")

    def labels_of(self, header: str) -> list[Place]:
        """The user's own columns have none of ours."""
        return [] if header == OWN else list(map(self.label_of, self.inputs[header][0]))


@dataclass
class Panel:
    """Some of a page's columns, filled from the top down."""

    page: Page
    column: int
    span: int
    row: int = 1

    def add(self, *cells: Cell, rows: int = 1) -> None:
        """One line of cells. With none, it is a gap."""
        at, lines = self.column, dict[str, list[Place]]()
        for cell in cells:
            self.page.cells[Place(self.row, at)] = replace(cell, rows=rows)
            if cell.header:
                lines.setdefault(cell.header, []).append(Place(self.row, at))
            at += cell.span
        for header, line in lines.items():
            self.page.inputs.setdefault(header, []).append(line)
        self.row += rows

    def start(self, section: str) -> None:
        self.page.sections[section] = Place(self.row, self.column)

    def add_labelled(self, *pairs: tuple[Cell, Cell], rows: int = 1) -> None:
        """A line of labels, and a line of the cells that they name."""
        self.add(*(label for label, _ in pairs))
        self.add(*(cell for _, cell in pairs), rows=rows)

    def rows_for(self, texts: Sequence[Value], spare_lines: int = 0, span: int = 0) -> int:
        """Room for the longest of these texts, since no program fits a row to merged cells."""
        width = sum(WIDTHS[self.column - 1 :][: span or self.span]) * _LETTERS_A_WIDTH
        lines = max(style.lines(as_text(text), width) for text in (BLANK, *texts))
        return math.ceil((lines + spare_lines) * _LINE_HEIGHT / ROW_HEIGHT)
