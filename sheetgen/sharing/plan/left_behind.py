"""What a sync does not take in, so that the referee can be told of it."""

from collections.abc import Iterator
from pathlib import Path

from sheetgen.files.own_content import content_only_in
from sheetgen.files.reading import read
from sheetgen.problems import Problem, SheetgenError, some_of
from sheetgen.sharing.memory.decoding import decode
from sheetgen.sharing.memory.peeking import group_workbooks_in
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.versions import Kind, read_version
from sheetgen.sharing.plan.sync_files import SyncFiles


def unread_copies(files: SyncFiles, merged: Merged) -> Iterator[Problem]:
    """A warning for each edited copy that lies beside either workbook, such as a drive's conflicted copy."""
    referee_path = files.referee_workbook.path
    known = [snapshot.path for snapshot in files.memories]
    for folder in dict.fromkeys([files.location.path.parent, referee_path.parent]):
        for path in group_workbooks_in(folder, merged.memory, known):
            known.append(path)
            if _may_hold_new_edits(path, merged):
                message = (
                    "this is another copy of the group's workbook, and its edits are not taken. "
                    f'To take them, run: sheetgen sync "{referee_path}" "{path}"'
                )
                yield Problem(message, str(path))


def tabs_and_comments(files: SyncFiles, merged: Merged) -> Iterator[str]:
    """Only the group's own workbook is renewed, so what was added around the pages of a copy stays there."""
    going_on = files.group_workbook
    for version in merged.versions:
        is_a_copy = version.kind is Kind.GROUPS and not (going_on and version.path == going_on.path)
        if not is_a_copy or version.path in merged.skipped:
            continue
        things = content_only_in(version.snapshot, going_on)
        if things:
            holder = "its backup" if version.path in files.location.to_retire else "that file"
            yield f"Not taken from {version.path.name}, and left in {holder}: {some_of(things)}."


def _may_hold_new_edits(path: Path, merged: Merged) -> bool:
    try:
        snapshot = read(path)
    except SheetgenError:
        return True  # somebody has been at it
    memory = decode(snapshot.memory, snapshot.outdated)
    if not memory or snapshot.untouched or snapshot.digest in merged.memory.taken:
        return False
    if any(record.gained or record.hits for record in snapshot.records):
        return True
    copy = read_version(snapshot, memory, Kind.GROUPS, memory.base).aligned_with(merged.texts)
    edits = contents.changes_between(copy.base, copy.texts)
    return any(not merged.holds(place, text) for place, text in edits.items())
