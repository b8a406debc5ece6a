"""Tells copies apart: which of the saves that were taken in does a file carry on from?

A file's name says nothing, so the evidence is what it holds and when it was saved.

1. A file carries on from a save if it is later, and still holds what was typed there.
2. Where it may carry on from several, or may be out of date, every one of those stories is kept.
3. A change is sure only if it is the same change in every story. (That is for `edits.py` to see.)

A story is dropped only on the evidence in `_follows`, and never because another is likelier.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from sheetgen.sharing.merge.conflicted_copies import are_conflicted_copies, disputed_places
from sheetgen.sharing.merge.contents import EXPS, HPS, Place
from sheetgen.sharing.merge.evidence import (
    Seen,
    are_on_other_pages,
    either_was_renewed,
    has_fewer_exps,
    in_one_sitting,
    kept_pieces,
    lacks_an_entry,
    may_agree_by_chance,
)
from sheetgen.sharing.merge.typed import Piece


class Follows(Enum):
    """Whether one save was made by going on with another."""

    NO = "no"
    MAYBE = "maybe"
    SURELY = "surely"


@dataclass(frozen=True)
class Ancestry:
    """Where a file may stand among the saves of its handout."""

    sure_parent: Seen  # the last save that it surely carries on from, or else the handout itself
    possible_parents: Sequence[Seen] = ()  # later ones that it may carry on from, the latest first
    cousins: Sequence[Seen] = ()  # saves since the sure parent. What it shares with one was taken in with it.
    may_be_old: bool = False  # a save that was taken in may carry on from it
    # Where it must agree with a conflicted copy to be believed, since either may have undone an edit there.
    disputed: Mapping[Place, Seen] = field(default_factory=dict)

    @property
    def parents(self) -> list[Seen]:
        """One for each story, the latest first."""
        return [*self.possible_parents, self.sure_parent]


@dataclass(frozen=True)
class Habits:
    """What all the saves of a campaign show about how its group works."""

    one_page_a_file: bool  # no file has ever changed two personas, so the page tells whose copy it is
    a_copy_each: bool  # and files have come for more than one persona


class Family:
    """A new save, among the saves of the same handout that have been taken in."""

    def __init__(self, new: Seen, known: Sequence[Seen], handout: Seen, habits: Habits) -> None:
        self._new = new
        self._handout = handout
        self._habits = habits
        self._in_order = sorted([*known, new], key=lambda seen: seen.save.time)
        self._positions = {seen: at for at, seen in enumerate(self._in_order)}
        self._first_seen: dict[Piece, int] = {}
        for at, seen in enumerate(self._in_order):
            for piece in seen.typed.pieces:
                self._first_seen.setdefault(piece, at)

    def ancestry(self, is_dated: bool) -> Ancestry | None:
        """None if the new save is out of date. It `is_dated` if a spreadsheet program gave its time."""
        position = self._positions[self._new]
        later = self._in_order[position + 1 :]
        followers = {self._follows(self._new, seen) for seen in later}
        if Follows.SURELY in followers:
            return None

        sure_parent = self._handout
        cousins = []
        for seen in reversed(self._in_order[:position]):
            if self._follows(seen, self._new) is Follows.SURELY:
                sure_parent = seen
                break
            cousins.append(seen)
        possible = self._possible_parents(cousins, sure_parent)

        # A download has the time at which it was fetched, however old its cells are.
        is_behind = any(has_fewer_exps(self._new, parent) for parent in (*possible, sure_parent))
        may_be_old = Follows.MAYBE in followers or (is_behind and not is_dated)
        cousins = [seen for seen in (*cousins, *later) if not may_agree_by_chance(seen, self._new)]
        return Ancestry(sure_parent, possible, cousins, may_be_old, self._disputed(cousins, sure_parent))

    def _disputed(self, cousins: Sequence[Seen], sure_parent: Seen) -> dict[Place, Seen]:
        disputed = {}
        for seen in cousins:
            if not are_conflicted_copies(seen, self._new):
                continue
            parent_was_weighed = are_conflicted_copies(seen, sure_parent)
            for place in disputed_places(seen, self._new):
                is_settled = parent_was_weighed and sure_parent.typed.text(place) == self._new.typed.text(
                    place
                )
                if not is_settled:
                    disputed[place] = seen
        return disputed

    def _possible_parents(self, cousins: Sequence[Seen], sure_parent: Seen) -> list[Seen]:
        """Those of the earlier saves that may stand between the sure parent and the new one."""
        possible: list[Seen] = []
        for seen in cousins:
            if self._follows(seen, self._new) is Follows.NO:
                continue
            if sure_parent is not self._handout and self._follows(sure_parent, seen) is Follows.NO:
                continue
            if not self._was_asked_about(seen, possible):
                possible.append(seen)
        return possible

    def _was_asked_about(self, stranger: Seen, later_saves: Sequence[Seen]) -> bool:
        """A save of other pages was weighed against this copy when a later save of it came in."""
        if not are_on_other_pages(stranger, self._new):
            return False
        return any(seen.typed.pieces and not self._gone_back(seen, self._new) for seen in later_saves)

    def _follows(self, earlier: Seen, later: Seen) -> Follows:
        """Whether the later save was made by going on with the earlier."""
        if are_conflicted_copies(earlier, later):
            return Follows.NO  # they have a beginning in common, and their times say nothing more
        kept = kept_pieces(earlier, later)
        gone_back = self._gone_back(earlier, later)
        if self._surely_follows(earlier, later, kept, gone_back):
            return Follows.SURELY
        if not kept and self._is_another_players(earlier, later):
            return Follows.NO
        return Follows.MAYBE

    def _gone_back(self, earlier: Seen, later: Seen) -> list[Place]:
        """Where the later save looks as a copy would that had never had the earlier one's edits."""
        places = []
        for place in earlier.typed.by_place | later.typed.by_place:
            pieces = earlier.typed.by_place.get(place, [])
            if pieces and later.typed.held.issuperset(pieces):
                continue
            is_as_handed_out = place not in later.typed.by_place
            if (
                is_as_handed_out
                or lacks_an_entry(earlier, later, place)
                or self._is_older_than(later.typed.by_place[place][0], earlier)
            ):
                places.append(place)
        return places

    def _surely_follows(self, earlier: Seen, later: Seen, kept: set[Piece], gone_back: list[Place]) -> bool:
        if not earlier.typed.pieces:
            return False
        if either_was_renewed(earlier, later):
            # Nobody goes on with a file that has been replaced, so one of the two is a copy of some moment.
            return kept == earlier.typed.pieces and not gone_back
        if gone_back:
            # One value in common may be chance.
            is_same_copy = len(kept) > len(gone_back) or (bool(kept) and self._habits.one_page_a_file)
            return is_same_copy and all(self._was_undone(earlier, later, place) for place in gone_back)
        news = self._news(earlier)
        if kept & news or (kept and not news):
            return True
        # All that was new in the earlier save has been typed over.
        return not in_one_sitting(earlier, later) and (bool(kept) or self._habits.one_page_a_file)

    def _was_undone(self, earlier: Seen, later: Seen, place: Place) -> bool:
        """A cell has really gone back if the file holds something that was typed after it."""
        subject, column = place
        if column == EXPS or lacks_an_entry(earlier, later, place):
            return False
        pieces = earlier.typed.by_place.get(place)
        if pieces and self._is_older_than(pieces[0], earlier) and self._news(earlier) & later.typed.held:
            return True
        is_page_edited = any(place[0] == subject for place, _ in self._news(later))
        return is_page_edited and not in_one_sitting(earlier, later)

    def _is_another_players(self, earlier: Seen, later: Seen) -> bool:
        """For two saves with nothing in common. Wounds heal, so they alone prove little."""
        missing = earlier.typed.by_place.keys() - later.typed.by_place.keys()
        columns = {column for _, column in missing}
        if EXPS in columns:
            return True
        if not are_on_other_pages(earlier, later):
            return False
        return bool(columns - {HPS}) or (self._habits.a_copy_each and in_one_sitting(earlier, later))

    def _news(self, seen: Seen) -> set[Piece]:
        """What no save before it holds."""
        return {piece for piece in seen.typed.pieces if not self._is_older_than(piece, seen)}

    def _is_older_than(self, piece: Piece, seen: Seen) -> bool:
        return self._first_seen[piece] < self._positions[seen]
