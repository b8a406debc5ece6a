"""What she can carry, and how a load slows her."""

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Expr, Rule, lift
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.kinds import Choice
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.table import Table, constants, key
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.persona_tables import LOADS, ROBOT_WATES, WATES
from sheetgen.rules.topics.attributes import STR
from sheetgen.rules.topics.identity import by_family
from sheetgen.rules.topics.movement import MOVE
from sheetgen.rules.topics.robots import PRIME
from sheetgen.rules.topics.rolls import INITIATIVE

FREE, BURDENED, LIFT_ONLY, TOO_HEAVY = "Free", "Burdened", "Lift only", "Too heavy"

SIZES = Table(
    "Size",
    "Wate allowance by size",
    [key("Size"), "Value"],
    [
        ("Nano", 0.1),
        ("Minute", 0.1),
        ("Tiny", 0.2),
        ("Small", 0.5),
        ("Medium", 1),
        ("Large", 2),
        ("Gigantic", 5),
        ("Humongous", 10),
        ("Colossal", 10),
    ],
    "An alien's wate allowance is multiplied by this.",
)
BURDEN = constants(
    "Burden",
    {
        "Move factor": 0.5,
        "Initiative lost": 4,
        "Lift only: initiative lost": 6,
        "Light: initiative gained": 1,
        "Free: initiative gained": 2,
    },
    "What a burdened load does to her, and then what the other loads do.",
)

SIZE = Field(
    "Size",
    Choice(SIZES.names),
    "It sets what an alien can carry. Blank is Medium.",
    since=2,
    width=10,
    rare=True,
)

_KILOS = WATES.banded(STR, "kg")
_FOR_HER_SIZE = SIZES.lookup(f.or_else(SIZE.value, "Medium"), "Value")
WATE_ALLOWANCE = rule(
    "Wate allowance",
    by_family(_KILOS, _KILOS * _FOR_HER_SIZE, ROBOT_WATES.banded(STR, "kg") * PRIME["STR"].value),
)
LOAD_LIMITS = {load: WATE_ALLOWANCE * LOADS.constant(load) for load in LOADS.names}
INITIATIVE_CHANGES = {
    "free": BURDEN.constant("Free: initiative gained"),
    "light": BURDEN.constant("Light: initiative gained"),
    "normal": lift(0),
    "burdened": -BURDEN.constant("Initiative lost"),
    "lift_only": -BURDEN.constant("Lift only: initiative lost"),
}
LOAD_INITIATIVE = {load: INITIATIVE + change for load, change in INITIATIVE_CHANGES.items()}


def _burdened(move: Expr) -> Expr:
    return f.round_up(move * BURDEN.constant("Move factor"))


BURDENED_MOVE = _burdened(MOVE.value)


def load_of(carried: Expr) -> Expr:
    """The name of the load that this wate is, from Free to Too heavy."""
    limits = {load: f.settled(limit) for load, limit in LOAD_LIMITS.items()}
    most_lifted = limits.pop(LIFT_ONLY)
    return f.first(
        (carried.equals(0), FREE),
        *((carried < limit, load) for load, limit in limits.items()),
        (carried <= most_lifted, LIFT_ONLY),
        otherwise=TOO_HEAVY,
    )


def _cannot_move(load: Expr) -> Expr:
    return load.holds(LIFT_ONLY) | load.holds(TOO_HEAVY)


def is_slowed(load: Expr) -> Expr:
    """Whether a load of this name is burdened or worse."""
    return _cannot_move(load) | load.holds(BURDENED)


def move_under(load: Expr, move: Rule = MOVE.value) -> Expr:
    """One of her moves under a load of this name. It is blank if she lacks that move."""
    if move is not MOVE.value:  # burdened, a flier comes down and a swimmer sinks
        return given(move, then=f.when(is_slowed(load), 0, move))
    slowed = f.first((_cannot_move(load), 0), (load.holds(BURDENED), _burdened(move)), otherwise=move)
    return given(move, then=slowed)


def initiative_under(load: Expr) -> Expr:
    """Her initiative under a load of this name. Only the load table shows what a light one gains."""
    return f.first(
        (_cannot_move(load), LOAD_INITIATIVE["lift_only"]),
        (load.holds(BURDENED), LOAD_INITIATIVE["burdened"]),
        otherwise=INITIATIVE,
    )


TOPIC = Topic(
    "Load",
    fields=[SIZE],
    tables=[WATES, ROBOT_WATES, SIZES, LOADS, BURDEN],
    results={
        "size": SIZE.value,
        "wate_allowance": WATE_ALLOWANCE,
        "loads": {load.lower().replace(" ", "_"): limit for load, limit in LOAD_LIMITS.items()},
        "burdened": {"move": BURDENED_MOVE, "initiative": LOAD_INITIATIVE["burdened"]},
        "load_initiative": LOAD_INITIATIVE,
    },
)
