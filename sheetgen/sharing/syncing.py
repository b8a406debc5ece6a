"""What a sync would write: the two workbooks with their memories, and whose sheets are out of date."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from sheetgen import clock
from sheetgen.problems import Problem, SheetgenError, did_you_mean, quoted
from sheetgen.roster.portraits import find_portraits
from sheetgen.roster.roster import Roster
from sheetgen.roster.secrets import is_secret
from sheetgen.roster.snapshot import Snapshot
from sheetgen.sharing import changes, contents, remembering
from sheetgen.sharing.assembling import roster_of
from sheetgen.sharing.contents import COLUMNS, text_at
from sheetgen.sharing.memory import KEPT_BACK, SHARED, WITHDRAWN
from sheetgen.sharing.merging import Memories, merge
from sheetgen.sharing.new_workbook import NewWorkbook
from sheetgen.sharing.questions import Answer, Asker, Question
from sheetgen.sharing.versions import Kind
from sheetgen.workbook.layout import HEADER_ROW, SPARE_ROWS

_KEEP, _SHARE = Answer("no", None, "keep it to yourself"), Answer("yes", None, "hand it to the group")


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
        self._merged = merged = merge(memories, asker, main=ours)
        self._memory, self._asker = merged.memory, asker
        self._theirs = merged.version_of(theirs) if theirs else None
        roster = replace(roster_of(merged, list(memories), asker), stem=ours.path.stem)
        self.warnings, self._notices = list(roster.warnings), list(roster.notices)
        shared = self._shared_columns(roster, share)
        self.roster = roster = replace(
            roster, private_columns=[h for h in roster.own_columns if h not in shared]
        )
        number = 1 + max((memory.number for memory in memories.values() if memory), default=0)

        self.hers = self._new_workbook(ours.path, roster, merged.main.snapshot)
        self.players = self.groups = None
        sheets = {}
        if theirs or any(persona.player for persona in roster.personas):
            self.players = replace(roster.players(), own_columns=shared)
            self.groups = self._new_workbook(group_path, self.players, theirs)
            last = self._theirs.memory if self._theirs else None
            self.groups.memory = remembering.for_the_group(
                self.groups.roster, merged, self._memory, number, last
            )
            self._memory.sharing.update(
                dict.fromkeys(filter(contents.rule_row, self.groups.memory.base), SHARED)
            )
            sheets = remembering.sheet_digests(self.hers.roster.players())
        self.outdated = [id for id in sheets if ours.outdated or sheets[id] != self._memory.sheets.get(id)]
        self.has_new_sheets = bool(self.outdated) or sheets.keys() != self._memory.sheets.keys()

        memory, today = replace(self._memory, sheets=sheets), clock.now().date().isoformat()
        if self.has_new_sheets:
            printed = {*self.outdated, *(memory.printed if memory.printed_on == today else ())}
            memory = replace(memory, printed_on=today, printed=[id for id in sheets if id in printed])
        told = replace(self.hers.roster, notices=self._notices)
        self.hers.memory = remembering.for_the_referee(told, merged, memory, number)

    @property
    def changes(self) -> list[changes.Change]:
        found = list(changes.list_changes(self._merged, self.roster))
        if self.groups and self._theirs and (old := self._merged.main.memory):
            # The group's file may be an old one, and what an earlier sync handed on is no news.
            before = [*(old.sheets or self._theirs.base), *self._theirs.base.get(COLUMNS, ())]
            before += [key for key, state in old.sharing.items() if state == SHARED]
            before = [
                key
                for key in dict.fromkeys(before)
                if "|" not in key and old.sharing.get(key, SHARED) == SHARED
            ]
            after = [*self.groups.roster.ids, *self.groups.memory.base[COLUMNS]]
            found += changes.comings_and_goings(self._merged, before, after)
        return found

    @property
    def notices(self) -> list[Problem]:
        """Without those that the last sync showed."""
        digests = remembering.note_digests(self._notices, self._merged)
        return [notice for notice, digest in digests.items() if digest not in self._memory.notes]

    @property
    def skipped(self) -> list[str]:
        return self._merged.skipped

    @property
    def is_needed(self) -> bool:
        """Edits to the referee's own personas, in her own workbook, are no reason to write anything."""
        main = self._merged.main
        if any(not old.memory or old.snapshot.outdated for old in filter(None, (main, self._theirs))):
            return True
        # Once its last spare row is used, the workbook itself advises a sync.
        last_row = HEADER_ROW + len(contents.personas_in(main.base)) + SPARE_ROWS
        is_full = any(record.row >= last_row for record in main.snapshot.records)
        return is_full or self._merged.has_news or self.has_new_sheets or self._hands_on()

    def _hands_on(self) -> bool:
        if not (self._theirs and self.groups):
            return False
        new = self.groups.memory.base
        return any(
            not self._merged.same(place, text, text_at(old, place))
            for old in (self._theirs.base, self._theirs.texts)
            for place, text in contents.changes_between(old, new).items()
        )

    def _new_workbook(self, path: Path, roster: Roster, old: Snapshot | None) -> NewWorkbook:
        elsewhere = (persona for persona in roster.personas if persona.file.parent != path.parent)
        portraits = find_portraits(elsewhere, self.warnings)
        return NewWorkbook.of(path, roster, portraits, self._merged.version_of(old) if old else None)

    def _shared_columns(self, roster: Roster, share: Collection[str]) -> list[str]:
        """The own columns that the group has, or that the referee now says it may have."""
        merged, sharing = self._merged, self._memory.sharing
        wanted = {header.casefold() for header in share}
        if problems := list(_unsharable(share, roster)):
            raise SheetgenError(*problems)
        groups = [version for version in merged.versions if version.kind is Kind.GROUPS]
        handed_out = {key for version in groups for key in (version.base or version.texts).get(COLUMNS, ())}
        added = {
            key
            for version in groups
            for key in version.texts[COLUMNS].keys() - version.base.get(COLUMNS, {}).keys()
        }
        players = [id for id, persona in zip(roster.ids, roster.personas, strict=True) if persona.player]
        for key, header in merged.own_columns.items():
            filled = [id for id in players if merged.text((id, key))]
            is_hers = any(merged.origin((id, key)).kind is not Kind.GROUPS for id in filled)
            state = sharing.get(key)
            if is_secret(header, roster.hidden_columns):
                state = WITHDRAWN
            elif (
                header.casefold() in wanted
                or (key in handed_out and not state)
                or (key in added and not is_hers)
            ):
                state = SHARED
            elif filled and state not in (SHARED, KEPT_BACK):
                state = self._ask_to_share(header) or state
            if filled and state != SHARED and not is_secret(header, roster.hidden_columns):
                advice = f"To hand it over, add --share {quoted(header)}."
                self._notices.append(
                    Problem(f"your column {quoted(header)} is kept back from the group. {advice}")
                )
            if state:
                sharing[key] = state
        # A later column that takes the header of a deleted one has not been shared.
        sharing.update(
            {key: WITHDRAWN for key in sharing if contents.is_own(key) and key not in merged.own_columns}
        )
        return [header for key, header in merged.own_columns.items() if sharing.get(key) == SHARED]

    def _ask_to_share(self, header: str) -> str | None:
        """With nobody to ask, it is left open."""
        question = Question(
            f"Column {header}", "", "the group does not have this column of yours.", (_KEEP, _SHARE)
        )
        answer = self._asker.ask(question) if self._asker.ask else None
        self._merged.has_news |= answer is not None
        return {_SHARE: SHARED, _KEEP: KEPT_BACK}[answer] if answer else None


def _unsharable(headers: Collection[str], roster: Roster) -> Iterator[Problem]:
    own = {header.casefold(): header for header in roster.own_columns}
    for header in headers:
        if header.casefold() not in own:
            message = f"you have no column of your own with this header.{did_you_mean(header, own.values())}"
            yield Problem(message, "--share", value=header)
        elif is_secret(own[header.casefold()], roster.hidden_columns):
            message = "this column is hidden, or its header marks it as yours. Unhide or rename it first."
            yield Problem(message, "--share", value=header)
