"""The Abilities list, and what it adds to the Combat Ratio."""

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Expr, Input, lift
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.factor import Factor, Line, factor
from sheetgen.rules.schema.fields import Check, topic
from sheetgen.rules.schema.table import Table
from sheetgen.rules.tables.ratio_tables import ALIENS, MOVEMENT, ROBOTS
from sheetgen.rules.topics.body import MOVE_AIR
from sheetgen.rules.topics.identity import FAMILY, IS_ALIEN, IS_ROBOT
from sheetgen.rules.topics.weapons import USES_TOOLS

rule = topic("Lists")

MOST = 10
NAMES = (*MOVEMENT.names, *ALIENS.names, *ROBOTS.names)
SET_ASIDE = "not counted: with tools"


def _tag(name: str) -> str:
    """The list is kept as <packs><notools>, so that plain text search finds whole names."""
    return f"<{name.lower().replace(' ', '')}>"


TYPED = rule("Abilities as typed", f.typed_list(Input("Abilities")))
_SHORT = (f.occurrences(TYPED, ";") < MOST) & (f.length(TYPED) < 1000)
_TAGS = rule(
    "Ability tags", f.when(_SHORT, f.join("<", f.replace(f.lower(f.replace(TYPED, " ", "")), ";", "><"), ">"))
)


def _unknown_left() -> Expr:
    left: Expr = _TAGS
    for name in (*NAMES, ""):
        left = f.replace(left, _tag(name), "")
    return left


_KNOWN = rule(
    "Abilities known", f.when(f.is_blank(TYPED), f.YES, f.when(f.length(_unknown_left()).equals(0), f.YES))
)


def _has(name: str) -> Expr:
    return f.contains(_TAGS, _tag(name))


def _movement(name: str, applies: Expr) -> Factor:
    """`applies` gives yes or no."""
    answer = rule(f"Is {name.lower()}", given(_KNOWN, then=applies))
    pluses, multiplier = (
        f.when(answer.equals(f.YES), MOVEMENT.constant(name, label), neutral)
        for label, neutral in (("Pluses", 0), ("Multiplier", 1))
    )
    return factor(name, rule(name, f.when(answer.equals(f.YES), f.YES)), pluses, multiplier)


_AIRBORNE = f.when(f.is_blank(MOVE_AIR.typed), f.NO, f.yes_no(MOVE_AIR.value > 0))
FLYING = _movement("Flying", f.when(_has("Flying"), f.YES, _AIRBORNE))
BURROWING = _movement("Burrowing", f.yes_no(_has("Burrowing")))


def _in_force(name: str) -> Expr:
    return _has(name) & ~_has("Heavy Offensive") if name == "Combot" else _has(name)


def _part(table: Table, name: str, label: str) -> Expr:
    return f.when(_in_force(name), table.constant(name, label), 0 if label == "Pluses" else 1)


def _counted(alien: Expr, robot: Expr, neutral: int) -> Expr:
    hers = f.first((IS_ROBOT, robot), (IS_ALIEN, f.when(USES_TOOLS, neutral, alien)), otherwise=neutral)
    return given(_KNOWN, then=f.when(f.is_blank(TYPED), neutral, hers))


def _line(table: Table, name: str) -> Line:
    pluses, multiplier = _part(table, name, "Pluses"), _part(table, name, "Multiplier")
    value = f.when((IS_ALIEN if table is ALIENS else IS_ROBOT) & _in_force(name), name)
    row = f.when(USES_TOOLS, SET_ASIDE, name) if table is ALIENS else lift(name)
    return Line("Ability", value, row, _counted(pluses, pluses, 0), _counted(multiplier, multiplier, 1))


def _names(table: Table) -> Expr:
    return f.listed("; ", [(_in_force(name), name) for name in table.names])


def _each(table: Table, label: str) -> list[Expr]:
    return [_part(table, name, label) for name in table.names]


_VALUE = f.first(
    (f.is_blank(TYPED), BLANK),
    (IS_ROBOT, _names(ROBOTS)),
    (
        IS_ALIEN,
        f.join(_names(ALIENS), f.when(USES_TOOLS & f.any_of(map(_has, ALIENS.names)), f" ({SET_ASIDE})")),
    ),
)
ABILITIES = factor(
    "Abilities",
    rule("Abilities", given(_KNOWN, then=_VALUE)),
    _counted(f.total(*_each(ALIENS, "Pluses")), f.total(*_each(ROBOTS, "Pluses")), 0),
    _counted(f.product(*_each(ALIENS, "Multiplier")), f.product(*_each(ROBOTS, "Multiplier")), 1),
    lines=[_line(table, name) for table in (ALIENS, ROBOTS) for name in table.names],
)

NOT_HERS = rule(
    "Abilities of another family",
    given(
        _TAGS,
        then=f.listed(
            "; ",
            [
                (_has(name) & ~FAMILY.value.equals(family), name)
                for family, table in (("Alien", ALIENS), ("Robot", ROBOTS))
                for name in table.names
            ],
        ),
    ),
)
CHECKS = [Check("Abilities", f.is_blank(_KNOWN), f"up to {MOST} known abilities, with ; between them")]
