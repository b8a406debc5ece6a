"""The roster's columns: their order, their help, and the other names that they go by."""

import difflib
from dataclasses import dataclass

from sheetgen.parsing.text import squash
from sheetgen.rules.roster_check import FIELDS
from sheetgen.rules.schema import dice
from sheetgen.rules.schema.fields import Limits
from sheetgen.rules.tables.persona_tables import ATTACK_TYPES
from sheetgen.rules.topics import abilities, mutations
from sheetgen.rules.topics.weapons import SLOTS


@dataclass(frozen=True)
class RosterColumn:
    header: str
    help: str
    aliases: str = ""  # comma-separated
    width: int = 7
    rare: bool = False
    prose: bool = False  # printed, not computed with; keeps its line breaks


def _attribute(header: str, name: str, aliases: str = "", use: str = "Needed.") -> RosterColumn:
    return RosterColumn(header, f"{name}. {use}", f"{name}, {aliases}", width=6)


def _attack(slot: int) -> list[RosterColumn]:
    def column(name: str, short: str, help: str, width: int) -> RosterColumn:
        bare = f", {name}, {short}" if slot == 1 else ""
        return RosterColumn(f"{name} {slot}", help, f"{short} {slot}{bare}", width, rare=slot > 2)

    return [
        column(
            "Weapon",
            "Wpn",
            "Pick one from the Weapons tab, or type any name and give its type and damage.",
            24,
        ),
        column("Attack Type", "Weapon Type", "Blank takes the weapon's type from the Weapons tab.", 12),
        column("Damage", "Dmg", f"Without Force: {dice.EXPECTED}. Blank takes the weapon's.", 11),
    ]


def _prime(name: str) -> RosterColumn:
    return RosterColumn(f"{name} Prime", f"Robots only. Blank comes from {name}.", f"Prime {name}", rare=True)


def _prose(header: str, aliases: str, width: int = 30) -> RosterColumn:
    return RosterColumn(header, "Any text. It is printed on the sheet.", aliases, width, prose=True)


COLUMNS = [
    RosterColumn(
        "Name",
        "Her name, different from every other.",
        "Persona, Persona Name, Character, Character Name",
        19,
    ),
    RosterColumn("Player", "Who plays her. Blank makes her a referee persona.", "Player Name, Played By", 11),
    RosterColumn("Family", "Anthro, Alien or Robot. Blank is Anthro.", "", 9),
    RosterColumn("Genus", "Canine, Feline or any other text.", "Race, Species", 12),
    RosterColumn("Vocation", "An anthro needs one. An alien or a robot may have one.", "Class, Voc", 13),
    RosterColumn("Level", "Blank comes from EXPS, or is 1.", "Lvl, Lv, EXPS Level"),
    RosterColumn(
        "EXPS",
        "Her experience points. With Level blank, they set her level.",
        "XP, EXP, Experience, Experience Points",
        12,
    ),
    _attribute("AWE", "Awareness"),
    _attribute("CHA", "Charisma", use="May be blank."),
    _attribute("CON", "Constitution", use="May be blank."),
    _attribute("DEX", "Dexterity"),
    _attribute("INT", "Intelligence"),
    _attribute("MND", "Mind", "MSTR, Mental Strength", use="May be blank."),
    _attribute("STR", "Strength", "PSTR, Physical Strength"),
    RosterColumn("SOC", "Social standing. May be blank.", "Social, Social Standing, SS"),
    RosterColumn(
        "HPM",
        "Hit points maximum. An anthro's blank is estimated from CON.",
        "Hit Points Max, Hit Points Maximum, Max Hit Points, Max HP, HP Max, HPS Max, HP, Hit Points",
    ),
    RosterColumn(
        "HPS", "Hit points now. Blank is HPM.", "Current HP, HP Current, Current Hit Points, Current HPS", 8
    ),
    RosterColumn(
        "DEF",
        "Defence. Blank is derived, except for an alien.",
        "Defence, Defense, Defence Rating, Defense Rating, AR, Armour Rating, Armor Rating",
    ),
    RosterColumn(
        "Move",
        "Hexes a unit on land. Blank comes from DEX, except for an alien.",
        "Movement, Movement Rate, Move Rate, Move Land, Land Move",
    ),
    RosterColumn("Move Air", "Hexes a unit in the air. Above 0 counts as Flying.", "Air Move", rare=True),
    RosterColumn("Move Water", "Hexes a unit in water.", "Water Move", rare=True),
    *(column for slot in SLOTS for column in _attack(slot)),
    RosterColumn(
        "Attacks",
        "Attacks per unit; 1/2 is allowed. Blank is the fastest of her attack types.",
        "Attacks Per Unit, Number of Attacks",
        9,
    ),
    RosterColumn(
        "With Tools",
        "Whether an alien or a robot fights with tools. Blank is yes for an alien with a listed weapon.",
        "Uses Tools",
    ),
    RosterColumn(
        "Abilities",
        f"Up to {abilities.MOST}, with ; between them: {', '.join(abilities.NAMES)}.",
        "Ability",
        24,
    ),
    RosterColumn(
        "Mutations",
        f"Up to {mutations.MOST} names from the Mutations tab, with ; between them.",
        "Mutation",
        28,
    ),
    RosterColumn(
        "CR Attribute",
        "The attribute that counts for her CR, or none. Blank is her highest, CHA aside.",
        "",
        10,
        rare=True,
    ),
    RosterColumn("Extra Pluses", "The referee's own pluses for her CR.", "Extra Plus", 8, rare=True),
    RosterColumn(
        "Extra Multiplier", "The referee's own multiplier for her CR.", "Extra Multipliers", 11, rare=True
    ),
    *map(_prime, ("DEX", "INT", "STR")),
    _prose("Description", "Desc"),
    _prose("Skills", "Skill"),
    _prose("Equipment", "Gear, Inventory"),
    _prose("Notes", "Note", 40),
    RosterColumn(
        "Portrait", "A JPEG or PNG file in the folder of this workbook.", "Picture, Image, Photo", 16
    ),
]
BY_HEADER = {column.header: column for column in COLUMNS}
REQUIRED = ("Name", "AWE", "DEX", "INT", "STR")
# What the workbook's Roster tab shows beside the inputs.
RESULTS = ("Strike Skilled", "Fling Skilled", "Shoot Skilled", "CR", "Roster Check")

_KNOWN = {squash(header): header for header in RESULTS} | {
    squash(name): column.header
    for column in COLUMNS
    for name in (column.header, *column.aliases.split(","))
    if name.strip()
}
_EITHER_HIT_POINTS = ("hp", "hitpoints")


def without_slot(header: str) -> str:
    return header.rstrip(" 1234")


def accepted(header: str) -> Limits | tuple[str, ...]:
    """A column's limits or its choices; no choices for free text."""
    if header in FIELDS:
        return FIELDS[header].accepts
    return tuple(ATTACK_TYPES.names) if without_slot(header) == "Attack Type" else ()


def known_header(text: str) -> str | None:
    return _KNOWN.get(squash(text))


def known_headers(texts: dict[int, str]) -> dict[int, str]:
    """The columns that a header row names, by position."""
    found = {at: header for at, text in texts.items() if (header := known_header(text))}
    vague = [at for at in found if squash(texts[at]) in _EITHER_HIT_POINTS]
    if len(vague) == 1 and list(found.values()).count("HPM") > 1:
        found[vague[0]] = "HPS"  # beside a maximum, plain HP is the current figure
    return found


def near_header(text: str) -> str | None:
    key = squash(text)[:60]
    swapped = [name for name in _KNOWN if len(key) > 2 and sorted(name) == sorted(key)]
    close = swapped or difflib.get_close_matches(key, _KNOWN, 1, cutoff=0.82)
    return _KNOWN[close[0]] if close else None
