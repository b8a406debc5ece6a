"""What would be lost with a workbook, if a new one took its place."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sheetgen.files.reading import read
from sheetgen.problems import CLOSE_IT, Problem, SheetgenError, quoted
from sheetgen.roster.file_names import is_for_players
from sheetgen.roster.snapshot import Snapshot
from sheetgen.sharing.editions import matching
from sheetgen.sharing.editions.edition import Edition, read_edition, with_ids
from sheetgen.sharing.history import subjects
from sheetgen.sharing.history.memory import Memory, decode
from sheetgen.sharing.history.versions import Author, Cell, State
from sheetgen.sharing.merging.conflicts import meaning
from sheetgen.sharing.writing.drafting import Draft
from sheetgen.workbook.carrying.carry import extras
from sheetgen.workbook.file.seal import is_untouched
from sheetgen.workbook.reading.memory import memory_of


@dataclass(frozen=True)
class ExistingWorkbook:
    """A file in the output folder that has a workbook's name."""

    path: Path
    data: bytes
    memory: Memory | None

    @property
    def is_as_remembered(self) -> bool:
        """Its memory tells all that is in it, so the rest need not be read."""
        return bool(self.memory and not self.memory.carried and is_untouched(self.data))

    @cached_property
    def edition(self) -> Edition | None:
        """None unless it is one of ours, and can be read."""
        try:
            snapshot = read(self.path)
        except SheetgenError:
            return None
        return read_edition(snapshot, self.memory, self.path.parent) if snapshot.format else None

    def losses(self, new: Draft) -> list[str]:
        """What it holds that the new workbook would lack."""
        if self.memory and self.is_as_remembered:
            return list(_lacking(self.memory.state, new))
        if self.edition is None:
            return ["contents that sheetgen did not write, or cannot read"]
        snapshot, lost = self.edition.snapshot, list(_lacking(self.edition.state, new))
        carried_again = set(snapshot.own_tabs) <= {tab for _, tab in new.roster.own_tabs}
        if new.predecessor or (snapshot.untouched and new.origins and carried_again):
            return lost
        return [*lost, *_beside_the_cells(snapshot)] or extras(new.book, snapshot)


def existing_workbook(path: Path) -> ExistingWorkbook | None:
    data = bytes_at(path)
    return None if data is None else ExistingWorkbook(path, data, decode(memory_of(path, data)))


def bytes_at(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        message = f"cannot check this file before replacing it: {error.strerror}. {CLOSE_IT}"
        raise SheetgenError(Problem(message, str(path))) from error


def saved_meanwhile(path: Path) -> SheetgenError:
    return SheetgenError(
        Problem("was saved while sheetgen ran, so nothing was written. Run it again.", str(path))
    )


def _lacking(old: State, draft: Draft) -> Iterator[str]:
    """What came from a roster file is no loss, unless the group's part would replace the whole."""
    authors = {each.author for each in draft.merged.editions}
    all_counts = (
        Author.GROUP in authors and Author.REFEREE not in authors and not is_for_players(draft.path.stem)
    )
    new = draft.merged.state | (
        {subjects.PLANS: draft.memory.state[subjects.PLANS]} if draft.predecessor else {}
    )
    ours = subjects.living_personas({key: cells for key, cells in new.items() if key not in old})
    theirs = subjects.living_personas({key: cells for key, cells in old.items() if key not in new})
    old = with_ids(old, matching.namesakes(ours, theirs, loosely=True))
    for subject, cells in old.items():
        now = new.get(subject, {})
        lost = [
            column
            for column, cell in cells.items()
            if (all_counts or cell.author is not Author.ROSTER_FILE)
            and not _is_held(subject, column, cell, now.get(column))
        ]
        if subjects.EXISTS not in lost:
            yield from (subjects.describe(subject, column, old) for column in lost)
        elif subjects.is_deleted(cells):
            yield f"the deletion of {subjects.title(subject, now)}"
        else:
            yield subjects.title(subject, cells)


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
