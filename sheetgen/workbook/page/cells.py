"""What a page is made of: cells, which are stacked in panels that stand side by side."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sheetgen.formula.addresses import column_number, letter
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.workbook.file import style

# The widths of the columns, in digits. The left panel fits a phone, and all three fit a laptop.
LEFT_WIDTHS, MIDDLE_WIDTHS, RIGHT_WIDTHS = (6.4,) * 7, (7.7,) * 8, (37.0, 6.5, 7.5)
_GAP = 1.5
WIDTHS = (*LEFT_WIDTHS, _GAP, *MIDDLE_WIDTHS, _GAP, *RIGHT_WIDTHS)
MIDDLE_COLUMN = len(LEFT_WIDTHS) + 2
RIGHT_COLUMN = MIDDLE_COLUMN + len(MIDDLE_WIDTHS) + 1

ROW_HEIGHT = 14.25  # in points. Panels share their rows, so a tall cell takes several.
LINE_HEIGHT = 11.5  # of small text
_LETTERS_A_WIDTH = 1.2  # of small text
_INDENT = 1.5

# Beside the headers of the fields, these name the cells that a player types in.
GAINED, HITS, OWN = "Gained", "Hits", "Own columns"


class Place(NamedTuple):
    """A cell's row and column, counted from 1."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{letter(self.column)}{self.row}"

    @classmethod
    def named(cls, name: str) -> Place:
        """The place that is called this, such as C5."""
        letters = name.rstrip("0123456789")
        return cls(int(name[len(letters) :]), column_number(letters))

    @property
    def absolute(self) -> str:
        """Such as $C$5."""
        return f"${letter(self.column)}${self.row}"


Line = list[Place]  # the cells that make one entry, such as an item with its count and its wate


class Highlight(NamedTuple):
    """The colours that a cell takes while `flag` is 1."""

    flag: Expr
    text: str | None = None
    ground: str | None = None


@dataclass(frozen=True)
class Cell:
    """An input has a `header` and holds `value`. On a page that is only read, it shows `content` instead."""

    content: Expr | str
    style: str
    span: int = 1
    rows: int = 1
    header: str = ""
    value: Value = BLANK
    only_if: Rule | None = None  # while this is blank, the cell is blank and white
    highlights: Sequence[Highlight] = ()  # the first that applies wins
    name: str = ""  # by which a user's formula follows a result to a renewed page

    @property
    def is_fixed(self) -> bool:
        """It is a label or a hint, which never changes."""
        return isinstance(self.content, str) and self.only_if is None and not self.header


@dataclass
class Page:
    """Everything on one page, by its place."""

    cells: dict[Place, Cell] = field(default_factory=dict)
    inputs: dict[str, list[Line]] = field(default_factory=dict)  # by header. A single input is one line.
    sections: dict[str, Place] = field(default_factory=dict)  # where each starts, since lists push them down
    heights: dict[int, float] = field(default_factory=dict)  # of the rows that are not of ROW_HEIGHT
    growing_rows: set[int] = field(default_factory=set)  # these grow to fit what she types

    @property
    def last_row(self) -> int:
        """The last row that has anything on it."""
        return max(place.row + cell.rows - 1 for place, cell in self.cells.items())

    def text_of(self, place: Place) -> str:
        """What is written in an input."""
        return as_text(self.cells[place].value)

    def values_of(self, line: Line) -> list[Value]:
        """What is written in each cell of a line."""
        return [self.cells[place].value for place in line]

    def label_of(self, place: Place) -> Place:
        """The cell that names an input: the one on its left if that has its header, or else one above."""
        left = Place(place.row, place.column - 1)
        if left in self.cells and self.cells[left].content == self.cells[place].header:
            return left
        for row in range(place.row - 1, 0, -1):
            above = self._covering(Place(row, place.column))
            if above and not self.cells[above].header:
                return above
        raise LookupError(f"{self.cells[place].header} has no label")

    def blocks_of(self, header: str) -> list[list[Line]]:
        """An input's lines, parted where they go on under another label."""
        blocks: list[list[Line]] = []
        expected = None
        for line in self.inputs[header]:
            if line[0] != expected:
                blocks.append([])
            blocks[-1].append(line)
            expected = self.below(line[0])
        return blocks

    def below(self, place: Place) -> Place:
        """The place under a cell, which may take several rows."""
        return Place(place.row + self.cells[place].rows, place.column)

    def labels(self) -> list[Place]:
        """The labels of all the inputs. The user's own columns have none of ours."""
        headers = [header for header in self.inputs if header != OWN]
        first_lines = [block[0] for header in headers for block in self.blocks_of(header)]
        return sorted({self.label_of(place) for line in first_lines for place in line})

    def _covering(self, place: Place) -> Place | None:
        """The cell that starts in this row and reaches this column."""
        for column in range(place.column, 0, -1):
            start = Place(place.row, column)
            if start in self.cells:
                return start if column + self.cells[start].span > place.column else None
        return None


@dataclass
class Panel:
    """Some of a page's columns, filled from the top down. `row` is the next free one."""

    page: Page
    column: int
    span: int
    row: int = 1

    def add(self, *cells: Cell, rows: int = 1) -> None:
        """One line of cells. With none, it is a gap."""
        column = self.column
        lines: dict[str, Line] = {}
        for cell in cells:
            place = Place(self.row, column)
            self.page.cells[place] = replace(cell, rows=rows)
            if cell.header:
                lines.setdefault(cell.header, []).append(place)
            column += cell.span
        for header, line in lines.items():
            self.page.inputs.setdefault(header, []).append(line)
        self.row += rows

    def add_labelled(self, *pairs: tuple[Cell, Cell], rows: int = 1) -> None:
        """A line of labels, and a line of the cells that they name."""
        self.add(*(label for label, _ in pairs))
        self.add(*(cell for _, cell in pairs), rows=rows)

    def add_heading(self, title: str) -> None:
        """Starts a section, under a band with its title."""
        self.start(title)
        self.add(Cell(title, "heading", self.span))

    def start(self, section: str) -> None:
        """A user's marks keep their place in a section when a longer list pushes it down."""
        self.page.sections[section] = Place(self.row, self.column)

    def part(self, skip: int, span: int) -> Panel:
        """Some of its columns, from the same row on."""
        return Panel(self.page, self.column + skip, span, self.row)

    def rows_for(self, texts: Sequence[Value], spare_lines: int = 0, span: int = 0) -> int:
        """Room for the longest of these texts, since no program fits a row to merged cells."""
        widths = WIDTHS[self.column - 1 :][: span or self.span]
        letters = (sum(widths) - _INDENT) * _LETTERS_A_WIDTH
        lines = max(style.lines(as_text(text), letters) for text in (BLANK, *texts))
        return math.ceil((lines + spare_lines) * LINE_HEIGHT / ROW_HEIGHT)
