"""Finds the pages of the group's files that must wait, and says why."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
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
        checker = _Checker(file.house_rules, referee_workbook.house_rules)
        for record in file.records:
            errors = [error for error in file.errors if error.row == record.row]
            if record.errors or _is_edited(record, memory):
                errors += checker.errors_in(record)
            if not errors and is_still_unchecked(record, memory):
                errors = [record.problem("", UNCHECKED)]
            if errors:
                found[file.path, record.row] = errors
    return found


def errors_after_merging(merged: Merged) -> Errors:
    """Those that only the merge brings about, as when the referee deletes a weapon that a player takes up."""
    reader = PersonaReader(Rulebook(contents.house_rules_in(merged.values)))
    found = {}
    for record in merged.records:
        editors = {version for (id, _), version in merged.origins.items() if id == record.id}
        pages = [version.records[record.id] for version in editors if version.kind is Kind.GROUPS]
        faulty = sorted(reader.faulty(record.cells)) if pages else []
        if not faulty:
            continue
        for page in pages:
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


class _Checker:
    """Checks the pages of one file. Its readers are slow to make, and most syncs need only the first."""

    def __init__(self, group_rules: Differences, referee_rules: Differences) -> None:
        self._group_rules = group_rules
        self._referee_rules = referee_rules

    def errors_in(self, record: Record) -> list[Problem]:
        """They are worded under the group's rules, so that a "Did you mean" names no secret weapon."""
        errors = self._group_reader.errors_in(record)
        if errors and not self._referee_reader.errors_in(record):
            return []  # the referee has mended it, as by adding the unknown weapon to her catalogue
        return errors

    @cached_property
    def _group_reader(self) -> PersonaReader:
        return PersonaReader(Rulebook(self._group_rules))

    @cached_property
    def _referee_reader(self) -> PersonaReader:
        return PersonaReader(Rulebook({**self._group_rules, **self._referee_rules}))
