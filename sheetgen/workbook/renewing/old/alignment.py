"""Finds where each row and column of a tab was written, though users insert, delete and sort them.

A text that stands once in the blueprint and once on the tab is a landmark: it shows where its row and its
column were written. A row or column without a landmark keeps its distance from the one before it.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from sheetgen.workbook.renewing.open_xml.references import Cell

Texts = Iterable[tuple[str, Cell]]  # the fingerprint and the place of each


class Origin(NamedTuple):
    """Where a row, or a column, was written."""

    number: int
    is_inserted: bool = False  # then `number` is of the one before it, whose looks it was given


class Alignment:
    def __init__(self, written: Texts, found: Texts) -> None:
        written_at, found_at = _single(written), _single(found)
        self.landmarks = written_at.keys() & found_at.keys()
        pairs = [(found_at[text], written_at[text]) for text in sorted(self.landmarks)]
        self.row = cache(_Line([(now[0], then[0]) for now, then in pairs]).origin)
        self.column = cache(_Line([(now[1], then[1]) for now, then in pairs]).origin)


class _Line:
    """The rows, or the columns. Each pair has a landmark's number now, and its number as written."""

    def __init__(self, pairs: list[tuple[int, int]]) -> None:
        votes: dict[int, Counter[int]] = defaultdict(Counter)
        for now, then in pairs:
            votes[now][then] += 1
        self._written_as = {now: _winner(counts, now) for now, counts in votes.items()}
        self._marked = sorted(self._written_as)
        self._taken = set(self._written_as.values())

    def origin(self, number: int) -> Origin:
        if number in self._written_as or not self._marked:
            return Origin(self._written_as.get(number, number))
        at = bisect(self._marked, number)
        before = self._marked[max(at - 1, 0)]  # or else the first that has a landmark
        written = self._written_as[before] + number - before
        if 0 < at < len(self._marked):
            next_written = self._written_as[self._marked[at]]
            if self._written_as[before] < next_written <= written:
                return Origin(next_written - 1, is_inserted=True)
        return Origin(written, is_inserted=written in self._taken)


def _winner(votes: Counter[int], now: int) -> int:
    """In a tie, a row has not moved."""
    return max(votes, key=lambda then: (votes[then], then == now))


def _single(texts: Texts) -> dict[str, Cell]:
    """The place of each text that stands only once."""
    places: dict[str, list[Cell]] = defaultdict(list)
    for text, place in texts:
        places[text].append(place)
    return {text: found[0] for text, found in places.items() if len(found) == 1}
