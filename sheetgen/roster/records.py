"""Finds the table among a file's rows, and gives each persona's cells their headers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sheetgen.formula.values import Value, as_text
from sheetgen.problems import Problem, SheetgenError, quoted
from sheetgen.roster import limits
from sheetgen.roster.columns import BY_HEADER, REQUIRED, RESULTS, known_headers, near_header
from sheetgen.roster.grid import HEADER_SEARCH_ROWS, Row, best_header, letter
from sheetgen.roster.limits import refusal

_MOST_ROWS = 2 * limits.PERSONAS + HEADER_SEARCH_ROWS  # with titles and repeated headers


@dataclass
class Record:
    row: int
    cells: dict[str, Value] = field(default_factory=dict)
    own: dict[str, Value] = field(default_factory=dict)


class RosterTable:
    """`live` is true of a sheetgen workbook, whose formulas read the same cells."""

    def __init__(self, path: Path, rows: Iterable[Row], live: bool = False) -> None:
        self.path, self.live = path, live
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self.typed_over: list[tuple[int, int, Value, str]] = []
        self._rows = list(self._within_limits(rows))
        self._header = self._find_header()
        self._texts = {at: " ".join(text.split()) for at, text in self._header.texts.items()}
        self._known = known_headers(self._texts)
        self._own = {at: text for at, text in self._texts.items() if at not in self._known}
        self._span = range(min(self._texts), max(self._texts) + 1)
        self._check_headers()
        self.records = [self._record(row) for row in self._persona_rows()]
        if len(self.records) > limits.PERSONAS:
            raise refusal(path, limits.TOO_MANY_PERSONAS)
        if not self.records:
            raise refusal(path, "there is a header row, but no persona under it.")

    @property
    def own_columns(self) -> list[str]:
        return [self._own[at] for at in sorted(self._own)]

    def header_of(self, column: str) -> str:
        """A column as this file spells it."""
        return next((self._texts[at] for at, header in self._known.items() if header == column), column)

    def _within_limits(self, rows: Iterable[Row]) -> Iterator[Row]:
        full = 0
        for count, row in enumerate(rows, 1):
            full += len(row.cells) >= len(REQUIRED) and "AWE" not in row.cells.values()
            if count > _MOST_ROWS or full > limits.PERSONAS + HEADER_SEARCH_ROWS:
                raise refusal(self.path, limits.TOO_MANY_PERSONAS)
            if len(row.cells) > limits.COLUMNS + (len(BY_HEADER) + len(RESULTS) if self.live else 0):
                raise refusal(self.path, limits.TOO_MANY_COLUMNS, row.number)
            if any(
                isinstance(value, str) and len(value) > limits.CELL_CHARACTERS for value in row.cells.values()
            ):
                raise refusal(self.path, limits.CELL_TOO_LONG, row.number)
            yield row

    def _find_header(self) -> Row:
        if not self._rows:
            raise refusal(self.path, "this file is empty.")
        header = best_header(self._rows)
        down = Row(0, {row.number: row.cells[min(row.cells)] for row in self._rows[:HEADER_SEARCH_ROWS]})
        if len(down.headers) > max(len(header.headers), 3):
            raise refusal(
                self.path,
                "the personas are in columns. Put the headers in one row, and each persona in a row "
                "under it.",
            )
        if len(header.headers) < 2:
            raise refusal(
                self.path,
                f"no header row found. It needs at least {', '.join(REQUIRED)}; `sheetgen init` writes an "
                "example.",
            )
        return header

    def _check_headers(self) -> None:
        def at_header(message: str, at: int | None = None) -> Problem:
            place = (f"column {letter(at)}", self._texts[at]) if at else ()
            return Problem(message, str(self.path), self._header.number, *place)

        near = {at: header for at, text in self._own.items() if (header := near_header(text))}
        fatal = []
        # In a workbook the formulas go on reading a renamed column, so it cannot pass as the user's own.
        computed = [
            name
            for name, column in BY_HEADER.items()
            if not column.prose and name not in ("Genus", "Portrait")
        ]
        for needed in computed if self.live and self._own else REQUIRED:
            if needed not in self._known.values():
                meant = [f" Is {quoted(self._texts[at])} meant for it?" for at in near if near[at] == needed]
                fatal.append(at_header(f"the column {needed} is missing.{''.join(meant)}"))
        first: dict[str, int] = {}
        for at, text in self._texts.items():
            if (earlier := first.setdefault(self._known.get(at, text.casefold()), at)) != at:
                other = f"{quoted(self._texts[earlier])} in column {letter(earlier)}"
                self.errors.append(at_header(f"means the same as {other}. Remove or rename one.", at))
        if fatal:
            raise SheetgenError(*fatal, *self.errors)
        for at, header in near.items():
            self.warnings.append(
                at_header(f"kept as a column of your own. Did you mean {quoted(header)}?", at)
            )
        if not self.live and not set(RESULTS) <= set(self._known.values()):
            for at in (at for at, header in self._known.items() if header in RESULTS):
                self.warnings.append(
                    at_header("skipped, since sheetgen works this out. Rename it to keep it.", at)
                )

    def _persona_rows(self) -> Iterator[Row]:
        results = {at for at, header in self._known.items() if header in RESULTS}
        rows = []
        for row in self._rows:
            if self._is_header(row) or (row.number < self._header.number and not self._has_attributes(row)):
                rows.append(Row(row.number, {}))
                continue
            typed = sorted((results & row.cells.keys()) - row.formulas) if self.live else []
            self.typed_over += [(row.number, at, row.cells[at], self._known[at]) for at in typed]
            if cells := {at: value for at, value in row.cells.items() if at not in results}:
                rows.append(Row(row.number, cells))
        captions = set() if self.live else _captions(rows)
        for row in rows:
            if row.number in captions or (row.cells and not any(at in self._span for at in row.cells)):
                text = as_text(next(iter(row.cells.values())))
                self.warnings.append(
                    Problem(
                        "taken as a title or a note, not a persona.", str(self.path), row.number, value=text
                    )
                )
            elif row.cells:
                yield row

    def _is_header(self, row: Row) -> bool:
        attributes = [row.cells.get(at) for at, header in self._known.items() if header in REQUIRED[1:]]
        could_be = all(isinstance(value, str) and value[:1].isalpha() for value in attributes)
        return (
            could_be
            and known_headers(row.texts).items() <= self._known.items()
            and set(REQUIRED) <= row.headers
        )

    def _has_attributes(self, row: Row) -> bool:
        """A sort can leave a persona above the header."""
        return all(
            row.texts.get(at, "").isdigit() for at, header in self._known.items() if header in REQUIRED[1:]
        )

    def _record(self, row: Row) -> Record:
        record = Record(row.number)
        for at, value in row.cells.items():
            if at in self._known:
                record.cells[self._known[at]] = value
            elif at in self._span:
                record.own[self._own.setdefault(at, f"Column {letter(at)}")] = value
        if stray := [at for at in row.cells if at not in self._span]:
            message = (
                "this cell has no header above it. Add one; in a CSV, put quotes around a cell that "
                "holds the separator."
            )
            self.errors.append(
                Problem(
                    message, str(self.path), row.number, f"column {letter(stray[0])}", row.texts[stray[0]]
                )
            )
        return record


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
