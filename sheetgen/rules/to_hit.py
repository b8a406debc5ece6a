"""An attack hits when 1d1000 + bonus, capped at Max, is higher than DEF."""

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr, Operand

KILO_DIE = 1000


def roll_needed(bonus: Expr, cap: Expr, defence: Operand) -> Expr:
    """The least roll that hits: above 1000 when none can. A `cap` that is no number is no cap."""
    capped = f.when(f.is_number(cap), f.when(cap > defence, 0, KILO_DIE + 1), 0)
    return f.highest(1, f.round_down(defence - bonus) + 1, capped)


def chance_to_hit(bonus: Expr, cap: Expr, defence: Operand) -> Expr:
    """From 0 to 1."""
    return f.highest(0, KILO_DIE + 1 - roll_needed(bonus, cap, defence)) / KILO_DIE
