"""Records become personas: each is tidied, and then judged by the rules' own checks."""

from collections.abc import Iterable, Iterator, Mapping

from sheetgen.formula.evaluate import Figures
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.parsing.cells import ERROR_TEXTS, ErrorValue, Uncalculated
from sheetgen.problems import MOST_REPORTED, Problem
from sheetgen.roster.file_types.grid import NO_STORED_RESULT
from sheetgen.roster.snapshot import Record
from sheetgen.roster.tidying import Tidier
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.persona import Persona
from sheetgen.rules.roster_check import CHECKS, LENIENT_CHECKS, MISTAKES, NOT_COUNTED, NOTICES
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.schema.fields import Check, Grade
from sheetgen.rules.schema.rows import READY
from sheetgen.rules.schema.tidying import Remark, Tidying

IS_BLANK = "is blank; "  # starts the message about a cell that must be filled


class PersonaReader:
    """Reads records under one rulebook, and gathers every problem."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.program = rulebook.program
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self.notices: list[Problem] = []
        self._tidier = Tidier(rulebook)

    def read(self, records: Iterable[Record]) -> list[Persona]:
        """A persona for each record, even one with errors, which go into `errors`."""
        return [self._persona(record) for record in records]

    def errors_in(self, record: Record) -> list[Problem]:
        """Those of this record alone. The errors of any that were read before are forgotten."""
        self.errors = []
        self._persona(record)
        return self.errors

    def faulty(self, cells: Mapping[str, Value]) -> set[str]:
        """The headers of the cells that would be refused, or would not count."""
        row = self._tidier.tidy(cells, live=False, hints=False)
        figures = self.program.run(row.cells)
        return {
            remark.column
            for remark in (*row.errors, *_mistakes(row, figures, hints=False), *_misfits(row, figures))
        }

    def _persona(self, record: Record) -> Persona:
        # Suggestions are slow. Only the first problems are shown, and no warning beside an error.
        hints = not self.errors and len(self.warnings) < MOST_REPORTED
        row = self._tidier.tidy(record.cells, record.live, hints)
        figures = self.program.run(row.cells)
        first: dict[str, Remark] = {}  # one cause for each cell
        for remark in (
            *_unreadable(record),
            *row.errors,
            *_mistakes(row, figures, len(self.errors) < MOST_REPORTED),
        ):
            first.setdefault(remark.column, remark)
        self.errors += record.errors
        self.errors += (record.problem(*remark) for remark in first.values())
        if not self.errors:
            self._remark_on(record, row, figures)
        return Persona(row.cells, figures, record.own, record.file, record.row)

    def _remark_on(self, record: Record, row: Tidying, figures: Figures) -> None:
        # A failed formula is no error under a newer header, where any misfit is allowed.
        failed = [
            _failed(header, cell) for header, cell in record.cells.items() if isinstance(cell, ErrorValue)
        ]
        self.warnings += (
            record.problem(*remark) for remark in (*failed, *row.warnings, *_misfits(row, figures))
        )
        self.notices += (record.problem(*note) for note in row.notes)
        for notice in NOTICES:
            if notice.grade is Grade.WORKBOOK_ONLY:
                continue
            text = figures[notice.text]
            if text:
                found = self.warnings if notice.grade is Grade.WARNING else self.notices
                found.append(record.problem(notice.field.header, text, ""))


def _unreadable(record: Record) -> Iterator[Remark]:
    for header, value in (*record.cells.items(), *record.own.items()):
        if isinstance(value, Uncalculated):
            yield Remark(header, NO_STORED_RESULT)
    for header, value in record.cells.items():
        field = FIELDS[header]
        # In a CSV nothing tells a failed formula from text, which Notes may well hold.
        failed = isinstance(value, ErrorValue) or (value in ERROR_TEXTS and not field.kind.prose)
        if failed and not field.lenient:
            yield _failed(header, value)


def _failed(header: str, value: Value) -> Remark:
    cell = f" in cell {value.cell}" if isinstance(value, ErrorValue) else ""
    return Remark(header, f"a formula has failed{cell}. Mend it, or type the value.")


def _mistakes(row: Tidying, figures: Figures, hints: bool) -> Iterator[Remark]:
    if figures[READY]:
        failed = [check for check in CHECKS if figures[check.fails] is True] if figures[MISTAKES] else []
    else:
        failed = [check for check in CHECKS if _lacks_required(check, row)]
    for check in failed:
        blank = "" if check.field.header in row.cells else IS_BLANK
        yield Remark(check.field.header, blank + _expected(check, row, hints))


def _misfits(row: Tidying, figures: Figures) -> Iterator[Remark]:
    for check in LENIENT_CHECKS if figures[NOT_COUNTED] else ():
        if figures[check.fails]:
            expected = _expected(check, row, row.hints)
            yield Remark(check.field.header, f"it is printed, but does not count: {expected}")


def _expected(check: Check, row: Tidying, hints: bool) -> str:
    text = as_text(row.cells.get(check.field.header, BLANK))
    return f"expected {check.expected}.{check.field.kind.suggestion(text, row) if text and hints else ''}"


def _lacks_required(check: Check, row: Tidying) -> bool:
    """For a row that the formulas pass over, since it looks spare or like a header."""
    value = row.cells.get(check.field.header, BLANK)
    return check.field.required and (isinstance(value, str) if check.field.kind.numeric else value is BLANK)
