"""When a workbook may be replaced: never, without --force, if that would lose an edit."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sheetgen.problems import Problem, SheetgenError, quoted
from sheetgen.reading import read
from sheetgen.roster.file_names import is_for_players, is_same_file, without_players
from sheetgen.roster.roster import Roster
from sheetgen.roster.snapshot import Snapshot
from sheetgen.saving import CLOSE_IT
from sheetgen.sharing import matching, subjects
from sheetgen.sharing.disagreeing import meaning
from sheetgen.sharing.drafting import Draft
from sheetgen.sharing.editions import read_edition, with_ids
from sheetgen.sharing.memory import Memory, decode
from sheetgen.sharing.versions import Author, Cell, State
from sheetgen.workbook.carrying.carry import extras
from sheetgen.workbook.file.seal import is_untouched
from sheetgen.workbook.reading.memory import memory_of

_MOST_NAMED = 3


@dataclass(frozen=True)
class OldWorkbook:
    """The file that is already where a workbook is to go."""

    path: Path
    data: bytes
    memory: Memory | None

    def losses(self, new: Draft) -> list[str]:
        """What it holds that the new workbook would lack."""
        roster, merged = new.roster, new.merged
        if is_input(self.path, roster):
            return []
        # The group's file is only a part, and a part never replaces the whole.
        authors = {each.author for each in merged.editions}
        whole = (
            Author.GROUP in authors and Author.REFEREE not in authors and not is_for_players(self.path.stem)
        )
        if self.memory and is_untouched(self.data) and not self.memory.carried:
            return list(_lacking(self.memory.state, merged.state, whole))
        try:
            snapshot = read(self.path)
        except SheetgenError:
            return ["something that sheetgen cannot read"]
        if not snapshot.format:
            return ["a roster that sheetgen did not write"]
        state = read_edition(snapshot, self.memory, self.path.parent).state
        lost = list(_lacking(state, merged.state, whole))
        if (
            snapshot.untouched
            and new.origins
            and set(snapshot.own_tabs) <= {tab for _, tab in roster.own_tabs}
        ):
            return lost  # what was carried into it is carried again
        return [*lost, *_beside_the_cells(snapshot)] or extras(new.book, snapshot)

    def refusal(self, losses: list[str]) -> SheetgenError:
        more = [f"{len(losses) - _MOST_NAMED} more"] if len(losses) > _MOST_NAMED else []
        whole = self.path.with_stem(without_players(self.path.stem))
        if whole != self.path and whole.exists():
            way_on = f'take its edits in (sheetgen sync "{whole}")'
        else:
            way_on = f'build from it (sheetgen build "{self.path}")'
        message = (
            f"this workbook holds what the new one would lack, so nothing was written: "
            f"{'; '.join([*losses[:_MOST_NAMED], *more])}. "
            f"Either {way_on}, or add --force to replace it and keep it as a backup."
        )
        return SheetgenError(Problem(message, str(self.path)))


def old_workbook(path: Path) -> OldWorkbook | None:
    data = bytes_at(path)
    return None if data is None else OldWorkbook(path, data, decode(memory_of(path, data)))


def bytes_at(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        message = f"cannot check this file before replacing it: {error.strerror}. {CLOSE_IT}"
        raise SheetgenError(Problem(message, str(path))) from error


def is_input(workbook: Path, roster: Roster) -> bool:
    return any(is_same_file(workbook, path) for path in roster.files)


def _lacking(old: State, new: State, whole: bool) -> Iterator[str]:
    """Only edits count, unless the `whole` must be kept."""
    ours = subjects.living_personas({key: cells for key, cells in new.items() if key not in old})
    theirs = subjects.living_personas({key: cells for key, cells in old.items() if key not in new})
    old = with_ids(old, matching.namesakes(ours, theirs, loosely=True))
    for subject, cells in old.items():
        title, now = subjects.title(subject, cells), new.get(subject, {})
        lost = [
            column
            for column, cell in cells.items()
            if (whole or cell.author is not Author.ROSTER_FILE)
            and not _is_held(subject, column, cell, now.get(column))
        ]
        if subjects.EXISTS in lost:
            yield title if cells[subjects.EXISTS].text else f"the deletion of {subjects.title(subject, now)}"
        else:
            yield from (subjects.describe(subject, column, old) for column in lost)


def _is_held(subject: str, column: str, old: Cell, new: Cell | None) -> bool:
    if old.text is None or old.text == ((new and new.text) or ""):
        return True
    return new is not None and (
        new.knows(old) or meaning(subject, column, old) == meaning(subject, column, new)
    )


def _beside_the_cells(snapshot: Snapshot) -> Iterator[str]:
    yield from (f"the tab {quoted(tab)}" for tab in snapshot.own_tabs)
    formulas = sorted({header for record in snapshot.records for header in record.formulas})
    yield from (f"a formula under {header}" for header in formulas)
    yield from (f"a cell in row {each.row} that sheetgen cannot place" for each in snapshot.errors)
