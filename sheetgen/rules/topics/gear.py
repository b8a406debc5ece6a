"""What she carries."""

from typing import Any

from sheetgen.formula.blanks import named
from sheetgen.formula.evaluate import Figures
from sheetgen.formula.nodes import Input
from sheetgen.parsing.items import Item, read_item
from sheetgen.parsing.lists import split_list
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.list_kinds import GearList
from sheetgen.rules.schema.shapes import FilledOnly, Shape, resolve
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.topics import load
from sheetgen.rules.topics.armour import SHIELD_WORN
from sheetgen.rules.topics.movement import MOVES_BY_WAY
from sheetgen.rules.topics.weapons import WEAPON_SLOTS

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


# No formula can read a wate out of an item's text, so on paper the sum is an input.
_CARRIED = Input("Carried")
_LOAD = named("Load on paper", load.load_of(_CARRIED))
_IS_SLOWED = load.is_slowed(_LOAD)
_UNDER_LOAD: Shape = {
    "moves": FilledOnly({way: load.move_under(_LOAD, move) for way, move in MOVES_BY_WAY.items()}),
    "initiative": load.initiative_under(_LOAD),
}


def _with_count(item: Item) -> str:
    return item.name if item.count in (None, 1) else f"{item.name} ×{item.count}"


def _gear(figures: Figures) -> dict[str, Any]:
    """Worn armour is free. Her other results stay as they are under any load, since a pack can be dropped."""
    arms = [(figures[name], figures[wate]) for name, wate in _WEAPONS_AND_SHIELD if figures.get(wate)]
    items = [read_item(text) for text in split_list(EQUIPMENT.text(figures) or "")]
    carried = sum(wate for _, wate in arms) + sum(item.total_wate or 0 for item in items)
    laden = figures.with_input(_CARRIED.name, carried)
    return {
        "arms": [{"name": name, "wate": wate} for name, wate in arms],
        "equipment": [{"name": _with_count(item), "wate": item.total_wate} for item in items],
        "carried": carried,
        "at_least": any(item.may_weigh_more for item in items),
        "load": laden[_LOAD],
        "slowed": resolve(_UNDER_LOAD, laden) if laden[_IS_SLOWED] else None,
    }


TOPIC = Topic("Gear", fields=[EQUIPMENT], results={"gear": _gear})
