"""What she carries, and what it does to her."""

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Operand, Rule
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.rows import READY
from sheetgen.rules.topics import gear, load, movement
from sheetgen.workbook.page.wording.steps import (
    DOT,
    GEAR_UNWEIGHED,
    GEAR_WATE,
    NEW_LINE,
    any_of,
    decimal,
    flag,
    says,
    signed,
    step,
)

_ARMS = f.total(*(f.or_else(step(wate), 0) for wate in gear.ARM_WATES))
_CARRIED = step(f.settled(step(GEAR_WATE) + _ARMS))
LOAD = step(load.load_of(_CARRIED))
IS_SLOWED = load.is_slowed(LOAD)
SLOWED_FLAG = flag(IS_SLOWED)

_AMOUNT = f.join(f.when(GEAR_UNWEIGHED > 0, "at least "), f.decimal_text(_CARRIED), " kg")
CARRYING = step(
    f.when(
        f.is_blank(_CARRIED),
        given(READY, then="Her printed sheet adds up her load"),
        f.join("Carrying ", _AMOUNT, ": ", f.lower(LOAD)),
    )
)

_LIMITS = {name: decimal(most) for name, most in load.LOAD_LIMITS.items()}
_EACH_LIMIT = [part for name, most in _LIMITS.items() for part in (DOT, f"{name.lower()} to ", most)]
LIMITS = f.when(GEAR_UNWEIGHED > 0, "Only a number under kg each is added here.", says(*_EACH_LIMIT[1:]))

_EFFECTS: dict[str, Operand] = {
    load.FREE: f.when(f.is_filled(movement.BOLT), f.join(", bolt ", movement.BOLT)),
    "Light": f.when(f.is_filled(movement.RUN), f.join(", run ", movement.RUN)),
    load.BURDENED: f.when(f.is_filled(movement.MOVE.value), f.join(", Move ", load.BURDENED_MOVE)),
    load.LIFT_ONLY: ", cannot move",
}


def _line(name: str, limit: Operand) -> Rule:
    initiative = step(load.LOAD_INITIATIVE[name.lower().replace(" ", "_")])
    return says(f"{name}, ", limit, ": initiative ", signed(initiative), _EFFECTS.get(name, BLANK))


LOADS = any_of(
    NEW_LINE,
    _line(load.FREE, "nothing"),
    *(_line(name, f.join("to ", most, " kg")) for name, most in _LIMITS.items()),
)
