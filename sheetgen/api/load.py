"""Roster files in, one `Roster` out."""

from collections.abc import Sequence
from pathlib import Path

from sheetgen.files.reading import read
from sheetgen.garbage import collecting_seldom
from sheetgen.problems import Problem, SheetgenError, refusal
from sheetgen.roster.assembling import roster_of_file
from sheetgen.roster.file_names import Location, is_same_file
from sheetgen.roster.roster import Roster
from sheetgen.roster.snapshot import Snapshot


@collecting_seldom()
def load(
    *paths: Location,
    encoding: str | None = None,
    first_level_bonus: bool = True,
    prefer: Location | None = None,
) -> Roster:
    """Read .csv, .tsv, .xlsx and .jsonl files as one roster, merging the edits of related ones.

    `encoding` replaces the guess for text files. `first_level_bonus=False` turns that house rule on. Where
    two files have changed the same cell, `prefer` names the one to follow. Raises `SheetgenError` with every
    problem found.
    """
    if not paths:
        raise TypeError("load() needs at least one roster file")
    snapshots = read_all(paths, encoding)
    preferred = find_preferred(snapshots, prefer)
    if len(snapshots) == 1 and snapshots[0].format is None:
        return roster_of_file(snapshots[0], first_level_bonus)

    # Even one workbook needs these, since it remembers what the group has. They are slow to import.
    from sheetgen.sharing.merge.merged_roster import roster_of
    from sheetgen.sharing.merge.merging import memories_of, merge
    from sheetgen.sharing.merge.questions import Asker

    asker = Asker(preferred)
    return roster_of(merge(memories_of(snapshots), asker), snapshots, asker, first_level_bonus)


def read_all(paths: Sequence[Location], encoding: str | None) -> list[Snapshot]:
    snapshots: list[Snapshot] = []
    errors: list[Problem] = []
    for path in dict.fromkeys(map(Path, paths)):
        try:
            if not any(is_same_file(path, known.path) for known in snapshots):
                snapshots.append(read(path, encoding))
        except SheetgenError as error:
            errors += error.problems
    if errors:
        raise SheetgenError(*errors, *(error for snapshot in snapshots for error in snapshot.errors))
    return snapshots


def find_preferred(snapshots: Sequence[Snapshot], prefer: Location | None) -> Path | None:
    """As it is spelt among the files that were read."""
    paths = [snapshot.path for snapshot in snapshots]
    found = next((path for path in paths if prefer and is_same_file(path, Path(prefer))), None)
    if prefer and not found:
        names = ", ".join(map(str, paths))
        raise refusal(prefer, f"--prefer must name one of the files that are read: {names}.")
    return found
