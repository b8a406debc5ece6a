"""Records become personas: each is tidied, and then judged by the rules' own checks."""

from collections.abc import Iterator, Mapping

from sheetgen.formula.evaluate import Figures
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.problems import MOST_REPORTED, Problem, did_you_mean, quoted
from sheetgen.roster.formats.grid import NO_STORED_RESULT, Uncalculated
from sheetgen.roster.table.columns import REQUIRED, accepted, without_slot
from sheetgen.roster.table.records import Record, RosterTable
from sheetgen.roster.tidying import Remark, Tidier
from sheetgen.rules.persona import Persona, persona_program
from sheetgen.rules.roster_check import CHECKS, MISTAKES
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.schema.fields import READY, Check
from sheetgen.rules.topics import abilities


class PersonaReader:
    """Reads tables under one rulebook, and gathers every problem."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.program = persona_program(rulebook)
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self._tidier = Tidier(rulebook)

    def read(self, table: RosterTable) -> list[Persona]:
        earlier = len(self.errors)
        self.warnings += table.warnings
        personas = [self._persona(table, record) for record in table.records]
        self.errors[earlier:] = sorted(table.errors + self.errors[earlier:], key=lambda each: each.row or 0)
        return personas

    def _persona(self, table: RosterTable, record: Record) -> Persona:
        typed = record.cells | record.own

        def problem(remark: Remark) -> Problem:
            value = as_text(typed.get(remark.column, BLANK)) if remark.value is None else remark.value
            return Problem(
                remark.message, str(table.path), record.row, table.header.spelling(remark.column), value
            )

        tidied = self._tidier.tidy(record.cells, table.live)
        figures = self.program.run(tidied.cells)
        unread = [
            Remark(header, NO_STORED_RESULT) for header in typed if isinstance(typed[header], Uncalculated)
        ]
        first: dict[str, Remark] = {}  # one cause for each cell
        for remark in (*unread, *tidied.errors, *self._failures(tidied.cells, figures)):
            first.setdefault(remark.column, remark)
        self.errors += map(problem, first.values())
        self.warnings += map(problem, tidied.warnings)
        if not_hers := figures[abilities.NOT_HERS]:
            self.warnings.append(
                problem(Remark("Abilities", "belongs to another family, and does not count.", not_hers))
            )
        return Persona(tidied.cells, figures, record.own, table.path, record.row)

    def _failures(self, cells: Mapping[str, Value], figures: Figures) -> Iterator[Remark]:
        if figures[READY]:
            failed = [check for check in CHECKS if figures[check.fails] is True] if figures[MISTAKES] else []
        else:
            failed = [check for check in CHECKS if _lacks_required(check, cells)]
        for check in failed:
            if text := as_text(cells.get(check.column, BLANK)):
                # Suggestions are slow, and only the first problems are shown.
                hint = self._suggestion(check.column, text) if len(self.errors) < MOST_REPORTED else ""
                yield Remark(check.column, f"expected {check.expected}.{hint}")
            else:
                yield Remark(check.column, f"is blank; expected {check.expected}.")

    def _suggestion(self, column: str, text: str) -> str:
        if without_slot(column) == "Weapon":
            return did_you_mean(text, self._tidier.weapons.rows, 3)
        if column == "Abilities":
            unknown = [item for item in text.split("; ") if item not in abilities.NAMES]
            listing = f" The abilities are {', '.join(abilities.NAMES)}."
            hints = (
                f" {quoted(item)} is not one.{did_you_mean(item, abilities.NAMES) or listing}"
                for item in unknown
            )
            return next(hints, "")
        choices = accepted(column)
        return did_you_mean(text, choices) if isinstance(choices, tuple) and text not in choices else ""


def _lacks_required(check: Check, cells: Mapping[str, Value]) -> bool:
    """For a row that the formulas pass over, since it looks spare or like a header."""
    value = cells.get(check.column, BLANK)
    return value is BLANK if check.column == "Name" else check.column in REQUIRED and isinstance(value, str)
