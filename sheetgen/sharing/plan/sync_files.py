"""The files that a sync reads, and the checks that it may merge and replace them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sheetgen import clock
from sheetgen.files.reading import read_all
from sheetgen.problems import SheetgenError, refusal
from sheetgen.roster.file_names import is_for_players, is_same_file
from sheetgen.roster.snapshot import Snapshot
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge.contents import NAME, digest, text_of
from sheetgen.sharing.merge.merging import Memories, memories_of, same_campaign
from sheetgen.sharing.merge.questions import Answer, Asker, Question
from sheetgen.sharing.merge.versions import Kind, kind_of
from sheetgen.sharing.plan.group_location import GroupLocation, locate

_NOT_OURS = "sync renews only an .xlsx workbook that sheetgen wrote. `sheetgen build` makes one."


@dataclass(frozen=True)
class SyncFiles:
    """`memories` has every file that was read, in the order of the merge."""

    memories: Memories
    referee_workbook: Snapshot
    group_workbook: Snapshot | None  # the one that goes on, from its place or from a former one
    location: GroupLocation

    @property
    def replaced(self) -> dict[Path, str]:
        """The digest of each file that the sync would write over or retire."""
        paths = (self.referee_workbook.path, self.location.path, *self.location.to_retire)
        return {snapshot.path: snapshot.digest for snapshot in self.memories if snapshot.path in paths}


def read_files(path: Path, copies: Sequence[Path], group: Path | None, encoding: str | None) -> SyncFiles:
    """The referee's workbook at `path`, the group's, and the `copies`. `group` is what --group names."""
    [referee_workbook] = read_all([path], encoding)
    memories = dict(memories_of([referee_workbook]))
    _check_referee_workbook(referee_workbook, memories[referee_workbook])

    location = locate(path, memories[referee_workbook], group)
    if is_same_file(location.path, path):
        raise _not_written_over(location.path)
    group_paths = [place for place in (location.path, *location.former) if place.exists()]
    others = read_all([other for other in (*group_paths, *copies) if not is_same_file(other, path)], encoding)
    memories |= memories_of(others)
    group_workbooks = [snapshot for snapshot in others if snapshot.path in group_paths]
    for snapshot in group_workbooks:
        _check_group_workbook(snapshot, memories[snapshot])
    for snapshot in others:
        if snapshot.format and not _may_belong(referee_workbook, snapshot, memories):
            message = f"this workbook is of another campaign than {path}, so nothing was written."
            raise refusal(snapshot.path, message)

    # Where files remember nothing the first wins, so one that nobody has saved makes way.
    in_order = sorted(memories, key=lambda snapshot: snapshot.untouched and not snapshot.memory)
    return SyncFiles(
        {snapshot: memories[snapshot] for snapshot in in_order},
        referee_workbook,
        group_workbooks[0] if group_workbooks else None,
        location,
    )


def confirmed_builds(files: SyncFiles, asker: Asker) -> list[str]:
    """The builds that make up this campaign. The referee is asked about a file from any other.

    Two tables that play from one roster file have the same personas, in workbooks that were built apart.
    """
    referee_memory = files.memories[files.referee_workbook]
    builds = list(referee_memory.builds) if referee_memory else []
    for snapshot, memory in files.memories.items():
        if not (memory and memory.builds):
            continue
        if builds and set(builds).isdisjoint(memory.builds):
            _confirm(snapshot.path, files.referee_workbook.path, asker)
        builds += [build for build in memory.builds if build not in builds]
    return builds or [digest(clock.now())]


def _confirm(path: Path, referee_path: Path, asker: Asker) -> None:
    reason = f"this was not handed out from {referee_path}, so it may be of another campaign."
    if not asker.answer(Question(str(path), "", reason, (Answer("", path, "the edits"),))):
        raise SheetgenError(*asker.errors)


def _check_referee_workbook(snapshot: Snapshot, memory: Memory | None) -> None:
    _check_that_we_wrote(snapshot)
    if kind_of(snapshot, memory) is Kind.GROUPS:
        raise refusal(snapshot.path, "this is the group's workbook. Name the referee's first.")
    if is_for_players(snapshot.path.stem):
        raise refusal(snapshot.path, "this is the referee's workbook, so take -players out of its name.")


def _check_group_workbook(snapshot: Snapshot, memory: Memory | None) -> None:
    _check_that_we_wrote(snapshot)
    if memory and not memory.for_group:
        raise _not_written_over(snapshot.path)


def _check_that_we_wrote(snapshot: Snapshot) -> None:
    if not snapshot.format or snapshot.path.suffix.lower() != ".xlsx":
        raise refusal(snapshot.path, _NOT_OURS)


def _not_written_over(path: Path) -> SheetgenError:
    return refusal(path, "this is a referee's workbook, and the group's will not be written over it.")


def _may_belong(referee_workbook: Snapshot, other: Snapshot, memories: Memories) -> bool:
    """Format 1 has no memory and no ids, so a persona of the same name must do."""
    if referee_workbook.memory is not None and other.memory is not None:
        return same_campaign(referee_workbook, other, memories)
    return bool(_names_in(referee_workbook) & _names_in(other))


def _names_in(snapshot: Snapshot) -> set[str]:
    return {text_of(record.cells.get(NAME, "")) for record in snapshot.records}
