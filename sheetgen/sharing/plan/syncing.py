"""What a sync would write: the two workbooks with their memories, and whose sheets are out of date."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from sheetgen import clock
from sheetgen.files.new_workbook import NewWorkbook, portraits_to_move
from sheetgen.problems import Problem
from sheetgen.roster.roster import Roster
from sheetgen.sharing.memory import remembering
from sheetgen.sharing.memory.memory import SHARED, Memory
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.questions import Ask
from sheetgen.sharing.plan import changes, left_behind
from sheetgen.sharing.plan.group_plan import GroupPlan
from sheetgen.sharing.plan.merging_files import merge_files
from sheetgen.sharing.plan.sync_files import SyncFiles
from sheetgen.workbook.layout import HEADER_ROW, SPARE_ROWS


class Sync:
    """The plan for these files. `group` is None for a campaign that has no player persona yet.

    `share` has the headers that --share names, and `paper` is the size to print on.
    """

    def __init__(
        self,
        files: SyncFiles,
        prefer: Path | None,
        ask: Ask | None,
        share: Collection[str],
        paper: str | None,
    ) -> None:
        self._files = files
        merged_files = merge_files(files, prefer, ask)
        self._merged = merged = merged_files.merged
        self.roster = replace(merged_files.roster, paper=paper or merged.memory.paper)
        self.warnings = list(self.roster.warnings)
        self._notices = list(self.roster.notices)
        self._number = 1 + max((memory.number for memory in files.memories.values() if memory), default=0)

        path = files.referee_workbook.path
        portraits = portraits_to_move(self.roster.personas, path.parent, self.warnings)
        self.referee_workbook = NewWorkbook(
            path, self.roster, portraits, merged.base_of(merged.main, self.roster)
        )

        self.group: GroupPlan | None = None
        self._sheets: dict[str, str] = {}
        if files.group_workbook or any(persona.player for persona in self.roster.personas):
            self.group = GroupPlan(files, replace(merged_files, roster=self.roster), self._number, share, ask)
            self.warnings += self.group.warnings
            self._notices += self.group.notices
            self._sheets = self.group.sheet_digests
        self.warnings += left_behind.unread_copies(files, merged)

    @property
    def players(self) -> Roster | None:
        """The player personas as the group may see them, each with her last good values."""
        return self.group.players if self.group else None

    @property
    def outdated_sheets(self) -> list[str]:
        """The ids of the player personas whose printed sheets are no longer right."""
        if self._files.referee_workbook.outdated:
            return list(self._sheets)
        as_printed = self._merged.memory.sheets
        return [id for id, digest in self._sheets.items() if digest != as_printed.get(id)]

    @property
    def has_new_sheets(self) -> bool:
        """Whether a player persona has changed, come or gone."""
        return bool(self.outdated_sheets) or self._sheets.keys() != self._merged.memory.sheets.keys()

    @property
    def sheets_to_print(self) -> list[str]:
        """The ids of all who have changed today, since the last sync's PDF may not have been printed yet."""
        memory = self._merged.memory
        earlier_today = memory.printed if memory.printed_on == _today() else []
        changed = {*self.outdated_sheets, *earlier_today}
        return [id for id in self._sheets if id in changed] if self.has_new_sheets else []

    def referee_memory(self) -> Memory:
        """What the referee's new workbook is to remember."""
        memory = replace(self._merged.memory, sheets=self._sheets)
        if self.has_new_sheets:
            memory = replace(memory, printed_on=_today(), printed=self.sheets_to_print)
        if self.group:
            rule_rows = filter(contents.rule_row, self.group.memory.base)
            sharing = memory.sharing | dict.fromkeys(rule_rows, SHARED)
            memory = replace(memory, sharing=sharing, open_headers=self.group.memory.open_headers)
            memory = self.group.handing_back.in_referee_memory(memory)
        memory = self._files.location.remembered_in(memory)
        as_told = replace(self.referee_workbook.roster, notices=self._notices)
        return remembering.for_the_referee(as_told, self._merged, memory, self._number)

    @property
    def changes(self) -> list[changes.Change]:
        """All that is taken in, and who or what joins or leaves the group's workbook."""
        found = list(changes.list_changes(self._merged, self.roster))
        if self.group and self.group.old:
            found += changes.comings_and_goings(self._merged, self.group.old.base, self.group.memory.base)
        return found

    @property
    def notices(self) -> list[Problem]:
        """Without those that the last sync showed."""
        digests = remembering.note_digests(self._notices, self._merged)
        return [notice for notice, digest in digests.items() if digest not in self._merged.memory.notes]

    @property
    def notes(self) -> list[str]:
        """What is not taken from each file, and why."""
        notes = [
            f"{path.name} {reason}, so it changes nothing."
            for path, reason in self._merged.skipped.items()
            if path not in self._files.location.former
        ]
        return [*notes, *left_behind.tabs_and_comments(self._files, self._merged)]

    @property
    def is_needed(self) -> bool:
        """Edits to the referee's own personas, in her own workbook, are no reason to write anything."""
        main = self._merged.main
        if not main.memory or main.snapshot.outdated or self._has_used_its_spare_rows():
            return True
        if self._merged.has_news or self.has_new_sheets or self._group_has_moved():
            return True
        return bool(self.group and self.group.is_needed)

    def _group_has_moved(self) -> bool:
        location, before = self._files.location, self._merged.memory
        after = location.remembered_in(before)
        return bool(location.former) or (after.group_path, after.own_path) != (
            before.group_path,
            before.own_path,
        )

    def _has_used_its_spare_rows(self) -> bool:
        """The workbook itself then advises a sync."""
        main = self._merged.main
        last_row = HEADER_ROW + len(contents.personas_in(main.base)) + SPARE_ROWS
        return any(record.row >= last_row for record in main.snapshot.records)


def _today() -> str:
    return clock.now().date().isoformat()
