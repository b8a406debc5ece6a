"""A robot breaks down at 0 HPS and starts again, until her HPM or one of her attributes reaches 0."""

from fractions import Fraction
from typing import NamedTuple

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.topics.attributes import ATTRIBUTES
from sheetgen.rules.topics.body import DYING, HPM, RATED_HPS
from sheetgen.rules.topics.identity import IS_ROBOT


class System(NamedTuple):
    name: str
    percent: int  # its part of 1d100
    attributes: tuple[str, ...] = ()


AT_RISK = ("AWE", "CHA", "CON", "DEX", "INT", "STR")  # MND does not count: the book's example has 0
SYSTEMS = (
    System("Articulations", 15, ("AWE", "DEX")),
    System("Brain", 10, ("INT",)),
    System("Control unit", 15, AT_RISK),
    System("Locomotion", 15, ("DEX", "STR")),
    System("Peripheral", 14),
    System("Power plant", 6, ("CON", "STR")),
    System("Sensors", 24, ("AWE", "INT")),
    System("Ref's choice", 1),
)
POINTS_LOST = (0, 1, 1, 1, 1, 2)  # by 1d6, for each of the system's attributes
MOST_BREAKDOWNS = 1000  # ends a robot whose HPM never falls, under a house rule

PART_KEPT = f.lowest(1, DYING.constant("Robot restarts with"))
FULL_HPS = f.or_else(HPM.value, RATED_HPS)  # her HPS stand in for an HPM that is not typed


def _part_lost(name: str) -> Expr:
    """The mean part of this attribute that one breakdown takes. A blank or a 0 does not count."""
    percent = sum(system.percent for system in SYSTEMS if name in system.attributes)
    points = Fraction(percent * sum(POINTS_LOST), 100 * len(POINTS_LOST))
    score = ATTRIBUTES[name].value
    return f.when(f.is_filled(score), f.when(score > 0, points / score, 0), 0)


# The rest is an estimate of the mean, fitted to rolled robots. Whatever runs out first ends her. The root of
# a sum of squares is a little sooner than the first alone, as it should be when several are close.
FIRST_RESTART = rule("HPS at her first restart", f.when(IS_ROBOT, f.round_down(FULL_HPS * PART_KEPT)))
_WEAR = f.total(*(f.power(_part_lost(name), 2) for name in AT_RISK))
_BY_ATTRIBUTES = f.highest(0.01, 1.1 * (f.power(f.highest(_WEAR, Fraction(1, MOST_BREAKDOWNS**2)), -0.5) - 1))
# Rounding down makes her HPM fall toward this far below 0, and not toward 0.
_OFFSET = PART_KEPT / (1 - PART_KEPT) / 2
_BY_HPM = f.when(PART_KEPT < 1, f.logarithm(_OFFSET / (FIRST_RESTART + _OFFSET), PART_KEPT), MOST_BREAKDOWNS)
_RESTARTS = rule(
    "Restarts expected",
    f.when(FIRST_RESTART > 0, f.power(f.power(_BY_ATTRIBUTES, -2) + f.power(_BY_HPM, -2), -0.5), 0),
)
_SERIES = (FIRST_RESTART + _OFFSET) * (1 - f.power(PART_KEPT, _RESTARTS)) / (1 - PART_KEPT)
_MOST = FIRST_RESTART * (FIRST_RESTART + 1) / 2  # each restart is with at least 1 less
_RESERVE = f.when(PART_KEPT < 1, f.lowest(_MOST, _SERIES - _OFFSET * _RESTARTS), FIRST_RESTART * _RESTARTS)
# The damage that she can take after her HPS have run out. It is 0 for anyone but a robot.
RESERVE_HPS = rule("HPS in reserve", f.when(f.or_else(_RESTARTS, 0) > 0, f.round_to(_RESERVE, 1), 0))
