"""Puts a roster's workbook into a folder, where it may replace an earlier one only if no edit is lost."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from sheetgen.problems import Problem, SheetgenError, quoted
from sheetgen.roster.file_names import PLAYERS, is_for_players, is_same_file, without_players
from sheetgen.roster.portraits import Portrait
from sheetgen.roster.roster import Roster
from sheetgen.rules.persona import Persona
from sheetgen.sharing.history.memory import Memory
from sheetgen.sharing.writing.drafting import Draft, history
from sheetgen.sharing.writing.losses import bytes_at, existing_workbook, saved_meanwhile
from sheetgen.steps import Steps
from sheetgen.workbook.file.seal import is_untouched

_MOST_NAMED = 3


class Placing:
    def __init__(
        self, path: Path, roster: Roster, portraits: Mapping[Persona, Portrait], force: bool
    ) -> None:
        self._path, self._roster, self._force = path, roster, force
        self._old = old = existing_workbook(path)
        if old and self._is_input(path):
            if not (force or is_untouched(old.data)):
                message = (
                    "this workbook is your input and has been edited, so nothing was written. Either write "
                    "to another folder with -o, or add --force to renew it and keep it as a backup."
                )
                raise SheetgenError(Problem(message, str(path)))
            old = None  # the new one is made from it
        is_groups = is_for_players(path.stem) and old and old.memory and old.memory.shared
        predecessor = old.edition if old and is_groups and not old.is_as_remembered and not force else None
        self._draft = Draft(path, roster, history(roster, list(self._earlier())), portraits, predecessor)
        self._losses = old.losses(self._draft) if old else []
        self._refuse(self._losses)

    def files(self, steps: Steps) -> dict[Path, bytes]:
        files = self._draft.files(steps)
        self._refuse(self._draft.left_in(self._path))
        return files

    def to_back_up(self) -> list[Path]:
        """Even a workbook with no edits may have been given a colour or a wider column."""
        data = bytes_at(self._path)
        if data != (self._old and self._old.data) and not self._force:
            raise saved_meanwhile(self._path)
        loses = self._losses or self._draft.left_in(self._path)
        return [self._path] if data is not None and (loses or not is_untouched(data)) else []

    def remarks(self, backups: Mapping[Path, Path]) -> Iterator[str]:
        yield from (f"The workbook that was there is kept as {backup}." for backup in backups.values())
        yield from self._draft.remarks(backups)
        for each in () if is_for_players(self._path.stem) else self._roster.snapshots:
            left = (tab for tab in each.own_tabs if (each.path, tab) not in self._roster.own_tabs)
            yield from (
                f"The tab {quoted(tab)} is not carried into {self._path}. It is still in {each.path}."
                for tab in left
            )

    def _is_input(self, path: Path) -> bool:
        return any(is_same_file(path, each) for each in self._roster.files)

    def _twin(self) -> Path:
        """The group's workbook beside the referee's, or the other way round."""
        stem = self._path.stem
        return self._path.with_stem(without_players(stem) if is_for_players(stem) else stem + PLAYERS)

    def _earlier(self) -> Iterator[Memory]:
        found = [self._old]
        with suppress(SheetgenError):  # it may be open in Excel, but is not in the way
            found.append(None if self._is_input(self._twin()) else existing_workbook(self._twin()))
        return (each.memory for each in found if each and each.memory and not self._is_input(each.path))

    def _refuse(self, losses: list[str]) -> None:
        if self._force or not losses:
            return
        more = [f"{len(losses) - _MOST_NAMED} more"] if len(losses) > _MOST_NAMED else []
        if is_for_players(self._path.stem) and self._twin().exists():
            way_on = f'take its edits in (sheetgen sync "{self._twin()}")'
        else:
            way_on = f'build from it (sheetgen build "{self._path}")'
        message = (
            "this workbook holds what the new one would lack, so nothing was written: "
            f"{'; '.join([*losses[:_MOST_NAMED], *more])}. "
            f"Either {way_on}, or add --force to replace it and keep it as a backup."
        )
        raise SheetgenError(Problem(message, str(self._path)))
