"""The three-way merge of related editions, cell by cell. Their order on the command line plays no part."""

from collections.abc import Iterator, Sequence

from sheetgen.sharing.editions import matching
from sheetgen.sharing.editions.edition import Edition
from sheetgen.sharing.history import subjects
from sheetgen.sharing.history.subjects import EXISTS
from sheetgen.sharing.history.versions import Author, Cell, Cells, State, edit
from sheetgen.sharing.merging.conflicts import Judge


def aligned(editions: Sequence[Edition]) -> list[Edition]:
    """The referee's first, then the group's, the newest first; and one id for a persona added to several."""
    ranks = {Author.REFEREE: 0, Author.GROUP: 1, Author.ROSTER_FILE: 2}
    if len(editions) == 1:
        return list(editions)
    result: list[Edition] = []
    met: State = {}
    for edition in sorted(editions, key=lambda each: (ranks[each.author], -_age(each), str(each.path))):
        ours = subjects.living_personas({key: met[key] for key in met if key not in edition.state})
        theirs = subjects.living_personas(
            {key: cells for key, cells in edition.state.items() if key not in met}
        )
        ids = matching.namesakes(ours, theirs, loosely=True)
        result.append(edition.with_ids(ids) if ids else edition)
        met = result[-1].state | met
    return result


def merge_related(editions: Sequence[Edition], judge: Judge) -> State:
    holders: dict[str, list[Edition]] = {}
    for edition in editions:
        for subject in edition.state:
            holders.setdefault(subject, []).append(edition)
    return {
        subject: _merge_subject(subject, found, judge) if found[1:] else found[0].state[subject]
        for subject, found in holders.items()
    }


def _age(edition: Edition) -> int:
    """How many edits lay behind it when it was written."""
    state = edition.memory.state if edition.memory else {}
    return sum(len(cell.past) + 1 for cells in state.values() for cell in cells.values())


def _merge_subject(subject: str, editions: list[Edition], judge: Judge) -> Cells:
    keepers = [each for each in editions if not subjects.is_deleted(each.state[subject])]
    deleters = [each for each in editions if each not in keepers]
    if not deleters:
        return _merge_cells(subject, keepers, judge)
    claims = [each.state[subject][EXISTS] for each in editions]
    exists = _settle(subject, EXISTS, claims, judge)
    if not exists.text and (unseen := list(_unseen_edits(subject, keepers, deleters, judge))):
        editors = [edition for edition, _ in unseen]
        if rescuer := next((each for each in editors if judge.prefers(each.path)), None):
            kept = rescuer.state[subject][EXISTS]
            exists = edit(subjects.YES, rescuer.author, exists)._replace(value=kept.value, record=kept.record)
        elif not any(judge.prefers(each.path) for each in deleters):
            for editor, column in unseen:
                judge.deleted_and_edited(subject, deleters[0].path, column, editor.state[subject][column])
    if exists.text:
        return _merge_cells(subject, keepers, judge) | {EXISTS: exists}
    # Her cells keep their marks, to tell a late edit from one that the deletion has overruled.
    gone = {
        column: cells[0].after(cells)._replace(text=None)
        for column, cells in _claims(subject, editions).items()
    }
    return gone | {EXISTS: exists}


def _claims(subject: str, editions: Sequence[Edition]) -> dict[str, list[Cell]]:
    claims: dict[str, list[Cell]] = {}
    for edition in editions:
        for column, cell in edition.state[subject].items():
            claims.setdefault(column, []).append(cell)
    return claims


def _merge_cells(subject: str, editions: Sequence[Edition], judge: Judge) -> Cells:
    return {
        column: _settle(subject, column, cells, judge) for column, cells in _claims(subject, editions).items()
    }


def _settle(subject: str, column: str, cells: list[Cell], judge: Judge) -> Cell:
    first = cells[0]
    if all(cell.has_the_history_of(first) for cell in cells):
        return first
    latest = [cell for cell in cells if not any(other.replaces(cell) for other in cells)] or cells
    return judge.choose(subject, column, latest).after(cells)


def _unseen_edits(
    subject: str, keepers: list[Edition], deleters: list[Edition], judge: Judge
) -> Iterator[tuple[Edition, str]]:
    """The cells that were changed without the knowledge of those who deleted their persona or row."""
    known, held = _claims(subject, deleters), _claims(subject, keepers)
    for edition in keepers:
        for column, cell in edition.state[subject].items():
            if column == EXISTS or any(each.knows(cell) for each in known.get(column, ())):
                continue
            if any(each.replaces(cell) for each in held[column]):
                continue
            # The group never knows of a secret cell, so only a fresh edit of one stands in its way.
            fresh = edition.memory and column in edition.edits.get(subject, ())
            if column in known or fresh or (cell.text and not judge.is_secret(column)):
                yield edition, column
