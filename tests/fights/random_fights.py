"""Random fights, and how often the live guide names their winner.

For the figures in docs/forecast.md, run: python -m tests.fights.random_fights ROSTER [COUNT [SEED]]
"""

import random
import sys
from unittest.mock import patch

import sheetgen
from sheetgen.fights import forecast


def random_fights(roster, count, seed, apart=None):
    """Two to six personas against one to three kinds of foe."""
    dice = random.Random(seed)
    names = [persona.name for persona in roster.personas if persona.combat_ratio and persona.hps > 0]
    for _ in range(count):
        foes = [
            (name, dice.randint(1, dice.choice([2, 4, 10])))
            for name in dice.sample(names, dice.randint(1, 3))
        ]
        yield roster.encounter(foes, dice.sample(names, dice.randint(2, 6)), apart=apart)


def score(fights, plays):
    """Of the fights that one side wins three times in four: how many, and the share that each names."""
    with patch.object(forecast, "FIGHTS", plays):
        clear = [
            (fight, wins > 0.5) for fight in fights if not 0.25 < (wins := fight.forecast.party_wins) < 0.75
        ]
    by_guide = sum((fight.live_guide > 1) == won for fight, won in clear)
    by_ratios = sum((fight.party_cr > fight.cr) == won for fight, won in clear)
    return len(clear), by_guide / len(clear), by_ratios / len(clear)


if __name__ == "__main__":
    path, *numbers = sys.argv[1:]
    count, seed = [*map(int, numbers), *(1000, 1)[len(numbers) :]]
    results = score(random_fights(sheetgen.load(path), count, seed), plays=100)
    print("{} clear fights: the guide is right in {:.1%}, the ratio of CRs in {:.1%}".format(*results))
