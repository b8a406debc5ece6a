"""Finds the new edits in each file that is merged into the main one, and remembers what was read."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sheetgen.problems import Problem
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.memory.saves import LastEdit, Save
from sheetgen.sharing.merge import contents, lists, matching
from sheetgen.sharing.merge.contents import COLUMNS, EXISTS, PLANS, Changes, Contents, Place
from sheetgen.sharing.merge.copies import Ancestry, Family, Habits, Seen
from sheetgen.sharing.merge.edits import Comparison, Doubt, Edit
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.typed import Typed, is_tally
from sheetgen.sharing.merge.versions import Kind, Version, headers_of

_THE_REST = "|rest"  # stands for every subject whose page has never waited


@dataclass
class _Arrival:
    """A save that this merge takes in."""

    version: Version
    save: Save
    edits: dict[Place, Edit] = field(default_factory=dict)
    sure_parent: Save | None = None


class EditFinder:
    """`renewed` is the group's own workbook, if a sync is about to replace it."""

    def __init__(self, merged: Merged, renewed: Path | None) -> None:
        self._merged = merged
        self._memory = merged.memory
        self._renewed = renewed
        self._arrivals: list[_Arrival] = []
        self._referees_edits = self._edits_in_main_file()
        # That of the workbook which this merge leads to.
        self._number = 1 + max(
            (version.memory.number for version in merged.versions if version.memory), default=0
        )

    def edits(self) -> list[Edit]:
        """Those of every file but the main one. The order of the files plays no part."""
        edits: list[Edit] = []
        workbooks = []
        for version in self._merged.versions[1:]:
            if version.kind is Kind.ROSTER_FILE:
                edits += self._in_roster_file(version)
            elif version.memory is None:
                edits += self._in_file_with_no_memory(version)
            elif version.snapshot.digest in self._memory.taken:
                self._merged.skipped[version.path] = "has been taken in before"
            else:
                workbooks.append((version, version.memory))
        edits += self._in_workbooks(workbooks)
        return [self._against_the_referees(edit) for edit in edits if self._has_a_say(edit)]

    def remember(self) -> None:
        """Notes what came of the edits, once the questions are answered."""
        if self._referees_edits:
            time = self._merged.main.time
            for place in self._referees_edits:
                self._note_edit(place, time)
        for arrival in self._arrivals:
            save = arrival.save
            if arrival.sure_parent:
                save.totals.update(arrival.sure_parent.totals)
            for place, edit in arrival.edits.items():
                is_taken = self._merged.holds(place, edit.text)
                if is_taken or edit.additions:
                    self._note_edit(place, save.time)
                save.totals.pop(place, None)
                if is_tally(place) and edit.additions and not is_taken:
                    save.totals[place] = self._merged.text(place)

    def _note_edit(self, place: Place, time: float) -> None:
        earlier = self._memory.last_edits.get(place)
        self._memory.last_edits[place] = LastEdit(max(time, earlier.time if earlier else 0), self._number)

    def _edits_in_main_file(self) -> list[Place]:
        """Those to player personas, since it was written."""
        main = self._merged.main
        if not main.memory:
            return []
        as_written = self._typed({}, main.base)
        return [
            place
            for place in self._typed(main.changes, main.base).by_place
            if place[0] in self._memory.players and not self._merged.holds(place, as_written.text(place))
        ]

    def _against_the_referees(self, edit: Edit) -> Edit:
        return replace(edit, is_overtaken=True) if edit.place in self._referees_edits else edit

    def _has_a_say(self, edit: Edit) -> bool:
        """Not a page that waits. Nor the group in the referee's columns, or in her fights by having none."""
        version, (subject, _) = edit.version, edit.place
        if subject in version.waiting:
            return False
        if version.kind is Kind.GROUPS and self._merged.is_secret(edit.place, version):
            self._show_secret_edit(edit)
            return False
        has_no_fights = subject == PLANS and not edit.text
        return version.kind is Kind.REFEREES or not has_no_fights

    def _show_secret_edit(self, edit: Edit) -> None:
        if edit.text and contents.is_persona(edit.place[0]) and not self._merged.holds(edit.place, edit.text):
            name, header = contents.describe(edit.place, edit.version.texts)
            message = (
                f"{name} has this under {header}, which is the referee's, so it is not taken: {edit.text}"
            )
            self._merged.notices.append(Problem(message, str(edit.version.path)))

    # Files that have no saves to remember

    def _in_roster_file(self, version: Version) -> Iterator[Edit]:
        """Its base is what it held when it was last read."""
        as_last_read = Seen(Save("", math.inf, {}, self._number), self._typed({}, version.base))
        typed = self._typed(version.changes, version.base)
        return Comparison(self._merged, version, typed, Ancestry(as_last_read)).edits()

    def _in_file_with_no_memory(self, version: Version) -> Iterator[Edit]:
        for edit in self._where_it_differs(version, version.texts, self._merged.texts, Doubt.NO_MEMORY):
            if edit.fingerprint not in self._memory.answered:
                yield edit

    def _where_it_differs(
        self, version: Version, theirs: Contents, ours: Contents, doubt: Doubt
    ) -> Iterator[Edit]:
        differences = self._typed(contents.changes_between(ours, theirs), ours)
        unchanged = self._typed({}, ours)
        for place in differences.by_place:
            text = differences.text(place)
            if text or not _is_withheld(place, version, ours):
                yield Edit(
                    version, place, text, unchanged.text(place), None if place[0] == COLUMNS else doubt
                )

    # Workbooks that were handed out

    def _in_workbooks(self, workbooks: Sequence[tuple[Version, Memory]]) -> Iterator[Edit]:
        incoming = [
            (save, version, memory)
            for version, memory in workbooks
            for save in self._saves_in(version, memory)
        ]
        incoming.sort(key=lambda each: (each[0].time, len(each[0].changes), each[1].snapshot.digest))
        habits = _habits(self._memory.saves, [save for save, _, _ in incoming])
        for save, version, memory in incoming:
            self._take_in(save, version, memory, habits)
        for arrival in self._arrivals:
            yield from arrival.edits.values()
        for version, memory in workbooks:
            yield from self._in_newer_base(version, memory)
            if not version.waiting and version.snapshot.digest not in self._memory.taken:
                self._memory.taken.append(version.snapshot.digest)

    def _saves_in(self, version: Version, memory: Memory) -> Iterator[Save]:
        """The file's own, and one for each page in it that still belongs to an earlier handout."""
        if version.snapshot.untouched and not version.changes:
            return
        carried = []
        for id, record in version.records.items():
            if record.id in memory.page_handouts:
                carried.append(id)
                if not record.waits:
                    page = _only(id, version.changes)
                    yield Save(
                        memory.page_handouts[record.id], version.time, page, self._number, only_page=id
                    )
        yield Save(
            memory.handout,
            version.time,
            {place: text for place, text in version.changes.items() if place[0] not in carried},
            self._number,
            was_renewed=version.path == self._renewed,
            left_out=sorted({*version.waiting, *carried}),
        )

    def _take_in(self, save: Save, version: Version, memory: Memory, habits: Habits) -> None:
        known = [old for old in self._memory.saves if _has_same_handout(old, save, memory)]
        arrival = _Arrival(version, save)
        new = Seen(save, self._typed(save.changes, version.base))
        handout = Seen(Save(save.handout, math.inf, {}, memory.number), self._typed({}, version.base))

        # A page that has ever waited has another history than the rest of its file, so it is traced apart.
        apart = {subject for old in (*known, save) for subject in (*old.left_out, old.only_page) if subject}
        ancestries = {}
        for subject in filter(save.speaks_for, [_THE_REST, *sorted(apart)]):
            relatives = [self._seen(old, save, version) for old in known if old.speaks_for(subject)]
            ancestry = Family(new, relatives, handout, habits).ancestry(version.snapshot.modified is not None)
            ancestries[subject] = ancestry
            if ancestry is None:
                continue
            edits = Comparison(self._merged, version, new.typed, ancestry).edits()
            own = [
                edit for edit in edits if (edit.place[0] if edit.place[0] in apart else _THE_REST) == subject
            ]
            self._add_edits(arrival, own, ancestry, takes_over=not apart)

        if arrival.edits or save.only_page or not self._is_nothing_new(arrival, ancestries[_THE_REST]):
            self._memory.saves.append(save)
            self._arrivals.append(arrival)
            # The group's own workbook is read again next time, so it alone need not be remembered.
            self._merged.has_news |= bool(arrival.edits) or version.path != self._renewed

    def _seen(self, old: Save, new: Save, version: Version) -> Seen:
        changes = _only(new.only_page, old.changes) if new.only_page else old.changes
        return Seen(old, self._typed(changes, version.base))

    def _add_edits(
        self, arrival: _Arrival, edits: Sequence[Edit], ancestry: Ancestry, takes_over: bool
    ) -> None:
        """Where two saves of one copy come in together, the later speaks for both."""
        if not ancestry.possible_parents:
            arrival.sure_parent = ancestry.sure_parent.save
        for earlier in self._arrivals:
            if takes_over and earlier.save is arrival.sure_parent:
                for place, edit in earlier.edits.items():
                    arrival.edits[place] = replace(edit, version=arrival.version)
                earlier.edits = {}
        for edit in edits:
            first = arrival.edits.get(edit.place)
            arrival.edits[edit.place] = first.followed_by(edit) if first else edit

    def _is_nothing_new(self, arrival: _Arrival, ancestry: Ancestry | None) -> bool:
        """For a save with no edits. It says why in the report."""
        version, skipped = arrival.version, self._merged.skipped
        if ancestry is None:
            skipped[version.path] = "is older than a save of it that has been taken in"
            # With no time of its own it may come again under a newer one, so its digest must be kept.
            self._merged.has_news |= version.snapshot.modified is None
            return True
        if not arrival.save.changes or ancestry.parents[0].save.changes != arrival.save.changes:
            return False
        if not arrival.save.left_out:
            skipped[version.path] = "has only edits that have been taken in before"
        return True

    def _in_newer_base(self, version: Version, memory: Memory) -> Iterator[Edit]:
        """The referee may have gone back to a backup, or have built only the group's workbook again."""
        main = self._merged.main
        if not main.memory or memory.number <= main.memory.number:
            return
        edited = self._typed(version.changes, version.base).by_place
        for edit in self._where_it_differs(version, version.base, main.base, Doubt.NEWER_BASE):
            if edit.place not in edited:
                yield edit

    def _typed(self, changes: Changes, base: Contents) -> Typed:
        return Typed(changes, base, self._merged.items_of)


def _habits(known: Sequence[Save], incoming: Sequence[Save]) -> Habits:
    one_page_a_file = all(len(save.personas) <= 1 for save in (*known, *incoming))
    # One file may heal one persona and wound another, so the new saves are not counted with the known ones.
    pages = max(len({id for save in saves for id in save.personas}) for saves in (known, incoming))
    return Habits(one_page_a_file, a_copy_each=one_page_a_file and pages > 1)


def _has_same_handout(old: Save, new: Save, memory: Memory) -> bool:
    """Format 2 named no handouts. A save of then is of this one if the base has none of its values yet."""
    if old.marks:
        return bool(memory.marks) and set(memory.marks).isdisjoint(old.marks)
    return old.handout == new.handout


def _only(subject: str, changes: Changes) -> Changes:
    return {place: text for place, text in changes.items() if place[0] == subject}


def _is_withheld(place: Place, version: Version, ours: Contents) -> bool:
    """It is no difference that a file lacks what the group is never given."""
    (subject, column), _ = lists.cell_and_key(place)
    if column == EXISTS:
        return not matching.player(ours.get(subject, {}))
    return subject == COLUMNS or (contents.is_own(column) and column not in headers_of(version))
