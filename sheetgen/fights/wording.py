"""The forecast in words, for the page and the terminal."""

LEFT_OUT = "It leaves out range, cover, ammunition, mutations, criticals, stuns and retreat."


def likelihood(chance: float) -> str:
    """A whole percentage. Played fights prove nothing certain, so it never reads 0% or 100%."""
    percent = int(chance * 100 + 0.5)
    return "<1%" if percent < 1 else ">99%" if percent > 99 else f"{percent}%"


def mean(number: float) -> str:
    return f"{number:.1f}"
