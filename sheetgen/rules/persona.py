"""A persona with all her figures, as plain Python values."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from sheetgen.formula.evaluate import Figures
from sheetgen.formula.values import BLANK, Number, Value, as_text
from sheetgen.rules.all_topics import RESULTS
from sheetgen.rules.attack import Attack, attack_of
from sheetgen.rules.roster_check import LENIENT_CHECKS, NOT_COUNTED, NOTICES
from sheetgen.rules.schema.fields import Grade
from sheetgen.rules.schema.shapes import resolve
from sheetgen.rules.topics import combat_ratio
from sheetgen.rules.topics.attacks import ATTACK_LINES


@dataclass(frozen=True)
class AttackRow:
    skilled: int
    raw: int
    max: int | None  # a robot has none
    force: int


AttackTable = dict[str, AttackRow | None]  # by "Strike", "Fling" and "Shoot"


@dataclass(frozen=True)
class FactorLine:
    factor: str
    value: Value
    row: str
    pluses: Number
    multiplier: Number


@dataclass(frozen=True)
class CombatRatio:
    cr: Number
    text: str
    pluses: Number
    multiplier: Number
    exps: int
    fair_fight: str


@dataclass(frozen=True, eq=False)
class Persona:
    """Every topic's results are her attributes, under their JSON keys.

    `cells` holds what was typed, tidied, by column; `own` holds the user's own columns.
    """

    cells: Mapping[str, Value]
    figures: Figures = field(repr=False)
    own: Mapping[str, Value] = field(default_factory=dict)
    file: Path = Path()
    row: int = 0

    def __getattr__(self, key: str) -> Any:
        if key not in RESULTS:
            raise AttributeError(f"a persona has no {key!r}")
        return self.result(key)

    def result(self, key: str) -> Any:
        """One key of her JSON, worked out once."""
        if key not in self._results:
            self._results[key] = resolve(RESULTS[key], self.figures)
        return self._results[key]

    @property
    def results(self) -> dict[str, Any]:
        """Her JSON: dicts, lists, text, exact numbers and None."""
        results: dict[str, Any] = resolve(RESULTS, self.figures)
        return results

    @property
    def name(self) -> str:
        return self.text("Name")

    def changed(self, cells: Mapping[str, Value]) -> Persona:
        """A copy of her with these cells replaced. They must be tidied already."""
        cells = {header: value for header, value in {**self.cells, **cells}.items() if value is not BLANK}
        return replace(self, cells=cells, figures=self.figures.program.run(cells))

    def text(self, column: str) -> str:
        return as_text(self.cells.get(column, BLANK))

    @cached_property
    def attack_table(self) -> AttackTable:
        return _table(self.result("attack_table"))

    @cached_property
    def tool_table(self) -> AttackTable | None:
        rows = self.result("tool_table")
        return None if rows is None else _table(rows)

    @cached_property
    def attacks(self) -> list[Attack]:
        return [attack for line in ATTACK_LINES if (attack := attack_of(line, self.figures))]

    @cached_property
    def combat_ratio(self) -> CombatRatio | None:
        """None when a value is missing; `cr_needs` then names the columns."""
        if self.figures.get(combat_ratio.CR) is None:
            return None
        return CombatRatio(**resolve(combat_ratio.SUMMARY, self.figures))

    @property
    def cr_needs(self) -> str:
        return str(self.figures[combat_ratio.NEEDS])

    @cached_property
    def working(self) -> list[FactorLine]:
        """Her CR, factor by factor."""
        ratio = self.result("combat_ratio")
        return [FactorLine(**line) for line in ratio["factors"]] if ratio else []

    @property
    def overrides(self) -> list[str]:
        """A sentence for each typed value that hides what a named item would give her."""
        return [
            text
            for notice in NOTICES
            if notice.grade is Grade.OVERRIDE and (text := self.figures[notice.text])
        ]

    @property
    def uncounted(self) -> list[tuple[str, str]]:
        """The header and text of each cell that is kept and printed, but does not fit its column."""
        checks = LENIENT_CHECKS if self.figures[NOT_COUNTED] else []
        return [
            (check.field.header, self.text(check.field.header))
            for check in checks
            if self.figures[check.fails]
        ]

    @cached_property
    def _results(self) -> dict[str, Any]:
        return {}


def _table(rows: Mapping[str, Any]) -> AttackTable:
    return {name.title(): row and AttackRow(**row) for name, row in rows.items()}
