"""Personas as the forecast sees them: plain figures, with each one's attack chosen for every enemy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheetgen.formula.values import Number
from sheetgen.rules.persona import Persona
from sheetgen.rules.schema.dice import Dice

LONGEST = 100  # units, after which the party has not won


@dataclass(frozen=True)
class Entrant:
    persona: Persona
    hps: int | None  # what she starts with
    count: int = 1

    @property
    def absence(self) -> str:
        """Why she takes no part, if so."""
        name = self.persona.name
        if self.hps is None or self.persona.defence is None:
            return f"{name} has no {'hit points' if self.hps is None else 'DEF'}: left out of the forecast."
        return f"{name} is already down: she sits out of the forecast." if self.hps <= 0 else ""


@dataclass(frozen=True)
class Volley:
    """All the rolls that one attack makes in a unit against one target."""

    chance: float
    rolls: float  # a fraction of a roll is its chance of happening
    dice: tuple[tuple[int, int], ...]  # how many, and their sides
    constant: int
    rounds: tuple[int, ...] = (1,)  # how often a hit rolls damage; each is as likely


@dataclass(frozen=True)
class Fighter:
    """One persona, or several of a kind."""

    name: str
    hps: int
    initiative: int
    volleys: tuple[Volley, ...]  # one for each Fighter on the other side
    count: int = 1


def fighters(side: Sequence[Entrant], enemies: Sequence[Entrant]) -> list[Fighter]:
    return [
        Fighter(
            each.persona.name,
            each.hps or 0,
            each.persona.initiative,
            tuple(_best_volley(each.persona, enemy.persona.defence) for enemy in enemies),
            each.count,
        )
        for each in side
    ]


def _best_volley(persona: Persona, defence: Number) -> Volley:
    """Of the attack with the highest mean damage a unit, and the first on a tie."""
    chances = [
        (attack, 1 if attack.bonus is None else attack.chance(defence) or 0) for attack in persona.attacks
    ]
    attack, chance = max(chances, key=lambda each: (each[0].damage_if_all_hit or 0) * each[1])
    damage = attack.damage_dice or Dice((), 0)
    volley = Volley(float(chance), float(attack.per_unit), damage.terms, int(damage.constant))
    if rounds := attack.rounds_dice:
        [(_, sides)] = rounds.terms
        return replace(
            volley, rounds=tuple(max(0, face + int(rounds.constant)) for face in range(1, sides + 1))
        )
    return volley
