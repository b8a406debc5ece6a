"""The exact odds of each amount of damage in a volley, so that playing it takes one random number."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sheetgen.fights.fighters import Volley

Odds = NDArray[np.float64]  # the chance of each amount from 0 up; the last stands for "this or more"
Indices = NDArray[np.intp]
_SLICES_A_VOLLEY, _SLICES_IN_ALL = 1024, 500_000
_NOTHING: Odds = np.ones(1)
_LONGEST_DIRECT_SUM = 500  # longer odds are added faster through their Fourier transforms


class Damage:
    """Draws the damage of volleys, which are given by their numbers."""

    def __init__(self, volleys: Iterable[Volley], most: int) -> None:
        odds = [volley_odds(volley, most) for volley in volleys]
        # Volley n's cumulative odds run from n to n + 1, so that one search serves all volleys.
        self._steps = np.concatenate([n + chances.cumsum().clip(0, 1) for n, chances in enumerate(odds)])
        self._steps[np.cumsum([len(chances) for chances in odds]) - 1] = range(1, len(odds) + 1)
        self._amounts = np.concatenate([np.arange(len(chances)) for chances in odds])
        # That run is cut into slices. Most lie within one amount of damage, and need no search.
        self._slices = min(_SLICES_A_VOLLEY, 1 + _SLICES_IN_ALL // len(odds))
        edges = np.arange(len(odds) * self._slices + 1) / self._slices
        first, last = self._steps.searchsorted(edges[:-1], "right"), self._steps.searchsorted(edges[1:])
        self._by_slice = np.where(first == last, self._amounts[first], -1).astype(np.int32)

    def draw(self, volleys: Indices, rng: np.random.Generator) -> NDArray[np.int32]:
        slices = volleys * self._slices + rng.integers(self._slices, size=len(volleys), dtype=np.int16)
        damage = self._by_slice.take(slices)
        [unsure] = (damage < 0).nonzero()
        # Single precision keeps a draw short of the next slice.
        draws = (slices[unsure] + rng.random(len(unsure), np.float32)) / self._slices
        damage[unsure] = self._amounts.take(self._steps.searchsorted(draws, "right"))
        return damage


def volley_odds(volley: Volley, most: int) -> Odds:
    """Damage beyond `most`, which drops any target, counts as `most`."""
    hit = _hit_odds(volley.dice, volley.constant, volley.rounds, most)
    whole, fraction = divmod(volley.rolls, 1)
    sure = _times(_maybe(hit, volley.chance), int(whole), most)
    return _add(sure, _maybe(hit, volley.chance * fraction), most) if fraction else sure


@lru_cache(maxsize=256)
def _hit_odds(dice: Sequence[tuple[int, int]], constant: int, rounds: Sequence[int], most: int) -> Odds:
    penalty = max(0, -constant)
    thrown = np.append(np.zeros(max(0, constant)), 1)
    for count, sides in dice:
        die = np.append(0, np.full(sides, 1 / sides))
        thrown = _add(thrown, _times(die, count, most + penalty), most + penalty)
    roll = np.append(thrown[: penalty + 1].sum(), thrown[penalty + 1 :])  # no roll is below 0
    sums = [_times(roll, count, most) for count in rounds]
    hit = np.zeros(max(map(len, sums)))
    for odds in sums:
        hit[: len(odds)] += odds / len(sums)
    return hit


def _maybe(odds: Odds, chance: float) -> Odds:
    if not chance:
        return _NOTHING
    result = odds * chance
    result[0] += 1 - chance
    return result


def _times(odds: Odds, count: int, most: int) -> Odds:
    if count < 2:
        return _capped(odds, most) if count else _NOTHING
    half = _times(odds, count // 2, most)
    double = _add(half, half, most)
    return _add(double, odds, most) if count % 2 else double


def _add(one: Odds, other: Odds, most: int) -> Odds:
    if min(len(one), len(other)) <= _LONGEST_DIRECT_SUM:
        return _capped(np.convolve(one, other), most)
    length = len(one) + len(other) - 1
    size = 1 << length.bit_length()
    both = np.fft.irfft(np.fft.rfft(one, size) * np.fft.rfft(other, size), size)
    return _capped(both[:length].clip(0), most)


def _capped(odds: Odds, most: int) -> Odds:
    return odds if len(odds) <= most + 1 else np.append(odds[:most], odds[most:].sum())
