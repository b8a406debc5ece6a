"""A cell with its history. An edit replaces exactly the versions that its file knew of."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from sheetgen.roster.snapshot import Record


class Author(IntEnum):
    """Where a version was typed."""

    ROSTER_FILE = 0  # a CSV, or any other file that sheetgen did not write
    REFEREE = 1
    GROUP = 2


class Cell(NamedTuple):
    """A version's `mark` is its depth in the history and a digest of its text, such as "2:9f86d081".

    So the same edit has the same mark in every copy, and no clock or random number is needed.
    """

    text: str | None  # None once its persona or catalogue row is deleted
    mark: str
    author: Author
    past: frozenset[str] = frozenset()  # the marks that it replaces
    shared: frozenset[str] = frozenset()  # those of its marks that the group has seen
    # While a file is being read: the cell as it stands there, and its row.
    value: Any = None
    record: Record | None = None

    @property
    def depth(self) -> int:
        return _depth(self.mark)

    def replaces(self, other: Cell) -> bool:
        if other.mark in self.past:
            return True
        if other.mark == self.mark or other.author is not Author.ROSTER_FILE:
            return False
        # See `for_the_group`. A depth alone is too little to overrule a fresh edit of the roster file.
        is_fresh = other.depth > 0 and other.record is not None and not other.record.live
        return str(other.depth) in self.past and not is_fresh

    def knows(self, other: Cell) -> bool:
        return other.mark == self.mark or self.replaces(other)

    def has_the_history_of(self, other: Cell) -> bool:
        return (self.mark, self.author, self.past, self.shared) == (
            other.mark,
            other.author,
            other.past,
            other.shared,
        )

    def after(self, others: Iterable[Cell]) -> Cell:
        """This version, replacing the others too."""
        past, shared = set(self.past), set(self.shared)
        for other in others:
            past |= other.past | {other.mark}
            shared |= other.shared
        past.discard(self.mark)
        if past == self.past and shared == self.shared:
            return self
        return self._replace(past=frozenset(past), shared=frozenset(shared))

    def for_the_group(self) -> Cell:
        """A digest can be guessed, so a version that the group never saw leaves only its depth."""
        if self.past <= self.shared:
            return self
        return self._replace(
            past=frozenset(mark if mark in self.shared else str(_depth(mark)) for mark in self.past)
        )


# By persona or other subject, and then by column. A cell that is not there has never been filled.
Cells = dict[str, Cell]
State = dict[str, Cells]


def edit(text: str, author: Author, *earlier: Cell) -> Cell:
    """A new version, after the `earlier` ones if there are any."""
    depth = max((_depth(mark) + 1 for cell in earlier for mark in (cell.mark, *cell.past)), default=0)
    mark = _mark(depth, text)
    cell = (
        Cell(text, mark, author, shared=frozenset([mark]))
        if author is Author.GROUP
        else Cell(text, mark, author)
    )
    return cell.after(earlier) if earlier else cell


def text_in(cells: Cells, column: str) -> str:
    return (column in cells and cells[column].text) or ""


def note_as_shared(state: State, groups: State) -> None:
    """Records in `state` that the group has seen the versions in `groups`."""
    for subject in groups.keys() & state.keys():
        cells = state[subject] = dict(state[subject])
        for column in groups[subject].keys() & cells.keys():
            seen, cell = groups[subject][column], cells[column]
            if seen.mark not in cell.shared or not seen.shared <= cell.shared:
                cells[column] = cell._replace(shared=_union(cell.shared, seen.shared, seen.mark))


def latest(states: Iterable[State]) -> State:
    """The deepest version of each cell."""
    result: State = {}
    for state in states:
        for subject, cells in state.items():
            kept = result.setdefault(subject, {})
            for column, cell in cells.items():
                rival = kept.setdefault(column, cell)
                if rival.mark != cell.mark:
                    kept[column] = max(rival, cell, key=lambda each: (each.depth, each.mark))
    return result


def digest(*parts: object, length: int = 12) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:length]


@lru_cache(maxsize=4096)  # most cells of a large roster are alike
def _union(one: frozenset[str], other: frozenset[str], mark: str) -> frozenset[str]:
    return one | other | {mark}


@lru_cache(maxsize=4096)
def _mark(depth: int, text: str) -> str:
    return f"{depth}:{digest(text, length=8)}"


def _depth(mark: str) -> int:
    return int(mark.partition(":")[0])
