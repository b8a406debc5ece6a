"""Plays many copies of one fight side by side. Each NumPy call moves all of them on by one turn."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sheetgen.fights.damage import Damage, Indices
from sheetgen.fights.distance import FACE_TO_FACE
from sheetgen.fights.fighters import LONGEST, Fighter
from sheetgen.fights.robots import reserves

_INITIATIVE_DIE = 20
_TURNS_A_CHECK = 20  # a crowd's fights may all be over long before the unit is


class Lineup:
    """Both sides with a seat for each fighter, the party first, and the damage that each can do to each."""

    def __init__(
        self, party: Sequence[Fighter], foes: Sequence[Fighter], apart: int, fights: int, seed: int
    ) -> None:
        kinds = [*party, *foes]
        self._counts = counts = [kind.count for kind in kinds]
        self.sizes = [sum(counts[: len(party)]), sum(counts[len(party) :])]
        self.seats, self.apart = sum(counts), apart
        self.initiative = np.repeat([kind.initiative for kind in kinds], counts)
        self.move = np.repeat([kind.move for kind in kinds], counts)
        # How much damage drops each kind. For a robot that is rolled, once for each fight.
        self._totals = [(kind.hps + reserves(kind.robot, fights, seed)).clip(1) for kind in kinds]

        # An attacker's first pairing plus her target's place on its side numbers the pairing of the two.
        self.first_pairing = np.repeat(np.cumsum([0, *(len(kind.pairings) for kind in kinds[:-1])]), counts)
        self.place = np.repeat([*range(len(party)), *range(len(foes))], counts)
        pairings = [pairing for kind in kinds for pairing in kind.pairings]
        self.stops_at = np.array([pairing.stops_at for pairing in pairings], np.int16)
        volleys, hexes = zip(*(stretch for pairing in pairings for stretch in pairing.volleys), strict=True)
        numbers = {volley: number for number, volley in enumerate(dict.fromkeys(volleys))}
        by_distance = np.repeat([numbers[volley] for volley in volleys], hexes).reshape(-1, apart)
        # By pairing and distance. Two who share a hex are face to face.
        self.volleys = np.hstack([by_distance[:, :1], by_distance])
        self.damage = Damage(numbers, most=max(int(totals.max()) for totals in self._totals))

    def hps(self, fights: int, rng: np.random.Generator) -> Indices:
        """By fight and seat. No rolled total is used again until all of them have been."""
        kinds = zip(self._totals, self._counts, strict=True)
        return np.hstack([np.resize(rng.permutation(totals), (fights, count)) for totals, count in kinds])


class Fights:
    """Arrays run over every seat of every fight. A side is numbered 2 × its fight, plus 1 for the foes."""

    def __init__(self, lineup: Lineup, count: int, rng: np.random.Generator) -> None:
        self._lineup, self._rng = lineup, rng
        self._hps = lineup.hps(count, rng).astype(np.int32).ravel()
        self._first_pairing = np.tile(lineup.first_pairing, count)
        self._place = np.tile(lineup.place, count)
        self._move = np.tile(lineup.move, count).astype(np.int16)
        self._hex = np.tile(np.repeat([0, lineup.apart], lineup.sizes), count).astype(np.int16)  # on a line
        self._left = np.tile(lineup.sizes, count)  # by side
        self._start = self._left.cumsum() - self._left
        self._side = np.repeat(np.arange(2 * count), self._left)
        # Each side's stretch of `_standing` begins with those who are left; `_slot` is where each is in it.
        self._standing = np.arange(len(self._hps))
        self._slot = self._standing.copy()
        self._target, self._pairing = np.empty_like(self._slot), np.empty_like(self._slot)
        self._pick_targets(self._standing)
        self.units = np.zeros(count, int)

    def play(self) -> int:
        """How many of the fights are left undecided."""
        running = np.arange(len(self.units))
        for _ in range(LONGEST):
            self.units[running] += 1
            for turn, actors in enumerate(self._order(running), 1):
                self._take_turns(actors)
                if turn % _TURNS_A_CHECK == 0 and not len(self._undecided(running)):
                    break
            if not len(running := self._undecided(running)):
                break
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
        acting = self._hps.reshape(-1, lineup.seats)[fights] > 0
        order = np.where(acting, -rolls, np.inf).argsort()[:, : acting.sum(1).max()]
        return np.add(order.T, fights * lineup.seats, order="C")

    def _take_turns(self, actors: Indices) -> None:
        hps = self._hps
        actors = actors.compress(hps.take(actors) > 0)
        targets = self._target.take(actors)
        before = hps.take(targets)
        [idle] = (before <= 0).nonzero()
        if len(idle):
            targets[idle] = self._pick_targets(actors[idle])
            before[idle] = hps.take(targets[idle])
        after = before - self._lineup.damage.draw(self._approach(actors, targets), self._rng)
        hps[targets] = after
        if len(dropped := targets.compress((before > 0) & (after <= 0))):
            self._remove(dropped)

    def _approach(self, actors: Indices, targets: Indices) -> Indices:
        """Moves each toward her target, and gives the volley that she uses from there."""
        lineup = self._lineup
        pairings = self._pairing.take(actors)
        if lineup.apart == FACE_TO_FACE:
            return lineup.volleys[:, FACE_TO_FACE].take(pairings)
        hexes = self._hex.take(actors)
        gaps = self._hex.take(targets) - hexes
        distances = np.abs(gaps)
        steps = np.minimum(np.maximum(distances - lineup.stops_at.take(pairings), 0), self._move.take(actors))
        self._hex[actors] = hexes + np.sign(gaps) * steps
        volleys: Indices = lineup.volleys.take(pairings * (lineup.apart + 1) + distances - steps)
        return volleys

    def _pick_targets(self, seats: Indices) -> Indices:
        """At random. With no enemy left it is one who is down, and nothing comes of attacking her."""
        sides = self._side[seats] ^ 1
        draws = (self._rng.random(len(seats)) * self._left[sides]).astype(np.intp)
        enemies: Indices = self._standing[self._start[sides] + draws]
        self._target[seats], self._pairing[seats] = enemies, self._first_pairing[seats] + self._place[enemies]
        return enemies

    def _remove(self, seats: Indices) -> None:
        """The last one standing on each seat's side takes its slot."""
        sides, slots = self._side[seats], self._slot[seats]
        self._left[sides] -= 1
        last = self._standing[self._start[sides] + self._left[sides]]
        self._standing[slots], self._slot[last] = last, slots
