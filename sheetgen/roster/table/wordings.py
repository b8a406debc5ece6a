"""Headers that plainly mean a column without being one of its names: `Total XP`, `Weapon 1 Damage`."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from sheetgen.parsing.text import squash, words
from sheetgen.roster.table.columns import known_header
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.topics.weapons import SLOTS

# More ways to word a header. The words may come in any order.
_WORDINGS = {
    "Name": "PC, NPC, Char, Hero, Foe, PC Name, NPC Name, Char Name, Hero Name, Foe Name, Full Name",
    "Player": "Player's Name, Players Name, Name of Player",
    "Genus": "Anthro Type",
    "Vocation": "Profession, Occupation",
    "Level": "Experience Level, XP Level, EXP Level, Class Level, Vocation Level",
    "EXPS": "XP Points, EXP Points",
    "HPM": "Total HPS, Full HP",
    "HPS": "HP Now, HP Left, Remaining HP",
    "DEF": "DEF Rating, Defence Value, Defense Value",
    "Move": "Land Speed, Ground Move, Land Movement",
    "Move Air": "Air Speed, Air Movement, Fly Move, Flying Move, Fly Speed",
    "Move Water": "Water Speed, Water Movement, Swim Move, Swim Speed",
    "Armour": "Armour Type, Armour Worn, Armour Name, Body Armour",
    "Shield": "Shield Type, Shield Name",
    "Size": "Size Cat, Size Category",
    "Attacks": "No of Attacks, No Attacks, Num of Attacks, Num Attacks, Attack Rate, Attacks per Round",
    "Weapon": "Weapons, Weapon Name, Attack, Attack Name",
    "Damage": "Weapon Damage, Attack Damage, Damage Dice, Damage Roll, Weapon Damage Dice",
    "Attack Type": "Weapon Attack Type",
    "Weapon Skill": "Weapon Skill Level, Weapon Skill Rank, Weapon Rank",
    "Range": "Weapon Range, Attack Range",
    "Accuracy": "Weapon Accuracy",
    "Mutations": "Mental Mutations, Physical Mutations, Psionic Mutations, Phenomic Mutations",
    "Abilities": "Special Abilities",
    "Equipment": "Item",
}
# The book heads an alien's speeds with these. Alone, Water could be what she has to drink.
_SPEEDS = {"land": "Move", "air": "Move Air", "water": "Move Water"}
_SAME_WORDS = {"maximum": "max", "curr": "current", "cur": "current", "dmg": "damage", "wpn": "weapon"}
_SAME_WORDS |= {"armor": "armour", "pstr": "str", "first": "1", "second": "2", "third": "3", "fourth": "4"}
_SAME_WORDS |= {"one": "1", "two": "2", "three": "3", "four": "4"}
_WHOSE = {"character", "char", "persona", "pc", "npc", "s"}
_OF_A_FIGURE = {"total", "current", "earned", "score", "stat", "in", "hexes", "hex", "h", "per", "unit", "u"}
_RANGED = {"ranged", "missile", "thrown"}
_WHICH_WEAPON = {*_RANGED, "melee", "primary", "main", "secondary", "backup"}


class Wording(NamedTuple):
    stem: str  # a header, less the number of an attack
    number: int | None = None
    which: str = ""  # as in Melee Weapon


def _words(text: str) -> frozenset[str]:
    apart = re.sub(r"(?<=[0-9])(?:st|nd|rd|th)\b|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Za-z])(?=[0-9])", " ", text)
    short = re.sub(r"\bhit ?(?:points|pts)\b", "hp", " ".join(words(apart)))
    return frozenset(_SAME_WORDS.get(word, word) for word in short.split())


_STEMS = {
    _words(name) - {"1"}: header.removesuffix(" 1")
    for header, field in FIELDS.items()
    for name in (header, *field.also)
} | {_words(name): stem for stem, names in _WORDINGS.items() for name in names.split(", ")}


@lru_cache(1000)
def _wording(text: str) -> Wording | None:
    twice = re.fullmatch(r"(.+)\((.+)\)", text)  # as in Experience Points (XP)
    if twice and (wording := _wording(twice[1])) and wording == _wording(twice[2]):
        return wording
    found = _words(text)
    numbers, which = {word for word in found if re.fullmatch("[0-9]{1,2}", word)}, found & _WHICH_WEAPON
    stem = _stem(found - numbers - which)
    if stem and f"{stem} 1" in FIELDS and len(numbers) + len(which) < 2:
        return Wording(stem, next(map(int, numbers), None), "".join(which))
    if stem not in FIELDS or which:
        return None
    # Text that is only printed does as well in a column of her own, under the header that she chose.
    kind = FIELDS[stem].kind
    return Wording(stem) if kind.is_list or not (numbers or kind.prose) else None


def _stem(found: frozenset[str]) -> str | None:
    if stem := _STEMS.get(found):
        return stem
    if (stem := _STEMS.get(found - _WHOSE)) and stem != "Player":  # a Player Character column holds names
        return stem
    if len(twice := set(map(known_header, found))) == 1 and (stem := twice.pop()):  # as in STR Strength
        return stem
    stem = _STEMS.get(found - _WHOSE - _OF_A_FIGURE)
    field = FIELDS.get(stem or "") or FIELDS.get(f"{stem} 1")
    return stem if field and field.kind.numeric else None


@lru_cache(1000)
def header_meant(text: str) -> str | None:
    found = known_header(text) or _wording(text)
    return found.stem if isinstance(found, Wording) else found


def guesses(texts: Mapping[int, str], taken: Collection[str]) -> dict[int, str]:
    """The columns that these headers mean, by position. Only a list can be fed by two."""
    worded = {at: found for at, text in texts.items() if len(text) < 60 and (found := _wording(text))}
    speeds = {at: Wording(_SPEEDS[key]) for at, text in texts.items() if (key := squash(text)) in _SPEEDS}
    worded |= speeds if len(speeds) == len(_SPEEDS) else {}
    slots = _slots(worded.values(), taken)
    meant = {}
    for at, (stem, number, which) in worded.items():
        header = stem if stem in FIELDS else f"{stem} {slots.get(which) if which else number or 1}"
        if header in FIELDS and (header not in taken or FIELDS[header].kind.is_list):
            meant[at] = header
    rivals = list(meant.values())
    return {at: name for at, name in meant.items() if rivals.count(name) == 1 or FIELDS[name].kind.is_list}


def unnumbered_attack_columns(texts: Mapping[int, str], meant: Mapping[int, str]) -> dict[int, str]:
    """A lone Range is the ranged weapon's, and a second Damage is that of the weapon on its left."""
    weapons = {at: name[-1] for at, name in sorted(meant.items()) if name[:-1] == "Weapon "}
    ranged = [slot for at, slot in weapons.items() if _words(texts[at]) & _RANGED]
    stems = {
        at: wording.stem
        for at, text in texts.items()
        if len(text) < 60 and (wording := _wording(text)) and wording == Wording(wording.stem)
        if wording.stem != "Weapon" and f"{wording.stem} 1" in FIELDS
    }
    moved: dict[int, str] = {}
    for at, stem in stems.items():
        on_the_left = [slot for column, slot in weapons.items() if column < at]
        slots = on_the_left[-1:] if list(stems.values()).count(stem) > 1 else ranged * (stem == "Range")
        if slots and (header := f"{stem} {slots[0]}") not in (*meant.values(), *moved.values()):
            moved[at] = header
    return moved


def _slots(worded: Iterable[Wording], taken: Collection[str]) -> dict[str, int]:
    """Melee Weapon and Ranged Weapon take the first attacks that have no weapon."""
    weapons = [wording for wording in worded if wording.stem == "Weapon"]
    numbered = {wording.number or 1 for wording in weapons if not wording.which}
    free = (slot for slot in SLOTS if slot not in numbered and f"Weapon {slot}" not in taken)
    return dict(zip(dict.fromkeys(wording.which for wording in weapons if wording.which), free, strict=False))
