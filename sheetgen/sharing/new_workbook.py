"""A workbook that is about to be written, with its memory and its portraits."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from sheetgen.roster.file_names import is_same_file
from sheetgen.roster.portraits import Portrait, copies_beside
from sheetgen.roster.roster import Roster
from sheetgen.rules.persona import Persona
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.versions import Version
from sheetgen.steps import Steps
from sheetgen.workbook.layout import FORMAT
from sheetgen.workbook.renewing.renew import Written, write_workbook


class NewWorkbook:
    """`old` is the workbook that it renews, whose users' tabs, formulas and formats it keeps."""

    def __init__(
        self,
        path: Path,
        roster: Roster,
        portraits: Mapping[Persona, Portrait],
        merged: Merged,
        old: Version | None,
    ) -> None:
        personas, self._pictures = copies_beside(roster.personas, portraits, path.parent)
        self.path, self.roster, self._merged, self.old = path, replace(roster, personas=personas), merged, old
        self.memory, self.written = Memory(), Written(b"")
        self.lent: tuple[Version, Sequence[str]] | None = None  # catalogue columns of another workbook

    def files(self, steps: Steps) -> dict[Path, bytes]:
        roster = replace(self.roster, memory=self.memory.as_json(FORMAT))
        base = self._merged.base_of(self.old, roster) if self.old else None
        lent = (self.lent[0].as_base(()), self.lent[1]) if self.lent else None
        self.written = write_workbook(roster, steps, base, lent)
        return {self.path: self.written.data, **self._pictures}

    def remarks(self, backups: Mapping[Path, Path]) -> Iterator[str]:
        """Once its `files` are saved. `backups` are by the file that each was kept of."""
        yield from self.written.notes
        for thing in self.written.lost:
            assert self.old
            holder = next(
                (kept for path, kept in backups.items() if is_same_file(path, self.old.path)), self.old.path
            )
            yield f"Not carried into {self.path}: {thing}. It is still in {holder}."
