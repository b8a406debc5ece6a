"""How far an attack reaches, in words."""

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr, Rule

HARD_LIMIT = 1000  # a range penalty that no roll can make up


def reach(hexes: Rule, penalty: Rule, radius: Rule) -> Expr:
    """Such as `75, then −100 a hex, radius 2` or `14 at most`. Blank with no range and no radius."""
    lost = f.or_else(penalty, 0)
    beyond = f.first((lost >= HARD_LIMIT, " at most"), (lost > 0, f.join(", then −", lost, " a hex")))
    area = f.join("radius\N{NO-BREAK SPACE}", radius)
    return f.when(
        f.is_filled(hexes),
        f.join(f.decimal_text(hexes), beyond, f.when(f.is_filled(radius), f.join(", ", area))),
        f.when(f.is_filled(radius), area),
    )
