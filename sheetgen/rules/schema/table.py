"""A table of the book: one object for the evaluator and for its range in the workbook."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Column, Constant, Expr
from sheetgen.formula.values import Number, Value, as_text, exact
from sheetgen.problems import either

Rows = tuple[tuple[Value, ...], ...]
LARGEST_FIGURE = 999_999_999


class Kind(Enum):
    KEY = auto()  # rules find the row by it, so it cannot change
    TEXT = auto()
    CHOICE = auto()
    DICE = auto()
    NUMBER = auto()
    START = auto()  # a number larger than the one above it


@dataclass(frozen=True)
class Heading:
    label: str
    kind: Kind = Kind.NUMBER
    low: Number = 0
    choices: tuple[str, ...] = ()

    @property
    def numeric(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.START)

    @property
    def expected(self) -> str:
        return (
            f"a number from {as_text(self.low)} to {LARGEST_FIGURE:,}"
            if self.numeric
            else either(self.choices)
        )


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
        self.headings = [Heading(each) if isinstance(each, str) else each for each in headings]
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

    def lookup(self, key: Expr, label: str) -> Expr:
        return f.pick(self[label], f.position(key, self.keys))

    def banded(self, value: Expr, label: str) -> Expr:
        """A value takes the last row whose start it has reached."""
        return f.pick(self[label], f.band(value, self["From"]))

    def usable(self) -> Expr:
        """Whether formulas can rely on the table as it has been edited."""
        return f.false_on_error(f.all_of(test for heading in self.headings for test in self._tests(heading)))

    def _tests(self, heading: Heading) -> Iterator[Expr]:
        column = self[heading.label]
        cells = [] if self.catalogue else [f.pick(column, at + 1) for at in range(len(self.rows))]
        if len(cells) == 1:  # Gnumeric cannot INDEX a range of one cell
            cells = [Constant(column.name, column, 0)]
        if heading.numeric:
            yield f.column_low(column) >= heading.low
            yield f.count_numbers(column).equals(f.count_filled(column) if self.catalogue else len(cells))
        if heading.kind is Kind.START:
            yield from (later > earlier for earlier, later in pairwise(cells))
        if heading.kind is Kind.KEY:
            yield from (cell.equals(name) for cell, name in zip(cells, self.names, strict=False))
        if heading.kind is Kind.CHOICE:
            yield from (f.any_of(cell.equals(choice) for choice in heading.choices) for cell in cells)


def key(label: str) -> Heading:
    return Heading(label, Kind.KEY)


def choice(label: str, *choices: str) -> Heading:
    return Heading(label, Kind.CHOICE, choices=choices)


def _identifier(*words: str) -> str:
    return re.sub(r"\W+", "_", " ".join(words)).strip("_")
