"""Roster files in, one `Roster` out."""

from collections.abc import Sequence
from pathlib import Path

from sheetgen.files.reading import read
from sheetgen.problems import Problem, SheetgenError
from sheetgen.roster.file_names import Location, is_same_file
from sheetgen.roster.roster import Roster
from sheetgen.roster.snapshot import Snapshot
from sheetgen.sharing.merging.assembling import roster_of
from sheetgen.sharing.merging.families import merge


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
    return roster_of(merge(snapshots, find_preferred(snapshots, prefer)), first_level_bonus)


def read_all(paths: Sequence[Location], encoding: str | None) -> list[Snapshot]:
    snapshots: list[Snapshot] = []
    errors: list[Problem] = []
    for path in dict.fromkeys(map(Path, paths)):
        try:
            if not any(is_same_file(path, each.path) for each in snapshots):
                snapshots.append(read(path, encoding))
        except SheetgenError as error:
            errors += error.problems
    if errors:
        raise SheetgenError(*errors, *(error for each in snapshots for error in each.errors))
    return snapshots


def find_preferred(snapshots: Sequence[Snapshot], prefer: Location | None) -> Path | None:
    """As it is spelt among the files that were read."""
    found = next((each.path for each in snapshots if prefer and is_same_file(each.path, Path(prefer))), None)
    if prefer and not found:
        names = ", ".join(str(each.path) for each in snapshots)
        raise SheetgenError(
            Problem(f"--prefer must name one of the files that are read: {names}.", str(prefer))
        )
    return found
