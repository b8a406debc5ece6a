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
from sheetgen.sharing.merge.column_keys import column_keys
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
    """Whose a file is. Of several files, the lowest kind is the one that the rest are merged into."""

    REFEREES = 0
    GROUPS = 1
    ROSTER_FILE = 2  # a CSV, or any other file that sheetgen did not write


@dataclass(frozen=True, eq=False)
class Version:
    """One file, as a merge reads it."""

    snapshot: Snapshot
    memory: Memory | None
    kind: Kind
    base: Contents  # what it held when it was written, or for a roster file when it was last read
    values: dict[str, Values]
    records: dict[str, Record]  # by id, in the snapshot's order

    @property
    def path(self) -> Path:
        """As it was given."""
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
        """With these new ids for its personas, by their old ones."""
        return replace(
            self,
            base={ids.get(subject, subject): texts for subject, texts in self.base.items()},
            values={ids.get(subject, subject): values for subject, values in self.values.items()},
            records={ids.get(id, id): record for id, record in self.records.items()},
        )

    def aligned_with(self, merged: Contents) -> Version:
        """A persona whom both know, but under different ids, takes the id that she has in `merged`."""
        own = contents.personas_in(self.texts | self.base)
        only_merged = {id: texts for id, texts in contents.personas_in(merged).items() if id not in own}
        only_own = {id: texts for id, texts in own.items() if id not in merged}
        ids = matching.namesakes(only_merged, only_own, loosely=True)
        return self.with_ids(ids) if ids else self


def kind_of(snapshot: Snapshot, memory: Memory | None) -> Kind:
    """A workbook that has no memory is told by its name and its pages."""
    if snapshot.format is None:
        return Kind.ROSTER_FILE
    if memory:
        return Kind.GROUPS if memory.for_group else Kind.REFEREES
    is_groups = is_for_players(snapshot.path.stem) or any(record.page for record in snapshot.records)
    return Kind.GROUPS if is_groups else Kind.REFEREES


def headers_of(version: Version) -> Texts:
    """By key, for the own columns that it has or had."""
    return version.base.get(COLUMNS, {}) | version.texts[COLUMNS]


def read_version(
    snapshot: Snapshot, memory: Memory | None, kind: Kind, base: Contents, merged: Contents | None = None
) -> Version:
    """Gives each persona her id in `base`, or a new one. `merged` has what the other files hold."""
    keys = column_keys(snapshot, base, merged or {})
    values = [contents.persona_values(record.cells, record.own, keys) for record in snapshot.records]
    rows = [{column: text_of(value) for column, value in cells.items()} for cells in values]
    typed_ids = [record.id for record in snapshot.records]
    if memory is None and not base:  # its ids are all that is left of its memory
        found = {typed_ids.index(id): id for id in set(typed_ids) if id.isalnum()}
    else:
        found = matching.identify(rows, typed_ids, contents.personas_in(base))

    for at, record in enumerate(snapshot.records):
        was_made_by_the_group = memory is not None and kind is Kind.GROUPS and at not in found
        if _lacks_her_player(record, rows[at], was_made_by_the_group):
            values[at][PLAYER] = rows[at][PLAYER] = UNKNOWN_PLAYER

    ids = _with_new_ids(rows, found, set(base))
    personas = dict(zip(ids, values, strict=True))
    others = contents.other_values(keys, snapshot.hidden_columns, snapshot.house_rules, snapshot.plans)
    records = dict(zip(ids, snapshot.records, strict=True))
    return Version(snapshot, memory, kind, base, personas | others, records)


def _lacks_her_player(record: Record, row: Texts, was_made_by_the_group: bool) -> bool:
    """Whoever is made in the group's workbook is a player's, and never becomes a foe."""
    if PLAYER not in record.cells:
        return was_made_by_the_group or bool(record.page)
    return was_made_by_the_group and bool(record.page) and not matching.player(row)


def _with_new_ids(rows: Sequence[Texts], found: Mapping[int, str], used: set[str]) -> list[str]:
    """A new player persona has the same id in every file that adds her.

    A foe may be given to a player later, so her id must not betray the name that she had.
    """
    salt = digest(rows) if len(found) < len(rows) else ""
    used = used.union(found.values())
    ids = []
    for at, row in enumerate(rows):
        id = found.get(at)
        if id is None:
            seed = row.get(NAME, "").casefold(), matching.player(row) or (salt, at), ""
            # The letter keeps a spreadsheet from taking an id for a number.
            candidates = (f"p{digest(seed, number)}" for number in count())
            id = next(candidate for candidate in candidates if candidate not in used)
            used.add(id)
        ids.append(id)
    return ids


def with_earlier_additions(version: Version, memory: Memory) -> Version:
    """A persona whom an earlier save of the same workbook added has no id in it, and may be renamed since."""
    added = _added_before(version, memory)
    ids: dict[str, str] = {}
    for id in version.records:
        if not added or id in version.base:
            continue
        row = version.texts[id]
        players = (row.get(PLAYER), UNKNOWN_PLAYER)
        candidates = {old_id: texts for old_id, texts in added.items() if texts.get(PLAYER) in players}
        old_id = matching.identify([row], [""], candidates).get(0)
        if old_id:
            ids[id] = old_id
            del added[old_id]
    return version.with_ids(ids) if ids else version


def _added_before(version: Version, memory: Memory) -> Contents:
    """The personas of earlier saves that the file has under no id, each as she last was."""
    added: Contents = {}
    for save in memory.saves:
        if not version.memory or save.handout != version.memory.handout:
            continue
        for id in sorted(save.personas - version.values.keys()):
            if save.changes.get((id, EXISTS)):
                cells = {column: text for (subject, column), text in save.changes.items() if subject == id}
                added[id] = {column: text for column, text in cells.items() if column not in (GAINED, HITS)}
    return added
