"""Personas as the forecast sees them: plain figures, with each one's attack chosen for every enemy."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheetgen.fights.distance import best_attacks, full_range
from sheetgen.formula.values import Number
from sheetgen.rules.attack import Attack
from sheetgen.rules.persona import Persona
from sheetgen.rules.schema.dice import Dice
from sheetgen.rules.topics import demolition

LONGEST = 100  # units, after which the party has not won


@dataclass(frozen=True)
class Robot:
    restarts: tuple[int, ...]  # her HPM after each breakdown, while it is above 0
    attributes: tuple[tuple[str, int], ...]  # those that destroy her at 0, with their scores


@dataclass(frozen=True)
class Breakdown:
    """A line of a demolition table."""

    damage: int  # the total that she has taken by then
    system: str
    hpm: int  # afterwards, as are the attributes
    attributes: dict[str, int]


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
        is_down = self.hps + self.persona.figures[demolition.RESERVE_HPS] <= 0
        return f"{name} is already down: she sits out of the forecast." if is_down else ""


def robot_of(persona: Persona) -> Robot | None:
    """None for anyone who falls at 0 HPS."""
    figures, scores = persona.figures, persona.attributes
    if not figures.get(demolition.FIRST_RESTART):
        return None
    hpm, restarts = figures[demolition.FULL_HPS], list[int]()
    while len(restarts) < demolition.MOST_BREAKDOWNS and (hpm := int(hpm * figures[demolition.PART_KEPT])):
        restarts.append(hpm)
    return Robot(tuple(restarts), tuple((name, scores[name]) for name in demolition.AT_RISK if scores[name]))


@dataclass(frozen=True)
class Volley:
    """All the rolls that one attack makes in a unit against one target."""

    chance: float
    rolls: float  # a fraction of a roll is its chance of happening
    dice: tuple[tuple[int, int], ...]  # how many, and their sides
    constant: int
    rounds: tuple[int, ...] = (1,)  # how often a hit rolls damage; each is as likely


@dataclass(frozen=True)
class Pairing:
    """How a fighter goes about one kind of enemy."""

    stops_at: int  # hexes from her target
    volleys: list[tuple[Volley, int]]  # from 1 hex outward, each with the number of hexes that it serves


@dataclass(frozen=True)
class Fighter:
    """One persona, or several of a kind."""

    hps: int
    robot: Robot | None
    initiative: int
    move: int
    pairings: list[Pairing]  # one for each Fighter on the other side
    count: int


def fighters(side: Sequence[Entrant], enemies: Sequence[Entrant], apart: int) -> list[Fighter]:
    return [
        Fighter(
            entrant.hps or 0,
            robot_of(entrant.persona),
            entrant.persona.initiative,
            math.ceil(max((speed or 0 for speed in entrant.persona.moves.values()), default=0)),
            [_pairing(entrant.persona, enemy.persona.defence, apart) for enemy in enemies],
            entrant.count,
        )
        for entrant in side
    ]


def _pairing(persona: Persona, defence: Number, apart: int) -> Pairing:
    choices = list(best_attacks(persona, defence, apart))
    volleys = [(_volley(attack, chance), hexes) for attack, chance, hexes in choices]
    return Pairing(full_range(choices[0][0], apart), volleys)


def _volley(attack: Attack, chance: Number) -> Volley:
    damage = attack.damage_dice or Dice((), 0)
    volley = Volley(float(chance), float(attack.per_unit), damage.terms, int(damage.constant))
    if rounds := attack.rounds_dice:
        [(_, sides)] = rounds.terms
        return replace(
            volley, rounds=tuple(max(0, face + int(rounds.constant)) for face in range(1, sides + 1))
        )
    return volley
