"""Tells personas from the titles around them, and gives each one's cells their headers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sheetgen.formula.values import Value, as_text
from sheetgen.problems import Problem, SheetgenError
from sheetgen.roster import limits
from sheetgen.roster.formats.grid import HEADER_SEARCH_ROWS, Row, letter
from sheetgen.roster.limits import refusal
from sheetgen.roster.table.columns import BY_HEADER, REQUIRED, RESULTS
from sheetgen.roster.table.header import Header, find_header, looks_like_a_header

_MOST_ROWS = 2 * limits.PERSONAS + HEADER_SEARCH_ROWS  # with titles and repeated headers
_NO_HEADER = (
    "this cell has no header above it. Add one; in a CSV, put quotes around a cell that holds the separator."
)


@dataclass
class Record:
    row: int
    cells: dict[str, Value] = field(default_factory=dict)
    own: dict[str, Value] = field(default_factory=dict)


class RosterTable:
    """`live` is true of a sheetgen workbook, whose formulas read the same cells."""

    def __init__(self, path: Path, rows: Iterable[Row], live: bool = False) -> None:
        self.path, self.live = path, live
        filled = list(self._within_limits(rows))
        self.header = find_header(path, filled)
        self.errors = list(self.header.doubled())
        if missing := list(self.header.missing(live)):
            raise SheetgenError(*missing, *self.errors)
        self.warnings = list(self.header.warnings(live))
        self.typed_over: list[tuple[int, int, Value, str]] = []  # row, column, value, header
        self.records = [self._record(row) for row in self._persona_rows(filled)]
        if len(self.records) > limits.PERSONAS:
            raise refusal(path, limits.TOO_MANY_PERSONAS)
        if not self.records:
            raise refusal(path, "there is a header row, but no persona under it.")

    def _within_limits(self, rows: Iterable[Row]) -> Iterator[Row]:
        """Stops early, so that a huge file is refused without being read."""
        most_columns = limits.COLUMNS + (len(BY_HEADER) + len(RESULTS) if self.live else 0)
        full = 0
        for count, row in enumerate(rows, 1):
            values = row.cells.values()
            full += len(values) >= len(REQUIRED) and not looks_like_a_header(row)
            if count > _MOST_ROWS or full > limits.PERSONAS + HEADER_SEARCH_ROWS:
                raise refusal(self.path, limits.TOO_MANY_PERSONAS)
            if len(values) > most_columns:
                raise refusal(self.path, limits.TOO_MANY_COLUMNS, row.number)
            if any(isinstance(value, str) and len(value) > limits.CELL_CHARACTERS for value in values):
                raise refusal(self.path, limits.CELL_TOO_LONG, row.number)
            yield row

    def _persona_rows(self, filled: list[Row]) -> Iterator[Row]:
        known = self.header.known
        results = {at for at, header in known.items() if header in RESULTS}
        rows = []
        for row in filled:
            if self._is_heading(row):
                rows.append(Row(row.number, {}))
                continue
            typed = sorted((results & row.cells.keys()) - row.formulas) if self.live else []
            self.typed_over += [(row.number, at, row.cells[at], known[at]) for at in typed]
            if cells := {at: value for at, value in row.cells.items() if at not in results}:
                rows.append(Row(row.number, cells))
        captions = set() if self.live else _captions(rows)
        for row in (row for row in rows if row.cells):
            if row.number in captions or not any(at in self.header.span for at in row.cells):
                self.warnings.append(
                    self._about(row, min(row.cells), "taken as a title or a note, not a persona.")
                )
            else:
                yield row

    def _is_heading(self, row: Row) -> bool:
        """A header, or a title above the first one."""
        if looks_like_a_header(row):
            if not self.header.is_repeated_by(Header(self.path, row)):
                advice = "Give both tables the same columns, or put them in two files."
                raise refusal(
                    self.path,
                    f"this header differs from the one in row {self.header.number}. {advice}",
                    row.number,
                )
            return True
        if row.number > self.header.number:
            return False
        # A sort can leave a persona above the header.
        attributes = (row.texts.get(at, "") for at, name in self.header.known.items() if name in REQUIRED[1:])
        return sum(text[:1].isdigit() for text in attributes) < 2

    def _record(self, row: Row) -> Record:
        record, header = Record(row.number), self.header
        for at, value in row.cells.items():
            if at in header.known:
                record.cells[header.known[at]] = value
            elif at in header.span:
                record.own[header.own.setdefault(at, f"Column {letter(at)}")] = value
        if stray := [at for at in row.cells if at not in header.span]:
            self.errors.append(self._about(row, stray[0], _NO_HEADER))
        return record

    def _about(self, row: Row, at: int, message: str) -> Problem:
        return Problem(message, str(self.path), row.number, f"column {letter(at)}", as_text(row.cells[at]))


def _captions(rows: list[Row]) -> set[int]:
    """Lone cells that stand over a repeated header (an empty row here), or apart under the table."""
    found: set[int] = set()
    run: list[Row] = []
    above = 0
    for row in rows:
        if len(row.cells) == 1:
            run.append(row)
            continue
        if not row.cells:
            found.update(each.number for each in run)
        run, above = [], row.number
    for row in run:
        if row.number > above + 1:
            found.add(row.number)
        else:
            above = row.number
    return found
