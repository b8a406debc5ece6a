"""Records become personas: each is tidied, and then judged by the rules' own checks."""

from collections.abc import Iterable, Iterator

from sheetgen.formula.evaluate import Figures
from sheetgen.formula.values import BLANK, as_text
from sheetgen.parsing.cells import Uncalculated
from sheetgen.problems import MOST_REPORTED, Problem
from sheetgen.roster.formats.grid import NO_STORED_RESULT
from sheetgen.roster.snapshot import Record
from sheetgen.roster.tidying import Tidier
from sheetgen.rules.persona import Persona
from sheetgen.rules.roster_check import CHECKS, LENIENT_CHECKS, MISTAKES, NOT_COUNTED, NOTICES
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.schema.fields import Check, Grade
from sheetgen.rules.schema.rows import READY
from sheetgen.rules.schema.tidying import Remark, Tidying


class PersonaReader:
    """Reads records under one rulebook, and gathers every problem."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.program = rulebook.program
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self.notices: list[Problem] = []
        self._tidier = Tidier(rulebook)

    def read(self, records: Iterable[Record]) -> list[Persona]:
        return [self._persona(record) for record in records]

    def _persona(self, record: Record) -> Persona:
        row = self._tidier.tidy(record.cells, record.live)
        figures = self.program.run(row.cells)
        typed = record.cells | record.own
        unread = [Remark(each, NO_STORED_RESULT) for each in typed if isinstance(typed[each], Uncalculated)]
        first: dict[str, Remark] = {}  # one cause for each cell
        for remark in (*unread, *row.errors, *self._mistakes(row, figures)):
            first.setdefault(remark.column, remark)
        self.errors += (record.problem(*remark) for remark in first.values())
        self.warnings += (record.problem(*remark) for remark in (*row.warnings, *self._misfits(row, figures)))
        for notice in NOTICES:
            if notice.grade is not Grade.WORKBOOK_ONLY and (text := figures[notice.text]):
                found = self.warnings if notice.grade is Grade.WARNING else self.notices
                found.append(record.problem(notice.field.header, text, ""))
        return Persona(row.cells, figures, record.own, record.file, record.row)

    def _mistakes(self, row: Tidying, figures: Figures) -> Iterator[Remark]:
        if figures[READY]:
            failed = [check for check in CHECKS if figures[check.fails] is True] if figures[MISTAKES] else []
        else:
            failed = [check for check in CHECKS if _lacks_required(check, row)]
        for check in failed:
            blank = "" if check.field.header in row.cells else "is blank; "
            yield Remark(check.field.header, blank + _expected(check, row, self.errors))

    def _misfits(self, row: Tidying, figures: Figures) -> Iterator[Remark]:
        for check in LENIENT_CHECKS if figures[NOT_COUNTED] else ():
            if figures[check.fails]:
                expected = _expected(check, row, self.warnings)
                yield Remark(check.field.header, f"it is printed, but does not count: {expected}")


def _expected(check: Check, row: Tidying, earlier: list[Problem]) -> str:
    text = as_text(row.cells.get(check.field.header, BLANK))
    # Suggestions are slow, and only the first problems are shown.
    hint = check.field.kind.suggestion(text, row) if text and len(earlier) < MOST_REPORTED else ""
    return f"expected {check.expected}.{hint}"


def _lacks_required(check: Check, row: Tidying) -> bool:
    """For a row that the formulas pass over, since it looks spare or like a header."""
    value = row.cells.get(check.field.header, BLANK)
    return check.field.required and (isinstance(value, str) if check.field.kind.numeric else value is BLANK)
