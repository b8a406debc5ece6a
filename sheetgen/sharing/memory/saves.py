"""What the referee's workbook remembers of the saves that it has taken in."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sheetgen.sharing.merge.contents import Changes, is_persona

ONE_SITTING = 12 * 3600  # seconds. Two saves as close as this are of the same game night.


@dataclass(frozen=True, eq=False)
class Save:
    """One copy of a workbook that was handed out, as it stood when it was saved."""

    handout: str  # see `Memory.handout`
    time: float
    changes: Changes  # all that differs from the handout, with each persona's awards and hits
    number: int = 0  # of the referee's workbook that took it in
    was_renewed: bool = False  # it was the group's own workbook, which that sync replaced
    # The merged EXPS or HPS, where an answer has left them different from this copy's.
    totals: Changes = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)  # the personas of whom nothing was taken
    only_page: str = ""  # it is just one persona's page, which waited and was carried into a later handout
    marks: list[str] = field(default_factory=list)  # see `Memory.marks`

    @property
    def personas(self) -> set[str]:
        """The ids of those who have changed."""
        return {subject for subject, _ in self.changes if is_persona(subject)}

    def speaks_for(self, subject: str) -> bool:
        """Whether what it holds of this subject was taken in."""
        return subject not in self.left_out and self.only_page in ("", subject)

    def as_data(self) -> dict[str, Any]:
        """For JSON, which has no pairs for keys."""
        return vars(self) | {"changes": list(self.changes.items()), "totals": list(self.totals.items())}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Save:
        """Undoes `as_data`."""
        changes = {(subject, column): text for (subject, column), text in data["changes"]}
        totals = {(subject, column): text for (subject, column), text in data["totals"]}
        return replace(cls(**data), changes=changes, totals=totals)


class LastEdit(NamedTuple):
    """When a cell was last edited in any file. It may have been changed and changed back since a save."""

    time: float  # of the save that held the edit
    number: int  # of the referee's workbook that took it in

    def may_be_after(self, save: Save) -> bool:
        """Whether it was taken in after that save, or made on a later night."""
        return self.number > save.number or self.time > save.time + ONE_SITTING
