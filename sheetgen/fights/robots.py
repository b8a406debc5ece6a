"""Rolls a robot's breakdowns: many times for the forecast, and once for each demolition table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from sheetgen.fights.fighters import Breakdown, Robot
from sheetgen.rules.topics.demolition import AT_RISK, POINTS_LOST, SYSTEMS

_SYSTEM_BY_ROLL = np.repeat(range(len(SYSTEMS)), [system.percent for system in SYSTEMS])
_HURTS = np.array([[name in system.attributes for system in SYSTEMS] for name in AT_RISK])
_POINTS_LOST = np.array(POINTS_LOST, np.int8)


@dataclass(frozen=True)
class _Rolls:
    """One breakdown of every copy that is not yet destroyed."""

    reserve: int  # the damage that each has taken beyond her first HPS
    copies: NDArray[np.intp]
    systems: NDArray[np.intp]
    scores: NDArray[np.int8]  # afterwards, by attribute and copy


def _roll(robot: Robot, count: int, seed: Sequence[int]) -> Iterator[_Rolls]:
    rng, copies, reserve = np.random.default_rng(seed), np.arange(count), 0
    hurts = _HURTS[[AT_RISK.index(name) for name, _ in robot.attributes]]
    scores = np.array([score for _, score in robot.attributes], np.int8)[:, None].repeat(count, 1)
    for hpm in (*robot.restarts, 0):
        systems = _SYSTEM_BY_ROLL[rng.integers(len(_SYSTEM_BY_ROLL), size=len(copies))]
        lost = _POINTS_LOST.take(rng.integers(len(POINTS_LOST), size=scores.shape))
        scores = scores - lost * hurts.take(systems, 1)
        yield _Rolls(reserve, copies, systems, scores)
        working = (scores > 0).all(0)
        copies, scores, reserve = copies[working], scores.compress(working, 1), reserve + hpm
        if not len(copies):
            return


@lru_cache(maxsize=32)
def reserves(robot: Robot | None, count: int, seed: int) -> NDArray[np.intp]:
    """The damage that each of many copies can take after her HPS have run out. Only a robot has any."""
    taken = np.zeros(count, np.intp)
    for rolls in _roll(robot, count, [seed]) if robot else ():
        taken[rolls.copies] = rolls.reserve
    return taken


def demolition_tables(robot: Robot, hps: int, count: int, seed: Sequence[int]) -> list[list[Breakdown]]:
    """One for each copy. Its last breakdown destroys her."""
    tables: list[list[Breakdown]] = [[] for _ in range(count)]
    names = [name for name, _ in robot.attributes]
    for rolls, hpm in zip(_roll(robot, count, seed), (*robot.restarts, 0), strict=False):
        for copy, system, scores in zip(rolls.copies, rolls.systems, rolls.scores.T.clip(0), strict=True):
            attributes = dict(zip(names, scores.tolist(), strict=True))
            tables[copy].append(Breakdown(hps + rolls.reserve, SYSTEMS[system].name, hpm, attributes))
    return tables
