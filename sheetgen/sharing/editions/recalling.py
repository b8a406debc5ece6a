"""How a workbook knows a file that went into it: a copy by its path, and a CSV by its name and personas.

Each gives the key under which the workbook remembers that file's edits.
"""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from sheetgen.roster.snapshot import Snapshot
from sheetgen.sharing.editions import matching
from sheetgen.sharing.history import subjects
from sheetgen.sharing.history.memory import Memory
from sheetgen.sharing.history.versions import digest


def workbook_key(path: Path, memory: Memory, home: Path) -> str:
    """Its path is taken from the folder `home`, so that the campaign's folder can be moved."""
    path, home = path.resolve(), home.resolve()
    place = Path(os.path.relpath(path, home)) if path.drive == home.drive else path
    return digest(place.as_posix(), memory.stamp)


def new_key(snapshot: Snapshot, ids: Sequence[str], rows: Sequence[matching.Texts]) -> str:
    """For a file with no memory. Its foes are left out, since the group's workbook has this key too."""
    players = [each for each, row in zip(ids, rows, strict=True) if matching.player(row)]
    return f"{_name_digest(snapshot)}.{digest(sorted(players or ids))}"


def keys_in(memory: Memory, snapshot: Snapshot, rows: Sequence[matching.Texts]) -> Iterator[str]:
    """A file with no memory is a remembered one if it has its name, and still has half of its personas."""
    for key, edits in memory.sources.items():
        if key.startswith(f"{_name_digest(snapshot)}."):
            known = subjects.living_personas(edits)
            if 2 * len(matching.identify(rows, [""] * len(rows), known, ())) >= max(len(known), 1):
                yield key


def ties_of(memory: Memory) -> frozenset[str]:
    """Workbooks are related if they began under one name, or if a file of one name went into both."""
    return memory.origins | {key.partition(".")[0] for key in memory.sources}


def _name_digest(snapshot: Snapshot) -> str:
    return digest(snapshot.path.absolute().name.casefold(), snapshot.memory is None)
