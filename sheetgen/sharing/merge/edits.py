"""An edit that a file holds, and how it is found from the saves that the file may carry on from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from sheetgen.sharing.memory.saves import LastEdit
from sheetgen.sharing.merge import contents, lists
from sheetgen.sharing.merge.conflicted_copies import may_have_been_undone
from sheetgen.sharing.merge.contents import EXISTS, Place
from sheetgen.sharing.merge.copies import Ancestry
from sheetgen.sharing.merge.evidence import Seen
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.tallies import Steps, Tally
from sheetgen.sharing.merge.typed import Typed, is_tally
from sheetgen.sharing.merge.versions import Version


class Doubt(Enum):
    """Why an edit is not taken unasked. `wording.py` has the question for each."""

    GONE_BACK = auto()  # it was undone, or else this is a copy that never had it
    MAY_BE_OLD = auto()  # a later save may have undone it
    CONFLICTED_COPY = auto()  # the other copy never had it, or else has undone it
    NO_MEMORY = auto()
    NEWER_BASE = auto()
    CHANGED_ELSEWHERE = auto()
    EDITED_BUT_DELETED = auto()
    GROUP_CHANGED_A_RULE = auto()
    GROUP_DELETED_HER = auto()
    NO_PLAYER = auto()
    LEVEL_FALLS = auto()


@dataclass(frozen=True)
class Edit:
    """One file's new text for a cell, or for an item of a list."""

    version: Version
    place: Place
    text: str
    before: str  # what it was in that file
    doubt: Doubt | None = None
    parent: Seen | None = None  # the save in which it was `before`
    is_overtaken: bool = False  # another file may have changed it since, if only back to what it was
    # The new awards or hits: one run of them for each story in which there are any.
    additions: tuple[Steps, ...] = ()
    only_adds: bool = False  # those entries are all that has changed, in every story
    cause: Edit | None = None  # for a claim to keep a deleted persona, the edit that was made to her

    @property
    def fingerprint(self) -> str:
        """The same whenever a file has this text in this place."""
        return contents.digest(self.place, self.text)

    def followed_by(self, later: Edit) -> Edit:
        """This and the same copy's next edit of the cell, as one."""
        additions = later.additions
        if later.additions and self.additions:
            additions = tuple(steps + later.additions[0] for steps in self.additions)
        return replace(
            self,
            version=later.version,
            text=later.text,
            doubt=self.doubt or later.doubt,
            is_overtaken=self.is_overtaken or later.is_overtaken,
            additions=additions,
            only_adds=self.only_adds and later.only_adds,
        )


class Comparison:
    """Compares what is `typed` in a file with each save that it may carry on from."""

    def __init__(self, merged: Merged, version: Version, typed: Typed, ancestry: Ancestry) -> None:
        self._merged = merged
        self._version = version
        self._typed = typed
        self._ancestry = ancestry
        self._last_edits: Mapping[Place, LastEdit] = merged.memory.last_edits
        self._inherited = self._places_typed_in_cousins()

    def edits(self) -> Iterator[Edit]:
        """All that is an edit in any story."""
        for place in self._places():
            edit = self._edit_of_tally(place) if is_tally(place) else self._edit_of_cell(place)
            if place in self._ancestry.disputed:
                edit = self._against_conflicted_copy(place, edit)
            if edit:
                yield edit

    def _places(self) -> Iterator[Place]:
        """Those that it or any parent has changed. A persona who is gone is one change, at EXISTS."""
        places = dict.fromkeys(self._typed.by_place)
        for parent in self._ancestry.parents:
            places |= dict.fromkeys(parent.typed.by_place)
        places |= dict.fromkeys(self._ancestry.disputed)
        places |= dict.fromkeys(self._rearranged_lists())
        for subject, column in places:
            is_gone = contents.is_persona(subject) and subject not in self._version.texts
            if column == EXISTS or not is_gone:
                yield subject, column

    def _rearranged_lists(self) -> Iterator[Place]:
        """A list with the same items in a new order is taken whole, if nobody else has touched it."""
        if self._ancestry.possible_parents or self._ancestry.may_be_old:
            return
        for place, text in self._typed.changes.items():
            before = self._ancestry.sure_parent.typed.text(place)
            if not lists.is_list(place) or self._merged.text(place) != before:
                continue
            if self._merged.items_of(place[1], text) == self._merged.items_of(place[1], before):
                yield place

    def _places_typed_in_cousins(self) -> set[Place]:
        """Two files that began as one hold the same edits, which were taken in with the first to come."""
        places = set()
        for cousin in self._ancestry.cousins:
            in_common = (cousin.typed.pieces & self._typed.pieces) - self._ancestry.sure_parent.typed.pieces
            if len(in_common) > 1:  # one may be chance
                places |= {place for place, _ in in_common}
        return places

    def _edit_of_cell(self, place: Place) -> Edit | None:
        text = self._typed.text(place)
        befores = [parent.typed.text(place) for parent in self._ancestry.parents]
        if place in self._inherited:
            befores[-1] = text
        differs = [not self._merged.same(place, text, before) for before in befores]
        return self._edit(place, befores, differs)

    def _edit_of_tally(self, place: Place) -> Edit | None:
        tally = self._typed.tally(place)
        befores = [parent.typed.tally(place) for parent in self._ancestry.parents]
        counted = self._entries_counted(place, tally)
        if not tally.steps and not any(before.steps for before in befores):
            return self._edit_of_cell(place)
        if counted > tally.steps_in_common(befores[-1]):
            befores[-1] = tally.after(counted)

        steps = [tally.steps_since(before) for before in befores]
        differs = [
            bool(new) or tally.total != before.total for new, before in zip(steps, befores, strict=True)
        ]
        edit = self._edit(place, [before.total for before in befores], differs)
        if edit is None:
            return None
        if counted:
            steps = [tally.steps[counted:]]
        only_adds = len(set(befores)) == 1 and tally.only_adds_to(befores[0])
        return replace(edit, additions=tuple(dict.fromkeys(filter(None, steps))), only_adds=only_adds)

    def _against_conflicted_copy(self, place: Place, edit: Edit | None) -> Edit | None:
        """What it lacks of the other is a question. So is what the other may have undone."""
        other = self._ancestry.disputed[place]
        text, theirs = self._typed.text(place), other.typed.text(place)
        if self._merged.same(place, text, theirs):
            return edit
        if edit is None:
            return Edit(self._version, place, text, theirs, Doubt.GONE_BACK, other)
        if may_have_been_undone(place, self._typed, other.typed):
            return replace(edit, doubt=edit.doubt or Doubt.CONFLICTED_COPY)
        return edit

    def _entries_counted(self, place: Place, tally: Tally) -> int:
        """The same award or hit, in the same cell of two copies of one handout, is one award or hit."""
        relatives = [self._ancestry.sure_parent, *self._ancestry.cousins]
        return max(tally.steps_in_common(relative.typed.tally(place)) for relative in relatives)

    def _edit(self, place: Place, befores: list[str], differs: list[bool]) -> Edit | None:
        """`befores` has what the place held in each story, and `differs` says if it has changed in that."""
        if not any(differs):
            return None
        story = differs.index(True)
        parent = self._ancestry.parents[story]
        doubt = None
        if not all(differs):
            doubt = Doubt.GONE_BACK
        elif self._ancestry.may_be_old:
            doubt = Doubt.MAY_BE_OLD
        last_edit = self._last_edits.get(place)
        was_edited_since = last_edit is not None and last_edit.may_be_after(parent.save)
        is_overtaken = was_edited_since or len(set(befores)) > 1
        return Edit(
            self._version, place, self._typed.text(place), befores[story], doubt, parent, is_overtaken
        )
