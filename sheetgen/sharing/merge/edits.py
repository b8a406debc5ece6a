"""Finds the new edits in each file that is merged into the main one, and remembers what was read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sheetgen.problems import Problem
from sheetgen.sharing.memory.memory import Copy, Memory
from sheetgen.sharing.merge import contents, copies, matching
from sheetgen.sharing.merge.contents import COLUMNS, EXISTS, GAINED, PLANS, Changes, Contents, Place, text_at
from sheetgen.sharing.merge.copies import Ancestry, Save
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.versions import Kind, Version, headers_of

_GONE_BACK = "sheetgen cannot tell whether this went back, or that file is another copy."
_NO_MEMORY = "one file has lost its hidden memory tab, so sheetgen cannot tell what was edited in it."
_NEWER_BASE = "one file was made from a later roster than the referee's workbook."


@dataclass(frozen=True)
class Edit:
    version: Version
    place: Place
    text: str
    before: str  # what it was in that file
    doubt: str = ""  # why it may be no edit at all
    copy: Copy | None = None  # the file as it was last taken in
    is_overtaken: bool = False  # another file has changed the cell since, if only back to what it was

    @property
    def fingerprint(self) -> str:
        return contents.digest(self.place, self.text)


class EditFinder:
    def __init__(self, merged: Merged) -> None:
        self._merged, self._memory = merged, merged.memory
        self._read: list[tuple[Version, Save, Ancestry, Copy]] = []
        main = merged.main
        changes = _changes(main) if main.memory else {}
        self._her_edits = {
            place
            for place in changes
            if place[0] in self._memory.players and not merged.holds(place, text_at(main.base, place))
        }
        if self._her_edits:  # only their time is kept, as a copy of no handout
            time = _time_of(main)
            self._memory.copies.append(
                Copy("", time, {place: [(time, None)] for place in sorted(self._her_edits)})
            )

    def edits(self, versions: Sequence[Version]) -> Iterator[Edit]:
        """The order of the `versions` plays no part."""
        saves = []
        for version in versions:
            if version.kind is Kind.ROSTER_FILE:
                yield from self._against(version, _changes(version), [{}])
            elif version.memory:
                saves.append((_save_of(version, version.memory), version))
            else:
                edits = self._where_it_differs(version, version.texts, self._merged.texts, _NO_MEMORY)
                yield from (edit for edit in edits if edit.fingerprint not in self._memory.answered)
        saves.sort(key=lambda pair: (pair[0].time, len(pair[0].changes), pair[1].snapshot.digest))
        # A save that was sent again, or has come late, says nothing of which file is that copy's newest.
        claimed = {
            copy
            for save, version in saves
            for copy in copies.closest(save, self._memory.copies)
            if save.time >= copy.saved and version.snapshot.digest not in self._memory.taken
        }
        for save, version in saves:
            yield from self._in_save(version, save, claimed)

    def remember(self) -> None:
        """Once the questions are answered. A save is of a known copy if that copy's cells did go back."""
        for version, save, ancestry, new in self._read:
            continued = [old for old in reversed(ancestry.maybe) if self._went_back(old, new, version)]
            self._memory.copies[:] = [copy for copy in self._memory.copies if copy not in continued]
            continued += [ancestry.copy] if ancestry.copy else []
            new.history.clear()  # it has the past of those copies, and of no other
            for past in list(map(save.after, continued)) or [save.after(None)]:
                new.history.update(past.history)
            before = ancestry.parents[0]
            for id in version.records:
                if new.changes.get((id, GAINED)) != before.get((id, GAINED)):
                    new.totals[id] = self._merged.text((id, contents.EXPS))

    def _went_back(self, old: Copy, new: Copy, version: Version) -> bool:
        back = (place for place, text in old.changes.items() if text != new.changes.get(place))
        return all(self._merged.holds(place, text_at(version.texts, place)) for place in back)

    def _in_save(self, version: Version, save: Save, claimed: set[Copy]) -> Iterator[Edit]:
        merged, memory = self._merged, self._memory
        first_saves = [new for *_, new in self._read if new not in claimed]
        known = [copy for copy in memory.copies if copy not in first_saves or copies.may_follow(save, copy)]
        ancestry = copies.ancestry(save, known, claimed)
        if version.snapshot.digest in memory.taken:
            merged.skipped[version.path] = "has been taken in before"
            return
        memory.taken.append(version.snapshot.digest)
        if not ancestry.parents:
            merged.skipped[version.path] = "is older than a save of it that has been taken in"
            return
        parent = ancestry.copy or next(iter(ancestry.maybe), None)
        # An edit may have been made at any time since the copy's last save, or since it was handed out.
        siblings = (copy for copy in memory.copies if save.has_the_handout_of(copy))
        since = min([save.time, *(copy.saved for copy in ([ancestry.copy] if ancestry.copy else siblings))])
        overtaken = {place for copy in memory.copies for place in copy.changed_since(since)}
        for edit in self._against(version, save.changes, ancestry.parents):
            yield replace(
                edit, copy=parent, is_overtaken=edit.place in overtaken or edit.place in self._her_edits
            )
        yield from self._in_newer_base(version, save.changes)
        if save.changes or parent:
            new = save.after(parent if ancestry.parents[0] else None)
            memory.copies[:] = [*(copy for copy in memory.copies if copy is not ancestry.copy), new]
            self._read.append((version, save, ancestry, new))
            claimed.update([new] if parent else [])
            merged.has_news |= save.changes != ancestry.parents[0]
            if new.resaved and save.changes and not ancestry.parents[1:]:
                merged.skipped[version.path] = "has only edits that have been taken in before"

    def _against(self, version: Version, changes: Changes, parents: Sequence[Changes]) -> Iterator[Edit]:
        for place in {place: None for known in (changes, *parents) for place in known}:
            subject, column = place
            if column != EXISTS and contents.is_persona(subject) and subject not in version.texts:
                continue
            text = changes.get(place, text_at(version.base, place))
            befores = [parent.get(place, text_at(version.base, place)) for parent in parents]
            differing = [before for before in befores if not self._merged.same(place, text, before)]
            if differing and column != GAINED and not self._is_shown_only(version, place, text):
                is_sure = differing == [befores[0]] * len(befores)
                yield Edit(version, place, text, differing[0], "" if is_sure else _GONE_BACK)

    def _is_shown_only(self, version: Version, place: Place, text: str) -> bool:
        """The group's file has no say in the referee's columns, nor in her fights by having none."""
        if version.kind is not Kind.GROUPS or not self._merged.is_secret(place, version):
            return place[0] == PLANS and not text and version.kind is not Kind.REFEREES
        if text and contents.is_persona(place[0]) and not self._merged.holds(place, text):
            name, header = contents.describe(place, version.texts)
            message = f"{name} has this under {header}, which is the referee's, so it is not taken: {text}"
            self._merged.notices.append(Problem(message, str(version.path)))
        return True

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
                is_withheld = subject == COLUMNS or (
                    contents.is_own(column) and column not in headers_of(version)
                )
            if (text or not is_withheld) and not self._is_shown_only(version, place, text):
                yield Edit(version, place, text, text_at(ours, place), "" if subject == COLUMNS else doubt)


def _save_of(version: Version, memory: Memory) -> Save:
    is_dated = version.snapshot.modified is not None
    return Save(memory.handout, memory.marks, _changes(version), _time_of(version), is_dated)


def _time_of(version: Version) -> float:
    stated = version.snapshot.modified
    return stated.timestamp() if stated else version.path.stat().st_mtime


def _changes(version: Version) -> Changes:
    awards = {id: " ".join(map(contents.text_of, record.gained)) for id, record in version.records.items()}
    gained = {(id, GAINED): text for id, text in awards.items() if text}
    return contents.changes_between(version.base, version.texts) | gained
