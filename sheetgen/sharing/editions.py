"""One file as an edition of the roster: each of its cells is a version, remembered or newly edited."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from sheetgen.problems import Problem
from sheetgen.roster.file_names import is_for_players
from sheetgen.roster.snapshot import Record, Snapshot
from sheetgen.sharing import matching, subjects
from sheetgen.sharing.memory import Memory
from sheetgen.sharing.subjects import EXISTS, NAME, Values
from sheetgen.sharing.versions import Author, Cell, Cells, State, digest, edit, latest, text_in

_ANOTHER_COPY = "it has none of the edits that were taken in from a file of this name before. Those are kept."


@dataclass(frozen=True, eq=False)
class Edition:
    snapshot: Snapshot
    memory: Memory | None
    state: State
    edits: State  # the part of `state` that its own memory lacks
    keys: Sequence[str]  # under which a new workbook remembers those edits
    ties: frozenset[str]  # editions that have one of these in common are related
    notices: Sequence[Problem]

    @property
    def path(self) -> Path:
        return self.snapshot.path

    @property
    def author(self) -> Author:
        return author_of(self.snapshot, self.memory)

    def with_ids(self, ids: Mapping[str, str]) -> Edition:
        # Edits under other ids than its own memory uses would be misread the next time.
        mislaid = self.memory and any(each in self.memory.state for each in ids)
        state, edits = (with_ids(each, ids) for each in (self.state, self.edits))
        return replace(self, state=state, edits=edits, keys=() if mislaid else self.keys)


def with_ids(state: State, ids: Mapping[str, str]) -> State:
    return {ids.get(subject, subject): cells for subject, cells in state.items()}


def author_of(snapshot: Snapshot, memory: Memory | None) -> Author:
    if snapshot.format is None:
        return Author.ROSTER_FILE
    shared = memory.shared if memory else is_for_players(snapshot.path.stem)
    return Author.GROUP if shared else Author.REFEREE


def ties_of(memory: Memory) -> frozenset[str]:
    return memory.origins | {key.partition(".")[0] for key in memory.sources}


def read_edition(
    snapshot: Snapshot,
    memory: Memory | None,
    home: Path,
    others: Sequence[Memory] = (),
    earlier: Sequence[Memory] = (),
) -> Edition:
    """The `others` that are read with it, and `earlier` workbooks, may remember it as it last was.

    They know a workbook by its path from the folder `home`.
    """
    author = author_of(snapshot, memory)
    values = [subjects.persona_values(record.cells, record.own) for record in snapshot.records]
    rows = [{column: subjects.text_of(value) for column, value in each.items()} for each in values]
    base = memory.state if memory else {}
    if memory:
        keys = [digest(_place(snapshot.path, home), memory.stamp)]
        records = [other.sources[keys[0]] for other in (*others, *earlier) if keys[0] in other.sources]
        ties = ties_of(memory)
    else:
        found = list(_remembered_as(snapshot, rows, [*others, *earlier]))
        keys, records = [key for _, key in found], [other.sources[key] for other, key in found]
        ties = frozenset().union(*(ties_of(other) for other, _ in found if other in others))
    last_seen = _unknown_to(base, latest(records))

    known = subjects.living_personas(base)
    seen = {subject: base.get(subject, {}) | cells for subject, cells in last_seen.items()}
    matched = matching.identify(
        rows, [record.id for record in snapshot.records], known | subjects.living_personas(seen), known
    )
    ids = _with_new_ids(rows, matched, {*base, *last_seen}, memory.stamp if memory else "")
    if not keys and _can_be_remembered(snapshot, author):
        players = [each for each, row in zip(ids, rows, strict=True) if matching.player(row)]
        keys = [f"{_name_digest(snapshot)}.{digest(sorted(players or ids))}"]

    contents = dict(zip(ids, values, strict=True)) | _other_contents(snapshot, author)
    homes = dict(zip(ids, snapshot.records, strict=True))
    notices = []
    if last_seen and author is Author.GROUP and not _keeps_an_edit(contents, base, last_seen):
        last_seen = {}
        notices.append(Problem(_ANOTHER_COPY, str(snapshot.path)))
    state = _Reviser(base, last_seen, author).revise(contents, homes, Record(snapshot.path, 0))
    return Edition(snapshot, memory, state, _unknown_to(base, state), keys, ties, notices)


def _other_contents(snapshot: Snapshot, author: Author) -> dict[str, Values]:
    whose = subjects.GROUPS_PLANS if author is Author.GROUP else subjects.REFEREES_PLANS
    return {
        **subjects.column_values(snapshot.own_columns, snapshot.hidden_columns),
        **subjects.rule_values(snapshot.house_rules),
        subjects.PLANS: {whose: snapshot.plans} if snapshot.format else {},
    }


def _place(path: Path, home: Path) -> str:
    """Relative, so that the campaign's folder can be moved."""
    path, home = path.resolve(), home.resolve()
    return Path(os.path.relpath(path, home)).as_posix() if path.drive == home.drive else path.as_posix()


def _can_be_remembered(snapshot: Snapshot, author: Author) -> bool:
    """With no memory to tell them apart, every player's copy looks like the same file."""
    return snapshot.memory is None and author is not Author.GROUP


def _name_digest(snapshot: Snapshot) -> str:
    return digest(snapshot.path.absolute().name.casefold(), snapshot.memory is None)


def _remembered_as(
    snapshot: Snapshot, rows: Sequence[matching.Texts], memories: Sequence[Memory]
) -> Iterator[tuple[Memory, str]]:
    """A file with no memory is a remembered one if it has its name, and still has half of its personas."""
    for memory in memories:
        for key, record in memory.sources.items():
            if key.startswith(f"{_name_digest(snapshot)}."):
                known = subjects.living_personas(record)
                if 2 * len(matching.identify(rows, [""] * len(rows), known, ())) >= max(len(known), 1):
                    yield memory, key


def _keeps_an_edit(contents: Mapping[str, Values], base: State, last_seen: State) -> bool:
    """If not, it is another player's copy that has been saved under the same name."""
    return any(
        subjects.text_of(contents.get(subject, {}).get(column, "")) != text_in(base.get(subject, {}), column)
        for subject, cells in last_seen.items()
        for column in cells
    )


def _unknown_to(base: State, state: State) -> State:
    unknown: State = {}
    for subject, cells in state.items():
        own = base.get(subject, {})
        if found := {
            column: cell for column, cell in cells.items() if not (column in own and own[column].knows(cell))
        }:
            unknown[subject] = found
    return unknown


def _with_new_ids(
    rows: Sequence[matching.Texts], found: Mapping[int, str], used: set[str], stamp: str
) -> list[str]:
    """A new player persona has the same id in every copy that adds her.

    A foe may be given to a player later, so her id must not betray the name that she had.
    """
    salt = digest(rows) if len(found) < len(rows) else ""
    ids = []
    for at, row in enumerate(rows):
        if at in found:
            ids.append(found[at])
            continue
        seed = row.get(NAME, "").casefold(), matching.player(row) or (salt, at), stamp
        # The letter keeps a spreadsheet from taking an id for a number.
        ids.append(next(each for number in count() if (each := f"p{digest(seed, number)}") not in used))
        used.add(ids[-1])
    return ids


class _Reviser:
    """Compares what a file holds with what it remembers (`base`) and with what was `last_seen` in it."""

    def __init__(self, base: State, last_seen: State, author: Author) -> None:
        self._base, self._last_seen, self._author = base, last_seen, author

    def revise(self, contents: Mapping[str, Values], homes: Mapping[str, Record], file: Record) -> State:
        return {
            subject: self._subject(subject, contents.get(subject), homes.get(subject, file))
            for subject in {**contents, **self._base, **self._last_seen}
        }

    def _subject(self, subject: str, values: Values | None, home: Record) -> Cells:
        base, seen = self._base.get(subject, {}), self._last_seen.get(subject, {})
        earlier = base | seen
        cells: Cells = {}
        if values is None and EXISTS in earlier:
            cells = {column: cell._replace(text=None) for column, cell in earlier.items()}
            earlier = {EXISTS: earlier[EXISTS]}
        values = values or {}
        for column in {**values, **earlier}:
            value = values.get(column, "")
            if cell := self._version(subjects.text_of(value), base.get(column), seen.get(column)):
                cells[column] = Cell(*cell[:5], value, home)
        return cells

    def _version(self, text: str, base: Cell | None, seen: Cell | None) -> Cell | None:
        if seen and seen.text == text:
            return seen
        unedited = text == (base.text if base else "")
        version = base if unedited else edit(text, self._author, *filter(None, [base]))
        if not seen:
            return version
        later = edit(text, self._author, seen)
        if unedited and self._author is Author.GROUP:
            # She took her edit back, or this is somebody else's copy. It is for the referee to say which.
            later = later._replace(past=frozenset())
        return later.after(filter(None, [version]))
