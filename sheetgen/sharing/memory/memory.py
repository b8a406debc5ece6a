"""What a workbook remembers, and the text in which it does."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from sheetgen.roster.file_names import Location
from sheetgen.sharing.merge.contents import Changes, Contents, Place

# What the referee has settled for a column or a catalogue row of hers. One that is new, or was hidden
# or deleted, is undecided: it stays back, and she is asked about it.
SHARED, KEPT_BACK, UNDECIDED = "shared", "kept back", "undecided"
NOTES = "|note"  # the key for her notes in the catalogues


@dataclass(frozen=True, eq=False)
class Copy:
    """One copy of a workbook that was handed out, as far as its saves have been taken in."""

    handout: str
    saved: float  # the time of its last save
    # For each cell that it has changed, the times and texts of the last few changes. None is as handed out.
    history: dict[Place, list[tuple[float, str | None]]]
    totals: dict[str, str] = field(default_factory=dict)  # the merged EXPS after each persona's last award
    resaved: bool = False  # its last save changed nothing
    marks: list[str] = field(default_factory=list)  # see `Memory.marks`

    @cached_property
    def changes(self) -> Changes:
        return self.changes_at(self.saved)

    def changed_since(self, time: float) -> list[Place]:
        return [place for place, past in self.history.items() if time < self.saved and time < past[-1][0]]

    def changes_at(self, time: float) -> Changes:
        texts = {place: text for place, past in self.history.items() for at, text in past if at <= time}
        return {place: text for place, text in texts.items() if text is not None}


@dataclass(frozen=True, eq=False)
class Memory:
    """The group's workbook has only the fields down to `builds`."""

    base: Contents = field(default_factory=dict)  # what it held when it was written
    for_group: bool = False
    number: int = 0  # higher in a later workbook of the campaign
    handout: str = ""  # the same in every copy of it
    stems: list[str] = field(default_factory=list)  # digests of the names that the campaign began under
    players: list[str] = field(default_factory=list)  # the ids of all who have been player personas
    # Format 2 named no handouts. It gave each value a mark, and these are those that the base has had.
    marks: list[str] = field(default_factory=list)
    edited: set[Place] = field(default_factory=set)  # cells that were typed in a workbook, not a roster file
    sources: dict[str, Contents] = field(default_factory=dict)  # each roster file as it was last read
    builds: list[str] = field(default_factory=list)  # digests of when the referee's workbook was first built
    # Headers, casefolded, that sound secret but are the group's: a player's own lines, and those shared.
    open_headers: list[str] = field(default_factory=list)
    columns_were_chosen: bool = False  # the referee has said which of her own columns the group may see
    waiting: dict[str, str] = field(default_factory=dict)  # by id, a digest of each page that waits, as typed
    page_handouts: dict[str, str] = field(default_factory=dict)  # the handout that such a page was typed in

    copies: list[Copy] = field(default_factory=list)
    taken: list[str] = field(default_factory=list)  # digests of the files that have been taken in
    answered: list[str] = field(default_factory=list)  # digests of questions that `copies` do not settle
    sharing: dict[str, str] = field(default_factory=dict)  # SHARED, KEPT_BACK or UNDECIDED
    group_path: str = ""
    own_path: str = ""  # where this workbook was when it last went to `group_path`
    sheets: dict[str, str] = field(default_factory=dict)  # a digest of each player persona as last printed
    printed_on: str = ""  # the date of the last sync that printed sheets
    printed: list[str] = field(default_factory=list)  # whose sheets were printed on that day
    paper: str = "letter"
    templates: str = ""  # the folder of her own
    notes: list[str] = field(default_factory=list)  # digests of the notes that have been shown

    @property
    def names(self) -> set[str]:
        """Digests of the campaign's names, and of the names of the roster files that went into it."""
        return {*self.stems, *(key.partition(".")[0] for key in self.sources)}

    def printing_with(self, paper: str, templates: Location | None) -> Self:
        return replace(self, paper=paper, templates=str(Path(templates).absolute()) if templates else "")

    def without_saves(self) -> Self:
        """As if none of the group's files had been taken in."""
        return replace(self, copies=[], taken=[])

    def as_json(self, format: int) -> str:
        copies = [
            [copy.handout, copy.saved, [*copy.history.items()], copy.totals, copy.resaved, copy.marks]
            for copy in self.copies
        ]
        data = vars(self) | {"format": format, "edited": sorted(self.edited), "copies": copies}
        return json.dumps(data, separators=(",", ":"))


def from_json(data: dict[str, Any]) -> Memory:
    """`data` is without its format."""
    copies = [
        Copy(handout, saved, {(subject, column): past for (subject, column), past in history}, *rest)
        for handout, saved, history, *rest in data["copies"]
    ]
    data |= {"edited": set(map(tuple, data["edited"])), "copies": copies}
    return Memory(**data)
