"""The group's half of a sync: their new workbook, and its memory."""

from collections.abc import Collection
from dataclasses import replace

from sheetgen.files.new_workbook import NewWorkbook, portraits_to_move
from sheetgen.sharing.handing_out.group_memory import fit_for_the_group
from sheetgen.sharing.handing_out.handout import Handout
from sheetgen.sharing.memory import remembering
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import Contents
from sheetgen.sharing.merge.questions import Ask
from sheetgen.sharing.plan.merging_files import MergedFiles
from sheetgen.sharing.plan.sync_files import SyncFiles
from sheetgen.sharing.waiting.handing_back import HandingBack


class GroupPlan:
    """`old` is the workbook that the group has now. `number` is that of the two new workbooks."""

    def __init__(
        self,
        files: SyncFiles,
        merged_files: MergedFiles,
        number: int,
        share: Collection[str],
        ask: Ask | None,
    ) -> None:
        self._merged = merged = merged_files.merged
        old_path = files.group_workbook.path if files.group_workbook else None
        self.old = next((version for version in merged.versions if version.path == old_path), None)

        handout = Handout(merged, merged_files.roster, self.old, share, ask)
        self.players = handout.roster
        self.notices = handout.notices
        self.handing_back = HandingBack(merged_files.waiting, merged, self.players, self.old)
        self.warnings = list(self.handing_back.warnings)

        path = files.location.path
        portraits = portraits_to_move(self.players.personas, path.parent, self.warnings)
        self.workbook = NewWorkbook(path, self.players, portraits, base=None)
        self.sheet_digests = remembering.sheet_digests(self.workbook.roster)
        self.workbook.roster = self.handing_back.put_into(self.workbook.roster)
        if self.old:
            self.workbook.base = merged.base_of(self.old, self.workbook.roster)
        if handout.catalogue_columns:
            self.workbook.lent = (merged.main.as_base(()), handout.catalogue_columns)
        self.memory = self._new_memory(number)

    @property
    def is_needed(self) -> bool:
        """Whether the new workbook would differ from the one that they have."""
        if not self.old:
            return False  # its first making comes with new sheets, or with --group
        if not self.old.memory or self.old.snapshot.outdated:
            return True
        if self.workbook.lent and not self._merged.main.snapshot.untouched:
            return True  # the referee may have typed in a catalogue column that she shares
        if self.handing_back.fingerprints != self.old.memory.waiting:
            return True
        return self._differs_from(self.old.base) or self._differs_from(self.old.texts)

    def _differs_from(self, old: Contents) -> bool:
        for place, text in contents.changes_between(old, self.memory.base).items():
            is_waiting = place[0] in self.handing_back.pages
            if not is_waiting and not self._merged.same(place, text, contents.text_at(old, place)):
                return True
        return False

    def _new_memory(self, number: int) -> Memory:
        roster = self.workbook.roster
        last = self.old.memory if self.old else None
        memory = remembering.for_the_group(roster, self._merged, number, last)
        memory = replace(memory, columns_were_chosen=bool(last and last.columns_were_chosen))
        return fit_for_the_group(self.handing_back.in_group_memory(memory), roster, roster.paper)
