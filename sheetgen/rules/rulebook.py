"""The tables in force at one group's table: the book's, with their house rules."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from sheetgen.formula.evaluate import Program
from sheetgen.formula.functions import NO, Values
from sheetgen.formula.nodes import Column, Constant
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.rules.all_topics import TOPICS
from sheetgen.rules.schema.rows import WORKBOOK_FAULT
from sheetgen.rules.schema.table import Rows, Table
from sheetgen.rules.tables import persona_tables

TABLES = [table for topic in TOPICS for table in topic.tables if not table.catalogue]
CATALOGUES = [table for topic in TOPICS for table in topic.tables if table.catalogue]

# By table name and row name: the cells that are not the book's, by column, or None for a removed row.
Differences = Mapping[tuple[str, str], Mapping[str, Value] | None]


@dataclass(frozen=True)
class Rulebook:
    differences: Differences = field(default_factory=dict)

    def rows(self, table: Table) -> Rows:
        changes = {name: cells for (of, name), cells in self.differences.items() if of == table.name}
        if not changes:
            return table.rows
        book = dict(zip(table.names, table.rows, strict=True))
        added = {name: _new_row(table, name) for name in changes if name not in book}
        return tuple(
            tuple(cells.get(label, value) for label, value in zip(table.columns, row, strict=True))
            for name, row in (book | added).items()
            if (cells := changes.get(name, {})) is not None
        )

    def without_first_level_bonus(self) -> Rulebook:
        switch = persona_tables.SWITCHES.name, "First-level bonus"
        return Rulebook({**self.differences, switch: {"Value": NO}})

    @cached_property
    def columns(self) -> dict[Column, Values]:
        columns = {WORKBOOK_FAULT.column: Values([BLANK])}
        for table in TABLES + CATALOGUES:
            rows = self.rows(table)
            for at, column in enumerate(table.columns.values()):
                columns[column] = Values(row[at] for row in rows)
        return columns

    @cached_property
    def program(self) -> Program:
        return Program(self.columns)

    def value(self, constant: Constant) -> Value:
        return self.columns[constant.column][constant.index]

    @cached_property
    def house_rules(self) -> list[str]:
        """Each difference from the book, in words."""
        return [
            f"{table.title}: {change}"
            for table in TABLES + CATALOGUES
            for (of, name), cells in sorted(self.differences.items())
            if of == table.name
            for change in _in_words(table, name, cells)
        ]


def differences(table: Table, rows: Rows) -> Differences:
    """How rows that were read from a workbook differ from the table's own."""
    book = dict(zip(table.names, table.rows, strict=True))
    names = [as_text(row[0]) for row in rows] if table.catalogue else table.names
    found: dict[tuple[str, str], dict[str, Value] | None] = {}
    for name, row in zip(names, rows, strict=True):
        was = book.pop(name, None)
        if row != was:
            cells = zip(table.columns, was or _new_row(table, name), row, strict=True)
            found[table.name, name] = {label: now for label, before, now in cells if now != before}
    return found | {(table.name, name): None for name in book}


def _new_row(table: Table, name: str) -> tuple[Value, ...]:
    return (name, *[BLANK] * (len(table.headings) - 1))


def _in_words(table: Table, name: str, cells: Mapping[str, Value] | None) -> Iterator[str]:
    if cells is None:
        yield f"{name} is removed"
    elif name not in table.names:
        figures = ", ".join(f"{label} {as_text(cells[label])}" for label in table.columns if label in cells)
        yield f"{name} is added ({figures})" if figures else f"{name} is added"
    else:
        for label, was in zip(table.columns, table.rows[table.names.index(name)], strict=True):
            if cells.get(label, was) != was:
                what = name if label == "Value" else f"{name}, {label}"
                yield f"{what} is {_shown(cells[label])} (book: {_shown(was)})"


def _shown(value: Value) -> str:
    return as_text(value) or "blank"
