"""A workbook that is about to be written, with the portraits that must lie beside it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from sheetgen.problems import Problem
from sheetgen.roster.file_names import is_for_players, is_same_file
from sheetgen.roster.portraits import Portrait, copies_beside, find_portraits
from sheetgen.roster.roster import Roster
from sheetgen.roster.secrets import without_folders
from sheetgen.rules.persona import Persona
from sheetgen.rules.topics.description import PORTRAIT
from sheetgen.steps import Steps
from sheetgen.workbook.renewing.base import Base
from sheetgen.workbook.renewing.renew import Written, write_workbook


class NewWorkbook:
    """`base` is the workbook that it renews, whose users' tabs, formulas and formats it keeps.

    `lent` is another workbook, and those of its own catalogue columns that this one gets too.
    """

    def __init__(
        self,
        path: Path,
        roster: Roster,
        portraits: Mapping[Persona, Portrait],
        base: Base | None,
        lent: tuple[Base, Collection[str]] | None = None,
    ) -> None:
        personas, self._pictures = copies_beside(roster.personas, portraits, path.parent)
        if is_for_players(roster.stem):
            personas = [_without_folders(persona) for persona in personas]
        self.path = path
        self.roster = replace(roster, personas=personas)
        self.base = base
        self.lent = lent
        self.written = Written(b"")

    def files(self, memory: str, steps: Steps, columns: Mapping[str, int] | None = None) -> dict[Path, bytes]:
        """The workbook, which is to remember `memory`, and the copies of its portraits.

        `columns` are those of another workbook's Roster, which this one's is to match.
        """
        roster = replace(self.roster, memory=memory)
        self.written = write_workbook(roster, steps, self.base, self.lent, columns)
        return {self.path: self.written.data, **self._pictures}

    def remarks(self, backups: Mapping[Path, Path]) -> Iterator[str]:
        """What to tell once its `files` are saved. `backups` are by the file that each was kept of."""
        yield from self.written.notes
        if not self.base:
            return
        holder = self.base.snapshot.path
        for replaced, backup in backups.items():
            if is_same_file(replaced, self.base.snapshot.path):
                holder = backup
        for thing in self.written.lost:
            yield f"Not carried into {self.path}: {thing}. It is still in {holder}."


def portraits_to_move(
    personas: Iterable[Persona], folder: Path, warnings: list[Problem]
) -> dict[Persona, Portrait]:
    """Those that a workbook in `folder` cannot name as they are: from another folder, or by a whole path."""
    moving = []
    for persona in personas:
        typed = persona.text(PORTRAIT.header)
        if persona.file.parent != folder or typed != without_folders(typed):
            moving.append(persona)
    return find_portraits(moving, warnings)


def _without_folders(persona: Persona) -> Persona:
    """A portrait that was not found still has the path that the referee typed."""
    typed = persona.text(PORTRAIT.header)
    bare = without_folders(typed)
    return persona if bare == typed else persona.changed({PORTRAIT.header: bare})
