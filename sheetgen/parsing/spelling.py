"""The tidy spelling of choices, dice and abilities. Text that is not recognised stays as it was typed."""

import re
from functools import cache

from sheetgen.parsing.text import squash

_ALIASES = {
    "Anthro": "anthros, anthropomorph",
    "Alien": "aliens",
    "Robot": "robots, bot",
    "Anti-Knite": "anti knight",
    "Biologist": "bio",
    "Knite": "knight",
    "Mechanic": "mech",
    "Mercenary": "merc",
    "Spie": "spy",
    "Veterinarian": "vet",
    "Strike": "A, type A",
    "Fling": "B, type B",
    "Shoot": "C, type C",
    "Chrono": "chrono time, time",
    "yes": "y, true, 1, x",
    "no": "n, false, 0",
    "AWE": "awareness",
    "CHA": "charisma",
    "CON": "constitution",
    "DEX": "dexterity",
    "INT": "intelligence",
    "MND": "mind, MSTR",
    "STR": "strength, PSTR",
    "Flying": "fly, flight, flier, flyer",
    "Burrowing": "burrow, burrower",
    "No Tools": "no tool",
    "Psionic": "psionics",
    "Ambusher": "ambush",
    "Traps": "trap",
    "Poisonous": "poison",
    "Packs": "pack",
    "Herds": "herd",
    "Swarms": "swarm",
    "Combot": "combot any",
    "Heavy Offensive": "combot heavy offensive, heavy offensive combot",
    "Antigrav": "antigravity",
}


@cache
def _spellings(names: tuple[str, ...]) -> dict[str, str]:
    return {squash(each): name for name in names for each in (name, *_ALIASES.get(name, name).split(","))}


def choice(names: tuple[str, ...], text: str) -> str:
    return _spellings(names).get(squash(text), text)


def dice(text: str) -> str:
    tight = re.sub(r" ?([d+-]) ?", r"\1", text.lower().replace("−", "-").replace("–", "-"))
    tight = re.sub(r"(?<![0-9])d(?=[0-9])", "1d", re.sub(r"(?<=[0-9])([.,]0+|[+-]0)$", "", tight))
    return tight if re.fullmatch(r"[0-9d+-]+", tight) else text


def items(text: str) -> list[str]:
    """A list, cut at semicolons, line breaks, and commas outside brackets."""
    parts = re.split(r"[;\n]|,(?![^(;\n]{0,80}\))", text)
    return [" ".join(part.split()) for part in parts if part.strip()]


def ability_list(names: tuple[str, ...], text: str) -> list[str]:
    joined = re.sub(r"(?i)\bcombot *, *(?=any\b|heavy)", "Combot ", text)
    return list(dict.fromkeys(choice(names, item) for item in items(joined)))
