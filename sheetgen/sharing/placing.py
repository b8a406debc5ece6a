"""Puts a roster's workbook into a folder that may hold earlier ones."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from sheetgen.problems import Problem, SheetgenError, quoted
from sheetgen.roster.file_names import PLAYERS, is_for_players, without_players
from sheetgen.roster.portraits import Portrait
from sheetgen.roster.roster import Roster
from sheetgen.rules.persona import Persona
from sheetgen.sharing.drafting import Draft, history
from sheetgen.sharing.replacing import bytes_at, is_input, old_workbook
from sheetgen.steps import Steps
from sheetgen.workbook.file.seal import is_untouched


class Placing:
    """Raises at once, before the slow work, if the workbook at `path` may not be replaced."""

    def __init__(
        self, path: Path, roster: Roster, portraits: Mapping[Persona, Portrait], force: bool
    ) -> None:
        self._path, self._roster, self._force = path, roster, force
        self._old = old_workbook(path)
        stem = without_players(path.stem)
        twin = path.with_stem(stem if is_for_players(path.stem) else stem + PLAYERS)
        earlier = [self._old]
        with suppress(SheetgenError):  # one that is open elsewhere is not in the way
            earlier.append(old_workbook(twin))
        merged = history(
            roster,
            [each.memory for each in earlier if each and each.memory and not is_input(each.path, roster)],
        )
        self._draft = Draft(path, roster, merged, portraits)
        self._losses = self._old.losses(self._draft) if self._old else []
        if self._old and self._losses and not force:
            raise self._old.refusal(self._losses)
        if self._old and is_input(path, roster) and not is_untouched(self._old.data) and not force:
            message = (
                "this workbook is your input and has been edited, so nothing was written. Either write to "
                "another folder with -o, or add --force to renew it and keep it as a backup."
            )
            raise SheetgenError(Problem(message, str(path)))

    def files(self, steps: Steps) -> dict[Path, bytes]:
        return self._draft.files(steps)

    def to_back_up(self) -> list[Path]:
        """Even a workbook with no edits in its cells may have been given a note or a colour."""
        data = bytes_at(self._path)
        if data != (self._old and self._old.data) and not self._force:
            raise SheetgenError(
                Problem(
                    "was saved while sheetgen ran, so nothing was written. Run it again.", str(self._path)
                )
            )
        return (
            [self._path]
            if data is not None
            and (self._losses or not is_untouched(data) or self._draft.leaves_something_in(self._path))
            else []
        )

    def remarks(self, backups: Mapping[Path, Path]) -> Iterator[str]:
        yield from (f"The workbook that was there is kept as {backup}." for backup in backups.values())
        yield from self._draft.remarks(backups)
        if not is_for_players(self._path.stem):
            for each in self._roster.snapshots:
                left = (tab for tab in each.own_tabs if (each.path, tab) not in self._roster.own_tabs)
                yield from (f"The tab {quoted(tab)} stays in {each.path} alone." for tab in left)
