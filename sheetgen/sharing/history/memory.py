"""What a workbook remembers, and the text in which it does."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sheetgen.sharing.history.versions import Author, Cell, State


@dataclass(frozen=True, eq=False)
class Memory:
    state: State  # what it held when it was written
    sources: dict[str, State]  # for each file that went into it, that file's own edits as last seen
    taken_in: frozenset[str]  # digests of the very workbooks that went into it
    origins: frozenset[str]  # workbooks that have one of these in common are related
    stamp: str  # the same in every copy of it
    shared: bool  # it was written for the group
    carried: bool  # tabs, formulas or formats may have been carried into it

    def encode(self) -> str:
        def cells(state: State, known: State) -> dict[str, dict[str, Any]]:
            """A cell that is just as in `known` is written as null."""
            return {
                subject: {
                    column: None if _is_same(known.get(subject, {}).get(column), cell) else self._encode(cell)
                    for column, cell in sorted(cells.items())
                }
                for subject, cells in state.items()
            }

        data = {
            "state": cells(self.state, {}),
            "sources": {key: cells(edits, self.state) for key, edits in sorted(self.sources.items())},
            "taken_in": sorted(self.taken_in),
            "origins": sorted(self.origins),
            "stamp": self.stamp,
            "shared": self.shared,
            "carried": self.carried,
        }
        return json.dumps(data, separators=(",", ":"))

    def _encode(self, cell: Cell) -> list[Any]:
        shared = "" if self.shared else " ".join(sorted(cell.shared))
        return [cell.text, cell.mark, cell.author, " ".join(sorted(cell.past)), shared]


def _is_same(known: Cell | None, cell: Cell) -> bool:
    return known is not None and known.text == cell.text and known.has_the_history_of(cell)


def decode(text: str) -> Memory | None:
    """None when there is no memory, or none that can be used."""
    try:
        data = json.loads(text)
        state = _state(data["state"], {}, data["shared"])
        return Memory(
            state,
            {key: _state(edits, state, data["shared"]) for key, edits in data["sources"].items()},
            frozenset(data["taken_in"]),
            frozenset(data["origins"]),
            data["stamp"],
            data["shared"],
            data["carried"],
        )
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


def _state(data: dict[str, dict[str, Any]], known: State, all_shared: bool) -> State:
    return {
        subject: {
            column: known[subject][column] if parts is None else _cell(all_shared, *parts)
            for column, parts in cells.items()
        }
        for subject, cells in data.items()
    }


@lru_cache(maxsize=4096)  # most cells of a large roster are alike
def _cell(all_shared: bool, text: str | None, mark: str, author: int, past: str, shared: str) -> Cell:
    marks = (f"{mark} {past}" if all_shared else shared).split()
    return Cell(text, mark, Author(author), frozenset(past.split()), frozenset(marks))
