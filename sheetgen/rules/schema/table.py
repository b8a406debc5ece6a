"""A table of the book: one object for the evaluator and for its range in the workbook."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import named
from sheetgen.formula.evaluate import Program
from sheetgen.formula.nodes import Column, Constant, Expr, Input, Operand
from sheetgen.formula.values import BLANK, Number, Value, as_text, exact
from sheetgen.problems import either
from sheetgen.rules.schema import dice

Rows = tuple[tuple[Value, ...], ...]
LARGEST_FIGURE = 999_999_999
_DICE = Input("Dice")
_TOP_ROLL = dice.Roll("Dice", named("Dice", f.typed_text(_DICE)), named).top


class CellType(Enum):
    KEY = auto()  # rules find the row by it, so it cannot change
    TEXT = auto()
    CHOICE = auto()
    DICE = auto()
    NUMBER = auto()
    START = auto()  # a number larger than the one above it


@dataclass(frozen=True)
class Heading:
    label: str
    type: CellType = CellType.NUMBER
    low: Number = 0
    choices: tuple[str, ...] = ()

    @property
    def numeric(self) -> bool:
        return self.type in (CellType.NUMBER, CellType.START)

    @property
    def expected(self) -> str:
        return f"a number from {self.low:,} to {LARGEST_FIGURE:,}" if self.numeric else either(self.choices)


class Table:
    """The book's rows. A catalogue has a tab of its own and can grow; any other table keeps its shape."""

    def __init__(
        self,
        name: str,
        title: str,
        headings: Sequence[Heading | str],
        rows: Iterable[Iterable[Value | float]],
        note: str = "",
        catalogue: bool = False,
    ) -> None:
        self.name, self.title, self.note, self.catalogue = name, title, note, catalogue
        self.headings = [Heading(given) if isinstance(given, str) else given for given in headings]
        self.rows: Rows = tuple(tuple(v if isinstance(v, str) else exact(v) for v in row) for row in rows)
        self.columns = {
            heading.label: Column(_identifier(name, heading.label), header_rows=int(catalogue))
            for heading in self.headings
        }
        self.keys = self.columns[self.headings[0].label]
        self.names = [as_text(row[0]) for row in self.rows]

    def __getitem__(self, label: str) -> Column:
        return self.columns[label]

    def constant(self, key: str, label: str = "Value") -> Constant:
        name = _identifier(self.name, key, label if len(self.headings) > 2 else "")
        return Constant(name, self[label], self.names.index(key))

    def by_name(self) -> dict[str, Expr]:
        """For a table of constants."""
        return {name: self.constant(name) for name in self.names}

    def number(self, at: Expr, label: str, default: Operand = BLANK) -> Expr:
        """A catalogue's figure in the row at this place, or the default where it is left blank."""
        cell = f.pick(self[label], at)
        return f.when(f.is_number(cell), cell, default)

    def text(self, at: Expr, label: str) -> Expr:
        return f.typed_text(f.pick(self[label], at))

    def lookup(self, key: Expr, label: str) -> Expr:
        return f.pick(self[label], f.position(key, self.keys))

    def banded(self, value: Expr, label: str) -> Expr:
        """A value takes the last row whose start it has reached."""
        return f.pick(self[label], f.band(value, self["From"]))

    def usable(self) -> Expr:
        """Whether formulas can rely on the table as it has been edited."""
        tests = (test for heading in self.headings for test, _ in self._tests(heading, self.names))
        return f.false_on_error(f.all_of(tests))

    def faults(self, rows: Rows) -> Iterator[tuple[int, int, str]]:
        """The row, the column and what is expected of each cell that fails `usable`, or has bad dice.

        The tests judge a whole column, so each cell is tried as a column of its own.
        """
        for index, heading in enumerate(self.headings):
            column = [row[index] for row in rows]
            sound = {row[index] for row in self.rows} if self.catalogue else set()
            above: list[Value] = []
            for at, value in enumerate(column):
                if value in sound:
                    continue
                if expected := self._expected(heading, [*above, value], at - len(above)):
                    yield at, index, expected
                elif self.catalogue:
                    sound.add(value)
                above = [value] if heading.type is CellType.START and not expected else []

    def _expected(self, heading: Heading, cells: list[Value], first: int) -> str:
        figures = Program({self[heading.label]: f.Values(cells)}).run({_DICE.name: cells[-1]})
        tests = list(self._tests(heading, self.names[first : first + len(cells)]))
        if heading.type is CellType.DICE:
            # No formula reads a whole column of dice. The workbook checks them when a persona uses them.
            tests.append((f.is_blank(_DICE) | f.is_filled(_TOP_ROLL), dice.EXPECTED))
        return next((expected for test, expected in tests if not figures[test]), "")

    def _tests(self, heading: Heading, names: Sequence[str]) -> Iterator[tuple[Expr, str]]:
        """Each with what it expects, for a column that holds the rows of these names."""
        column = self[heading.label]
        cells = [] if self.catalogue else [f.pick(column, at + 1) for at in range(len(names))]
        if len(cells) == 1:  # Gnumeric cannot INDEX a range of one cell
            cells = [Constant(column.name, column, 0)]
        filled = f.count_filled(column) if self.catalogue else len(cells)
        if heading.numeric:
            within = (f.column_low(column) >= heading.low) & (f.column_high(column) <= LARGEST_FIGURE)
            yield f.count_numbers(column).equals(filled) & within, heading.expected
        if heading.type is CellType.START:
            yield from ((later > above, "more than the number above it") for above, later in pairwise(cells))
        if heading.type is CellType.KEY:
            yield from ((cell.equals(name), name) for cell, name in zip(cells, names, strict=False))
        if heading.type is CellType.CHOICE:
            chosen = f.total(*(f.count_of(column, choice) for choice in heading.choices))
            yield chosen.equals(filled), heading.expected


def constants(title: str, values: Mapping[str, float], note: str = "") -> Table:
    return Table(title, title, [key("Constant"), "Value"], values.items(), note)


def key(label: str) -> Heading:
    return Heading(label, CellType.KEY)


def choice(label: str, *choices: str) -> Heading:
    return Heading(label, CellType.CHOICE, choices=choices)


def _identifier(*words: str) -> str:
    return re.sub(r"\W+", "_", " ".join(words)).strip("_")
