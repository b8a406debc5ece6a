"""What is right in a random campaign. It knows when each edit was made, which sheetgen never does."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from tests.sharing.workbooks import GAINED, HITS

HPM = 40
CELLS = ["Name", "HPS", "EXPS", "Credits", "Notes", "Weapon 2", "STR", "Referee Notes"]
# Each list, with what stands before an item's count or rank, and the items that it may have.
LISTS = {
    "Equipment": (" x", ["Rope", "Rations", "Tent", "Crowbar", "Torch", "Key"]),
    "Interests": ("-", ["Repair", "Cooking", "Maps"]),
}


@dataclass(frozen=True)
class Edit:
    time: datetime
    player: str  # the oracle knows each persona by her player
    column: str  # or the name of an item. GAINED adds its value to her EXPS, and HITS takes it off her HPS.
    value: object
    before: str
    # For a hit, its handout and all that her Hits then held. Two people may each write down one wound.
    wound: tuple = ()


@dataclass
class File:
    path: Path
    edits: list = field(default_factory=list)  # all that were made in it since it was handed out


def items_in(row, column):
    """Each item's text, by its name."""
    mark, _ = LISTS[column]
    items = filter(None, (item.strip() for item in row.get(column, "").split(";")))
    return {item.partition(mark)[0]: item for item in items}


def checked_values(row):
    """All that the oracle knows of a persona, by column or item."""
    values = {column: row.get(column, "") for column in CELLS}
    for column, (_, names) in LISTS.items():
        values |= dict.fromkeys(names, "") | items_in(row, column)
    return values


def is_same(place, one, other):
    """A blank HPS is her HPM."""
    if place[1] == "HPS":
        one, other = (HPM if value == "" else value for value in (one, other))
    return str(one) == str(other)


class Oracle:
    """Each cell has the value of its latest edit, among those that have reached the referee.

    Every award is added. Every hit is taken off, unless her HPS were typed after it.
    """

    def __init__(self, cells):
        self.cells = cells
        self._times = {}
        self._known = set()
        self._wounds = set()

    def learn(self, files):
        edits = []
        for file in sorted(files, key=lambda file: len(file.edits)):
            new = [edit for edit in file.edits if edit not in self._known]
            self._known.update(new)
            edits += _leaving_a_trace(new)
        for edit in sorted(edits, key=lambda edit: edit.time):
            self._apply(edit)

    def _apply(self, edit):
        place = edit.player, "HPS" if edit.column == HITS else edit.column
        is_latest = edit.time >= self._times.get(place, edit.time)
        if edit.column == GAINED:
            self.cells[edit.player, "EXPS"] += edit.value
        elif edit.column == HITS:
            if is_latest and (edit.player, edit.wound) not in self._wounds:
                self.cells[place] = (HPM if self.cells[place] == "" else self.cells[place]) - edit.value
            self._wounds.add((edit.player, edit.wound))
        elif is_latest:
            self.cells[place] = edit.value
            self._times[place] = edit.time


def _leaving_a_trace(edits):
    """A cell that was changed and changed back between two saves leaves none, and so is no edit."""
    first = {(edit.player, edit.column): edit for edit in reversed(edits)}
    last = {(edit.player, edit.column): edit for edit in edits}
    undone = {place for place in last if first[place].before == str(last[place].value)}
    return [edit for edit in edits if (edit.player, edit.column) not in undone]
