"""What a sync would write: the two workbooks with their memories, and whose sheets are out of date."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from sheetgen import clock
from sheetgen.files.new_workbook import NewWorkbook
from sheetgen.problems import Problem
from sheetgen.roster.portraits import find_portraits
from sheetgen.roster.roster import Roster
from sheetgen.roster.snapshot import Snapshot
from sheetgen.sharing.handing_out.handout import Handout
from sheetgen.sharing.memory import remembering
from sheetgen.sharing.memory.memory import SHARED, Memory
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import text_at
from sheetgen.sharing.merge.merged_roster import roster_of
from sheetgen.sharing.merge.merging import Memories, merge
from sheetgen.sharing.merge.questions import Asker
from sheetgen.sharing.merge.versions import Version
from sheetgen.sharing.plan import changes
from sheetgen.sharing.plan.sync_files import confirmed_builds
from sheetgen.workbook.layout import HEADER_ROW, SPARE_ROWS


class Sync:
    """`ours` is the referee's workbook, and `theirs` is the group's, at `group_path`, if it is there."""

    def __init__(
        self,
        memories: Memories,
        ours: Snapshot,
        theirs: Snapshot | None,
        group_path: Path,
        asker: Asker,
        share: Collection[str] = (),
    ) -> None:
        builds = confirmed_builds(memories, ours, asker)
        self._merged = merged = merge(memories, asker, main=ours)
        merged.memory.builds[:] = builds
        self._memory, self.skipped = merged.memory, merged.skipped
        self._theirs = merged.version_of(theirs) if theirs else None
        self.roster = roster = replace(roster_of(merged, list(memories), asker), stem=ours.path.stem)
        self.warnings, self._notices = list(roster.warnings), list(roster.notices)
        number = 1 + max((memory.number for memory in memories.values() if memory), default=0)

        self.hers = self._new_workbook(ours.path, roster, merged.main)
        self.players = self.groups = None
        self.group_memory = Memory()
        sheets = {}
        if theirs or any(persona.player for persona in roster.personas):
            handout = Handout(merged, roster, self._theirs, share, asker.ask)
            self._notices += handout.notices
            self.players = handout.roster
            self.groups = self._new_workbook(group_path, handout.roster, self._theirs)
            if handout.catalogue_columns:
                self.groups.lent = (merged.main.as_base(()), handout.catalogue_columns)
            last = self._theirs.memory if self._theirs else None
            self.group_memory = remembering.for_the_group(self.groups.roster, merged, number, last)
            for row in filter(contents.rule_row, self.group_memory.base):
                self._memory.sharing[row] = SHARED
            sheets = remembering.sheet_digests(self.groups.roster)
        self.outdated = [id for id in sheets if ours.outdated or sheets[id] != self._memory.sheets.get(id)]
        self.has_new_sheets = bool(self.outdated) or sheets.keys() != self._memory.sheets.keys()

        memory, today = replace(self._memory, sheets=sheets), clock.now().date().isoformat()
        if self.has_new_sheets:
            printed = {*self.outdated, *(memory.printed if memory.printed_on == today else ())}
            memory = replace(memory, printed_on=today, printed=[id for id in sheets if id in printed])
        told = replace(self.hers.roster, notices=self._notices)
        self.referee_memory = remembering.for_the_referee(told, merged, memory, number)

    @property
    def changes(self) -> list[changes.Change]:
        found = list(changes.list_changes(self._merged, self.roster))
        if self.groups and self._theirs:
            found += changes.comings_and_goings(self._merged, self._theirs.base, self.group_memory.base)
        return found

    @property
    def notices(self) -> list[Problem]:
        """Without those that the last sync showed."""
        digests = remembering.note_digests(self._notices, self._merged)
        return [notice for notice, digest in digests.items() if digest not in self._memory.notes]

    @property
    def is_needed(self) -> bool:
        """Edits to the referee's own personas, in her own workbook, are no reason to write anything."""
        main = self._merged.main
        if any(not old.memory or old.snapshot.outdated for old in filter(None, (main, self._theirs))):
            return True
        # Once its last spare row is used, the workbook itself advises a sync.
        last_row = HEADER_ROW + len(contents.personas_in(main.base)) + SPARE_ROWS
        is_full = any(record.row >= last_row for record in main.snapshot.records)
        may_lend_more = bool(self.groups and self.groups.lent) and not main.snapshot.untouched
        return is_full or may_lend_more or self._merged.has_news or self.has_new_sheets or self._hands_on()

    def _hands_on(self) -> bool:
        if not (self._theirs and self.groups):
            return False
        new = self.group_memory.base
        return any(
            not self._merged.same(place, text, text_at(old, place))
            for old in (self._theirs.base, self._theirs.texts)
            for place, text in contents.changes_between(old, new).items()
        )

    def _new_workbook(self, path: Path, roster: Roster, old: Version | None) -> NewWorkbook:
        elsewhere = (persona for persona in roster.personas if persona.file.parent != path.parent)
        base = self._merged.base_of(old, roster) if old else None
        return NewWorkbook(path, roster, find_portraits(elsewhere, self.warnings), base)
