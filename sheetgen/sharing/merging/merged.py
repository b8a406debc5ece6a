"""The result of a merge, turned back into records, house rules, columns and plans."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from sheetgen.fights.plans import FightPlan, Plans
from sheetgen.problems import Problem
from sheetgen.roster.snapshot import Record, Snapshot
from sheetgen.rules.rulebook import Differences
from sheetgen.sharing.editions import matching
from sheetgen.sharing.editions.edition import Edition
from sheetgen.sharing.history import subjects
from sheetgen.sharing.history.subjects import COLUMNS, EXISTS, HIDDEN, PLANS, PORTRAIT
from sheetgen.sharing.history.versions import Author, Cells, State


@dataclass(frozen=True)
class Merged:
    snapshots: Sequence[Snapshot]  # in the order given
    prefer: Path | None
    editions: Sequence[Edition]
    spent: Sequence[Edition]  # those that had been taken in before, and so added nothing
    state: State
    warnings: Sequence[Problem]

    def edition_of(self, snapshot: Snapshot) -> Edition:
        return next(each for each in (*self.editions, *self.spent) if each.snapshot is snapshot)

    @property
    def main_workbooks(self) -> list[Path]:
        """The referee's, or the group's if there is none of hers."""
        authors = {each.path: self.edition_of(each).author for each in self.snapshots if each.format}
        return [path for path, author in authors.items() if author == min(authors.values())]

    @cached_property
    def records(self) -> list[Record]:
        return [
            self._record(subject, cells)
            for subject, cells in self.state.items()
            if subjects.is_persona(subject) and not subjects.is_deleted(cells)
        ]

    @cached_property
    def ids(self) -> dict[tuple[Path, int], str]:
        """By the file and row of each record."""
        return {(record.file, record.row): record.id for record in self.records}

    @property
    def house_rules(self) -> Differences:
        return subjects.house_rules({each: subjects.filled(cells) for each, cells in self._rules.items()})

    @property
    def groups_catalogue_rows(self) -> set[tuple[str, str]]:
        rows = (
            subjects.rule_row(each)
            for each, cells in self._rules.items()
            if EXISTS in cells and cells[EXISTS].author is Author.GROUP
        )
        return {(table.name, row) for table, row in filter(None, rows)}

    @cached_property
    def own_columns(self) -> dict[str, str]:
        """Each header by its key. A column that one file has deleted stays while a cell in it is filled."""
        headers = subjects.filled(self.state[COLUMNS])
        if deleted := [key for key in self.state[COLUMNS] if key not in headers]:
            personas = [cells for subject, cells in self.state.items() if subjects.is_persona(subject)]
            states = [each.state for each in self.editions]
            for key in deleted:
                if any(key in cells and cells[key].text for cells in personas):
                    headers[key] = subjects.heading(COLUMNS, key, *states)
        return headers

    @property
    def hidden_columns(self) -> list[str]:
        """One that is deleted and yet stays is hidden too, if any file hid it."""
        hidden, columns = self.state[HIDDEN], self.state[COLUMNS]
        return [
            header
            for key, header in self.own_columns.items()
            if key in hidden and (hidden[key].text or not columns[key].text)
        ]

    def plans(self, whose: str, names: Mapping[str, str]) -> tuple[Plans, Path] | None:
        """With their file. Each persona in them goes by the name that `names` has for her id."""
        cell = self.state[PLANS].get(whose)
        if not (cell and cell.text and cell.record):
            return None
        edition = next(each for each in self.editions if each.path == cell.record.file)
        states = [edition.memory.state] if edition.memory else []
        personas = [subjects.living_personas(state) for state in (*states, edition.state)]

        foes: dict[str, str] = {}
        members: dict[str, str] = {}
        for known in reversed(personas):  # a name in use comes before a former one
            for each, texts in known.items():
                if each in names:
                    side = members if matching.player(texts) else foes
                    side.setdefault(matching.name(texts), names[each])
        foes, members = members | foes, foes | members
        plans: Plans = cell.value
        fights = tuple(
            FightPlan(
                fight.name, tuple((foes.get(matching.name_key(foe), foe), count) for foe, count in fight.foes)
            )
            for fight in plans.fights
        )
        party = tuple(members.get(matching.name_key(name), name) for name in plans.party)
        return replace(plans, fights=fights, party=party), edition.path

    @property
    def _rules(self) -> State:
        return {subject: cells for subject, cells in self.state.items() if subjects.rule_row(subject)}

    def _record(self, subject: str, cells: Cells) -> Record:
        # A portrait is looked for beside the file that her record is from.
        home = cells[PORTRAIT if PORTRAIT in cells and cells[PORTRAIT].text else EXISTS].record
        assert home
        ours: subjects.Values = {}
        own: subjects.Values = {}
        origins = {}
        for column, cell in cells.items():
            header = self.own_columns.get(column, column)
            if cell.text and column != EXISTS:
                (own if subjects.is_own(column) else ours)[header] = cell.value
            if cell.record and cell.record is not home:
                origins[header] = cell.record
        live = home.live and all(each.live for each in origins.values())
        return replace(home, cells=ours, own=own, id=subject, live=live, origins=origins)
