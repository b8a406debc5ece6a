"""Where cards stand on the paper: a centred grid, the same however full it is."""

from sheetgen.pdf.paper import MM

_LEAST_MARGIN = 5 * MM
_MARK_FROM, _MARK_TO = 0.7 * MM, 4 * MM


class CardGrid:
    """Lengths are in points, from the paper's bottom left."""

    def __init__(self, paper: tuple[float, float], card: tuple[float, float]) -> None:
        self._xs, self._ys = map(_edges, paper, card)

    def corners(self) -> list[tuple[float, float]]:
        """In reading order."""
        return [(x, y) for y in reversed(self._ys[:-1]) for x in self._xs[:-1]]

    def cut_marks(self) -> list[tuple[float, float, float, float]]:
        xs, ys = self._xs, self._ys
        return [
            *((x, y + out * _MARK_FROM, x, y + out * _MARK_TO) for x in xs for y, out in _ends(ys)),
            *((x + out * _MARK_FROM, y, x + out * _MARK_TO, y) for y in ys for x, out in _ends(xs)),
        ]


def _edges(paper: float, card: float) -> list[float]:
    cards = max(1, int((paper - 2 * _LEAST_MARGIN) // card))
    return [(paper - cards * card) / 2 + at * card for at in range(cards + 1)]


def _ends(edges: list[float]) -> list[tuple[float, int]]:
    return [(edges[0], -1), (edges[-1], 1)]
