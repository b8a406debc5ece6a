"""The seven attributes, and social standing."""

from sheetgen.formula.limits import Limits
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.number_kinds import Number
from sheetgen.rules.schema.rows import REQUIRED
from sheetgen.rules.schema.topic import Topic

_FULL_NAMES = {
    "AWE": ["Awareness"],
    "CHA": ["Charisma"],
    "CON": ["Constitution"],
    "DEX": ["Dexterity"],
    "INT": ["Intelligence"],
    "MND": ["Mind", "MSTR", "Mental Strength"],
    "STR": ["Strength", "PSTR", "Physical Strength"],
}
ATTRIBUTES = {
    header: Field(
        header,
        Number(Limits(0, 99)),
        f"{names[0]}. {'Needed' if header in REQUIRED else 'May be blank'}.",
        also=names,
        width=6,
    )
    for header, names in _FULL_NAMES.items()
}
AWE, CON, DEX, INT, MND, STR = (field.value for name, field in ATTRIBUTES.items() if name != "CHA")
SOC = Field(
    "SOC", Number(Limits(0, 9999)), "Social standing. May be blank.", also=["Social", "Social Standing", "SS"]
)

_FIELDS = [*ATTRIBUTES.values(), SOC]
TOPIC = Topic(
    "Attributes", fields=_FIELDS, results={"attributes": {field.header: field.value for field in _FIELDS}}
)
