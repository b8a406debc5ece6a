"""A roster as the bytes of a workbook."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sheetgen import clock
from sheetgen.roster.roster import Roster
from sheetgen.steps import Steps
from sheetgen.workbook.carrying.carry import Origin, carry
from sheetgen.workbook.file import package
from sheetgen.workbook.renewing.base import Base
from sheetgen.workbook.writing import lay_out


@dataclass(frozen=True)
class Written:
    data: bytes
    notes: Sequence[str] = ()  # whole sentences
    lost: Sequence[str] = ()  # what only the base holds, such as "a note on the tab Rules (P9)"


def write_workbook(roster: Roster, steps: Steps, base: Base | None = None) -> Written:
    """With a base, all that its users added is in the new workbook, or is named in `lost`."""
    origins = []
    if base:
        snapshot = base.snapshot
        roster = replace(roster, own_tabs=[(snapshot.path, tab) for tab in snapshot.own_tabs])
        rows = {snapshot.records[old].row: new for old, new in base.places.items()}
        origins.append(Origin(snapshot, rows, snapshot.own_tabs))
    book = lay_out(roster)
    carried = carry(book, roster, origins)
    return Written(
        package.save(book, clock.now(), steps), carried.notes, [thing for _, thing in carried.left]
    )
