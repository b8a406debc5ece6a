"""The memory of a format 3 workbook, which sheetgen 0.3.0 wrote.

It had one entry for each copy, with the last few texts of each cell and their times. Each of those times
becomes a save.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from sheetgen.sharing.memory.memory import Memory, from_json
from sheetgen.sharing.memory.saves import LastEdit, Save
from sheetgen.sharing.merge.contents import EXPS, Changes, Place


class _Copy(NamedTuple):
    """An entry with no handout and no marks has only the times of the referee's own edits."""

    handout: str
    last_saved: float
    history: list[Any]  # each place, with pairs of a time and a text. None is the text as handed out.
    totals: dict[str, str]  # by id, the merged EXPS after her last award
    was_resaved: bool
    marks: list[str]


def memory_from(data: dict[str, Any]) -> Memory:
    """`data` is the memory's JSON, without its format."""
    copies = [_Copy(*entry) for entry in data.pop("copies")]
    memory = from_json(data | {"saves": [], "last_edits": []})
    saves = [save for copy in copies if copy.handout or copy.marks for save in _saves_of(copy, memory.number)]
    return replace(memory, saves=saves, last_edits=_last_edits(copies, memory.number))


def _saves_of(copy: _Copy, number: int) -> list[Save]:
    times = {time for _, past in copy.history for time, _ in past}
    totals = {(id, EXPS): total for id, total in copy.totals.items()}
    return [
        Save(copy.handout, time, _changes_at(copy, time), number, totals=totals, marks=copy.marks)
        for time in sorted(times)
    ]


def _changes_at(copy: _Copy, time: float) -> Changes:
    changes = {}
    for (subject, column), past in copy.history:
        texts = [text for saved, text in past if saved <= time]
        if texts and texts[-1] is not None:
            changes[subject, column] = texts[-1]
    return changes


def _last_edits(copies: list[_Copy], number: int) -> dict[Place, LastEdit]:
    """It did not say which sync took an edit in. The last is the safe guess: it can only draw a question."""
    times: dict[Place, float] = {}
    for copy in copies:
        for (subject, column), past in copy.history:
            time, _ = past[-1]
            times[subject, column] = max(time, times.get((subject, column), 0))
    return {place: LastEdit(time, number) for place, time in times.items()}
