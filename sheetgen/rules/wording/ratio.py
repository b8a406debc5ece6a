"""A Combat Ratio in words, for one persona or for all the foes together."""

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr

OF_THESE_TO = " of these to "  # where it takes several of her to make a fair fight
_SIMPLE_DENOMINATORS = (2, 3, 4, 5, 6, 8, 10, 16)


def ratio_text(cr: Expr) -> Expr:
    """At most two decimals, or a simple fraction under 1. Only 0 prints as 0."""
    decimal = f.decimal_text(cr)
    return f.first(
        (cr.equals(0) | (f.settled(cr) >= 1), decimal),
        (f.is_whole(1 / cr), f.join("1/", f.round_to(1 / cr, 0))),
        (cr < 0.01, "<0.01"),
        *(
            (f.is_whole(cr * parts), f.join(f.round_to(cr * parts, 0), f"/{parts}"))
            for parts in _SIMPLE_DENOMINATORS
        ),
        otherwise=decimal,
    )


def fair_fight(cr: Expr) -> Expr:
    one = "1 level-one persona"
    return f.first(
        (cr.equals(0), "no threat"),
        (f.round_to(cr, 0) > 1, f.join(f.round_to(cr, 0), " level-one personas")),
        (f.round_to(1 / cr, 0) > 1, f.join(f.round_to(1 / cr, 0), OF_THESE_TO, one)),
        otherwise=one,
    )
