"""DEF, Move, hit points, primes and load: typed, or derived from the attributes."""

from sheetgen.formula import functions as f
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.fields import Limits, number_field
from sheetgen.rules.tables.persona_tables import CONSTANTS, LOADS, MOVES, PRIMES, WATES
from sheetgen.rules.topics.identity import ATTRIBUTES, CON, DEX, IS_ROBOT, STR, by_family, rule

_constant = CONSTANTS.constant

DEF = number_field(
    "DEF",
    Limits(0, 9999),
    default=by_family(
        f.round_up(_constant("Anthro DEF base") + _constant("Anthro DEF per DEX") * DEX),
        BLANK,
        _constant("Robot DEF"),
    ),
)

_SPEED = Limits(0, 9999, whole=False)
_PACE = MOVES.banded(DEX, "Move")
MOVE = number_field("Move", _SPEED, default=by_family(_PACE, BLANK, _PACE * _constant("Robot Move factor")))
MOVE_AIR = number_field("Move Air", _SPEED)
MOVE_WATER = number_field("Move Water", _SPEED)
MOVES_TYPED = (MOVE, MOVE_AIR, MOVE_WATER)

_AVERAGE_HPM = f.round_up(
    CON + _constant("HPM average die") * f.round_up(CON * _constant("HPM dice per CON"))
)
HPM = number_field("HPM", Limits(0, 99_999), default=by_family(_AVERAGE_HPM, BLANK, BLANK))
HPM_ESTIMATED = f.is_blank(HPM.typed) & f.is_filled(HPM.value)
HPS = number_field("HPS", Limits(-99_999, 99_999), default=HPM.value)

PRIME = {
    name: number_field(
        f"{name} Prime", Limits(0, 99), default=f.when(IS_ROBOT, f.band(ATTRIBUTES[name].value, PRIMES[name]))
    )
    for name in ("DEX", "INT", "STR")
}

_KILOS = WATES.banded(STR, "kg")
WATE_ALLOWANCE = rule("Wate allowance", f.when(IS_ROBOT, _KILOS * PRIME["STR"].value, _KILOS))
LOAD_LIMITS = {load: WATE_ALLOWANCE * LOADS.constant(load) for load in LOADS.names}

FIELDS = [HPM, HPS, DEF, *MOVES_TYPED, *PRIME.values()]
