"""Tells which copy of a handed-out workbook a file is, from its changes and the time of its save.

A copy that is edited for many nights holds all its changes since it was handed out. So its new edits are
what it has changed since its parent, which is the last save of it that was taken in.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from sheetgen.sharing.memory.memory import Copy
from sheetgen.sharing.merge.contents import EXPS, GAINED, HPS, Changes, Place

_KEPT_CHANGES = 6  # of each cell
_ONE_SITTING = 12 * 3600  # seconds


@dataclass(frozen=True)
class Save:
    handout: str
    marks: list[str]  # see `Memory.marks`
    changes: Changes  # from what was handed out
    time: float
    is_dated: bool  # a spreadsheet program gave the time, and not the file system

    def has_the_handout_of(self, copy: Copy) -> bool:
        if copy.marks:
            return bool(self.marks) and set(self.marks).isdisjoint(copy.marks)
        return copy.handout == self.handout

    def after(self, copy: Copy | None) -> Copy:
        """That copy with this as its last save."""
        history, before = (dict(copy.history), copy.changes) if copy else ({}, {})
        time = max(self.time, copy.saved) if copy else self.time
        for place in self.changes | before:
            if (text := self.changes.get(place)) != before.get(place):
                history[place] = [*history.get(place, ()), (time, text)][-_KEPT_CHANGES:]
        return Copy(self.handout, time, history, dict(copy.totals) if copy else {}, self.changes == before)


@dataclass(frozen=True)
class Ancestry:
    """A cell is a sure edit only if it is one against each of the possible `parents`.

    There are none for an older save of a known copy. {} stands for the workbook as it was handed out.
    """

    parents: list[Changes]
    copy: Copy | None = None  # the one that it continues
    maybe: list[Copy] = field(default_factory=list)  # those that it continues if their cells did go back


def ancestry(save: Save, copies: Sequence[Copy], claimed: Collection[Copy]) -> Ancestry:
    """The `claimed` copies have another save among the files that are being merged."""
    siblings = [copy for copy in copies if save.has_the_handout_of(copy) and not copy.marks]
    undone = [copy for copy in siblings if copy not in claimed and _may_be_undone(save, copy)]
    if not (best := closest(save, copies)):
        # It may also be the first save of a copy that is known only by later ones, in which she has healed.
        later = [copy for copy in siblings if not copy.changes_at(save.time + _ONE_SITTING)]
        personas = {id for copy in later for id, _ in copy.history}
        hurt = {
            place: text for place, text in save.changes.items() if place[1] == HPS and place[0] in personas
        }
        return Ancestry([{}, *(copy.changes for copy in undone), hurt], maybe=undone)
    # A player's copy may look like another's, if she has edited that other's persona.
    if _shared(save, best[0]):
        undone = []
    elif not _missing(save, best[0]):
        undone = [copy for copy in undone if _subjects(copy.changes) <= _subjects(save.changes)]
    copy = best[0]
    if save.time < copy.saved:
        if _is_older_save(save, copy):
            return Ancestry([], copy)
        shared = {place: text for place, text in copy.changes_at(save.time).items() if place in save.changes}
        earlier = (other.changes for other in siblings if other.saved < save.time and _shared(save, other))
        return Ancestry([save.changes, shared, *earlier])
    if save.changes == copy.changes and save.is_dated and save.time > copy.saved and not copy.resaved:
        return Ancestry([copy.changes, {}], copy)  # or the same values were typed anew in another copy
    back = list(_gone_back(save, copy))
    exps = [
        place for place in copy.changes if place[1] == EXPS and (place in save.changes or not save.is_dated)
    ]
    has_fallen = any(not _exps(save.changes, id) >= _exps(copy.changes, id) for id, _ in exps)
    if has_fallen and (back or not save.is_dated):  # it may be an older save, under a new time
        return Ancestry([copy.changes, save.changes], maybe=[copy])
    later = [other for other in siblings if _may_come_between(copy, other, save)]
    others = [other.changes for other in (*best[1:], *undone, *later)]
    if not back:
        return Ancestry([copy.changes, *others], copy, undone)
    # If it is another copy, then those cells never had their later values in it.
    kept = {place: text for place, text in copy.changes.items() if place not in back}
    kept |= {place: save.changes[place] for place in back if place in save.changes}
    return Ancestry([copy.changes, kept if _shared(save, copy) else {}, *others], maybe=[copy, *undone])


def closest(save: Save, copies: Sequence[Copy]) -> list[Copy]:
    """Those that fit it best, the latest first, among the copies that have changed any cell that it has."""
    fits = {
        copy: 2 * len(_shared(save, copy)) + len(common) - 2 * len(_missing(save, copy))
        for copy in copies
        if save.has_the_handout_of(copy)
        and (common := save.changes.keys() & (copy.history if save.time < copy.saved else copy.changes))
    }
    best = max(fits.values(), default=0)
    return sorted((copy for copy in fits if fits[copy] == best), key=lambda copy: -copy.saved)


def may_follow(save: Save, first: Copy) -> bool:
    """Two files that first come in together are two copies, unless one looks like the other's next save."""
    return save.time > first.saved + _ONE_SITTING or (
        bool(_shared(save, first)) and not _missing(save, first)
    )


def _may_come_between(copy: Copy, other: Copy, save: Save) -> bool:
    """The best fit does not rule out a later save that has changed the same personas."""
    is_alike = _subjects(copy.changes) <= _subjects(other.changes) <= _subjects(save.changes)
    return is_alike and copy.saved < other.saved < save.time


def _missing(save: Save, copy: Copy) -> list[Place]:
    """The copy's changes that this save lacks. Hit points heal, so they do not count."""
    return [place for place in copy.changes_at(save.time) if place not in save.changes and place[1] != HPS]


def _shared(save: Save, copy: Copy) -> list[Place]:
    """The changes that it has in common with the copy, as that was at its time or is now."""
    then = copy.changes_at(save.time)
    return [
        place for place, text in save.changes.items() if text in (then.get(place), copy.changes.get(place))
    ]


def _gone_back(save: Save, copy: Copy) -> Iterator[Place]:
    """The cells that have an earlier value again, where nothing shows that it came after the later one."""
    shared = _shared(save, copy)
    latest = max((copy.history[place][-1][0] for place in shared), default=0)
    has_others = not _subjects(save.changes) <= _subjects(copy.history)
    may_be_anothers = has_others or save.time < copy.saved + _ONE_SITTING
    personas = set() if may_be_anothers else _subjects(save.changes.keys() & copy.changes.keys())
    for place, past in copy.history.items():
        (changed, last), text = past[-1], save.changes.get(place)
        if text != last and (text is None or any(text == earlier for _, earlier in past)):
            has_healed = place[1] == HPS and (shared or place[0] in personas)
            if not has_healed and latest <= changed:
                yield place


def _may_be_undone(save: Save, copy: Copy) -> bool:
    """With none of a copy's changes it is another copy, unless it could well be that one on a later night."""
    columns = {column for _, column in copy.changes}
    if not columns or save.time < copy.saved or save.changes.keys() & copy.changes.keys():
        return False
    is_hers = len(_subjects(save.changes | copy.changes)) == 1 and save.time > copy.saved + _ONE_SITTING
    return columns == {HPS} or (EXPS not in columns and (is_hers or not save.changes))


def _subjects(places: Iterable[Place]) -> set[str]:
    return {subject for subject, _ in places}


def _exps(changes: Changes, id: str) -> float:
    """Not a number where they are as handed out, so that they compare as neither more nor less."""
    text = changes.get((id, EXPS), "")
    return int(text) if text.isdecimal() else math.nan


def _is_older_save(save: Save, copy: Copy) -> bool:
    """All that it holds is accounted for by the copy's later saves. EXPS only rise, and no award vanishes."""
    personas = _subjects(copy.history)
    for place, text in save.changes.items():
        (subject, column), later = place, [known or "" for _, known in copy.history.get(place, ())]
        if column == HPS:
            is_known = subject in personas
        elif column == GAINED:
            is_known = any(set(text.split()) <= set(awards.split()) for awards in later)
        elif column == EXPS:
            is_known = _exps(save.changes, subject) <= _exps(copy.changes, subject)
        else:
            is_known = bool(later)
        if not is_known:
            return False
    return True
