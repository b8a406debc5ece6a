"""The workbook that is to be replaced, as the callers of this package describe it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from sheetgen.roster.snapshot import Snapshot
from sheetgen.workbook.renewing.open_xml.parts import Parts

RENEWED = "2"  # the revision of a workbook that may hold more than its roster


@dataclass(frozen=True)
class Base:
    """A workbook of ours, in any format. `snapshot` was read from `data`."""

    snapshot: Snapshot
    data: bytes
    places: Mapping[int, int]  # from an index of its records to an index of the new roster's personas
    # By record and header, the formulas that stay although their cells have been given another value.
    answered: Collection[tuple[int, str]] = ()
    renamed: Mapping[str, str] = field(default_factory=dict)  # own columns, from old header to new

    @property
    def is_as_first_written(self) -> bool:
        """It holds nothing of a user's but its roster, so the rest need not be read."""
        if not self.snapshot.untouched or self.snapshot.outdated:
            return False
        properties = Parts(self.data).read("docProps/core.xml")
        return f"revision>{RENEWED}<".encode() not in properties
