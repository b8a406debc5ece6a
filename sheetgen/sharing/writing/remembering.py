"""The memory for a new workbook. It covers what that workbook holds, and for the group nothing more."""

from collections.abc import Mapping

from sheetgen.roster.file_names import is_for_players, without_players
from sheetgen.roster.roster import Roster
from sheetgen.roster.secrets import is_secret
from sheetgen.sharing.history import subjects
from sheetgen.sharing.history.memory import Memory
from sheetgen.sharing.history.subjects import COLUMNS, EXISTS, HIDDEN, PLANS, Values
from sheetgen.sharing.history.versions import Author, Cell, Cells, State, digest, edit, latest
from sheetgen.sharing.merging.merged import Merged


def remember(roster: Roster, merged: Merged, carried: bool) -> Memory:
    """`roster` is all or part of `merged`, just as it is to be written."""
    ids, shared = roster.ids, is_for_players(roster.stem)
    written = {
        each: subjects.persona_values(p.cells, p.own) for each, p in zip(ids, roster.personas, strict=True)
    }
    written |= subjects.column_values(roster.own_columns, roster.hidden_columns)
    written |= subjects.rule_values(roster.rulebook.differences)
    written[PLANS] = {subjects.GROUPS_PLANS if shared else subjects.REFEREES_PLANS: roster.plans}

    kept = _kept(merged, written, shared)
    sources = {key: _source(edits, kept, shared) for key, edits in _sources(merged).items()}
    state = {
        subject: _as_written(subject, kept.get(subject, {}), written.get(subject, {}))
        for subject in written | kept
    }
    memories = [each.memory for each in merged.editions if each.memory]
    taken_in = frozenset(each.snapshot.digest for each in merged.editions if each.memory and each.edits)
    taken_in = taken_in.union(*(each.taken_in for each in memories))
    origins = frozenset().union(*(each.origins for each in memories))
    players = sorted(each for each, persona in zip(ids, roster.personas, strict=True) if persona.player)
    return Memory(
        state=_for_the_group(state) if shared else state,
        sources={key: _for_the_group(edits) if shared else edits for key, edits in sources.items() if edits},
        taken_in=frozenset() if shared or roster.part else taken_in,  # a part has not taken in all of them
        origins=origins or frozenset([digest(without_players(roster.stem))]),
        stamp=digest(sorted({each.stamp for each in memories}), players),
        shared=shared,
        carried=carried,
    )


def _kept(merged: Merged, written: Mapping[str, Values], shared: bool) -> State:
    """What is left out is simply not remembered, so that it is never taken for a deletion."""
    hidden = set(map(subjects.own_key, merged.hidden_columns))

    def is_kept(subject: str, cells: Cells) -> bool:
        if subject in written or EXISTS not in cells:
            return True
        return subjects.is_deleted(cells) and (not shared or bool(cells[EXISTS].shared))

    def has_a_place(subject: str, column: str, cell: Cell) -> bool:
        if column in written.get(subject, ()):
            return True
        if subject == PLANS:
            return False
        if not shared:
            return True
        # The group's workbook has no text for this cell. It remembers a clearing, but never a secret.
        if subject == HIDDEN or (subject == COLUMNS and cell.text):
            return False
        if column in hidden or is_secret(subjects.heading(subject, column)):
            return False
        if cell.text is None:
            return cell.mark in cell.shared
        return column in written[COLUMNS] or not subjects.is_own(column) or bool(cell.shared)

    return {
        subject: {column: cell for column, cell in cells.items() if has_a_place(subject, column, cell)}
        for subject, cells in merged.state.items()
        if is_kept(subject, cells)
    }


def _as_written(subject: str, cells: Cells, values: Values) -> Cells:
    """A tidier spelling, a number after a name and a portrait's new place are no edits."""
    if subjects.is_deleted(cells) and not values:
        return cells
    result = dict(cells)
    for column in values | cells:
        text, cell = subjects.text_of(values.get(column, "")), cells.get(column)
        if text == (cell.text if cell else ""):
            continue
        if cell and cell.text and not subjects.rule_row(subject):
            result[column] = cell._replace(text=text)
        else:
            author = Author.REFEREE if subject == PLANS else Author.ROSTER_FILE
            result[column] = edit(text, author, *filter(None, [cell]))
    return result


def _sources(merged: Merged) -> dict[str, State]:
    """What the files that were read remember of others, and then their own edits."""
    sources: dict[str, State] = {}
    for edition in reversed(merged.editions):
        for key, edits in edition.memory.sources.items() if edition.memory else ():
            sources[key] = latest([edits, sources[key]]) if key in sources else edits
    for edition in merged.editions:
        if edition.edits and edition.keys:
            for key in edition.keys:
                sources.pop(key, None)
            sources[min(edition.keys)] = edition.edits
    for edition in merged.spent:  # a copy of one that was taken in, which may be edited from here on
        sources.setdefault(edition.keys[0], edition.edits)
    return sources


def _source(edits: State, kept: State, shared: bool) -> State:
    """A cell that agrees with the merged one takes on its history, for its next edit to replace."""
    source: State = {}
    for subject in edits:
        for column, cell in edits[subject].items():
            if (head := kept.get(subject, {}).get(column)) is None:
                continue
            if cell.text == head.text or cell.mark == head.mark:
                source.setdefault(subject, {})[column] = head._replace(text=cell.text)
            elif not shared or cell.mark in head.shared:
                source.setdefault(subject, {})[column] = cell._replace(shared=head.shared)
    return source


def _for_the_group(state: State) -> State:
    return {
        subject: {column: cell.for_the_group() for column, cell in cells.items()}
        for subject, cells in state.items()
    }
