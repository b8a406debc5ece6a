"""The pages that a group types on, as records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from sheetgen.formula.values import BLANK
from sheetgen.problems import Problem, refusal
from sheetgen.roster import limits
from sheetgen.roster.snapshot import Record, Snapshot
from sheetgen.roster.table.header import Live
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.schema.rows import NAME
from sheetgen.workbook.layout import FIRST_ROW
from sheetgen.workbook.reading.page_counts import OwnColumns
from sheetgen.workbook.reading.page_inputs import PageInputs
from sheetgen.workbook.reading.pages import PageCells


class PageRecords:
    """One record for each page that has anything on it. A record's row is hers on the tabs of results.

    What is wrong on a page is in its own record's `errors`, so that the other pages can still be used.
    """

    def __init__(self, path: Path, pages: Sequence[PageCells], roster: Live, rulebook: Rulebook) -> None:
        self.path = path
        self.warnings: list[Problem] = []
        self._own_columns = OwnColumns(roster)
        found = []
        for page in pages:
            inputs = PageInputs(page, self._own_columns, rulebook)
            record = inputs.record(path)
            self.warnings += inputs.warnings
            if record.cells or record.own or record.errors:
                found.append((page, record))
        if not found:
            raise refusal(path, "no page has a persona on it.")
        if len(self._own_columns.headers) > limits.COLUMNS:
            raise refusal(path, limits.TOO_MANY_COLUMNS)
        self.records = sorted(_without_shared_ids(found), key=lambda record: record.row)

    def snapshot(self, warnings: Sequence[Problem], **more: Any) -> Snapshot:
        """`more` gives the snapshot's other fields."""
        all_warnings = [*self.warnings, *warnings]
        return Snapshot(self.path, self.records, self._own_columns.headers, warnings=all_warnings, **more)


def _without_shared_ids(found: list[tuple[PageCells, Record]]) -> Iterator[Record]:
    """Of a page and its copies, the one that still has her name is hers. The others are new personas."""

    def doubt(page: PageCells, record: Record) -> tuple[bool, bool]:
        is_renamed = record.cells.get(NAME.name, BLANK) != page.map.written.get(NAME.name, BLANK)
        return is_renamed, not page.shows_figures

    free_rows = count(FIRST_ROW + limits.PERSONAS)  # past those of the tabs of results
    ids: set[str] = set()
    rows: set[int] = set()
    for _, record in sorted(found, key=lambda pair: doubt(*pair)):
        row = next(free_rows) if record.row in rows else record.row
        yield replace(record, id="" if record.id in ids else record.id, row=row)
        ids.add(record.id)
        rows.add(row)
