"""The forecast's model, played one fight and one die at a time. It checks the real one, and times it."""

import math
import random
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from functools import cache

from sheetgen.fights.forecast import Forecast

# The highest roll of 1d100 that picks each system, with its attributes.
SYSTEMS = {
    15: "AWE DEX",
    25: "INT",
    40: "AWE CHA CON DEX INT STR",
    55: "DEX STR",
    69: "",
    75: "CON STR",
    99: "AWE INT",
    100: "",
}


@dataclass(eq=False)
class Fighter:
    persona: object
    enemies: list
    place: int = 0
    target: object = None

    def __post_init__(self):
        self.hps, self.hpm = self.persona.hps, self.persona.hpm or self.persona.hps
        self.is_robot = self.persona.family == "Robot"
        if self.is_robot:
            self.scores = {name: score for name, score in self.persona.attributes.items() if score}

    def take(self, damage, rng):
        """Only one who is down or destroyed is left at 0 or below."""
        self.hps -= damage
        while self.hps <= 0 and self.is_robot:
            self.hpm = self.hpm * 9 // 10
            die = rng.randint(1, 100)
            for name in next(names for top, names in SYSTEMS.items() if die <= top).split():
                if name in self.scores:
                    self.scores[name] -= {1: 0, 6: 2}.get(rng.randint(1, 6), 1)
            if not self.hpm or min(self.scores.values(), default=1) <= 0:
                return
            self.hps += self.hpm

    def approach(self):
        """Gives the distance that is left."""
        gap = self.target.place - self.place
        if abs(gap) <= 1:
            return 1
        wanted = abs(gap) - reach(best_attack(self.persona, self.target.persona, 1))
        steps = max(0, min(wanted, math.ceil(max(self.persona.moves.values(), default=0))))
        self.place += steps if gap > 0 else -steps
        return abs(gap) - steps


def play(encounter, fights=10_000, seed=1):
    """Everyone in the encounter must have DEF, and hit points above 0."""
    rng, party, apart = random.Random(seed), encounter.sides[1], encounter.apart or 1
    wins, undecided, units, down = 0, 0, 0, Counter()
    for _ in range(fights):
        ours, theirs = [], []
        ours += [Fighter(persona, theirs) for persona in party]
        theirs += [Fighter(foe.persona, ours, apart) for foe in encounter.foes for _ in range(foe.count)]
        units += fight(ours, theirs, rng)
        wins += not theirs
        undecided += bool(ours and theirs)
        down.update(set(party) - {fighter.persona for fighter in ours})
    risks = {persona.name: down[persona] / fights for persona in party}
    means = (total / fights for total in (wins, undecided, units, down.total()))
    return Forecast(*means, fights, risks, apart)


def fight(ours, theirs, rng):
    """Takes the fallen out of the two lists, and gives the length in units."""
    for unit in range(1, 101):
        order = sorted(
            ours + theirs, key=lambda actor: (rng.randint(1, 20) + actor.persona.initiative, rng.random())
        )
        for actor in reversed(order):
            if actor.hps <= 0:
                continue
            if actor.target is None or actor.target.hps <= 0:
                actor.target = rng.choice(actor.enemies)
            target, distance = actor.target, actor.approach()
            attack = best_attack(actor.persona, target.persona, distance)
            target.take(damage(attack, target.persona, distance, rng), rng)
            if target.hps <= 0:
                actor.enemies.remove(target)
                if not actor.enemies:
                    return unit
    return 100


def damage(attack, target, distance, rng):
    whole, fraction = divmod(attack.per_unit, 1)
    total = 0
    for _ in range(whole + (rng.random() < fraction)):
        if hits(attack, target, distance, rng.randint(1, 1000)):
            rounds = roll(attack.rounds_dice, rng) if attack.rounds_dice else 1
            total += sum(roll(attack.damage_dice, rng) for _ in range(rounds))
    return total


def reach(attack):
    if attack.range is None:
        return 1 if attack.type.endswith("Strike") else math.inf
    return max(1, math.floor(attack.range))


def hits(attack, target, distance, die):
    if distance > 1 and (past := distance - reach(attack)) > 0:
        if attack.bonus is None or attack.range_penalty in (None, 0, 1000):
            return False
        die -= past * attack.range_penalty
    if attack.bonus is None:
        return True
    score = die + attack.bonus if attack.max is None else min(die + attack.bonus, attack.max)
    return score > (attack.hex_defence if attack.is_area else target.defence)


def roll(dice, rng):
    if dice is None:
        return 0
    return max(
        0, dice.constant + sum(rng.randint(1, sides) for count, sides in dice.terms for _ in range(count))
    )


@cache
def best_attack(attacker, target, distance):
    return max(attacker.attacks, key=lambda attack: mean_damage(attack, target, distance))


def mean_damage(attack, target, distance):
    """In quarters of a thousandth, so that ties are exact."""
    if not (dice := attack.damage_dice):
        return 0
    chance = 1000 - bisect_left(range(1, 1001), True, key=lambda die: hits(attack, target, distance, die))
    twice_mean = max(0, 2 * dice.constant + sum(count * (sides + 1) for count, sides in dice.terms))
    return chance * attack.per_unit * twice_mean * (3 if attack.type == "Flotto" else 2)
