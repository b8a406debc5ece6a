"""Skilled, Raw, Max and Force, for each family and for fighting with tools."""

from collections.abc import Callable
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
from sheetgen.rules.topics.weapons import TYPES_KNOWN, USES_TOOLS, WEAPON_SLOTS

_KEY_ATTRIBUTE = {"Strike": "STR", "Fling": "DEX", "Shoot": "INT"}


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
    names = ("AWE", "DEX", "INT", "STR")
    return f.total(*(table.constant(row, name) * ATTRIBUTES[name].value for name in names))


# The vocation table: an anthro's own, and anyone else's tool table.

_TRADE = rule("Vocation row", f.when(who.NO_VOCATION, "Nothing", who.TRACK))
_NO_FIRST_BONUS = LEVEL.equals(1) & SWITCHES.constant("First-level bonus").equals(f.NO)
_LEVEL_COMPONENT = rule(
    "Level component", f.when(_NO_FIRST_BONUS, 0, VOCATIONS.lookup(_TRADE, "Level bonus") * LEVEL)
)


def _vocation_raw(row: str, skilled: Rule) -> Expr:
    return f.round_up(skilled * VOCATIONS.lookup(_TRADE, f"{row} Raw %") / 100)


def _max(table: Table, row: str, skilled: Rule) -> Expr:
    return f.round_up(table.constant(row, "Max base") + skilled)


def _force(table: Table, row: str) -> Expr:
    return f.round_up(STR * table.constant(row, "Force per STR"))


def _family_row(row: str) -> Row:
    name = _KEY_ATTRIBUTE[row]
    attribute = ATTRIBUTES[name].value
    has_row = rule(f"Has {row}", f.when(who.IS_ALIEN, _alien_has(row), f.YES))
    factor = ALIEN.constant(row, "Skilled factor")

    def figure(label: str, anthro: Expr, alien: Expr, robot: Expr | str) -> Rule:
        return rule(f"{row} {label}", given(has_row, then=who.by_family(anthro, alien, robot)))

    from_attributes = figure(
        "attribute component",
        anthro=_weighted(ANTHRO, row),
        alien=factor * attribute,
        robot=_weighted(ROBOT, row) + PRIME[name].value * attribute,
    )
    from_level = figure(
        "level component", anthro=_LEVEL_COMPONENT, alien=factor * LEVEL, robot=LEVEL * attribute
    )
    skilled = rule(f"{row} Skilled", f.round_up(from_attributes + from_level))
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
        return f.any_of(weapon.row.holds(name) for weapon in WEAPON_SLOTS)

    if row == "Strike":
        has = USES_TOOLS | uses("Strike") | ~(uses("Fling") | uses("Shoot"))
    else:
        has = ~USES_TOOLS & uses(row)
    return given(TYPES_KNOWN, then=f.when(has, f.YES))


HAS_TOOL_TABLE = rule(
    "Has tool table", f.first((who.IS_ANTHRO, BLANK), (USES_TOOLS | ~who.NO_VOCATION, f.YES))
)


def _tool_row(row: str) -> Row:
    def figure(label: str, expr: Expr) -> Rule:
        return rule(f"Tool {row} {label}", given(HAS_TOOL_TABLE, then=expr))

    from_attributes = figure("attribute component", _weighted(ANTHRO, row))
    from_level = figure("level component", _LEVEL_COMPONENT)
    skilled = figure("Skilled", f.round_up(from_attributes + from_level))
    return Row(
        skilled,
        figure("Raw", _vocation_raw(row, skilled)),
        figure("Max", _max(ANTHRO, row, skilled)),
        figure("Force", _force(ANTHRO, row)),
    )


FAMILY_TABLE = {row: _family_row(row) for row in ROWS}
TOOL_TABLE = {row: _tool_row(row) for row in ROWS}
FIGURES = [cell for table in (FAMILY_TABLE, TOOL_TABLE) for row in table.values() for cell in row.figures]
TABLE_IN_USE = rule("Table in use", f.when(USES_TOOLS, "Tool", who.FAMILY.value))


def in_use(row: Rule, figure: Callable[[Row], Rule]) -> Expr:
    """A figure from the named row of her table in use; blank for an attack that has no row."""

    def of(table: dict[str, Row]) -> Expr:
        return f.first(*((row.equals(name), figure(table[name])) for name in ROWS))

    return f.when(USES_TOOLS, of(TOOL_TABLE), of(FAMILY_TABLE))


def _best(table: dict[str, Row]) -> Expr:
    return f.highest(*(row.skilled for row in table.values()))


# An alien's rows are blank where she lacks them, which a typo must not pass for.
_ALIEN_BEST = given(
    STR,
    DEX,
    INT,
    LEVEL,
    TYPES_KNOWN,
    then=f.highest(*(f.or_else(row.skilled, 0) for row in FAMILY_TABLE.values())),
)
BEST_SKILLED = f.first(
    (USES_TOOLS, _best(TOOL_TABLE)), (who.IS_ALIEN, _ALIEN_BEST), otherwise=_best(FAMILY_TABLE)
)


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
