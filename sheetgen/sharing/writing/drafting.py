"""A new workbook, with its memory, its portraits and the user's own tabs, before it is saved."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from sheetgen import clock
from sheetgen.problems import SheetgenError
from sheetgen.roster.file_names import is_for_players, is_same_file
from sheetgen.roster.portraits import Portrait, copies_beside
from sheetgen.roster.roster import Roster
from sheetgen.roster.secrets import GroupsOwn
from sheetgen.roster.snapshot import Snapshot
from sheetgen.rules.persona import Persona
from sheetgen.sharing.editions.edition import Edition
from sheetgen.sharing.history.memory import Memory
from sheetgen.sharing.history.subjects import EXISTS
from sheetgen.sharing.merging.families import merge
from sheetgen.sharing.merging.merged import Merged
from sheetgen.sharing.writing.remembering import remember
from sheetgen.steps import Steps
from sheetgen.workbook.carrying.carry import Carried, Origin, carry
from sheetgen.workbook.file import package
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.writing import lay_out

_LARGE = 500  # personas


class Draft:
    """`predecessor` is the group's workbook, when it is replaced without being one of the roster's files."""

    def __init__(
        self,
        path: Path,
        roster: Roster,
        merged: Merged,
        portraits: Mapping[Persona, Portrait],
        predecessor: Edition | None = None,
    ) -> None:
        self.predecessor = predecessor
        if predecessor:
            own = predecessor.snapshot
            tabs = [(path, tab) for tab in own.own_tabs]
            roster = replace(roster, groups_own=GroupsOwn([path]), own_tabs=tabs, plans=own.plans)
        personas, self._pictures = copies_beside(roster.personas, portraits, path.parent)
        ids = [merged.ids[each.file, each.row] for each in personas]
        self.path, self.merged, self.roster = path, merged, replace(roster, personas=personas, ids=ids)
        # Any other workbook only lends the formulas and formats of its own columns.
        self._renewed = roster.groups_own.files if is_for_players(roster.stem) else merged.main_workbooks
        self.origins = list(self._find_origins())
        self.memory = remember(self.roster, merged, carried=bool(self.origins))
        self._carried = Carried()

    @cached_property
    def book(self) -> Book:
        """Before anything of the user's is carried into it."""
        return lay_out(replace(self.roster, memory=self.memory.encode()))

    def files(self, steps: Steps) -> dict[Path, bytes]:
        carried = carry(self.book, self.roster, self.origins)
        self._carried = replace(carried, left=[each for each in carried.left if each[0] in self._renewed])
        self._free_memory()
        data = package.save(self.book, clock.now(), steps)
        del self.book
        self._free_memory()
        return {self.path: data, **self._pictures}

    def remarks(self, backups: Mapping[Path, Path]) -> Iterator[str]:
        """Once its `files` are saved. `backups` are by the file that each was kept of."""
        yield from self._carried.notes
        for path, thing in self._carried.left:
            holder = next((kept for each, kept in backups.items() if is_same_file(each, path)), path)
            yield f"Not carried into {self.path}: {thing}. It is still in {holder}."

    def left_in(self, path: Path) -> list[str]:
        """What its `files` could not carry out of that workbook."""
        return [thing for each, thing in self._carried.left if is_same_file(each, path)]

    def _has_columns_to_lend(self, snapshot: Snapshot) -> bool:
        if is_for_players(self.roster.stem):
            return False
        known = {
            header
            for each in self.roster.snapshots
            if each.path in self._renewed
            for header in each.own_columns
        }
        return not known.issuperset(snapshot.own_columns) or any(each.formulas for each in snapshot.records)

    def _free_memory(self) -> None:
        """A workbook is full of cycles, so a large one would stay in memory beside the next."""
        if len(self.roster.personas) > _LARGE:
            gc.collect()

    def _find_origins(self) -> Iterator[Origin]:
        """The workbooks whose tabs, formulas and formats go into this one. The group's gets only its own."""
        roster, places = self.roster, {each: at for at, each in enumerate(self.roster.ids)}
        editions = [self.predecessor] if self.predecessor else map(self.merged.edition_of, roster.snapshots)
        for edition in sorted(editions, key=lambda each: (each.path != self.path, each.author)):
            snapshot, memory = edition.snapshot, edition.memory
            tabs = [tab for path, tab in roster.own_tabs if path == snapshot.path]
            if not snapshot.format or (snapshot.untouched and not (memory and memory.carried)):
                continue
            if snapshot.path in self._renewed or self._has_columns_to_lend(snapshot):
                homes = (
                    (cells[EXISTS].record, subject)
                    for subject, cells in edition.state.items()
                    if subject in places and EXISTS in cells
                )
                rows = {home.row: places[each] for home, each in homes if home and home.row}
                yield Origin(snapshot, rows, tabs, self._worked_out)

    @cached_property
    def _worked_out(self) -> set[tuple[int, str]]:
        records = {record.id: record for record in self.merged.records}
        return {
            (at, header)
            for at, (each, persona) in enumerate(zip(self.roster.ids, self.roster.personas, strict=True))
            for header in persona.own
            if header in records[each].origins.get(header, records[each]).formulas
        }


def history(roster: Roster, earlier: Sequence[Memory]) -> Merged:
    """The roster's files merged again, as the successors of the `earlier` workbooks in the output folder.

    That is how a workbook that is rebuilt from an edited CSV knows that its values are newer than those in
    the copies of the last one.
    """
    if not (earlier and roster.snapshots[1:]):
        return merge(roster.snapshots, roster.prefer, earlier)
    alone = merge(roster.snapshots, roster.prefer)
    with suppress(SheetgenError):
        continued = merge(roster.snapshots, roster.prefer, earlier)
        if _contents(continued) == _contents(alone):
            return continued
    return alone


def _contents(merged: Merged) -> object:
    return {(each.file, each.row): (each.cells, each.own) for each in merged.records}, merged.house_rules
