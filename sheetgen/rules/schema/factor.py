"""One line of a Combat Ratio's working."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheetgen.formula.functions import to_text
from sheetgen.formula.nodes import Expr, Operand, Rule
from sheetgen.rules.schema.rows import rule


@dataclass(frozen=True)
class Line:
    """A line applies to a persona when its `value` is filled."""

    name: str
    value: Expr
    row: Expr
    pluses: Expr
    multiplier: Expr


@dataclass(frozen=True)
class Factor:
    """A factor has cells of its own. `lines` itemises one that sums a list."""

    name: str
    value: Rule
    row: Rule | None
    pluses: Rule
    multiplier: Rule
    lines: Sequence[Line]

    @property
    def cells(self) -> list[Rule]:
        return [cell for cell in (self.value, self.row, self.pluses, self.multiplier) if cell is not None]


def factor(
    name: str,
    value: Rule,
    pluses: Operand,
    multiplier: Operand,
    row: Expr | None = None,
    lines: Sequence[Line] = (),
) -> Factor:
    row_cell = None if row is None else rule(f"{name} row", row)
    cells = rule(f"{name} pluses", pluses), rule(f"{name} multiplier", multiplier)
    whole = Line(name, value, to_text(value) if row_cell is None else row_cell, *cells)
    return Factor(name, value, row_cell, *cells, lines or [whole])
