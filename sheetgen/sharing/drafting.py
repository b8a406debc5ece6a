"""A new workbook, with its memory, its portraits and the user's own tabs, before it is saved."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from sheetgen import clock
from sheetgen.problems import SheetgenError
from sheetgen.roster.file_names import is_same_file
from sheetgen.roster.portraits import Portrait, copies_beside
from sheetgen.roster.roster import Roster
from sheetgen.rules.persona import Persona
from sheetgen.sharing.memory import Memory
from sheetgen.sharing.merged import Merged
from sheetgen.sharing.merging import merge
from sheetgen.sharing.remembering import remember
from sheetgen.steps import Steps
from sheetgen.workbook.writing import workbook_bytes


@dataclass(frozen=True)
class Draft:
    path: Path
    roster: Roster
    merged: Merged
    memory: Memory
    pictures: Mapping[Path, bytes]
    # Filled in by `files`: each file and thing that could not be carried over, and other remarks.
    left_behind: list[tuple[Path, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def files(self, steps: Steps) -> dict[Path, bytes]:
        roster = replace(self.roster, memory=self.memory.encode())
        return {self.path: workbook_bytes(roster, clock.now(), steps), **self.pictures}

    def remarks(self, backups: Mapping[Path, Path]) -> Iterator[str]:
        """`backups` are by the file that each was kept of."""
        yield from self.notes
        for path, thing in self.left_behind:
            holder = next((kept for each, kept in backups.items() if is_same_file(each, path)), path)
            yield f"Not carried into {self.path}: {thing}. It is still in {holder}."


def draft(path: Path, roster: Roster, merged: Merged, portraits: Mapping[Persona, Portrait]) -> Draft:
    personas, pictures = copies_beside(roster.personas, portraits, path.parent)
    roster = replace(roster, personas=personas, ids=[merged.ids[each.file, each.row] for each in personas])
    return Draft(path, roster, merged, remember(roster, merged), pictures)


def history(roster: Roster, earlier: Sequence[Memory]) -> Merged:
    """The roster's files merged again, as the successors of the `earlier` workbooks in the output folder.

    That is how a workbook that is rebuilt from an edited CSV knows that its values are newer than those in
    the copies of the last one.
    """
    if not (earlier and roster.snapshots[1:]):
        return merge(roster.snapshots, roster.prefer, earlier)
    alone = merge(roster.snapshots, roster.prefer)
    with suppress(SheetgenError):
        continued = merge(roster.snapshots, roster.prefer, earlier)
        if _contents(continued) == _contents(alone):
            return continued
    return alone


def _contents(merged: Merged) -> object:
    return {(each.file, each.row): (each.cells, each.own) for each in merged.records}, merged.house_rules
