"""The two workbooks that a sync would write, and what they change."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from sheetgen.problems import Problem, quoted
from sheetgen.roster.portraits import find_portraits
from sheetgen.roster.roster import Roster
from sheetgen.roster.snapshot import Snapshot, digest_of
from sheetgen.sharing.editions.edition import Edition
from sheetgen.sharing.history import subjects
from sheetgen.sharing.history.versions import State, note_as_shared
from sheetgen.sharing.merging.merged import Merged
from sheetgen.sharing.writing import changes
from sheetgen.sharing.writing.changes import Change
from sheetgen.sharing.writing.drafting import Draft
from sheetgen.sharing.writing.losses import bytes_at, saved_meanwhile
from sheetgen.steps import Steps
from sheetgen.workbook.layout import HEADER_ROW, SPARE_ROWS


class Renewal:
    """`ours` is the referee's workbook, and `theirs` is the group's, at `shared_path`, if it is there."""

    def __init__(
        self,
        roster: Roster,
        merged: Merged,
        ours: Snapshot,
        theirs: Snapshot | None,
        shared_path: Path,
        warnings: list[Problem],
    ) -> None:
        self._merged, self._shared_path = merged, shared_path
        self._ours, self._theirs = merged.edition_of(ours), merged.edition_of(theirs) if theirs else None
        self._old = list(filter(None, (self._ours, self._theirs)))
        self._other_tabs = [
            (each.path, tab)
            for each in roster.snapshots
            if each not in (ours, theirs)
            for tab in each.own_tabs
        ]

        folder = ours.path.parent
        portraits = find_portraits((each for each in roster.personas if each.file.parent != folder), warnings)
        self.whole = Draft(ours.path, replace(roster, own_tabs=_tabs(ours)), merged, portraits)
        self.players = None
        if theirs or any(each.player for each in roster.personas):
            players = self.whole.roster.players()
            own = replace(
                players.groups_own, files=[shared_path] if shared_path in players.groups_own.files else []
            )
            players = replace(players, groups_own=own, own_tabs=_tabs(theirs) if theirs and own.files else [])
            self.players = Draft(shared_path, players, merged, {})
            note_as_shared(self.whole.memory.state, self.players.memory.state)

    @cached_property
    def changes(self) -> list[Change]:
        return changes.list_changes(self.whole, self._comparisons)

    @property
    def is_needed(self) -> bool:
        """Edits to the referee's own personas, in her own workbook, are no reason to write anything."""
        return any(map(_is_due_for_renewal, self._old)) or self._takes_in() or self._hands_on()

    @property
    def outdated(self) -> Roster | None:
        """The player personas who need new sheets."""
        if not self.players:
            return None
        ids = changes.outdated(self.players, [before for before, _ in self._comparisons])
        roster = self.players.roster
        # Their portraits are where they were found, until the copies have been saved.
        originals = {each.id: each.cells.get(subjects.PORTRAIT, "") for each in self._merged.records}
        personas = [
            persona.changed({subjects.PORTRAIT: originals[each]})
            for each, persona in zip(roster.ids, roster.personas, strict=True)
            if each in ids
        ]
        return replace(roster, personas=personas) if personas else None

    def files(self, steps: Steps) -> dict[Path, bytes]:
        return self.whole.files(steps) | (self.players.files(steps) if self.players else {})

    def to_back_up(self) -> list[Path]:
        """Each one that was edited, and the referee's if a deletion takes her notes on a persona with it."""
        expected = {self._shared_path: None} | {each.path: each.snapshot.digest for each in self._old}
        for path, digest in expected.items():
            if digest != ((data := bytes_at(path)) and digest_of(data)):
                raise saved_meanwhile(path)
        deletes = subjects.living_personas(self._ours.state).keys() - set(self.whole.roster.ids)
        loses = bool(deletes or self._merged.warnings)
        drafts = list(filter(None, (self.whole, self.players)))
        return [
            each.path
            for each in self._old
            if not each.snapshot.untouched
            or (loses and each is self._ours)
            or any(draft.left_in(each.path) for draft in drafts)
        ]

    def remarks(self, backups: Mapping[Path, Path]) -> Iterator[str]:
        yield from (f"{path} as it was is kept as {backup}." for path, backup in backups.items())
        for each in filter(None, (self.whole, self.players)):
            yield from each.remarks(backups)
        ours = {tab for each in self._old for tab in each.snapshot.own_tabs}
        yield from (
            f"The tab {quoted(tab)} stays in {path} alone."
            for path, tab in self._other_tabs
            if tab not in ours
        )

    @cached_property
    def _comparisons(self) -> list[tuple[State, State]]:
        """What each workbook held and will hold, the referee's first."""
        hers = _written(self._ours)
        if not (self._theirs and self.players):
            return [(hers, self.whole.memory.state)]
        # The group's file may be an old one. What an earlier sync handed on is no news.
        theirs, after = dict(_written(self._theirs)), self.players.memory.state
        for subject in hers.keys() & after.keys() if self._ours.memory else ():
            handed_on = {
                column: cell
                for column, cell in hers[subject].items()
                if cell.mark in cell.shared and column in after[subject]
            }
            theirs[subject] = theirs.get(subject, {}) | handed_on
        return [(hers, self.whole.memory.state), (theirs, after)]

    def _takes_in(self) -> bool:
        """Whether another file has a version that the referee's workbook does not know of."""
        for edition in self._merged.editions:
            for subject, cells in edition.state.items():
                known = self._ours.state.get(subject, {})
                if subject != subjects.PLANS and not all(
                    known[column].knows(cell) if column in known else not cell.text
                    for column, cell in cells.items()
                ):
                    return True
        plans = {subjects.PLANS: self.whole.memory.state[subjects.PLANS]}
        return self.whole.roster.plans_file != str(self._ours.path) and any(changes.differences({}, plans))

    def _hands_on(self) -> bool:
        if not self.players:
            return False
        after = self.players.memory.state
        if not self._theirs:
            return any(
                subject in after
                for subject, _ in changes.differences(_written(self._ours), after)
                if subject not in (subjects.COLUMNS, subjects.PLANS)
            )
        befores = (_written(self._theirs), self._theirs.state)
        return any(
            subject != subjects.PLANS
            for before in befores
            for subject, _ in changes.differences(before, after)
        )


def _is_due_for_renewal(edition: Edition) -> bool:
    """It has no memory, or its last spare row is used: the workbook itself then advises a sync."""
    if not edition.memory:
        return True
    last_row = HEADER_ROW + len(subjects.living_personas(edition.memory.state)) + SPARE_ROWS
    return any(record.row >= last_row for record in edition.snapshot.records)


def _tabs(snapshot: Snapshot) -> list[tuple[Path, str]]:
    return [(snapshot.path, tab) for tab in snapshot.own_tabs]


def _written(edition: Edition) -> State:
    """What it held when sheetgen wrote it, as far as can be told."""
    return edition.memory.state if edition.memory else edition.state
