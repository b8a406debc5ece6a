"""Plays many copies of one fight side by side. Each NumPy call moves all of them on by one turn."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sheetgen.fights.damage import volley_odds
from sheetgen.fights.fighters import LONGEST, Fighter

_INITIATIVE_DIE = 20
_GUESSES = 128  # ready answers for each pairing, which spare most draws a search
Indices = NDArray[np.intp]


class Lineup:
    """Both sides with a seat for each fighter, the party first, and the damage that each can do to each."""

    def __init__(self, party: Sequence[Fighter], foes: Sequence[Fighter]) -> None:
        kinds = [*party, *foes]
        counts = [kind.count for kind in kinds]
        self.sizes = [sum(counts[: len(party)]), sum(counts[len(party) :])]
        self.seats = sum(counts)
        self.hps = np.repeat([kind.hps for kind in kinds], counts)
        self.initiative = np.repeat([kind.initiative for kind in kinds], counts)

        odds = [
            [volley_odds(volley, enemy.hps) for volley, enemy in zip(kind.volleys, enemies, strict=True)]
            for side, enemies in ((party, foes), (foes, party))
            for kind in side
        ]
        self.harmless = np.repeat([all(len(each) == 1 for each in hers) for hers in odds], counts)
        # An attacker's first pairing plus her target's place on its side numbers the pairing of the two.
        self.first_pairing = np.repeat(np.cumsum([0, *map(len, odds[:-1])]), counts)
        self.place = np.repeat([*range(len(party)), *range(len(foes))], counts)
        # Pairing n's cumulative odds run from n to n + 1, so that one search serves all pairings.
        pairings = [each for hers in odds for each in hers]
        self._steps = np.concatenate([n + each.cumsum().clip(0, 1) for n, each in enumerate(pairings)])
        self._steps[np.cumsum([len(each) for each in pairings]) - 1] = range(1, len(pairings) + 1)
        self._amounts = np.concatenate([np.arange(len(each)) for each in pairings])
        self._guesses = self._steps.searchsorted(np.arange(len(pairings) * _GUESSES) / _GUESSES, "right")

    def damage(self, pairings: Indices, rng: np.random.Generator) -> Indices:
        # Single precision keeps a draw short of the next pairing.
        draws = pairings + rng.random(len(pairings), np.float32)
        found = self._guesses[(draws * _GUESSES).astype(np.intp)]
        wrong = np.flatnonzero(self._steps[found] <= draws)
        found[wrong] = self._steps.searchsorted(draws[wrong], "right")
        return self._amounts.take(found)


class Fights:
    """Arrays run over every seat of every fight. A side is numbered 2 × its fight, plus 1 for the foes."""

    def __init__(self, lineup: Lineup, count: int, rng: np.random.Generator) -> None:
        self._lineup, self._rng = lineup, rng
        self._hps = np.tile(lineup.hps, count)
        self._first_pairing = np.tile(lineup.first_pairing, count)
        self._place = np.tile(lineup.place, count)
        self._left = np.tile(lineup.sizes, count)  # by side
        self._start = self._left.cumsum() - self._left
        self._side = np.repeat(np.arange(2 * count), self._left)
        # Each side's stretch of `_standing` begins with those who are left; `_slot` is where each is in it.
        self._standing = np.arange(len(self._hps))
        self._slot = self._standing.copy()
        self._target = self._random_enemies(self._standing)
        self.units = np.zeros(count, int)

    def play(self) -> int:
        """How many of the fights are left undecided."""
        running = np.arange(len(self.units))
        for _ in range(LONGEST):
            self.units[running] += 1
            for actors in self._order(running):
                if self._take_turns(actors) and not len(running := self._undecided(running)):
                    return 0
        return len(running)

    @property
    def won(self) -> NDArray[np.bool_]:
        return self._left[1::2] < 1

    @property
    def down(self) -> NDArray[np.bool_]:
        """By fight and member of the party."""
        return self._hps.reshape(len(self.units), -1)[:, : self._lineup.sizes[0]] <= 0

    def _undecided(self, fights: Indices) -> Indices:
        return fights.compress(self._left[2 * fights] * self._left[2 * fights + 1] > 0)

    def _order(self, fights: Indices) -> Indices:
        """A row for each turn of this unit, with the seat that has that turn in each fight."""
        lineup = self._lineup
        # The whole part is the die, and the rest breaks ties.
        rolls = self._rng.random((len(fights), lineup.seats)) * _INITIATIVE_DIE + lineup.initiative
        acting = (self._hps.reshape(-1, lineup.seats)[fights] > 0) & ~lineup.harmless
        order = np.where(acting, -rolls, np.inf).argsort()[:, : acting.sum(1).max()]
        return np.add(order.T, fights * lineup.seats, order="C")

    def _take_turns(self, actors: Indices) -> bool:
        """Whether anyone dropped."""
        hps = self._hps
        actors = actors[hps[actors] > 0]
        targets = self._target[actors]
        if len(idle := np.flatnonzero(hps[targets] <= 0)):
            targets[idle] = self._target[actors[idle]] = self._random_enemies(actors[idle])
        before = hps[targets]
        damage = self._lineup.damage(self._first_pairing[actors] + self._place[targets], self._rng)
        hps[targets] = before - damage
        if len(dropped := targets[(before > 0) & (before <= damage)]):
            self._remove(dropped)
        return bool(len(dropped))

    def _random_enemies(self, seats: Indices) -> Indices:
        """Where no enemy is left, this gives one who is down, and nothing comes of attacking her."""
        sides = self._side[seats] ^ 1
        draws = (self._rng.random(len(seats)) * self._left[sides]).astype(np.intp)
        enemies: Indices = self._standing[self._start[sides] + draws]
        return enemies

    def _remove(self, seats: Indices) -> None:
        """The last one standing on each seat's side takes its slot."""
        sides, slots = self._side[seats], self._slot[seats]
        self._left[sides] -= 1
        last = self._standing[self._start[sides] + self._left[sides]]
        self._standing[slots], self._slot[last] = last, slots
