"""The workbook that is being replaced."""

from collections.abc import Mapping
from dataclasses import dataclass

from sheetgen.roster.snapshot import Snapshot


@dataclass(frozen=True)
class Base:
    """A workbook of ours, in any format. `snapshot` was read from `data`."""

    snapshot: Snapshot
    data: bytes
    places: Mapping[int, int]  # from an index of its records to an index of the new roster's personas
