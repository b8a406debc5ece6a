"""One file as a version of the roster: its contents beside its base, under the ids that a merge uses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from sheetgen.roster.file_names import is_for_players
from sheetgen.roster.snapshot import Record, Snapshot
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge import contents, matching
from sheetgen.sharing.merge.contents import (
    COLUMNS,
    EXISTS,
    EXPS,
    GAINED,
    HITS,
    HPS,
    NAME,
    PLAYER,
    Changes,
    Contents,
    Texts,
    Values,
    digest,
    text_of,
)

if TYPE_CHECKING:
    from sheetgen.workbook.renewing.base import Base

UNKNOWN_PLAYER = "Unknown player"


class Kind(IntEnum):
    REFEREES = 0
    GROUPS = 1
    ROSTER_FILE = 2  # a CSV, or any other file that sheetgen did not write


@dataclass(frozen=True, eq=False)
class Version:
    snapshot: Snapshot
    memory: Memory | None
    kind: Kind
    base: Contents
    values: dict[str, Values]
    records: dict[str, Record]  # by id, in the snapshot's order

    @property
    def path(self) -> Path:
        return self.snapshot.path

    @property
    def time(self) -> float:
        """When it was saved, as a spreadsheet program says or else as the file system does."""
        stated = self.snapshot.modified
        return stated.timestamp() if stated else self.path.stat().st_mtime

    @cached_property
    def texts(self) -> Contents:
        """Its values as text."""
        return contents.as_texts(self.values)

    @cached_property
    def changes(self) -> Changes:
        """All that differs from its base, with each persona's awards and hits."""
        changes = contents.changes_between(self.base, self.texts)
        for id, record in self.records.items():
            for total, column, entries in ((EXPS, GAINED, record.gained), (HPS, HITS, record.hits)):
                if entries:
                    changes[id, column] = " ".join(map(text_of, entries))
                    # Entries that cancel out are news all the same.
                    changes[id, total] = contents.text_at(self.texts, (id, total))
        return changes

    @cached_property
    def waiting(self) -> set[str]:
        """The ids of those whose pages have an error, so that nothing of theirs is taken from this file."""
        return {id for id, record in self.records.items() if record.waits}

    def as_base(self, ids: Sequence[str]) -> Base:
        """For the renewal of its workbook with these personas."""
        from sheetgen.workbook.renewing.base import Base  # openpyxl is slow to import

        places = {id: at for at, id in enumerate(ids)}
        moved = {at: places[id] for at, id in enumerate(self.records) if id in places}
        return Base(self.snapshot, self.snapshot.data, moved)

    def with_ids(self, ids: Mapping[str, str]) -> Version:
        return replace(
            self,
            base={ids.get(subject, subject): texts for subject, texts in self.base.items()},
            values={ids.get(subject, subject): values for subject, values in self.values.items()},
            records={ids.get(id, id): record for id, record in self.records.items()},
        )

    def aligned_with(self, merged: Contents) -> Version:
        """A persona whom both know, but under different ids, takes the id that she has in `merged`."""
        own = contents.personas_in(self.texts | self.base)
        ours = {id: texts for id, texts in contents.personas_in(merged).items() if id not in own}
        ids = matching.namesakes(ours, {id: own[id] for id in own if id not in merged}, loosely=True)
        return self.with_ids(ids) if ids else self


def kind_of(snapshot: Snapshot, memory: Memory | None) -> Kind:
    if snapshot.format is None:
        return Kind.ROSTER_FILE
    if memory:
        return Kind.GROUPS if memory.for_group else Kind.REFEREES
    is_groups = is_for_players(snapshot.path.stem) or any(record.page for record in snapshot.records)
    return Kind.GROUPS if is_groups else Kind.REFEREES


def read_version(
    snapshot: Snapshot, memory: Memory | None, kind: Kind, base: Contents, merged: Contents | None = None
) -> Version:
    """`merged` has the headers that its own columns may go by in the other files."""
    keys = matching.column_keys(snapshot, base, merged or {})
    values = [contents.persona_values(record.cells, record.own, keys) for record in snapshot.records]
    rows = [{column: text_of(value) for column, value in cells.items()} for cells in values]
    typed_ids = [record.id for record in snapshot.records]
    found = matching.identify(rows, typed_ids, contents.personas_in(base))
    if memory is None and not base:  # its ids are all that is left of its memory
        found = {typed_ids.index(id): id for id in set(typed_ids) if id.isalnum()}
    for at, record in enumerate(snapshot.records):
        # Whoever is made in the group's workbook is a player's, and never becomes a foe.
        is_new, is_blank = memory and kind is Kind.GROUPS and at not in found, PLAYER not in record.cells
        if (is_blank and (is_new or record.page)) or (
            is_new and record.page and not matching.player(rows[at])
        ):
            values[at][PLAYER] = rows[at][PLAYER] = UNKNOWN_PLAYER
    ids = _with_new_ids(rows, found, set(base))
    others = contents.other_values(keys, snapshot.hidden_columns, snapshot.house_rules, snapshot.plans)
    records = dict(zip(ids, snapshot.records, strict=True))
    return Version(snapshot, memory, kind, base, dict(zip(ids, values, strict=True)) | others, records)


def with_earlier_additions(version: Version, memory: Memory) -> Version:
    """A persona whom an earlier save of the same workbook added has no id in it, and may be renamed since."""
    added: Contents = {}
    for copy in memory.saves:
        if version.memory and copy.handout == version.memory.handout:
            for (id, column), text in copy.changes.items():
                if copy.changes.get((id, EXISTS)) and id not in version.values and contents.is_persona(id):
                    added.setdefault(id, {})[column] = text
    ids: dict[str, str] = {}
    for id in (id for id in version.records if added and id not in version.base):
        row = version.texts[id]
        hers = {
            old: texts
            for old, texts in added.items()
            if texts.get(PLAYER) in (row.get(PLAYER), UNKNOWN_PLAYER)
        }
        if old := matching.identify([row], [""], hers).get(0):
            ids[id] = old
            del added[old]
    return version.with_ids(ids) if ids else version


def _with_new_ids(rows: Sequence[Texts], found: Mapping[int, str], used: set[str]) -> list[str]:
    """A new player persona has the same id in every file that adds her.

    A foe may be given to a player later, so her id must not betray the name that she had.
    """
    salt = digest(rows) if len(found) < len(rows) else ""
    ids, used = dict(found), used.union(found.values())
    for at, row in enumerate(rows):
        if at not in ids:
            seed = row.get(NAME, "").casefold(), matching.player(row) or (salt, at), ""
            # The letter keeps a spreadsheet from taking an id for a number.
            ids[at] = next(id for number in count() if (id := f"p{digest(seed, number)}") not in used)
            used.add(ids[at])
    return [ids[at] for at in range(len(rows))]


def source_key(snapshot: Snapshot, memory: Memory) -> str | None:
    """A roster file is a remembered one if it has its name, and still has half of its personas."""
    for key, source in memory.sources.items():
        if key.startswith(_name_digest(snapshot)):
            kept = read_version(snapshot, None, Kind.ROSTER_FILE, source).records.keys() & source.keys()
            if 2 * len(kept) >= max(len(contents.personas_in(source)), 1):
                return key
    return None


def new_source_key(version: Version) -> str:
    """Its foes are left out, since the group's workbook has this key too."""
    players = [id for id in version.records if matching.player(version.texts[id])]
    return f"{_name_digest(version.snapshot)}.{digest(sorted(players or version.records))}"


def _name_digest(snapshot: Snapshot) -> str:
    return digest(snapshot.path.absolute().name.casefold(), True)


def headers_of(version: Version) -> Texts:
    """By key, for the own columns that it has or had."""
    return version.base.get(COLUMNS, {}) | version.texts[COLUMNS]
