"""The memory of a format 2 workbook, which sheetgen 0.2.0 wrote.

It named no handouts and kept no times. It gave each value that a cell had ever had a mark instead.
"""

from typing import Any, NamedTuple

from sheetgen.sharing.memory.memory import SHARED, Memory
from sheetgen.sharing.memory.old_contents import migrated_contents
from sheetgen.sharing.memory.saves import Save
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import COLUMNS, EXISTS, PLANS, REMOVED, YES, Changes, Contents, Place
from sheetgen.sharing.merge.matching import player

_BY_THE_GROUP = 2


class _Cell(NamedTuple):
    text: str | None
    mark: str
    author: int  # 0 for a roster file
    past_marks: str  # with spaces between them
    handed_out: Any  # filled if the group has had the cell


_Cells = dict[Place, _Cell]


def memory_from(data: dict[str, Any]) -> Memory:
    """`data` is the memory's JSON."""
    state = _cells(data["state"], {})
    base = _contents(state, state)
    sources, saves = {}, []
    for key, subjects in data["sources"].items():
        cells = _cells(subjects, state)
        is_roster_file = "." in key
        if is_roster_file:
            sources[key] = _contents(cells, state)
        elif any(cell.author == _BY_THE_GROUP for cell in cells.values()):
            marks = [contents.digest(place, cell.mark) for place, cell in cells.items()]
            saves.append(Save("", 0, _changes(cells, state), marks=marks))

    every_mark = [
        contents.digest(place, mark)
        for place, cell in state.items()
        for mark in (cell.mark, *cell.past_marks.split())
    ]
    number = len(every_mark)  # which only ever grew
    typed_in_workbooks = {place: cell for place, cell in state.items() if cell.author}
    handed_out = _contents({place: cell for place, cell in state.items() if cell.handed_out}, state)
    players = {id for known in (base, *sources.values()) for id, texts in known.items() if player(texts)}
    return Memory(
        base=base,
        for_group=data["shared"],
        number=number,
        handout=contents.digest(number, base),
        stems=data["origins"],
        players=sorted(players),
        marks=every_mark,
        edited=set(_changes(typed_in_workbooks, state)),
        sources=sources,
        saves=saves,
        taken=data["taken_in"],
        sharing=dict.fromkeys([*handed_out[COLUMNS], *filter(contents.rule_row, handed_out)], SHARED),
    )


def _cells(subjects: dict[str, dict[str, Any]], state: _Cells) -> _Cells:
    """A cell that is just as in the workbook's own `state` was written as null."""
    cells = {}
    for subject, columns in subjects.items():
        for column, cell in columns.items():
            cells[subject, column] = _Cell(*cell[: len(_Cell._fields)]) if cell else state[subject, column]
    return cells


def _contents(cells: _Cells, state: _Cells) -> Contents:
    """The filled cells as they would be read today, with the headers of the own columns among them."""
    headers = {(COLUMNS, column): state[COLUMNS, column] for _, column in cells if (COLUMNS, column) in state}
    old: Contents = {}
    for (subject, column), cell in (headers | cells).items():
        if not cell.text:
            continue
        texts = old.setdefault(subject, {})
        if subject == PLANS:
            texts[PLANS] = cell.text
        elif cell.text == "(removed)" or column == REMOVED:
            texts[REMOVED] = YES
        else:
            texts[column] = cell.text
    return migrated_contents(old, 2)


def _changes(cells: _Cells, state: _Cells) -> Changes:
    """A blank is a change too. To learn where it is today, it is migrated with a 0 in it."""
    filled = _contents(cells, state)
    padded = {
        place: cell._replace(text=cell.text or "0") for place, cell in cells.items() if cell.text is not None
    }
    changes = {}
    for place in contents.changes_between({}, _contents(padded, state)):
        subject, column = place
        is_added_by_migrating = place not in cells and (column == EXISTS or subject == COLUMNS)
        if not is_added_by_migrating:
            changes[place] = contents.text_at(filled, place)
    return changes
