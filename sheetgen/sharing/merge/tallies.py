"""EXPS and hit points: a number, with a run of awards or hits that a player adds to and does not erase."""

from __future__ import annotations

import re
from dataclasses import dataclass

from sheetgen.sharing.merge.contents import EXPS, GAINED, HITS, HPS

# For each tally, the column in which a save's changes list its entries, and the sign that they count with.
ENTRIES = {EXPS: (GAINED, 1), HPS: (HITS, -1)}

Steps = tuple[int, ...]  # what each entry did to the total, so a hit of 5 is -5

_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,15}")


def whole_number(text: str) -> int | None:
    """None for a blank, and for any text that is not a plain whole number."""
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else None


@dataclass(frozen=True)
class Tally:
    """One persona's EXPS or HPS in one save. The `total` includes the steps."""

    total: str
    steps: Steps = ()

    @classmethod
    def read(cls, column: str, total: str, entries: str) -> Tally:
        """`entries` are as typed, with spaces between them."""
        if whole_number(total) is None:
            return cls(total)
        _, sign = ENTRIES[column]
        return cls(total, tuple(sign * (whole_number(entry) or 0) for entry in entries.split()))

    @property
    def start(self) -> str:
        """The number that the steps count from."""
        return self.after(0).total

    def after(self, count: int) -> Tally:
        """As it stood when only so many of its entries had been typed."""
        if count >= len(self.steps):
            return self
        return Tally(str(int(self.total) - sum(self.steps[count:])), self.steps[:count])

    def steps_in_common(self, other: Tally) -> int:
        """How many entries the two begin with alike."""
        if self.start != other.start:
            return 0
        count = 0
        for ours, theirs in zip(self.steps, other.steps, strict=False):
            if ours != theirs:
                break
            count += 1
        return count

    def only_adds_to(self, earlier: Tally) -> bool:
        """Whether nothing was erased or typed over. She may have moved her entries into the number."""
        if not earlier.total or self.start == earlier.total:
            return True
        return self.start == earlier.start and self.steps_in_common(earlier) == len(earlier.steps)

    def steps_since(self, earlier: Tally) -> Steps:
        """What has been added to that earlier tally. A number that was simply typed over has no steps."""
        earlier_total = whole_number(earlier.total)
        if not self.steps or earlier_total is None:
            return self.steps
        if self.start == earlier.start:
            return self.steps[self.steps_in_common(earlier) :]
        if self.total == earlier.total:
            return ()
        # She has typed a new number to count from, which may include entries that were never seen.
        unseen = int(self.start) - earlier_total
        return (unseen, *self.steps) if unseen else self.steps
