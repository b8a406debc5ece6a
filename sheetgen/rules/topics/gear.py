"""What she carries."""

from typing import Any

from sheetgen.formula import functions as f
from sheetgen.formula.evaluate import Figures
from sheetgen.formula.nodes import Expr, Input
from sheetgen.parsing.items import Item, read_item
from sheetgen.parsing.lists import split_list
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.list_kinds import GearList
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.persona_tables import LOADS
from sheetgen.rules.topics.armour import SHIELD_WORN
from sheetgen.rules.topics.load import WATE_ALLOWANCE
from sheetgen.rules.topics.weapons import WEAPON_SLOTS

TOO_HEAVY = "Too heavy"

EQUIPMENT = Field(
    "Equipment",
    GearList(),
    "Her gear, with ; between the items. A wate adds to her load: Rope (2 kg), or Torch x3 (1 kg).",
    also=["Gear", "Inventory"],
    width=30,
)

_WEAPONS_AND_SHIELD = [
    *((weapon.name, weapon.wate) for weapon in WEAPON_SLOTS),
    (SHIELD_WORN.name, SHIELD_WORN.wate),
]


ARM_WATES = [wate for _, wate in _WEAPONS_AND_SHIELD]


def load_of(carried: Expr, allowance: Expr) -> Expr:
    """The name of the load that this wate is."""
    *lighter, (heaviest, most) = ((load, f.settled(allowance * LOADS.constant(load))) for load in LOADS.names)
    return f.first(
        *(((carried < limit) | carried.equals(0), load) for load, limit in lighter),
        (carried <= most, heaviest),
        otherwise=TOO_HEAVY,
    )


# No formula can read a wate out of an item's text, so on paper the sum is an input.
_LOAD = load_of(Input("Carried"), Input("Allowance"))


def _with_count(item: Item) -> str:
    return item.name if item.count in (None, 1) else f"{item.name} ×{item.count}"


def _gear(figures: Figures) -> dict[str, Any]:
    """Worn armour is free. Her figures stay as they are under any load, since a pack can be dropped."""
    arms = [(figures[name], figures[wate]) for name, wate in _WEAPONS_AND_SHIELD if figures.get(wate)]
    items = [read_item(text) for text in split_list(EQUIPMENT.text(figures) or "")]
    carried = sum(wate for _, wate in arms) + sum(item.total_wate or 0 for item in items)
    return {
        "arms": [{"name": name, "wate": wate} for name, wate in arms],
        "equipment": [{"name": _with_count(item), "wate": item.total_wate} for item in items],
        "carried": carried,
        "at_least": any(item.may_weigh_more for item in items),
        "load": figures.program.run({"Carried": carried, "Allowance": figures[WATE_ALLOWANCE]})[_LOAD],
    }


TOPIC = Topic("Gear", fields=[EQUIPMENT], results={"gear": _gear})
