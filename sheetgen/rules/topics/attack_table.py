"""Skilled, Raw, Max and Force, for each family and for fighting with tools."""

from dataclasses import dataclass

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.shapes import OnlyIf
from sheetgen.rules.schema.table import Table
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.persona_tables import ALIEN, ANTHRO, NONE, ROBOT, ROWS, SWITCHES, VOCATIONS
from sheetgen.rules.topics import identity as who
from sheetgen.rules.topics.attributes import ATTRIBUTES, DEX, INT, STR
from sheetgen.rules.topics.levels import LEVEL
from sheetgen.rules.topics.robots import PRIME
from sheetgen.rules.topics.weapons import FIGHTS_WITH_TOOLS, USES_NATURAL, USES_TOOLS, WEAPON_SLOTS, Weapon

KEY_ATTRIBUTE = {"Strike": "STR", "Fling": "DEX", "Shoot": "INT"}
WEIGHTED = ("AWE", "DEX", "INT", "STR")


@dataclass(frozen=True)
class Row:
    skilled: Rule
    raw: Rule
    max: Rule
    force: Rule

    @property
    def figures(self) -> tuple[Rule, Rule, Rule, Rule]:
        return (self.skilled, self.raw, self.max, self.force)


def _weighted(table: Table, row: str) -> Expr:
    return f.total(*(table.constant(row, name) * ATTRIBUTES[name].value for name in WEIGHTED))


# The vocation table: an anthro's own, and anyone else's tool table.

_TRADE = rule("Vocation row", f.when(who.NO_VOCATION, "Nothing", who.TRACK))
_NO_FIRST_BONUS = LEVEL.equals(1) & SWITCHES.constant("First-level bonus").equals(f.NO)
LEVEL_COMPONENT = rule(
    "Level component", f.when(_NO_FIRST_BONUS, 0, VOCATIONS.lookup(_TRADE, "Level bonus") * LEVEL)
)


def _vocation_skilled(row: str) -> Expr:
    return f.round_up(_weighted(ANTHRO, row) + LEVEL_COMPONENT)


def _vocation_raw(row: str, skilled: Rule) -> Expr:
    return f.round_up(skilled * VOCATIONS.lookup(_TRADE, f"{row} Raw %") / 100)


def _max(table: Table, row: str, skilled: Rule) -> Expr:
    return f.round_up(table.constant(row, "Max base") + skilled)


def _force(table: Table, row: str) -> Expr:
    return f.round_up(STR * table.constant(row, "Force per STR"))


def _family_row(row: str) -> Row:
    name = KEY_ATTRIBUTE[row]
    attribute = ATTRIBUTES[name].value
    has_row = rule(f"Has {row}", f.when(who.IS_ALIEN, _alien_has(row), f.YES))

    def figure(label: str, anthro: Expr, alien: Expr, robot: Expr | str) -> Rule:
        return rule(f"{row} {label}", given(has_row, then=who.by_family(anthro, alien, robot)))

    skilled = figure(
        "Skilled",
        anthro=_vocation_skilled(row),
        alien=f.round_up(ALIEN.constant(row, "Skilled factor") * (attribute + LEVEL)),
        robot=f.round_up(_weighted(ROBOT, row) + (PRIME[name].value + LEVEL) * attribute),
    )
    raw = figure(
        "Raw",
        anthro=_vocation_raw(row, skilled),
        alien=f.round_up(ALIEN.constant(row, "Raw factor") * (attribute + LEVEL)),
        robot=f.round_up(ROBOT.constant(row, "Raw")),
    )
    top = figure("Max", anthro=_max(ANTHRO, row, skilled), alien=_max(ALIEN, row, skilled), robot=NONE)
    force = figure(
        "Force",
        anthro=_force(ANTHRO, row),
        alien=f.round_up(ALIEN.constant(row, "Force per level") * LEVEL),
        robot=_force(ROBOT, row),
    )
    return Row(skilled, raw, top, force)


def _alien_has(row: str) -> Expr:
    """She has the rows that her natural attacks use, or else Strike."""

    def uses(name: str) -> Expr:
        return f.any_of(weapon.row.holds(name) & weapon.tool.holds(f.NO) for weapon in WEAPON_SLOTS)

    has = uses("Strike") | ~(uses("Fling") | uses("Shoot")) if row == "Strike" else uses(row)
    return given(FIGHTS_WITH_TOOLS, then=f.when(has, f.YES))


HAS_TOOL_TABLE = rule(
    "Has tool table", f.first((who.IS_ANTHRO, BLANK), (USES_TOOLS | ~who.NO_VOCATION, f.YES))
)


def _tool_row(row: str) -> Row:
    def figure(label: str, expr: Expr) -> Rule:
        return rule(f"Tool {row} {label}", given(HAS_TOOL_TABLE, then=expr))

    skilled = figure("Skilled", _vocation_skilled(row))
    return Row(
        skilled,
        figure("Raw", _vocation_raw(row, skilled)),
        figure("Max", _max(ANTHRO, row, skilled)),
        figure("Force", _force(ANTHRO, row)),
    )


FAMILY_TABLE = {row: _family_row(row) for row in ROWS}
TOOL_TABLE = {row: _tool_row(row) for row in ROWS}
FIGURES = [cell for table in (FAMILY_TABLE, TOOL_TABLE) for row in table.values() for cell in row.figures]
TABLE_IN_USE = rule(
    "Table in use", f.when(USES_TOOLS, f.when(USES_NATURAL, "Both", "Tool"), who.FAMILY.value)
)


class RowInUse:
    """The row that an attack reads, on its own table. Its figures are blank for an attack with no row."""

    _ALL = (*FAMILY_TABLE.values(), *TOOL_TABLE.values())

    def __init__(self, weapon: Weapon) -> None:
        skipped = f.when(weapon.is_tool, len(ROWS), 0)
        place = f.first(*((weapon.row.equals(name), skipped + at) for at, name in enumerate(ROWS, 1)))
        self._place = rule(f"Attack {weapon.slot} row of both tables", place)
        self.skilled, self.raw, self.max, self.force = (
            given(self._place, then=f.nth_of(self._place, *figures))
            for figures in zip(*(row.figures for row in self._ALL), strict=True)
        )


# An alien's rows are blank where she lacks them, which a typo must not pass for.
_BEST_OWN = rule(
    "Best Skilled of her own table",
    f.when(
        who.IS_ALIEN,
        given(
            STR,
            DEX,
            INT,
            LEVEL,
            then=f.highest(*(f.or_else(row.skilled, 0) for row in FAMILY_TABLE.values())),
        ),
        f.highest(*(row.skilled for row in FAMILY_TABLE.values())),
    ),
)
_BEST_WITH_TOOLS = f.highest(
    *(row.skilled for row in TOOL_TABLE.values()), f.when(USES_NATURAL, _BEST_OWN, 0)
)
# With no vocation she cannot use her tool table's Skilled, so her own table stands in for it.
BEST_SKILLED = f.when(USES_TOOLS & ~who.NO_VOCATION, _BEST_WITH_TOOLS, _BEST_OWN)


def number_or_blank(cap: Rule) -> Expr:
    """A robot's Max reads "none" in the workbook."""
    return f.when(f.is_number(cap), cap)


def _shape(table: dict[str, Row]) -> dict[str, OnlyIf]:
    return {
        name.lower(): OnlyIf(
            row.skilled,
            {"skilled": row.skilled, "raw": row.raw, "max": number_or_blank(row.max), "force": row.force},
        )
        for name, row in table.items()
    }


TOPIC = Topic(
    "Attack table",
    tables=[ANTHRO, VOCATIONS, ALIEN, ROBOT],
    results={
        "attack_table": _shape(FAMILY_TABLE),
        "tool_table": OnlyIf(HAS_TOOL_TABLE, _shape(TOOL_TABLE)),
        "table_in_use": TABLE_IN_USE,
    },
)
