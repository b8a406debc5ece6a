"""The forecast in words, for the page and the terminal."""

from sheetgen.fights.distance import FACE_TO_FACE
from sheetgen.fights.fighters import LONGEST
from sheetgen.fights.forecast import Forecast


def start(forecast: Forecast) -> str:
    return "face to face" if forecast.apart == FACE_TO_FACE else f"from {forecast.apart} hexes apart"


def likelihood(chance: float) -> str:
    """A whole percentage. Played fights prove nothing certain, so it never reads 0% or 100%."""
    percent = int(chance * 100 + 0.5)
    return "<1%" if percent < 1 else ">99%" if percent > 99 else f"{percent}%"


def mean(number: float) -> str:
    return f"{number:.1f}"


def stalemate(forecast: Forecast) -> str:
    """A sentence, since a low chance to win would otherwise read as a likely defeat."""
    if forecast.undecided < 0.01:
        return ""
    return f"In {likelihood(forecast.undecided)} of the fights, neither side has won after {LONGEST} units."
