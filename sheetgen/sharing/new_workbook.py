"""A workbook that is about to be written, with its memory and its portraits."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from sheetgen.roster.file_names import is_same_file
from sheetgen.roster.portraits import Portrait, copies_beside
from sheetgen.roster.roster import Roster
from sheetgen.rules.persona import Persona
from sheetgen.sharing.memory import Memory
from sheetgen.sharing.versions import Version
from sheetgen.steps import Steps
from sheetgen.workbook.layout import FORMAT
from sheetgen.workbook.renewing.renew import Written, write_workbook


@dataclass
class NewWorkbook:
    path: Path
    roster: Roster
    pictures: dict[Path, bytes]
    old: Version | None  # the workbook that it renews, whose users' tabs, formulas and formats it keeps
    memory: Memory = field(default_factory=Memory)
    written: Written = field(init=False)

    @classmethod
    def of(
        cls, path: Path, roster: Roster, portraits: Mapping[Persona, Portrait], old: Version | None
    ) -> "NewWorkbook":
        personas, pictures = copies_beside(roster.personas, portraits, path.parent)
        return cls(path, replace(roster, personas=personas), pictures, old)

    def files(self, steps: Steps) -> dict[Path, bytes]:
        roster = replace(self.roster, memory=self.memory.as_json(FORMAT))
        self.written = write_workbook(roster, steps, self.old.as_base(roster.ids) if self.old else None)
        return {self.path: self.written.data, **self.pictures}

    def remarks(self, backups: Mapping[Path, Path]) -> Iterator[str]:
        """Once its `files` are saved. `backups` are by the file that each was kept of."""
        yield from self.written.notes
        for thing in self.written.lost:
            assert self.old
            holder = next(
                (kept for path, kept in backups.items() if is_same_file(path, self.old.path)), self.old.path
            )
            yield f"Not carried into {self.path}: {thing}. It is still in {holder}."
