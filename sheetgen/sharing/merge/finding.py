"""Finds the new edits in each file that is merged into the main one, and notes what came of them."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sheetgen.problems import Problem
from sheetgen.sharing.memory.saves import LastEdit, Save
from sheetgen.sharing.merge import arrivals, contents, matching
from sheetgen.sharing.merge.contents import COLUMNS, EXISTS, PLANS, Changes, Contents, Place
from sheetgen.sharing.merge.copies import Ancestry
from sheetgen.sharing.merge.edits import Comparison, Doubt, Edit
from sheetgen.sharing.merge.evidence import Seen
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.typed import Typed
from sheetgen.sharing.merge.versions import Kind, Version, headers_of


class EditFinder:
    """`renewed` is the group's own workbook, if a sync is about to replace it."""

    def __init__(self, merged: Merged, renewed: Path | None) -> None:
        self._merged = merged
        self._memory = merged.memory
        self._renewed = renewed
        self._arrivals: list[arrivals.Arrival] = []
        self._main_edits = self._edits_in_main_file()

    def edits(self) -> list[Edit]:
        """Those of every file but the main one."""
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
                workbooks.append(version)
                if not version.waiting:  # the referee may mend a page from her side, and take it in again
                    self._memory.taken.append(version.snapshot.digest)

        self._arrivals = arrivals.take_in(self._merged, workbooks, self._renewed)
        for arrival in self._arrivals:
            edits += arrival.edits.values()
        for version in workbooks:
            edits += self._in_newer_base(version)
        return [
            replace(edit, is_overtaken=True) if edit.place in self._main_edits else edit
            for edit in edits
            if self._has_a_say(edit)
        ]

    def remember(self) -> None:
        """Notes what came of the edits, once the questions are answered."""
        for place in self._main_edits:
            self._note_edit(place, self._merged.main.time)
        for arrival in self._arrivals:
            save = arrival.save
            if arrival.parent:
                save.totals.update(arrival.parent.totals)
            for place, edit in arrival.edits.items():
                is_taken = self._merged.holds(place, edit.text)
                if is_taken or edit.additions:
                    self._note_edit(place, save.time)
                save.totals.pop(place, None)
                if edit.additions and not is_taken:
                    save.totals[place] = self._merged.text(place)

    def _note_edit(self, place: Place, time: float) -> None:
        earlier = self._memory.last_edits.get(place)
        latest = max(time, earlier.time) if earlier else time
        self._memory.last_edits[place] = LastEdit(latest, self._merged.next_number)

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
            message = f"{name} has this under {header}, which is the referee's, so it is not taken"
            self._merged.notices.append(Problem(f"{message}: {edit.text}", str(edit.version.path)))

    def _in_roster_file(self, version: Version) -> Iterator[Edit]:
        """It has one history, and its base is what it held when it was last read."""
        last_read = Save("", math.inf, {}, self._merged.next_number)
        ancestry = Ancestry(Seen(last_read, self._typed({}, version.base)))
        return Comparison(self._merged, version, self._typed(version.changes, version.base), ancestry).edits()

    def _in_file_with_no_memory(self, version: Version) -> Iterator[Edit]:
        for edit in self._where_it_differs(version, version.texts, self._merged.texts, Doubt.NO_MEMORY):
            if edit.fingerprint not in self._memory.answered:
                yield edit

    def _in_newer_base(self, version: Version) -> Iterator[Edit]:
        """The referee may have gone back to a backup, or have built only the group's workbook again."""
        main = self._merged.main
        if not (main.memory and version.memory and version.memory.number > main.memory.number):
            return
        edited = self._typed(version.changes, version.base).by_place
        for edit in self._where_it_differs(version, version.base, main.base, Doubt.NEWER_BASE):
            if edit.place not in edited:
                yield edit

    def _where_it_differs(
        self, version: Version, theirs: Contents, ours: Contents, doubt: Doubt
    ) -> Iterator[Edit]:
        """Each difference is a question, but for a new header, which loses nothing."""
        differences = self._typed(contents.changes_between(ours, theirs), ours)
        unchanged = self._typed({}, ours)
        for place in differences.by_place:
            text = differences.text(place)
            if text or not _is_withheld(place, version, ours):
                is_header = place[0] == COLUMNS
                yield Edit(version, place, text, unchanged.text(place), None if is_header else doubt)

    def _typed(self, changes: Changes, base: Contents) -> Typed:
        return Typed(changes, base, self._merged.items_of)


def _is_withheld(place: Place, version: Version, ours: Contents) -> bool:
    """It is no difference that a file lacks what the group is never given."""
    subject, column = place
    if column == EXISTS:
        return not matching.player(ours.get(subject, {}))
    return subject == COLUMNS or (contents.is_own(column) and column not in headers_of(version))
