"""The contents of the main file, as the others are merged into it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sheetgen.fights.plans import Plans
from sheetgen.parsing.lists import join_list
from sheetgen.problems import Problem
from sheetgen.roster.secrets import is_secret, without_folders
from sheetgen.roster.snapshot import Record, Snapshot
from sheetgen.roster.tidying import Tidier
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.rulebook import Rulebook
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge import contents, lists
from sheetgen.sharing.merge.contents import COLUMNS, EXISTS, HIDDEN, PLANS, PORTRAIT, Place, Texts, Values
from sheetgen.sharing.merge.fight_names import with_new_names
from sheetgen.sharing.merge.versions import Kind, Version, headers_of

if TYPE_CHECKING:
    from sheetgen.roster.roster import Roster
    from sheetgen.workbook.renewing.base import Base


class Merged:
    """Begins as the `main` file. Its cached properties are for use once all the edits are in."""

    def __init__(self, main: Version) -> None:
        self.main = main
        self.versions = [main]
        self.values = {subject: dict(cells) for subject, cells in main.values.items()}
        self.texts = {subject: dict(cells) for subject, cells in main.texts.items()}
        self.origins: dict[Place, Version] = {}  # of the cells that were taken from another file
        self.warnings: list[Problem] = []
        self.notices: list[Problem] = []
        self.skipped: dict[Path, str] = {}  # why a file had nothing new
        self.stale: set[Place] = set()  # cells whose formulas have not been worked out for the merged cells
        self.has_news = False  # something was taken in, or is to be remembered
        self._tidied: dict[tuple[str, str], Mapping[str, str]] = {}
        self._changed_lists: dict[
            Place, dict[str, str]
        ] = {}  # an item keeps its key while others come and go
        self.memory = self._next_memory()

    def _next_memory(self) -> Memory:
        """For the next workbook. The merge changes these collections, so they are copies."""
        main = self.main
        old = main.memory or Memory()
        edited = set(old.edited)
        if main.kind is not Kind.ROSTER_FILE:
            for place in contents.changes_between(main.base, main.texts):
                if not self.holds(place, contents.text_at(main.base, place)):
                    edited.add(place)
        return replace(
            old,
            edited=edited,
            sources=dict(old.sources),
            saves=list(old.saves),
            last_edits=dict(old.last_edits),
            builds=list(old.builds),
            taken=list(old.taken),
            answered=list(old.answered),
            sharing=dict(old.sharing),
        )

    @cached_property
    def rulebook(self) -> Rulebook:
        """The main file's."""
        return Rulebook(self.main.snapshot.house_rules)

    @cached_property
    def tidier(self) -> Tidier:
        """For the main file's rulebook."""
        return Tidier(self.rulebook)

    @property
    def next_number(self) -> int:
        """That of the workbook which this merge leads to."""
        return 1 + max((version.memory.number for version in self.versions if version.memory), default=0)

    # Reading and comparing

    def text(self, place: Place) -> str:
        """What the merge now has in a cell, or for an item of a list."""
        cell, key = lists.cell_and_key(place)
        if key:
            return self._items_at(cell).get(key, "")
        return contents.text_at(self.texts, place)

    def holds(self, place: Place, text: str) -> bool:
        """Whether it has this text there, however spelt."""
        return self.same(place, self.text(place), text)

    def same(self, place: Place, one: str, other: str) -> bool:
        """Also for "14,000" and 14000, or for "merc" and "Mercenary"."""
        subject, column = place
        if one == other:
            return True
        if column == PORTRAIT:  # the group is given it without the referee's folders
            return one == without_folders(other) or other == without_folders(one)
        has_one_spelling = column not in FIELDS or not contents.is_persona(subject)
        if has_one_spelling or (one + other).isdecimal():
            return False
        first = self.tidier.tidy({column: one} if one else {}, live=False, hints=False)
        second = self.tidier.tidy({column: other} if other else {}, live=False, hints=False)
        return first.cells == second.cells and not (first.errors or second.errors)

    def items_of(self, column: str, text: str) -> Mapping[str, str]:
        """A list's items by their keys. Names are in the book's spelling, so that every file agrees."""
        if column in lists.FREE_TEXT or not text:
            return lists.items_of(column, text)
        if (column, text) not in self._tidied:
            row = self.tidier.tidy({column: text}, live=False, hints=False)
            tidy = text if row.errors else str(row.cells.get(column, ""))
            self._tidied[column, text] = lists.items_of(column, tidy)
        return self._tidied[column, text]

    def _items_at(self, cell: Place) -> Mapping[str, str]:
        if cell in self._changed_lists:
            return self._changed_lists[cell]
        return self.items_of(cell[1], contents.text_at(self.texts, cell))

    def origin(self, place: Place) -> Version:
        """The file that the cell's text is from."""
        return self.origins.get(place) or self.origins.get((place[0], EXISTS), self.main)

    def is_secret(self, place: Place, version: Version) -> bool:
        """Whether it is in a column of the referee's, by its header in that file or in this merge."""
        subject, column = place
        if contents.rule_row(subject) or subject == PLANS:
            return False
        if not contents.is_own(column):
            return column in FIELDS and is_secret(column)
        headers = headers_of(version).get(column, ""), self.text((COLUMNS, column))
        unshared = [header for header in headers if header.casefold() not in self.memory.open_headers]
        return subject == HIDDEN or column in self.texts[HIDDEN] or any(map(is_secret, unshared))

    def describe(self, place: Place) -> tuple[str, str]:
        """What a message calls the cell's subject and its column, even if they have been deleted."""
        others = (known for version in self.versions for known in (version.texts, version.base))
        return contents.describe(place, self.texts, *others)

    def short_name(self, version: Version) -> str:
        """The file's name, with its folder only if another file has the same name."""
        namesakes = [other for other in self.versions if other.path.name == version.path.name]
        return str(version.path) if len(namesakes) > 1 else version.path.name

    # Taking edits in

    def take(self, place: Place, version: Version, value: Any = None) -> None:
        """That file's cell or item, unless another `value` is given. At EXISTS, all of the subject."""
        subject, column = place
        cell, key = lists.cell_and_key(place)
        theirs = version.values.get(subject, {})
        if key:
            self._take_item(cell, key, version, value)
        elif column == EXISTS:
            self.values.pop(subject, None)
            self.texts.pop(subject, None)
            for taken in (EXISTS, *theirs):
                self._put((subject, taken), theirs.get(taken, ""), version)
        else:
            self._changed_lists.pop(place, None)
            self._put(place, theirs.get(column, "") if value is None else value, version)

    def _take_item(self, cell: Place, key: str, version: Version, item: str | None) -> None:
        their_text = contents.text_at(version.texts, cell)
        their_items = self.items_of(cell[1], their_text)
        items = {**self._items_at(cell), key: their_items.get(key, "") if item is None else item}
        items = {key: item for key, item in items.items() if item}
        self._changed_lists[cell] = items
        # A list that ends up as that file has it keeps that file's order and punctuation.
        self._put(cell, their_text if items == their_items else join_list(list(items.values())), version)

    def _put(self, place: Place, value: Any, version: Version) -> None:
        subject, column = place
        if version.kind is Kind.GROUPS and self.is_secret(place, version):
            return
        text = contents.text_of(value)
        if text:
            self.values.setdefault(subject, {})[column] = value
            self.texts.setdefault(subject, {})[column] = text
        elif column in self.values.get(subject, ()):
            del self.values[subject][column]
            self.texts[subject].pop(column, None)
        self.origins[place] = version
        self.has_news = True
        if version.kind is Kind.ROSTER_FILE:
            self.memory.edited.discard(place)
        else:
            self.memory.edited.add(place)

    # The result

    def version_of(self, snapshot: Snapshot) -> Version:
        """That file, as the merge has read it."""
        return next(version for version in self.versions if version.snapshot is snapshot)

    def base_of(self, version: Version, roster: Roster) -> Base:
        """Its workbook, as the base for one with this roster."""
        headers = version.texts[COLUMNS]
        rows = {id: at for at, id in enumerate(version.records)}
        new_headers = {old: self.own_columns.get(key, old) for key, old in headers.items()}
        return replace(
            version.as_base(roster.ids),
            answered={(rows[id], headers.get(column, column)) for id, column in self.stale if id in rows},
            renamed={old: new for old, new in new_headers.items() if new != old},
        )

    @cached_property
    def own_columns(self) -> Texts:
        """Each header by its key. A column that one file has deleted stays while a cell in it is filled."""
        filled = {column for texts in contents.personas_in(self.texts).values() for column in texts}
        headers = dict(self.texts[COLUMNS])
        for version in self.versions:
            for key, header in headers_of(version).items():
                if key in filled:
                    headers.setdefault(key, header)
        distinct: Texts = {}
        for key, header in headers.items():
            while header.casefold() in map(str.casefold, distinct.values()):
                header += " (2)"
            distinct[key] = header
        return distinct

    @property
    def hidden_columns(self) -> list[str]:
        """Their headers. One that is deleted and yet stays is still hidden."""
        deleted = self.main.base.get(HIDDEN, {}).keys() - self.texts[COLUMNS].keys()
        hidden = self.texts[HIDDEN].keys() | deleted
        return [header for key, header in self.own_columns.items() if key in hidden]

    @cached_property
    def records(self) -> list[Record]:
        """One for each persona, in which each cell knows the file that it was typed in."""
        return [self._record(id, cells) for id, cells in self.values.items() if contents.is_persona(id)]

    @cached_property
    def ids(self) -> dict[tuple[Path, int], str]:
        """By the file and row of each record."""
        return {(record.file, record.row): record.id for record in self.records}

    def plans(self, names: Mapping[str, str]) -> Plans:
        """The fights. Each persona in them goes by the name that `names` has for her id."""
        plans: Plans = self.values[PLANS].get(PLANS, Plans())
        return with_new_names(plans, self.origin((PLANS, PLANS)), names)

    def _record(self, id: str, cells: Values) -> Record:
        # A portrait is looked for beside the file that her record is from.
        home = self.origin((id, PORTRAIT if PORTRAIT in cells else EXISTS)).records[id]
        ours: Values = {}
        own: Values = {}
        origins = {}
        for column, value in cells.items():
            header = self.own_columns.get(column, column)
            if contents.is_own(column):
                own[header] = value
            elif column != EXISTS:
                ours[header] = value
            record = self.origin((id, column)).records[id]
            if record is not home:
                origins[header] = record.origins.get(header, record)
        live = home.live and all(record.live for record in origins.values())
        return replace(home, cells=ours, own=own, id=id, live=live, origins={**home.origins, **origins})
