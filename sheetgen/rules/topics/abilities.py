"""The Abilities list, and what it adds to the Combat Ratio."""

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Expr, lift
from sheetgen.formula.values import BLANK
from sheetgen.parsing.lists import split_as_formulas
from sheetgen.rules.schema.factor import Factor, Line, factor
from sheetgen.rules.schema.fields import Field, Grade, Notice
from sheetgen.rules.schema.list_kinds import AbilityList
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.table import Table
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.ratio_tables import ALIENS, MOVEMENT, ROBOTS
from sheetgen.rules.topics.identity import FAMILY, IS_ALIEN, IS_ROBOT
from sheetgen.rules.topics.movement import MOVE_AIR
from sheetgen.rules.topics.weapons import USES_TOOLS

MOST = 10
NAMES = (*MOVEMENT.names, *ALIENS.names, *ROBOTS.names)
SET_ASIDE = "not counted: with tools"

FIELD = Field(
    "Abilities",
    AbilityList(MOST, NAMES),
    f"Up to {MOST}, with ; between them: {', '.join(NAMES)}.",
    also=["Ability"],
    default=AbilityList.tag(""),
    width=24,
)
_TAGS, _NONE_LISTED = FIELD.value, f.is_blank(FIELD.typed)


def has(name: str) -> Expr:
    return f.contains(_TAGS, AbilityList.tag(name))


def _movement(name: str, applies: Expr) -> Factor:
    """`applies` gives yes or no."""
    answer = rule(f"Is {name.lower()}", given(_TAGS, then=applies))
    pluses, multiplier = (
        f.when(answer.equals(f.YES), MOVEMENT.constant(name, label), neutral)
        for label, neutral in (("Pluses", 0), ("Multiplier", 1))
    )
    return factor(name, rule(name, f.when(answer.equals(f.YES), f.YES)), pluses, multiplier)


_AIRBORNE = f.when(f.is_blank(MOVE_AIR.typed), f.NO, f.yes_no(MOVE_AIR.value > 0))
FLYING = _movement("Flying", f.when(has("Flying"), f.YES, _AIRBORNE))
BURROWING = _movement("Burrowing", f.yes_no(has("Burrowing")))


def _in_force(name: str) -> Expr:
    return has(name) & ~has("Heavy Offensive") if name == "Combot" else has(name)


def _part(table: Table, name: str, label: str) -> Expr:
    return f.when(_in_force(name), table.constant(name, label), 0 if label == "Pluses" else 1)


def _counted(alien: Expr, robot: Expr, neutral: int) -> Expr:
    hers = f.first((IS_ROBOT, robot), (IS_ALIEN, f.when(USES_TOOLS, neutral, alien)), otherwise=neutral)
    return given(_TAGS, then=f.when(_NONE_LISTED, neutral, hers))


def _line(table: Table, name: str) -> Line:
    pluses, multiplier = _part(table, name, "Pluses"), _part(table, name, "Multiplier")
    value = f.when((IS_ALIEN if table is ALIENS else IS_ROBOT) & _in_force(name), name)
    row = f.when(USES_TOOLS, SET_ASIDE, name) if table is ALIENS else lift(name)
    return Line("Ability", value, row, _counted(pluses, pluses, 0), _counted(multiplier, multiplier, 1))


def _names(table: Table) -> Expr:
    return f.listed("; ", [(_in_force(name), name) for name in table.names])


def _parts(table: Table, label: str) -> list[Expr]:
    return [_part(table, name, label) for name in table.names]


_VALUE = f.first(
    (_NONE_LISTED, BLANK),
    (IS_ROBOT, _names(ROBOTS)),
    (
        IS_ALIEN,
        f.join(_names(ALIENS), f.when(USES_TOOLS & f.any_of(map(has, ALIENS.names)), f" ({SET_ASIDE})")),
    ),
)
ABILITIES = factor(
    "Abilities",
    rule("Abilities", given(_TAGS, then=_VALUE)),
    _counted(f.total(*_parts(ALIENS, "Pluses")), f.total(*_parts(ROBOTS, "Pluses")), 0),
    _counted(f.product(*_parts(ALIENS, "Multiplier")), f.product(*_parts(ROBOTS, "Multiplier")), 1),
    lines=[_line(table, name) for table in (ALIENS, ROBOTS) for name in table.names],
)

_OF_ANOTHER_FAMILY = [
    (has(name) & ~FAMILY.value.equals(family), name)
    for family, table in (("Alien", ALIENS), ("Robot", ROBOTS))
    for name in table.names
]
_NOT_HERS = rule(
    "Abilities of another family", f.when(_NONE_LISTED, BLANK, f.listed("; ", _OF_ANOTHER_FAMILY))
)
_NOTE = rule(
    "Abilities note", given(_NOT_HERS, then=f.join("Another family's ability, not counted: ", _NOT_HERS, "."))
)

TOPIC = Topic(
    "Abilities",
    fields=[FIELD],
    results={"abilities": lambda figures: split_as_formulas(FIELD.text(figures) or "")},
    notices=[Notice(FIELD, _NOTE, Grade.WARNING)],
)
