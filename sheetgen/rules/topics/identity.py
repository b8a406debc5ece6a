"""Who a persona is: player, family, vocation, attributes and level."""

from collections.abc import Callable

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Column, Expr, Operand
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.fields import NAME, Check, Limits, choice_field, number_field, topic, typed_text
from sheetgen.rules.tables import ratio_tables
from sheetgen.rules.tables.persona_tables import LEVELS, NONE, TRACKS

rule = topic("Working")

BLANK_MARKS = ("-", "--", "–", "—", "n/a")
HIGHEST_LEVEL = 99

_PLAYER = typed_text("Player")
PLAYER = rule("Player", f.when(f.any_of(_PLAYER.holds(mark) for mark in BLANK_MARKS), BLANK, _PLAYER))

FAMILY = choice_field("Family", ("Anthro", "Alien", "Robot"), default="Anthro")
IS_ANTHRO = FAMILY.value.equals("Anthro")
IS_ALIEN = FAMILY.value.equals("Alien")
IS_ROBOT = FAMILY.value.equals("Robot")


def by_family(anthro: Operand, alien: Operand, robot: Operand) -> Expr:
    return f.first((IS_ANTHRO, anthro), (IS_ALIEN, alien), otherwise=robot)


VOCATION = choice_field("Vocation", ratio_tables.VOCATION.names, default=f.when(IS_ANTHRO, BLANK, NONE))
NO_VOCATION = VOCATION.value.equals(NONE)
TRACK = rule(
    "Track",
    f.first(
        (VOCATION.value.equals("Anti-Knite"), "Knite"), (NO_VOCATION, FAMILY.value), otherwise=VOCATION.value
    ),
)

ATTRIBUTES = {
    name: number_field(name, Limits(0, 99)) for name in ("AWE", "CHA", "CON", "DEX", "INT", "MND", "STR")
}
AWE, CON, DEX, INT, MND, STR = (field.value for name, field in ATTRIBUTES.items() if name != "CHA")
SOC = number_field("SOC", Limits(0, 9999))


def _on_her_track(read: Callable[[Column], Expr]) -> Expr:
    return f.first(*((TRACK.equals(track), read(LEVELS[track])) for track in TRACKS.names))


EXPS = number_field("EXPS", Limits(0, 999_999_999))
_LAST_LISTED = len(LEVELS.rows)
_LAST_START = rule(
    "EXPS for the last listed level", _on_her_track(lambda starts: f.pick(starts, _LAST_LISTED))
)
_FURTHER = TRACKS.lookup(TRACK, "Further level")
_EARNED_LEVEL = f.when(
    EXPS.value < _LAST_START,
    _on_her_track(lambda starts: f.band(EXPS.value, starts)),
    f.lowest(HIGHEST_LEVEL, f.round_down((EXPS.value - _LAST_START) / _FURTHER) + _LAST_LISTED),
)
LEVEL = number_field(
    "Level", Limits(1, HIGHEST_LEVEL), default=f.when(f.is_blank(EXPS.typed), 1, _EARNED_LEVEL)
)
NEXT_LEVEL_EXPS = f.first(
    (LEVEL.value < _LAST_LISTED, _on_her_track(lambda starts: f.pick(starts, LEVEL.value + 1))),
    (LEVEL.value < HIGHEST_LEVEL, _LAST_START + (LEVEL.value + 1 - _LAST_LISTED) * _FURTHER),
)

FIELDS = [FAMILY, VOCATION, LEVEL, EXPS, *ATTRIBUTES.values(), SOC]
CHECKS = [
    Check("Name", f.is_blank(NAME), "a name"),
    Check("Vocation", FAMILY.value.holds("Anthro") & f.is_blank(VOCATION.typed), "a vocation, for an anthro"),
]
