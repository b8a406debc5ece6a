"""Will the party win? The answer comes from playing the fight many times."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheetgen.fights.fighters import Entrant, fighters

FIGHTS = 10_000
SEED = 0
# Work is counted and not timed, so that every machine plays the same fights.
_SEATS_A_BATCH = 300_000
_MOST_TURNS = 6_000_000
_FARTHER = (10, 30)  # hexes
_FARTHER_TURNS, _FARTHER_FIGHTS = 1_200_000, 2_000


@dataclass(frozen=True)
class Forecast:
    """Chances run from 0 to 1."""

    party_wins: float
    undecided: float  # both sides still stand after the longest fight that is played
    units: float  # the mean length
    down: float  # the mean number of the party who go down
    fights: int  # how many were played
    risks: dict[str, float]  # each member's chance of going down
    apart: int  # the hexes between the sides at the start


def play(party: Sequence[Entrant], foes: Sequence[Entrant], apart: int, fights: int = 0) -> Forecast:
    """A huge fight is played fewer times. Each side needs a fighter."""
    import numpy as np

    from sheetgen.fights.playing import Fights, Lineup

    lineup = Lineup(fighters(party, foes, apart), fighters(foes, party, apart), apart, FIGHTS, SEED)
    wanted = fights or FIGHTS
    rng = np.random.default_rng(SEED)
    size = max(100, _SEATS_A_BATCH // lineup.seats // 100 * 100)
    played = wins = undecided = units = 0
    down = np.zeros(len(party), int)
    while played < wanted and units * lineup.seats < _MOST_TURNS:
        batch = Fights(lineup, min(size, wanted - played), rng)
        undecided += batch.play()
        played += len(batch.units)
        wins += int(batch.won.sum())
        units += int(batch.units.sum())
        down += batch.down.sum(0)
    risks = {member.persona.name: int(times) / played for member, times in zip(party, down, strict=True)}
    return Forecast(
        wins / played, undecided / played, units / played, int(down.sum()) / played, played, risks, apart
    )


def play_farther(party: Sequence[Entrant], foes: Sequence[Entrant], near: Forecast) -> list[Forecast]:
    """Only their chance to win is shown, so a long fight is played fewer times than it was face to face."""
    turns = near.units * sum(entrant.count for entrant in (*party, *foes))
    fights = min(near.fights, max(_FARTHER_FIGHTS, int(round(_FARTHER_TURNS / turns, -3))))
    return [play(party, foes, hexes, fights) for hexes in _FARTHER]
