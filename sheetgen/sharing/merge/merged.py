"""The contents of the main file, as the others are merged into it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sheetgen.fights.plans import Plans
from sheetgen.problems import Problem
from sheetgen.roster.secrets import is_secret
from sheetgen.roster.snapshot import Record, Snapshot
from sheetgen.roster.tidying import Tidier
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.rulebook import Rulebook
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge import contents, matching
from sheetgen.sharing.merge.contents import (
    COLUMNS,
    EXISTS,
    HIDDEN,
    PLANS,
    PORTRAIT,
    Contents,
    Place,
    Texts,
    Values,
)
from sheetgen.sharing.merge.versions import Kind, Version, headers_of

if TYPE_CHECKING:
    from sheetgen.roster.roster import Roster
    from sheetgen.workbook.renewing.base import Base


class Merged:
    def __init__(self, main: Version) -> None:
        self.main, self.versions = main, [main]
        self.values = {subject: dict(cells) for subject, cells in main.values.items()}
        self.texts = {subject: dict(cells) for subject, cells in main.texts.items()}
        self.origins: dict[Place, Version] = {}  # of the cells that were taken from another file
        self.warnings: list[Problem] = []
        self.notices: list[Problem] = []
        self.skipped: dict[Path, str] = {}  # why a file had nothing new
        self.stale: set[Place] = set()  # cells whose formulas have not been worked out for the merged cells
        self.has_news = False  # something was taken in, or is to be remembered

        old = main.memory or Memory()
        edits = {} if main.kind is Kind.ROSTER_FILE else contents.changes_between(main.base, main.texts)
        self.memory = replace(  # for the next workbook. The merge changes these collections.
            old,
            edited=old.edited
            | {place for place in edits if not self.holds(place, contents.text_at(main.base, place))},
            sources=dict(old.sources),
            copies=list(old.copies),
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
        return Tidier(self.rulebook)

    def text(self, place: Place) -> str:
        return contents.text_at(self.texts, place)

    def holds(self, place: Place, text: str) -> bool:
        return self.same(place, self.text(place), text)

    def same(self, place: Place, one: str, other: str) -> bool:
        """Also for "14,000" and 14000, or for "merc" and "Mercenary"."""
        subject, column = place
        if (
            one == other
            or column not in FIELDS
            or not contents.is_persona(subject)
            or (one + other).isdecimal()
        ):
            return one == other
        first, second = (
            self.tidier.tidy({column: text} if text else {}, False, False) for text in (one, other)
        )
        return first.cells == second.cells and not (first.errors or second.errors)

    def origin(self, place: Place) -> Version:
        return self.origins.get(place) or self.origins.get((place[0], EXISTS), self.main)

    def take(self, place: Place, version: Version, value: Any = None) -> None:
        """That file's cell, unless another `value` is given. At EXISTS, it takes all of the subject."""
        subject, column = place
        theirs = version.values.get(subject, {})
        if column == EXISTS:
            self.values.pop(subject, None)
            self.texts.pop(subject, None)
        for taken in (EXISTS, *theirs) if column == EXISTS else [column]:
            self._put((subject, taken), theirs.get(taken, "") if value is None else value, version)

    def _put(self, place: Place, value: Any, version: Version) -> None:
        subject, column = place
        if version.kind is Kind.GROUPS and self.is_secret(place, version):
            return
        if text := contents.text_of(value):
            self.values.setdefault(subject, {})[column] = value
            self.texts.setdefault(subject, {})[column] = text
        elif column in self.values.get(subject, ()):
            del self.values[subject][column]
            self.texts[subject].pop(column, None)
        self.origins[place], self.has_news = version, True
        (self.memory.edited.discard if version.kind is Kind.ROSTER_FILE else self.memory.edited.add)(place)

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
        known = (known for version in self.versions for known in (version.texts, version.base))
        return contents.describe(place, self.texts, *known)

    def version_of(self, snapshot: Snapshot) -> Version:
        return next(version for version in self.versions if version.snapshot is snapshot)

    def base_of(self, version: Version, roster: Roster) -> Base:
        """Its workbook, as the base for one with this roster."""
        headers, ids = version.texts[COLUMNS], {id: at for at, id in enumerate(version.records)}
        return replace(
            version.as_base(roster.ids),
            answered={(ids[id], headers.get(column, column)) for id, column in self.stale if id in ids},
            renamed={
                old: new for key, old in headers.items() if (new := self.own_columns.get(key, old)) != old
            },
        )

    @cached_property
    def own_columns(self) -> Texts:
        """Each header by its key. A column that one file has deleted stays while a cell in it is filled."""
        filled = {column for texts in contents.personas_in(self.texts).values() for column in texts}
        headers = dict(self.texts[COLUMNS])
        for version in self.versions:
            headers |= {key: text for key, text in headers_of(version).items() if key in filled - {*headers}}
        distinct: Texts = {}
        for key, header in headers.items():
            while header.casefold() in map(str.casefold, distinct.values()):
                header += " (2)"
            distinct[key] = header
        return distinct

    @property
    def hidden_columns(self) -> list[str]:
        """One that is deleted and yet stays is still hidden."""
        was_hidden = self.main.base.get(HIDDEN, {}).keys() - self.texts[COLUMNS].keys()
        return [
            header for key, header in self.own_columns.items() if key in (*self.texts[HIDDEN], *was_hidden)
        ]

    @cached_property
    def records(self) -> list[Record]:
        return [self._record(id, cells) for id, cells in self.values.items() if contents.is_persona(id)]

    @cached_property
    def ids(self) -> dict[tuple[Path, int], str]:
        """By the file and row of each record."""
        return {(record.file, record.row): record.id for record in self.records}

    def plans(self, names: Mapping[str, str]) -> Plans:
        """Each persona in them goes by the name that `names` has for her id."""
        plans: Plans = self.values[PLANS].get(PLANS, Plans())
        version = self.origin((PLANS, PLANS))
        foes: Texts = {}
        members: Texts = {}
        known: Contents
        for known in (version.texts, version.base):  # a name in use comes before a former one
            for id in (id for id in known if id in names):
                (members if matching.player(known[id]) else foes).setdefault(
                    matching.name(known[id]), names[id]
                )
        foes, members = members | foes, foes | members
        fights = tuple(
            replace(
                fight, foes=tuple((foes.get(matching.name_key(foe), foe), count) for foe, count in fight.foes)
            )
            for fight in plans.fights
        )
        party = tuple(members.get(matching.name_key(name), name) for name in plans.party)
        return replace(plans, fights=fights, party=party)

    def _record(self, id: str, cells: Values) -> Record:
        # A portrait is looked for beside the file that her record is from.
        home = self.origin((id, PORTRAIT if PORTRAIT in cells else EXISTS)).records[id]
        ours: Values = {}
        own: Values = {}
        origins = {}
        for column, value in cells.items():
            header = self.own_columns.get(column, column)
            if column != EXISTS:
                (own if contents.is_own(column) else ours)[header] = value
            if (record := self.origin((id, column)).records[id]) is not home:
                origins[header] = record.origins.get(header, record)
        live = home.live and all(record.live for record in origins.values())
        return replace(home, cells=ours, own=own, id=id, live=live, origins={**home.origins, **origins})
