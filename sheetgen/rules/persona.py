"""A persona with all her figures, as plain Python values."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from sheetgen.formula.evaluate import Figures, Program
from sheetgen.formula.nodes import rules_behind
from sheetgen.formula.values import BLANK, Number, Value, as_text
from sheetgen.rules.roster_check import MESSAGE
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.topics import attack_table, body, identity
from sheetgen.rules.topics import combat_ratio as ratio
from sheetgen.rules.topics.attack_table import Row
from sheetgen.rules.topics.attacks import ATTACK_LINES

RULES = rules_behind(
    [
        MESSAGE,
        identity.PLAYER,
        identity.NEXT_LEVEL_EXPS,
        body.WATE_ALLOWANCE,
        attack_table.TABLE_IN_USE,
        *attack_table.FIGURES,
        *ratio.WORKING,
        ratio.EXPS,
    ]
)


def persona_program(rulebook: Rulebook) -> Program:
    return Program(RULES, rulebook.columns)


@dataclass(frozen=True)
class AttackRow:
    skilled: int
    raw: int
    max: int | None  # a robot has none
    force: int


AttackTable = dict[str, AttackRow | None]  # by "Strike", "Fling" and "Shoot"


@dataclass(frozen=True)
class Attack:
    weapon: str
    type: str
    skilled: int | None  # None for a type that has no attack roll
    raw: int | None
    max: int | None
    damage: str  # with Force added
    per_unit: Number
    range: Number | None

    @property
    def is_area(self) -> bool:
        return self.type.startswith("Area")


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
    """`cells` holds what was typed, tidied, by column; `own` holds the user's own columns."""

    cells: Mapping[str, Value]
    figures: Figures = field(repr=False)
    own: Mapping[str, Value] = field(default_factory=dict)
    file: Path = Path()
    row: int = 0

    def text(self, column: str) -> str:
        return as_text(self.cells.get(column, BLANK))

    @property
    def name(self) -> str:
        return self.text("Name")

    @property
    def player(self) -> str | None:
        """None for a referee persona."""
        return self.text("Player") or None

    @property
    def family(self) -> str:
        return str(self.figures[identity.FAMILY.value])

    @property
    def vocation(self) -> str | None:
        return self.text("Vocation") or None

    @property
    def level(self) -> int:
        return int(self.figures[identity.LEVEL.value])

    @property
    def defence(self) -> Number | None:
        value: Number | None = self.figures.get(body.DEF.value)
        return value

    @property
    def moves(self) -> dict[str, Number]:
        """By "land", "air" and "water": those that she has."""
        speeds = zip(("land", "air", "water"), body.MOVES_TYPED, strict=True)
        return {way: speed for way, move in speeds if (speed := self.figures.get(move.value)) is not None}

    @property
    def hpm(self) -> int | None:
        value: int | None = self.figures.get(body.HPM.value)
        return value

    @property
    def hpm_estimated(self) -> bool:
        return bool(self.figures[body.HPM_ESTIMATED])

    @property
    def hps(self) -> int | None:
        value: int | None = self.figures.get(body.HPS.value)
        return value

    @property
    def hps_estimated(self) -> bool:
        return "HPS" not in self.cells and self.hpm_estimated

    @property
    def with_tools(self) -> bool:
        """Whether the tool table is her table in use."""
        return bool(self.figures[attack_table.TABLE_IN_USE] == "Tool")

    @cached_property
    def attack_table(self) -> AttackTable:
        return {name: self._row(row) for name, row in attack_table.FAMILY_TABLE.items()}

    @cached_property
    def tool_table(self) -> AttackTable | None:
        if not self.figures[attack_table.HAS_TOOL_TABLE]:
            return None
        return {name: self._row(row) for name, row in attack_table.TOOL_TABLE.items()}

    @cached_property
    def attacks(self) -> list[Attack]:
        get = self.figures.get
        return [
            Attack(
                weapon=get(line.weapon.name),
                type=get(line.weapon.type),
                skilled=get(line.skilled),
                raw=get(line.raw),
                max=_cap(get(line.max)),
                damage=self.figures[line.damage],
                per_unit=get(line.per_unit),
                range=get(line.weapon.range),
            )
            for line in ATTACK_LINES
            if get(line.weapon.used)
        ]

    @cached_property
    def combat_ratio(self) -> CombatRatio | None:
        """None when a value is missing; `cr_needs` then names the columns."""
        if self.figures.get(ratio.CR) is None:
            return None
        parts = (ratio.CR, ratio.CR_TEXT, ratio.PLUSES, ratio.MULTIPLIER, ratio.EXPS, ratio.FAIR_FIGHT)
        return CombatRatio(*(self.figures[part] for part in parts))

    @property
    def cr_needs(self) -> str:
        return str(self.figures[ratio.NEEDS])

    @cached_property
    def working(self) -> list[FactorLine]:
        """Her CR, factor by factor."""
        of = self.figures
        applying = (each for each in ratio.FACTORS if self.combat_ratio and of[each.value] is not BLANK)
        return [
            FactorLine(line.name, value, of[line.row] or as_text(value), of[line.pluses], of[line.multiplier])
            for each in applying
            for line in each.lines
            if (value := of[line.value]) is not BLANK
        ]

    def _row(self, row: Row) -> AttackRow | None:
        skilled, raw, top, force = map(self.figures.get, row.figures)
        return None if skilled is None else AttackRow(skilled, raw, _cap(top), force)


def _cap(top: int | str | None) -> int | None:
    return None if isinstance(top, str) else top
