"""Finds the pages of the group's files that must wait, and says why."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from sheetgen.problems import Problem
from sheetgen.roster.checking import PersonaReader
from sheetgen.roster.snapshot import Record, Snapshot
from sheetgen.rules.rulebook import Differences, Rulebook
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.merging import Memories
from sheetgen.sharing.merge.versions import Kind, kind_of
from sheetgen.sharing.waiting.fingerprints import is_still_unchecked

# The errors of each page that waits, by its file and its row.
Errors = Mapping[tuple[Path, int], Sequence[Problem]]

CLASHES = "does not go with what is now in the referee's workbook."
UNCHECKED = "its cells had been moved about. Check them all, and then type anything new on it."


def errors_on_pages(memories: Memories, referee_workbook: Snapshot) -> Errors:
    """Those that a page has by itself."""
    found = {}
    for file, memory in memories.items():
        if kind_of(file, memory) is not Kind.GROUPS:
            continue
        rulebook = Rulebook(file.house_rules)
        for record in file.records:
            errors = [*record.errors, *(error for error in file.errors if error.row == record.row)]
            if not errors and is_still_unchecked(record, memory):
                errors = [record.problem("", UNCHECKED)]
            if not errors and _is_edited(record, memory):
                errors = _errors_by_the_rules(record, rulebook, referee_workbook.house_rules)
            if errors:
                found[file.path, record.row] = errors
    return found


def errors_after_merging(merged: Merged) -> Errors:
    """Those that only the merge brings about, as when the referee deletes a weapon that a player takes up."""
    rulebook = Rulebook(contents.house_rules_in(merged.values))
    found = {}
    for record in merged.records:
        editors = {version for (id, _), version in merged.origins.items() if id == record.id}
        pages = [version.records[record.id] for version in editors if version.kind is Kind.GROUPS]
        faulty = sorted(PersonaReader(rulebook).faulty(record.cells)) if pages else []
        for page in pages if faulty else ():
            found[page.file, page.row] = [page.problem(header, CLASHES) for header in faulty]
    return found


def with_waiting_pages(memories: Memories, errors: Errors) -> Memories:
    """The same files in the same order, in which each page with `errors` is marked for the merge."""
    marked = {}
    for file, memory in memories.items():
        rows = {row for path, row in errors if path == file.path}
        records = [replace(record, waits=True) if record.row in rows else record for record in file.records]
        other_errors = [error for error in file.errors if error.row not in rows]
        marked[replace(file, records=records, errors=other_errors) if rows else file] = memory
    return marked


def _is_edited(record: Record, memory: Memory | None) -> bool:
    base = memory.base.get(record.id, {}) if memory else {}
    handed_out = {column: text for column, text in base.items() if not contents.is_own(column)}
    typed = {header: contents.text_of(value) for header, value in record.cells.items()}
    return bool(record.formulas) or handed_out != {contents.EXISTS: contents.YES, **typed}


def _errors_by_the_rules(record: Record, rulebook: Rulebook, referees_rules: Differences) -> list[Problem]:
    """The referee mends an unknown weapon too, by adding it to her catalogue.

    The errors are those under the group's own rules, so that a "Did you mean" gives nothing of hers away.
    """
    errors = _errors_under(rulebook, record)
    if errors and not _errors_under(Rulebook({**rulebook.differences, **referees_rules}), record):
        return []
    return errors


def _errors_under(rulebook: Rulebook, record: Record) -> list[Problem]:
    reader = PersonaReader(rulebook)
    reader.read([record])
    return reader.errors
