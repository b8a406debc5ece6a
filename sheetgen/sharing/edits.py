"""Finds the new edits in each file that is merged into the main one, and remembers what was read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sheetgen.problems import Problem
from sheetgen.sharing import contents, copies, matching
from sheetgen.sharing.contents import (
    COLUMNS,
    EXISTS,
    EXPS,
    GAINED,
    HIDDEN,
    PLANS,
    Changes,
    Contents,
    Place,
    text_at,
)
from sheetgen.sharing.copies import Ancestry, Save
from sheetgen.sharing.memory import Copy
from sheetgen.sharing.merged import Merged
from sheetgen.sharing.versions import Kind, Version, headers_of

_GONE_BACK = "sheetgen cannot tell whether this went back, or that file is another copy."
_NO_MEMORY = "one file has lost its hidden memory tab, so sheetgen cannot tell what was edited in it."
_OUT_OF_ORDER = "a file that was saved later has changed this too."
_NEWER_BASE = "one file was made from a later roster than the referee's workbook."


@dataclass(frozen=True)
class Edit:
    version: Version
    place: Place
    text: str
    before: str  # what it was in that file
    doubt: str = ""  # why it may be no edit at all
    copy: Copy | None = None  # the file as it was last taken in

    @property
    def fingerprint(self) -> str:
        return contents.digest(self.place, self.text)


class EditFinder:
    def __init__(self, merged: Merged) -> None:
        self._merged, self._memory = merged, merged.memory
        self._read: list[tuple[Version, Ancestry, Copy]] = []

    def edits(self, versions: Sequence[Version]) -> Iterator[Edit]:
        """The order of the `versions` plays no part."""
        saves = {}
        for version in versions:
            if version.kind is Kind.ROSTER_FILE:
                yield from self._against(version, _changes(version), [{}])
            elif not version.memory:
                yield from self._without_memory(version)
            else:
                time = version.snapshot.modified.timestamp() if version.snapshot.modified else None
                saves[version] = Save(
                    version.memory.handout,
                    _changes(version),
                    time or version.path.stat().st_mtime,
                    bool(time),
                )
        claimed = {
            copy for version in saves for copy in copies.closest(saves[version], self._copies_of(version))
        }
        unclaimed = set(self._memory.copies) - claimed
        for version in sorted(
            saves,
            key=lambda version: (saves[version].time, len(saves[version].changes), version.snapshot.digest),
        ):
            yield from self._in_save(version, saves[version], unclaimed)

    def remember(self) -> None:
        """Once the questions are answered. A save is of a known copy if that copy's cells did go back."""
        for version, ancestry, new in self._read:
            for old in ancestry.maybe:
                differing = (place for place in old.changes if old.changes[place] != new.changes.get(place))
                if old in self._memory.copies and all(
                    self._merged.holds(place, text_at(version.texts, place))
                    for place in differing
                    if place[1] != GAINED
                ):
                    self._memory.copies.remove(old)
                    break
            before = ancestry.parents[0]
            for id in version.records:
                if new.changes.get((id, GAINED)) != before.get((id, GAINED)):
                    new.totals[id] = self._merged.text((id, EXPS))

    def _in_save(self, version: Version, save: Save, unclaimed: set[Copy]) -> Iterator[Edit]:
        merged, memory = self._merged, self._memory
        if version.snapshot.digest in memory.taken:
            merged.skipped.append(f"{version.path} has been taken in before, so it changes nothing.")
            return
        # Two files that first come together are two copies, unless one has all the changes of the other.
        first_saves = [new for _, ancestry, new in self._read if not (ancestry.copy or ancestry.maybe)]
        known = [
            copy
            for copy in self._copies_of(version)
            if copy not in first_saves or not copies.missing(save, copy)
        ]
        ancestry = copies.ancestry(save, known, unclaimed)
        memory.taken.append(version.snapshot.digest)
        if not ancestry.parents:
            merged.skipped.append(
                f"{version.path} is older than a save of it that has been taken in, so it changes nothing."
            )
            return
        parent = ancestry.copy or next(iter(ancestry.maybe), None)
        later = [copy for copy in memory.copies if copy.saved > save.time]
        overtaken = {
            place for copy in later for place, past in copy.history.items() if past[-1][0] > save.time
        }
        edits = list(self._against(version, save.changes, ancestry.parents, parent, overtaken))
        yield from edits
        yield from self._in_newer_base(version, save.changes)
        if save.changes or parent:
            new = save.after(parent if ancestry.parents[0] else None)
            memory.copies[:] = [*(copy for copy in memory.copies if copy is not ancestry.copy), new]
            self._read.append((version, ancestry, new))
            merged.has_news |= save.changes != ancestry.parents[0]
            if (
                parent
                and save.changes == parent.changes
                and all(merged.holds(edit.place, edit.text) for edit in edits)
            ):
                merged.skipped.append(f"{version.path} has no edit that was not taken in before.")

    def _copies_of(self, version: Version) -> list[Copy]:
        assert version.memory
        handout, marks = version.memory.handout, version.memory.marks
        return [
            copy
            for copy in self._memory.copies
            if copy.handout == handout or (copy.marks and marks and set(marks).isdisjoint(copy.marks))
        ]

    def _against(
        self,
        version: Version,
        changes: Changes,
        parents: Sequence[Changes],
        copy: Copy | None = None,
        overtaken: set[Place] | None = None,
    ) -> Iterator[Edit]:
        for place in {place: None for known in (changes, *parents) for place in known}:
            subject, column = place
            if column != EXISTS and contents.is_persona(subject) and subject not in version.texts:
                continue
            text = changes.get(place, text_at(version.base, place))
            befores = [parent.get(place, text_at(version.base, place)) for parent in parents]
            differing = [before for before in befores if not self._merged.same(place, text, before)]
            if differing and column != GAINED and not self._is_shown_only(version, place, text):
                is_sure = differing == [befores[0]] * len(befores)
                doubt = _OUT_OF_ORDER if place in (overtaken or ()) else "" if is_sure else _GONE_BACK
                yield Edit(version, place, text, differing[0], doubt, copy)

    def _is_shown_only(self, version: Version, place: Place, text: str) -> bool:
        """The group's file has no say in the referee's columns, nor in her fights by having none."""
        if version.kind is not Kind.GROUPS or not self._merged.is_secret(place, version):
            return place[0] == PLANS and not text and version.kind is not Kind.REFEREES
        if text and contents.is_persona(place[0]) and not self._merged.holds(place, text):
            name, header = contents.describe(place, version.texts)
            message = f"{name} has this under {header}, which is the referee's, so it is not taken: {text}"
            self._merged.notices.append(Problem(message, str(version.path)))
        return True

    def _without_memory(self, version: Version) -> Iterator[Edit]:
        for edit in self._where_it_differs(version, version.texts, self._merged.texts, _NO_MEMORY):
            if edit.fingerprint not in self._memory.answered and not self._is_shown_only(
                version, edit.place, edit.text
            ):
                yield edit

    def _in_newer_base(self, version: Version, changes: Changes) -> Iterator[Edit]:
        """The referee may have gone back to a backup, or have built only the group's workbook again."""
        main = self._merged.main
        if main.memory and version.memory and version.memory.number > main.memory.number:
            edits = self._where_it_differs(version, version.base, main.base, _NEWER_BASE)
            yield from (edit for edit in edits if edit.place not in changes)

    def _where_it_differs(
        self, version: Version, theirs: Contents, ours: Contents, doubt: str
    ) -> Iterator[Edit]:
        """It is no difference that a file lacks what the group is never given."""
        for place, text in contents.changes_between(ours, theirs).items():
            subject, column = place
            if column == EXISTS:
                is_withheld = not matching.player(ours.get(subject, {}))
            else:
                is_withheld = subject in (COLUMNS, HIDDEN, PLANS) or self._merged.is_secret(place, version)
                is_withheld |= contents.is_own(column) and column not in headers_of(version)
            if text or not is_withheld:
                yield Edit(version, place, text, text_at(ours, place), "" if subject == COLUMNS else doubt)


def _changes(version: Version) -> Changes:
    awards = {id: " ".join(map(contents.text_of, record.gained)) for id, record in version.records.items()}
    gained = {(id, GAINED): text for id, text in awards.items() if text}
    return contents.changes_between(version.base, version.texts) | gained
