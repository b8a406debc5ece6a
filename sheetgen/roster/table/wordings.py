"""Headers that plainly mean a column without being one of its names: `Total XP`, `Weapon 1 Damage`."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from sheetgen.parsing.text import words
from sheetgen.roster.table.columns import known_header
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.topics.weapons import SLOTS

# More ways to word a header. The words may come in any order.
_WORDINGS = {
    "Name": "PC, NPC, Hero, Foe",
    "Player": "Player s",
    "Vocation": "Profession, Occupation",
    "Level": "Experience Level, XP Level, EXP Level",
    "EXPS": "XP Points, EXP Points",
    "HPM": "Total HPS, Full HP, Starting HP",
    "HPS": "HP Now, HP Left, Remaining HP",
    "DEF": "DEF Rating",
    "Move": "Land, Land Speed, Ground Move, Land Movement",
    "Move Air": "Air Speed, Air Movement, Fly Move, Flying Move, Fly Speed",
    "Move Water": "Water Speed, Water Movement, Swim Move, Swim Speed",
    "Armour": "Armour Type, Armor Type, Armour Worn, Armor Worn",
    "Shield": "Shield Type",
    "Size": "Size Cat, Size Category",
    "Attacks": "Attack Rate, Attacks Per Round, Attacks Per Turn",
    "Weapon": "Weapons, Attack",
    "Damage": "Weapon Damage, Attack Damage, Damage Dice, Damage Roll, Weapon Damage Dice",
    "Attack Type": "Weapon Attack Type",
    "Range": "Weapon Range, Attack Range",
    "Accuracy": "Weapon Accuracy",
    "Equipment": "Item",
}
_SAME_WORDS = {"maximum": "max", "curr": "current", "cur": "current", "pts": "points", "dmg": "damage"}
_SAME_WORDS |= {"wpn": "weapon", "hit": "hp", "first": "1", "second": "2", "third": "3", "fourth": "4"}
_FILLER = {"character", "char", "persona", "pc", "npc", "name", "score", "stat", "earned", "points"}
_FILLER |= {"no", "num", "number", "of", "in", "per", "unit", "h", "u", "hex", "hexes"}
_SUMS = {"total", "current"}  # no filler in Total Damage, which is not the dice
_WHICH_WEAPON = {"melee", "ranged", "missile", "thrown", "primary", "main", "secondary", "backup"}


class Wording(NamedTuple):
    stem: str  # a header, less the number of an attack
    number: int | None = None
    which: str = ""  # as in Melee Weapon


def _words(text: str) -> set[str]:
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=[0-9])", " ", text)
    return {_SAME_WORDS.get(word, word) for word in words(apart)}


def _table() -> dict[frozenset[str], str]:
    names = [(name, header) for header, field in FIELDS.items() for name in (header, *field.also)]
    names += [(name, stem) for stem, listed in _WORDINGS.items() for name in listed.split(", ")]
    return {
        frozenset(_words(name) - {"points", "1"}): header.removesuffix(" 1")
        for name, header in names
        if not header.endswith(tuple(map(str, SLOTS[1:])))
    }


_STEMS = _table()


@lru_cache(1000)
def wording(text: str) -> Wording | None:
    found = _words(text)
    numbers, which = {word for word in found if re.fullmatch("[0-9]{1,2}", word)}, found & _WHICH_WEAPON
    rest = found - numbers - which
    tries = (rest - {"points"}, rest - _FILLER, rest - _FILLER - _SUMS, rest - (_FILLER - {"name"}))
    stem = next((_STEMS[key] for key in map(frozenset, tries) if key in _STEMS), None)
    if stem is None and len(twice := set(map(known_header, rest))) == 1:  # as in Strength (STR)
        stem = twice.pop()
    if stem is None or len(numbers) + len(which) > 1:
        return None
    if f"{stem} 1" in FIELDS:
        return None if rest & _SUMS else Wording(stem, next(map(int, numbers), None), "".join(which))
    if stem not in FIELDS or which:
        return None
    kind = FIELDS[stem].kind
    # Text that is only printed does as well in a column of her own, under the header that she chose.
    return Wording(stem) if (kind.is_list if numbers or kind.prose else True) else None


def header_meant(text: str) -> str | None:
    return known_header(text) or ((found := wording(text)) and found.stem)


def guesses(texts: Mapping[int, str], taken: Collection[str]) -> dict[int, str]:
    """The columns that these headers mean, by position. Only a list can be fed by two."""
    worded = {at: found for at, text in texts.items() if len(text) < 60 and (found := wording(text))}
    slots = _slots(worded.values(), taken)
    meant = {}
    for at, (stem, number, which) in worded.items():
        header = stem if stem in FIELDS else f"{stem} {slots.get(which) if which else number or 1}"
        if header in FIELDS and (header not in taken or FIELDS[header].kind.is_list):
            meant[at] = header
    rivals = list(meant.values())
    return {at: name for at, name in meant.items() if rivals.count(name) == 1 or FIELDS[name].kind.is_list}


def _slots(worded: Iterable[Wording], taken: Collection[str]) -> dict[str, int]:
    """Melee Weapon and Ranged Weapon take the first attacks that have no weapon."""
    weapons = [each for each in worded if each.stem == "Weapon"]
    numbered = {each.number or 1 for each in weapons if not each.which}
    free = (slot for slot in SLOTS if slot not in numbered and f"Weapon {slot}" not in taken)
    return dict(zip(dict.fromkeys(each.which for each in weapons if each.which), free, strict=False))
