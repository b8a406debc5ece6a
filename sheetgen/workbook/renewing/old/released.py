"""What formats 1 to 3 were written with. It is kept here, since today's workbook looks different."""

from dataclasses import dataclass
from functools import cache

from sheetgen.workbook.file import fingerprints
from sheetgen.workbook.file.blueprint import Look
from sheetgen.workbook.file.blueprint_tab import line_colours_of, look_of
from sheetgen.workbook.file.style import named_styles


@dataclass(frozen=True)
class Palette:
    looks: frozenset[Look]
    line_colours: frozenset[str]
    rule_fills: frozenset[str]


_INK, _BLUE, _RED, _MUTED, _WHITE = "1F2933", "1A3E8C", "B42318", "616E7C", "FFFFFF"
_CREAM, _GREY, _GREEN, _BAND, _OTHER_BAND = "FFFBE8", "EEF1F4", "E3F1E4", "C9D7F2", "E4ECFA"
_SILVER, _PINK, _AMBER, _PICKED = "CBD2D9", "FDE0DC", "FFE3A3", "DCE8FA"

RELEASED_PALETTE = Palette(
    looks=frozenset(
        [
            *(Look(_INK, fill) for fill in ("", _GREY, _GREEN, _BAND, _OTHER_BAND)),
            *(Look(_RED, fill) for fill in ("", _GREY)),
            *(Look(_WHITE, fill) for fill in (_INK, _BLUE)),
            Look(_MUTED),
            Look(_BLUE),
            Look(_BLUE, _CREAM, is_input=True),
        ]
    ),
    line_colours=frozenset([_SILVER]),
    rule_fills=frozenset([_PINK, _AMBER, _PICKED, _WHITE]),
)

_LIMITS = [
    *(("0", high) for high in ("20", "99", "9999", "99999", "999999", "999999999")),
    *(("1", high) for high in ("20", "99", "999", "999999999")),
    *((f"-{high}", high) for high in ("9999", "99999", "999999999")),
    ("0.0001", "1000"),
]
_NAMED_LISTS = ["Armour_choices", "Shield_choices", "Weapon_names", "Weapons_names", "Mutations_names",
                "Persona_names", "Fight_names"]  # fmt: skip
_LISTS = [
    "yes,no",
    "Anthro,Alien,Robot",
    "Aquarian,Avarian,Canine,Equine,Feline,Florian,Humanoid,Insectoid,Purestrain,Reptilian,Rodentia,Ursidae",
    "Anti-Knite,Biologist,Knite,Mechanic,Mercenary,Nomad,Nothing,Spie,Veterinarian",
    "Flying,Burrowing,No Tools,Psionic,Ambusher,Traps,Poisonous,Packs,Herds,Swarms,Android,Combot,"
    "Heavy Offensive,Disregard Base Race,Antigrav,Over-ride Interrupt",
    "Strike,Fling,Shoot,Sotto-2,Sotto-3,Flotto,Area Strike,Area Fling,Area Shoot,Psionic,Invisible,Chrono",
    "Nano,Minute,Tiny,Small,Medium,Large,Gigantic,Humongous,Colossal",
    "AWE,CHA,CON,DEX,INT,MND,STR,none",
    "Strike,Fling,Shoot,none",
    "combat,uncombat,single",
    "Armour,Shield",
]
RELEASED_CHECKS = {
    *(fingerprints.of_check("decimal", low, high) for low, high in _LIMITS),
    *(fingerprints.of_check("list", name, None) for name in _NAMED_LISTS),
    *(fingerprints.of_check("list", f'"{choices}"', None) for choices in _LISTS),
}
ROSTER_TITLES = [
    "Roster",
    "Your own",
    "Each night",
    "Who",
    "Level",
    "Attributes",
    "Hit points",
    "Defence",
    "Move",
    "Weapons",
    "Attacks",
    "Abilities",
    "Mutations",
    "Tasks",
    "Gear",
    "Load",
    "Robots",
    "Combat Ratio",
    "Text",
]  # above its headers
FORMAT_1_NAMES = ("Roster_names", "Tables_usable", "Weapon_names")  # defined names that are not a table's


@cache
def todays_palette() -> Palette:
    """For a workbook that has lost its blueprint."""
    styles = named_styles()
    looks = frozenset(look_of(style)._replace(effects="") for style in styles)
    line_colours = frozenset(colour for style in styles for colour in line_colours_of(style))
    return Palette(looks, line_colours, RELEASED_PALETTE.rule_fills)
