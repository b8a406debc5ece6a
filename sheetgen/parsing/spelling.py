"""The tidy spelling of choices and dice. Text that is not recognised stays as it was typed."""

import re
from functools import cache

from sheetgen.parsing.numbers import Unclear
from sheetgen.parsing.text import folded, squash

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
    "Strike": "A, type A, melee, ram",
    "Fling": "B, type B, thrown",
    "Shoot": "C, type C",
    "Sotto-2": "D, type D, shoot 2",
    "Sotto-3": "E, type E, shoot 3",
    "Flotto": "F, type F, full auto",
    "Chrono": "chrono time, time",
    "yes": "y, true, 1, x",
    "no": "n, false, 0, none",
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
    "Heavy Offensive": "combot heavy offensive, heavy offensive combot, offensive heavy",
    "Antigrav": "antigravity",
}

# The kind of damage changes nothing, Force is added by the rules, and a ram's second die counts once.
_BESIDE_DICE = re.compile(
    r",? ?\(?\b(?:slash|pierc|bludgeon|crush|cut|stab|blunt|impact|edge|fire|burn|heat|cold|acid|electric|"
    r"energy|sonic|poison|radiation|physical|la[sz]er)(?:t?ing|bing|al|ity|d)?\b\)?|"
    r" ?(?:\+|plus) ?force(?: bonus)?| ?\b(?:hps|hp|points|of|damage|dmg)\b\.?| ?(?:@|per) ?3 ?h/u$"
)


@cache
def _spellings(names: tuple[str, ...]) -> dict[str, str]:
    return {squash(alias): name for name in names for alias in (name, *_ALIASES.get(name, name).split(","))}


def choice(names: tuple[str, ...], text: str) -> str:
    return _spellings(names).get(squash(text), text)


def dice(text: str) -> str:
    """Damage may be given by its range or its mean: `2-12`, `2-12 (2d6)` and `7 (2d6)` are 2d6."""
    plain = _BESIDE_DICE.sub("", folded(text).replace("−", "-").replace("–", "-").replace(" to ", "-"))
    tight = re.sub(r" ?([d+(-]) ?", r"\1", plain).replace("d%", "d100")
    tight = re.sub(r"^(?:[0-9]+(?:[-.][0-9]+)?)?\((.*d.*)\)$", r"\1", tight.strip())
    tight = re.sub(r"^(.*d.*)\((?:[0-9]+-[0-9]+|(?:avg|average|mean)\.? [0-9.]+)\)$", r"\1", tight)
    tight = re.sub(r"(?<![0-9])d(?=[0-9])", "1d", re.sub(r"(?<=[0-9])([.,]0+|[+-]0)$", "", tight))
    if span := re.fullmatch(r"([0-9]{1,4})-([0-9]{1,4})", tight):
        low, high = map(int, span.groups())
        if not 0 < low < high or high % low:
            raise Unclear("no plain dice give this range. Type the dice, such as 1d6+1 for 2-7.")
        return f"{low}d{high // low}"
    return tight if re.fullmatch(r"[0-9d+-]+", tight) else text
