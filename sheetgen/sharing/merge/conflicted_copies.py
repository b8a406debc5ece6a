"""A shared drive makes a conflicted copy when two people save at once.

The two files began as one, at some moment of the night, and neither carries on from the other. What only one
of them has is usually its own edit. But it may be one that both had, and that the other has undone.
"""

from sheetgen.sharing.merge import lists
from sheetgen.sharing.merge.contents import EXPS, HPS, Place
from sheetgen.sharing.merge.evidence import Seen, either_was_renewed, in_one_sitting
from sheetgen.sharing.merge.typed import Typed, is_tally


def are_conflicted_copies(one: Seen, other: Seen) -> bool:
    """The group's own workbook and another of the same night, which both have edits to some page."""
    if not (either_was_renewed(one, other) and in_one_sitting(one, other)):
        return False
    earlier, later = sorted((one, other), key=lambda seen: seen.save.time)
    if earlier.save.was_renewed and earlier.typed.pieces <= later.typed.held:
        return False  # it was copied at the end of the night, or was left open and saved again
    return not one.typed.subjects.isdisjoint(other.typed.subjects)


def may_have_been_undone(place: Place, ours: Typed, theirs: Typed) -> bool:
    """For an edit that only `ours` has. Wounds and items often come and go in one night.

    Another cell is believed if the other copy never edited that page, or if this one differs on no other.
    """
    _, item = lists.cell_and_key(place)
    if item or place[1] == HPS:
        return True
    pages_that_differ = {subject for (subject, _), _ in ours.pieces - theirs.pieces}
    return place[0] in theirs.subjects and len(pages_that_differ) > 1


def disputed_places(one: Seen, other: Seen) -> list[Place]:
    """Where one of two conflicted copies may have undone what both once had. EXPS and hits never are."""
    earlier = min(one, other, key=lambda seen: seen.save.time)
    began_alike = not one.typed.pieces.isdisjoint(other.typed.pieces)
    if began_alike and not _differ_by_one_players_page(one, other):
        places = list(one.typed.by_place | other.typed.by_place)
    else:  # then only a wound is at all likely to have come and gone
        places = [place for place in earlier.typed.by_place if place[1] == HPS]
    return [place for place in places if not _only_grows(place, one, other)]


def _differ_by_one_players_page(one: Seen, other: Seen) -> bool:
    """The stray copy has gone its own way on one page, which the group's workbook has not touched."""
    groups, stray = (one.typed, other.typed) if one.save.was_renewed else (other.typed, one.typed)
    differing = {place[0] for place, _ in groups.pieces ^ stray.pieces}
    strays_own = differing & stray.subjects
    return len(strays_own) == 1 and strays_own.isdisjoint(groups.subjects)


def _only_grows(place: Place, one: Seen, other: Seen) -> bool:
    if not is_tally(place):
        return False
    return place[1] == EXPS or bool(one.typed.tally(place).steps or other.typed.tally(place).steps)
