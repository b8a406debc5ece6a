"""A table's rows as records, in which each cell has its header."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sheetgen.formula.addresses import letter
from sheetgen.formula.values import as_text
from sheetgen.problems import Problem, SheetgenError, quoted, refusal, some_of
from sheetgen.roster import limits
from sheetgen.roster.file_types.grid import Row
from sheetgen.roster.file_types.number_formats import as_shown
from sheetgen.roster.snapshot import Record, Snapshot
from sheetgen.roster.table.header import Header, Live, header_row
from sheetgen.roster.table.inputs import inputs, try_guesses
from sheetgen.roster.table.rows import (
    COMMENT_MARKS,
    footnotes,
    is_heading,
    is_remark,
    is_spare,
    within_limits,
)

_NO_HEADER = (
    "this cell has no header above it. Add one; in a CSV, put quotes around a cell that holds the separator."
)


class RosterTable:
    def __init__(
        self, path: Path, rows: Iterable[Row], live: Live | None = None, hidden: Collection[int] = ()
    ) -> None:
        self.path, self.live, self._hidden = path, live is not None, hidden
        filled = list(within_limits(path, rows, self.live))
        self.header = header = Header(path, header_row(path, filled), live, hidden)
        self.errors = list(header.doubled())
        if missing := list(header.missing()):
            raise SheetgenError(*missing, *self.errors)
        self.warnings: list[Problem] = []
        self.notices: list[Problem] = []
        self._ids = {
            row.number: as_text(row.cells[at]) for row in filled for at in header.ids & row.cells.keys()
        }
        personas = self._persona_rows([row for row in filled if not is_heading(path, header, row)])
        if len(personas) > limits.PERSONAS:
            raise refusal(path, limits.TOO_MANY_PERSONAS)
        if not personas:
            raise refusal(path, "there is a header row, but no persona under it.")
        self.warnings += try_guesses(header, personas)
        self._spellings = {name: header.texts[at] for at, name in reversed(header.known.items())}
        self.records = [self._record(row) for row in personas]
        if not live:
            self.warnings += [
                *header.warnings(),
                *self._uneven_rows(personas),
                *self._commented_out(personas),
            ]
            self.notices += header.notices()

    def snapshot(
        self, warnings: Sequence[Problem] = (), notices: Sequence[Problem] = (), **more: Any
    ) -> Snapshot:
        """`more` gives the snapshot's other fields."""
        own = sorted(self.header.own.items())
        return Snapshot(
            self.path,
            self.records,
            own_columns=[header for _, header in own],
            hidden_columns=[header for at, header in own if at in self._hidden],
            errors=[*more.pop("errors", ()), *self.errors],
            warnings=[*warnings, *self.warnings],
            notices=[*notices, *self.notices],
            **more,
        )

    def _persona_rows(self, body: list[Row]) -> list[Row]:
        header = self.header
        unread = header.results | header.ids | self._row_numbers(body)
        rows = [
            replace(row, cells={at: row.cells[at] for at in row.cells if at not in unread}) for row in body
        ]
        rows = [row for row in rows if row.cells]
        notes = set() if self.live else {row.number for row in footnotes(rows)}
        skipped = {
            row.number: row
            for row in rows
            if row.number in notes
            or not any(at in header.span for at in row.cells)
            or is_spare(header, row)
            or (not self.live and is_remark(header, row))
        }
        if named := [row for row in skipped.values() if not (self.live and is_spare(header, row))]:
            labels = [f"row {row.number} ({quoted(as_text(row.cells[min(row.cells)]))})" for row in named]
            self.notices.append(Problem(f"not personas, so skipped: {some_of(labels)}.", str(self.path)))
        return [row for row in rows if row.number not in skipped]

    def _row_numbers(self, body: list[Row]) -> set[int]:
        """The columns just before the first header that hold a different whole number in each row."""
        before = {at for row in body for at in row.cells if at < self.header.span.start}
        counts = {
            at: [as_text(row.cells[at]).rstrip(".") for row in body if at in row.cells and len(row.cells) > 1]
            for at in sorted(before)[-2:]
        }
        return {at for at, texts in counts.items() if 0 < len(texts) == len(set(filter(str.isdigit, texts)))}

    def _record(self, row: Row) -> Record:
        header, own = self.header, {}
        for at, value in row.cells.items():
            if at in header.span and at not in header.known:
                if at not in header.own:
                    header.make_own(at)
                own[header.own[at]] = as_shown(value, row.formats.get(at))
        if stray := [at for at in row.cells if at not in header.span]:
            self.errors.append(self._about(row, stray[0], _NO_HEADER))
        worked_out = (header.known.get(at) or header.own.get(at) for at in row.formulas - header.results)
        return Record(
            self.path,
            row.number,
            inputs(header, row),
            own,
            live=self.live,
            spellings=self._spellings,
            id=self._ids.get(row.number, ""),
            formulas=frozenset(filter(None, worked_out)),
        )

    def _uneven_rows(self, rows: list[Row]) -> Iterator[Problem]:
        """Where most rows leave off their last blank cells, or add one, that is the typist's habit."""
        header = self.header
        uneven = [row for row in rows if row.width and not header.span[-1] <= row.width <= header.width]
        for row in uneven:
            padded_but_short = row.width < header.width and row.width not in row.cells
            if 2 * len(uneven) <= len(rows) or (padded_but_short and len(uneven) < len(rows)):
                message = (
                    f"this row is {'short' if row.width < header.width else 'long'}: it has {row.width} "
                    f"cells, and the header has {header.width}. Its later cells may be in the wrong columns."
                )
                yield Problem(message, str(self.path), row.number)

    def _commented_out(self, rows: list[Row]) -> Iterator[Problem]:
        for row in rows:
            first = as_text(row.cells.get(self.header.span.start, ""))
            if first.startswith(COMMENT_MARKS) and not first[1:2].isdigit():
                message = (
                    "this row looks commented out, but is read as a persona. Delete it to leave her out."
                )
                yield self._about(row, self.header.span.start, message)

    def _about(self, row: Row, at: int, message: str) -> Problem:
        return Problem(message, str(self.path), row.number, f"column {letter(at)}", as_text(row.cells[at]))
