"""What she can carry."""

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import lift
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
BURDENED_MOVE = f.round_up(MOVE.value * BURDEN.constant("Move factor"))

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
