"""Whom a page is made for, and the cells that hold her inputs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sheetgen.formula.nodes import Expr
from sheetgen.formula.values import BLANK, Value
from sheetgen.parsing.cells import Formatted
from sheetgen.rules.persona import Persona
from sheetgen.rules.schema.fields import Field
from sheetgen.workbook.page.cells import Cell
from sheetgen.workbook.page.wording.steps import on_the_roster


@dataclass(frozen=True)
class Subject:
    """The page shows the first of `personas`, and leaves room for any of them."""

    personas: Sequence[Persona]
    own_columns: Sequence[str]  # those that get a line on this page
    rank_lines: int  # formulas read no more interests or kinds of expertise, since each takes several steps
    typed: bool  # a player types on it
    # For a page that goes back to its player unmerged: see `Record.tallied`.
    tallied: Mapping[str, Sequence[Value]] = field(default_factory=dict)

    @property
    def is_new(self) -> bool:
        """It is a blank page, for a new persona."""
        return not self.personas[0].cells

    def results(self, expr: Expr) -> list[Value]:
        """What each of the personas has for this."""
        return [persona.figures[expr] for persona in self.personas]

    def texts(self, header: str) -> list[str]:
        """What each of the personas has under this header."""
        return [persona.text(header) for persona in self.personas]

    def own_values(self, header: str) -> list[Value]:
        """What each of the personas has in this column of the user's own."""
        return [persona.own.get(header, BLANK) for persona in self.personas]

    def tally(self, header: str, cells: int) -> list[Value]:
        """What to write in each of the cells under Gained or Hits."""
        typed = self.tallied.get(header, ())
        return [*typed, *[BLANK] * cells][:cells]

    def input(self, field: Field, span: int = 1, style: str = "") -> Cell:
        """The cell of a single input."""
        header = field.header
        shown = on_the_roster(header) if field.kind.prose else field.typed
        values = self.tallied.get(header) or [persona.cells.get(header, BLANK) for persona in self.personas]
        return Cell(shown, style or _style_of(field), span, header=header, value=self.to_write(values))

    def labelled(
        self, field: Field, span: int = 1, style: str = "", label: str = "label cell"
    ) -> tuple[Cell, Cell]:
        """A single input, with the label that goes above it."""
        return Cell(field.header, label, span), self.input(field, span, style)

    def to_write(self, values: Sequence[Value]) -> Value:
        """Her value. A cell that is only read takes just a number format, from any value that has one."""
        if self.typed:
            return values[0]
        return next((value for value in values if isinstance(value, Formatted)), BLANK)


def _style_of(field: Field) -> str:
    if field.kind.fraction:
        return "fraction entry"
    return "number entry" if field.kind.numeric else "entry"
