"""What distance does to an attack, and which attack a fighter uses at each distance."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count, groupby, islice, repeat, takewhile

from sheetgen.formula.values import Number
from sheetgen.rules.attack import Attack
from sheetgen.rules.persona import Persona
from sheetgen.rules.wording.reach import HARD_LIMIT

FACE_TO_FACE = 1  # hexes


def full_range(attack: Attack, apart: int) -> int:
    """How far it reaches with no penalty, in a fight where nobody is more than `apart` away."""
    if attack.range is None:
        return FACE_TO_FACE if attack.type in ("Strike", "Area Strike") else apart
    return min(apart, max(FACE_TO_FACE, int(attack.range)))


def best_attacks(persona: Persona, defence: Number, apart: int) -> Iterator[tuple[Attack, Number, int]]:
    """The attack with the highest mean damage a unit, and the first on a tie, from 1 hex up to `apart`.

    Each comes with its chance to hit, and the number of hexes for which that holds.
    """
    by_distance = zip(*(_chances(attack, defence, apart) for attack in persona.attacks), strict=True)
    for chances, hexes in groupby(by_distance):
        choices = zip(persona.attacks, chances, strict=True)
        attack, chance = max(choices, key=lambda choice: (choice[0].damage_if_all_hit or 0) * choice[1])
        yield attack, chance, len(list(hexes))


def _chances(attack: Attack, defence: Number, apart: int) -> Iterator[Number]:
    """Its chance to hit from each distance."""
    bonus, penalty = attack.bonus, attack.range_penalty
    within = repeat(1 if bonus is None else attack.chance(defence) or 0, full_range(attack, apart))
    beyond: Iterator[Number] = iter(())
    if bonus is not None and penalty and penalty < HARD_LIMIT:
        bonuses = (math.ceil(bonus - hexes * penalty) for hexes in count(1))
        beyond = (replace(attack, bonus=less).chance(defence) or 0 for less in bonuses)
    return islice(chain(within, takewhile(bool, beyond), repeat(0)), apart)
