"""The numbers that a cell accepts."""

from dataclasses import dataclass

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr
from sheetgen.formula.values import Number


@dataclass(frozen=True)
class Limits:
    low: Number
    high: Number
    whole: bool = True
    above: bool = False  # `low` itself is not allowed

    def __str__(self) -> str:
        span = f"above {self.low}, up to" if self.above else f"from {self.low:,} to"
        return f"a {'whole ' if self.whole else ''}number {span} {self.high:,}"

    def admit(self, typed: Expr) -> Expr:
        """The typed value if it is within the limits, else blank."""
        within = (typed > self.low if self.above else typed >= self.low) & (typed <= self.high)
        return f.when(f.is_number(typed), f.when(within & f.is_whole(typed) if self.whole else within, typed))
