"""A workbook that is about to be written, with the portraits that must lie beside it."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from sheetgen.roster.file_names import is_same_file
from sheetgen.roster.portraits import Portrait, copies_beside
from sheetgen.roster.roster import Roster
from sheetgen.rules.persona import Persona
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
        self.path = path
        self.roster = replace(roster, personas=personas)
        self.base = base
        self.lent = lent
        self.written = Written(b"")

    def files(self, memory: str, steps: Steps) -> dict[Path, bytes]:
        """The workbook, which is to remember `memory`, and the copies of its portraits."""
        self.written = write_workbook(replace(self.roster, memory=memory), steps, self.base, self.lent)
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
