"""What she carries."""

from typing import Any

from sheetgen.formula.evaluate import Figures
from sheetgen.parsing.gear import gear_items
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.kinds import ProseList
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.topics.armour import SHIELD_WORN
from sheetgen.rules.topics.load import LOAD_LIMITS
from sheetgen.rules.topics.weapons import WEAPON_SLOTS

TOO_HEAVY = "Too heavy"

EQUIPMENT = Field(
    "Equipment",
    ProseList(),
    "Her gear, with ; between the items. One that ends in a wate, as in Rope (2 kg), adds to her load.",
    also=["Gear", "Inventory"],
    width=30,
)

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


TOPIC = Topic("Gear", fields=[EQUIPMENT], results={"gear": _gear})
