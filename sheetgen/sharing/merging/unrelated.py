"""Joins files that remember nothing of each other. Where they differ, the first wins."""

from dataclasses import dataclass

from sheetgen.roster.snapshot import Record
from sheetgen.sharing.editions import matching
from sheetgen.sharing.editions.edition import Edition, with_ids
from sheetgen.sharing.history import subjects
from sheetgen.sharing.history.subjects import EXISTS
from sheetgen.sharing.history.versions import Author, Cell, Cells, State, digest, edit
from sheetgen.sharing.merging.conflicts import Judge


@dataclass(frozen=True)
class Family:
    """Related editions, and what they hold together."""

    editions: list[Edition]
    state: State


def join_unrelated(first: Family, later: Family, judge: Judge) -> Family:
    has_workbook = any(each.snapshot.format for each in (*first.editions, *later.editions))
    ours, theirs = subjects.living_personas(first.state), subjects.living_personas(later.state)
    apart = {
        subject: f"p{digest(subject, len(first.editions))}"
        for subject in later.state
        if subjects.is_persona(subject) and subject in first.state
    }
    ids = apart | matching.namesakes(ours, theirs, loosely=has_workbook)
    ids = {old: new for old, new in ids.items() if old != new}
    later = Family([each.with_ids(ids) for each in later.editions], with_ids(later.state, ids))
    judge.know(later.editions)
    state = {subject: _join_subject(subject, first, later, judge) for subject in first.state | later.state}
    return Family(first.editions + later.editions, state)


def _join_subject(subject: str, first: Family, later: Family, judge: Judge) -> Cells:
    ours, theirs = first.state.get(subject, {}), later.state.get(subject, {})
    if subjects.is_deleted(theirs) or (EXISTS in ours and not theirs):
        return ours or theirs
    if subjects.is_deleted(ours) or (EXISTS in theirs and not ours):
        return {
            column: cell.after([ours[column]] if column in ours else []) for column, cell in theirs.items()
        }
    joined = {}
    for column in ours | theirs:
        claims = [cell for family in (first, later) if (cell := _claim(family, subject, column, judge))]
        joined[column] = (
            judge.first_wins(subject, column, claims).after(claims) if claims else (ours | theirs)[column]
        )
    return joined


def _claim(family: Family, subject: str, column: str, judge: Judge) -> Cell | None:
    """An empty cell counts only where the file has a place for it."""
    cell = family.state.get(subject, {}).get(column)
    if cell and cell.text:
        return cell
    for edition in family.editions:
        if home := _place_for(edition, subject, column, judge):
            return cell or edit("", edition.author)._replace(value="", record=home)
    return None


def _place_for(edition: Edition, subject: str, column: str, judge: Judge) -> Record | None:
    if subjects.rule_row(subject):
        return Record(edition.path, 0) if edition.snapshot.format else None
    exists = edition.state.get(subject, {}).get(EXISTS)
    if not (exists and exists.record):
        return None
    has_column = column in exists.record.spellings or column in edition.state[subjects.COLUMNS]
    if judge.is_secret(column):
        return exists.record if has_column and edition.author is not Author.GROUP else None
    # A roster file may leave out any of our columns, to the same effect as leaving it blank.
    may_omit = edition.author is Author.ROSTER_FILE and not subjects.is_own(column)
    return exists.record if has_column or may_omit else None
