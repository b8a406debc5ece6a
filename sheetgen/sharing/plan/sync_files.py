"""Where the group's workbook is, and which files a sync may read and replace."""

from pathlib import Path

from sheetgen import clock
from sheetgen.problems import SheetgenError, refusal
from sheetgen.roster.file_names import is_for_players, is_same_file
from sheetgen.roster.snapshot import Snapshot
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge.contents import NAME, digest, text_of
from sheetgen.sharing.merge.merging import Memories, same_campaign
from sheetgen.sharing.merge.questions import Answer, Asker, Question
from sheetgen.sharing.merge.versions import Kind, kind_of

_NOT_OURS = "sync renews only an .xlsx workbook that sheetgen wrote. `sheetgen build` makes one."


def group_path_of(beside: Path, given: Path | None, memory: Memory | None) -> Path:
    """`given` may be a folder. With none given or remembered, it is the one `beside` the referee's."""
    if given:
        path = given / beside.name if given.is_dir() else given
        if path.suffix.lower() != ".xlsx" or not path.parent.is_dir():
            raise refusal(given, "--group must name a folder that exists, or an .xlsx file in one.")
        return beside if path.name == beside.name and is_same_file(path.parent, beside.parent) else path
    if not (memory and memory.group_path):
        return beside
    if not (path := Path(memory.group_path)).exists():
        advice = "Connect its drive, or say where it is to be with --group PATH."
        raise refusal(path, f"the group's workbook is gone from here, so nothing was written. {advice}")
    return path


def check_files(memories: Memories, ours: Snapshot, theirs: Snapshot | None, group_path: Path) -> None:
    for snapshot in filter(None, (ours, theirs)):
        if not snapshot.format or snapshot.path.suffix.lower() != ".xlsx":
            raise refusal(snapshot.path, _NOT_OURS)
    if kind_of(ours, memories[ours]) is Kind.GROUPS:
        raise refusal(ours.path, "this is the group's workbook. Name the referee's first.")
    if is_for_players(ours.path.stem):
        raise refusal(ours.path, "this is the referee's workbook, so take -players out of its name.")
    if is_same_file(group_path, ours.path) or (
        theirs and (memory := memories[theirs]) and not memory.for_group
    ):
        raise refusal(
            group_path, "this is a referee's workbook, and the group's will not be written over it."
        )
    for snapshot in memories:
        if snapshot.format and snapshot is not ours and not _may_belong(ours, snapshot, memories):
            raise refusal(
                snapshot.path,
                f"this workbook is of another campaign than {ours.path}, so nothing was written.",
            )


def confirmed_builds(memories: Memories, ours: Snapshot, asker: Asker) -> list[str]:
    """Two tables that play from one roster file have the same personas, in workbooks built apart."""
    builds = list(hers.builds) if (hers := memories[ours]) else []
    for snapshot, memory in memories.items():
        if builds and memory and memory.builds and set(builds).isdisjoint(memory.builds):
            reason = f"this was not handed out from {ours.path}, so it may be of another campaign."
            if not asker.answer(
                Question(str(snapshot.path), "", reason, (Answer("", snapshot.path, "the edits"),))
            ):
                raise SheetgenError(*asker.errors)
        builds += [build for build in (memory.builds if memory else ()) if build not in builds]
    return builds or [digest(clock.now())]


def _may_belong(ours: Snapshot, other: Snapshot, memories: Memories) -> bool:
    """Format 1 has no memory and no ids, so a persona of the same name must do."""
    if ours.memory is not None and other.memory is not None:
        return same_campaign(ours, other, memories)
    first, second = (
        {text_of(record.cells.get(NAME, "")) for record in snapshot.records} for snapshot in (ours, other)
    )
    return bool(first & second)
