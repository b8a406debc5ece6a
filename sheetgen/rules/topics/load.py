"""What she can carry, and what she does."""

from typing import Any

from sheetgen.formula import functions as f
from sheetgen.formula.evaluate import Figures
from sheetgen.parsing.gear import gear_items
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.kinds import Choice, ProseList
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.table import Table, constants, key
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.persona_tables import LOADS, WATES
from sheetgen.rules.topics.armour import SHIELD_WORN
from sheetgen.rules.topics.attributes import STR
from sheetgen.rules.topics.identity import by_family
from sheetgen.rules.topics.movement import MOVE
from sheetgen.rules.topics.robots import PRIME
from sheetgen.rules.topics.rolls import INITIATIVE
from sheetgen.rules.topics.weapons import WEAPON_SLOTS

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
BURDEN = constants("Burden", {"Move factor": 0.5, "Initiative lost": 4}, "What a burdened load does to her.")
TOO_HEAVY = "Too heavy"

SIZE = Field(
    "Size",
    Choice(SIZES.names),
    "It sets what an alien can carry. Blank is Medium.",
    since=2,
    width=10,
    rare=True,
)
EQUIPMENT = Field(
    "Equipment",
    ProseList(),
    "Her gear, with ; between the items. One that ends in a wate, as in Rope (2 kg), adds to her load.",
    also=["Gear", "Inventory"],
    width=30,
)

_KILOS = WATES.banded(STR, "kg")
_FOR_HER_SIZE = SIZES.lookup(f.or_else(SIZE.value, "Medium"), "Value")
WATE_ALLOWANCE = rule(
    "Wate allowance", by_family(_KILOS, _KILOS * _FOR_HER_SIZE, _KILOS * PRIME["STR"].value)
)
LOAD_LIMITS = {load: WATE_ALLOWANCE * LOADS.constant(load) for load in LOADS.names}

_WEAPONS_AND_SHIELD = [
    *((each.name, each.wate) for each in WEAPON_SLOTS),
    (SHIELD_WORN.name, SHIELD_WORN.wate),
]


def _gear(figures: Figures) -> dict[str, Any]:
    """Worn armour is free. Her figures stay as they are under any load, since a pack can be dropped."""
    arms = [(figures[name], figures[wate]) for name, wate in _WEAPONS_AND_SHIELD if figures.get(wate)]
    items = gear_items(EQUIPMENT.text(figures) or "")
    carried = sum(wate or 0 for _, wate in (*arms, *items))
    *lighter, (heaviest, most) = ((load, figures[limit]) for load, limit in LOAD_LIMITS.items())
    under = (load for load, limit in lighter if carried < limit or not carried)
    return {
        "arms": [{"name": name, "wate": wate} for name, wate in arms],
        "equipment": [{"name": name, "wate": wate} for name, wate in items],
        "carried": carried,
        "load": next(under, heaviest if carried <= most else TOO_HEAVY),
    }


TOPIC = Topic(
    "Gear",
    fields=[EQUIPMENT, SIZE],
    tables=[WATES, SIZES, LOADS, BURDEN],
    results={
        "size": SIZE.value,
        "wate_allowance": WATE_ALLOWANCE,
        "loads": {load.lower().replace(" ", "_"): limit for load, limit in LOAD_LIMITS.items()},
        "burdened": {
            "move": f.round_up(MOVE.value * BURDEN.constant("Move factor")),
            "initiative": INITIATIVE - BURDEN.constant("Initiative lost"),
        },
        "gear": _gear,
    },
)
