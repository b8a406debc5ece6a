"""What a workbook remembers, and the text in which it does."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from sheetgen.roster.file_names import Location
from sheetgen.sharing.memory.saves import LastEdit, Save
from sheetgen.sharing.merge.contents import Contents, Place

# What the referee has settled for a column or a catalogue row of hers. One that is new, or was hidden
# or deleted, is undecided: it stays back, and she is asked about it.
SHARED, KEPT_BACK, UNDECIDED = "shared", "kept back", "undecided"
NOTES = "|note"  # the key for her notes in the catalogues


@dataclass(frozen=True, eq=False)
class Memory:
    """Both workbooks have the first group of fields. Only the referee's has the second."""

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

    saves: list[Save] = field(default_factory=list)  # of the group's files, as they were taken in
    last_edits: dict[Place, LastEdit] = field(default_factory=dict)
    taken: list[str] = field(default_factory=list)  # digests of the files that have been taken in
    answered: list[str] = field(default_factory=list)  # digests of questions that `saves` do not settle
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
        """With the paper and the templates that the next sync is to use."""
        return replace(self, paper=paper, templates=str(Path(templates).absolute()) if templates else "")

    def without_saves(self) -> Self:
        """As if none of the group's files had been taken in."""
        return replace(self, saves=[], taken=[])

    def as_json(self, format: int) -> str:
        """The text that a workbook of this `format` keeps on its hidden tab."""
        data = vars(self) | {
            "format": format,
            "edited": sorted(self.edited),
            "saves": [save.as_data() for save in self.saves],
            "last_edits": list(self.last_edits.items()),
        }
        return json.dumps(data, separators=(",", ":"))


def from_json(data: dict[str, Any]) -> Memory:
    """Undoes `as_json`, given its data without the format."""
    edited = {(subject, column) for subject, column in data["edited"]}
    saves = [Save.from_data(save) for save in data["saves"]]
    last_edits = {(subject, column): LastEdit(*when) for (subject, column), when in data["last_edits"]}
    return replace(Memory(**data), edited=edited, saves=saves, last_edits=last_edits)
