"""The tables in force at one group's table: the book's, with their house rules."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from sheetgen.formula.functions import NO, YES, Values
from sheetgen.formula.nodes import Column, Constant
from sheetgen.formula.values import Value, as_text
from sheetgen.rules.schema.table import Rows, Table
from sheetgen.rules.tables import persona_tables, ratio_tables
from sheetgen.rules.tables.catalogues import MUTATIONS, WEAPONS

TABLES = [
    table
    for module in (persona_tables, ratio_tables)
    for table in vars(module).values()
    if isinstance(table, Table)
]
CATALOGUES = [WEAPONS, MUTATIONS]

# In a workbook this is a live check of every table. Python only ever has tables that passed it.
TABLES_USABLE = Constant("Tables_usable", Column("Tables_usable"), 0)


@dataclass(frozen=True)
class Rulebook:
    edited: Mapping[Table, Rows] = field(default_factory=dict)

    def rows(self, table: Table) -> Rows:
        return self.edited.get(table, table.rows)

    def without_first_level_bonus(self) -> Rulebook:
        return Rulebook({**self.edited, persona_tables.SWITCHES: (("First-level bonus", NO),)})

    @cached_property
    def columns(self) -> dict[Column, Values]:
        columns = {TABLES_USABLE.column: Values([YES])}
        for table in TABLES + CATALOGUES:
            for at, column in enumerate(table.columns.values()):
                columns[column] = Values(row[at] for row in self.rows(table))
        return columns

    def value(self, constant: Constant) -> Value:
        return self.columns[constant.column][constant.index]

    @cached_property
    def house_rules(self) -> list[str]:
        """Each difference from the book, in words."""
        return [
            change for table in TABLES + CATALOGUES if table in self.edited for change in self._changes(table)
        ]

    def _changes(self, table: Table) -> Iterator[str]:
        book = dict(zip(table.names, table.rows, strict=True))
        rows = self.rows(table)
        names = [as_text(row[0]) for row in rows] if table.catalogue else table.names
        ours = dict(zip(names, rows, strict=True))
        for name, row in book.items():
            if name not in ours:
                yield f"{table.title}: {name} is removed"
                continue
            for heading, was, now in zip(table.headings, row, ours[name], strict=True):
                if now != was:
                    what = name if heading.label == "Value" else f"{name}, {heading.label}"
                    yield f"{table.title}: {what} is {_shown(now)} (book: {_shown(was)})"
        for name in sorted(ours.keys() - book.keys()):
            yield f"{table.title}: {name} is added ({', '.join(map(_shown, ours[name][1:]))})"


def _shown(value: Value) -> str:
    return as_text(value) or "blank"
