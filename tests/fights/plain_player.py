"""The forecast's model, played one fight and one die at a time. It checks the real one, and times it."""

import random
from collections import Counter
from dataclasses import dataclass

from sheetgen.fights.forecast import Forecast


@dataclass(eq=False)
class Fighter:
    persona: object
    hps: int
    enemies: list
    target: object = None


def play(encounter, fights=10_000, seed=1):
    """Everyone in the encounter must have DEF, and hit points above 0."""
    rng = random.Random(seed)
    foes, party = encounter.sides
    choices = {
        (attacker, target): max(attacker.attacks, key=lambda attack: mean_damage(attack, target))
        for side, enemies in ((party, foes), (foes, party))
        for attacker in side
        for target in enemies
    }
    wins, undecided, units, down = 0, 0, 0, Counter()
    for _ in range(fights):
        ours, theirs = [], []
        ours += [Fighter(persona, persona.hps, theirs) for persona in party]
        theirs += [
            Fighter(foe.persona, foe.persona.hps, ours) for foe in encounter.foes for _ in range(foe.count)
        ]
        units += fight(ours, theirs, choices, rng)
        wins += not theirs
        undecided += bool(ours and theirs)
        down.update(set(party) - {each.persona for each in ours})
    risks = {persona.name: down[persona] / fights for persona in party}
    return Forecast(wins / fights, undecided / fights, units / fights, down.total() / fights, fights, risks)


def fight(ours, theirs, choices, rng):
    """Takes the fallen out of the two lists, and gives the length in units."""
    for unit in range(1, 101):
        order = sorted(
            ours + theirs, key=lambda each: (rng.randint(1, 20) + each.persona.initiative, rng.random())
        )
        for actor in reversed(order):
            if actor.hps <= 0:
                continue
            if actor.target is None or actor.target.hps <= 0:
                actor.target = rng.choice(actor.enemies)
            target = actor.target
            target.hps -= damage(choices[actor.persona, target.persona], target.persona, rng)
            if target.hps <= 0:
                actor.enemies.remove(target)
                if not actor.enemies:
                    return unit
    return 100


def damage(attack, target, rng):
    whole, fraction = divmod(attack.per_unit, 1)
    total = 0
    for _ in range(whole + (rng.random() < fraction)):
        if attack.bonus is None or hits(attack, target, rng.randint(1, 1000)):
            rounds = roll(attack.rounds_dice, rng) if attack.rounds_dice else 1
            total += sum(roll(attack.damage_dice, rng) for _ in range(rounds))
    return total


def hits(attack, target, die):
    score = die + attack.bonus if attack.max is None else min(die + attack.bonus, attack.max)
    return score > (attack.hex_defence if attack.is_area else target.defence)


def roll(dice, rng):
    if dice is None:
        return 0
    return max(
        0, dice.constant + sum(rng.randint(1, sides) for count, sides in dice.terms for _ in range(count))
    )


def mean_damage(attack, target):
    """In quarters of a thousandth, so that ties are exact."""
    if not (dice := attack.damage_dice):
        return 0
    chance = 1000 if attack.bonus is None else sum(hits(attack, target, die) for die in range(1, 1001))
    twice_mean = max(0, 2 * dice.constant + sum(count * (sides + 1) for count, sides in dice.terms))
    return chance * attack.per_unit * twice_mean * (3 if attack.type == "Flotto" else 2)
