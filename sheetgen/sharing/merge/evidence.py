"""Plain facts about two saves of one handout, from which `copies.py` draws its conclusions."""

from dataclasses import dataclass

from sheetgen.sharing.memory.saves import ONE_SITTING, Save
from sheetgen.sharing.merge.contents import EXPS, Place
from sheetgen.sharing.merge.tallies import whole_number
from sheetgen.sharing.merge.typed import Piece, Typed, is_tally


@dataclass(frozen=True, eq=False)
class Seen:
    """A save, with what had been typed in it."""

    save: Save
    typed: Typed


def kept_pieces(earlier: Seen, later: Seen) -> set[Piece]:
    """What the later save still holds of the earlier. She may have added her entries up, to make room."""
    kept = earlier.typed.pieces & later.typed.held
    for place, pieces in earlier.typed.by_place.items():
        if is_tally(place) and (place, earlier.typed.text(place)) in later.typed.held:
            kept.update(pieces)
    return kept


def lacks_an_entry(earlier: Seen, later: Seen, place: Place) -> bool:
    """An award or a hit is gone, and was not moved into the number that they count from."""
    if not is_tally(place):
        return False
    old, new = earlier.typed.tally(place), later.typed.tally(place)
    has_new_start = place in later.typed.by_place and new.start != old.start
    return not has_new_start and new.steps_in_common(old) < len(old.steps)


def may_agree_by_chance(one: Seen, other: Seen) -> bool:
    """They are of two nights, have just one thing in common, and each lacks an award or hit of the other."""
    if in_one_sitting(one, other) or len(one.typed.pieces & other.typed.pieces) != 1:
        return False
    return all(
        any(lacks_an_entry(first, second, place) for place in first.typed.by_place)
        for first, second in ((one, other), (other, one))
    )


def has_fewer_exps(one: Seen, other: Seen) -> bool:
    """Whether some persona is behind in the first."""
    for place in other.typed.by_place:
        if place[1] == EXPS:
            ours, theirs = whole_number(one.typed.text(place)), whole_number(other.typed.text(place))
            if (ours or 0) < (theirs or 0):
                return True
    return False


def are_on_other_pages(earlier: Seen, later: Seen) -> bool:
    """The later save has edits, and none is to a page that the earlier has edited."""
    return bool(later.typed.subjects) and earlier.typed.subjects.isdisjoint(later.typed.subjects)


def either_was_renewed(one: Seen, other: Seen) -> bool:
    """Whether one of them is the group's own workbook, which its sync replaces."""
    return one.save.was_renewed or other.save.was_renewed


def in_one_sitting(one: Seen, other: Seen) -> bool:
    """Whether they are of the same game night."""
    return abs(one.save.time - other.save.time) < ONE_SITTING
