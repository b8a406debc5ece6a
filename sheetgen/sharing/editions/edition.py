"""One file as an edition of the roster: each of its cells is a version, remembered or newly edited."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from sheetgen.problems import Problem
from sheetgen.roster.file_names import is_for_players
from sheetgen.roster.snapshot import Record, Snapshot
from sheetgen.sharing.editions import matching, recalling
from sheetgen.sharing.editions.revising import Reviser
from sheetgen.sharing.history import subjects
from sheetgen.sharing.history.memory import Memory
from sheetgen.sharing.history.subjects import NAME, Values
from sheetgen.sharing.history.versions import Author, State, digest, latest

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


def read_edition(
    snapshot: Snapshot,
    memory: Memory | None,
    home: Path,
    others: Sequence[Memory] = (),
    earlier: Sequence[Memory] = (),
) -> Edition:
    """The `others` that are read with it, and `earlier` workbooks, may remember it as it last was."""
    author = author_of(snapshot, memory)
    values = [subjects.persona_values(record.cells, record.own) for record in snapshot.records]
    rows = [{column: subjects.text_of(value) for column, value in each.items()} for each in values]
    base = memory.state if memory else {}
    if memory:
        keys = [recalling.workbook_key(snapshot.path, memory, home)]
        found = [(other, keys[0]) for other in (*others, *earlier) if keys[0] in other.sources]
        kin = [memory]
    else:
        found = [
            (other, key) for other in (*others, *earlier) for key in recalling.keys_in(other, snapshot, rows)
        ]
        keys, kin = [key for _, key in found], [other for other, _ in found if other in others]
    last_seen = _unknown_to(base, latest(other.sources[key] for other, key in found))

    known = subjects.living_personas(base)
    seen = subjects.living_personas(
        {subject: base.get(subject, {}) | cells for subject, cells in last_seen.items()}
    )
    matched = matching.identify(rows, [record.id for record in snapshot.records], known | seen, known)
    ids = _with_new_ids(rows, matched, {*base, *last_seen}, memory.stamp if memory else "")
    # With no memory to tell them apart, every player's copy would look like the same file.
    if not keys and snapshot.memory is None and author is not Author.GROUP:
        keys = [recalling.new_key(snapshot, ids, rows)]

    contents = dict(zip(ids, values, strict=True)) | _other_contents(snapshot, author)
    reviser, notices = Reviser(base, last_seen, author), []
    if reviser.is_another_copy(contents):
        reviser, notices = Reviser(base, {}, author), [Problem(_ANOTHER_COPY, str(snapshot.path))]
    state = reviser.revise(contents, dict(zip(ids, snapshot.records, strict=True)), Record(snapshot.path, 0))
    ties = frozenset().union(*map(recalling.ties_of, kin))
    return Edition(snapshot, memory, state, _unknown_to(base, state), keys, ties, notices)


def _other_contents(snapshot: Snapshot, author: Author) -> dict[str, Values]:
    whose = subjects.GROUPS_PLANS if author is Author.GROUP else subjects.REFEREES_PLANS
    return {
        **subjects.column_values(snapshot.own_columns, snapshot.hidden_columns),
        **subjects.rule_values(snapshot.house_rules),
        subjects.PLANS: {whose: snapshot.plans} if snapshot.format else {},
    }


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
