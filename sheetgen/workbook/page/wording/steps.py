"""The means to build a text out of rules, and the inputs that only a page has."""

from functools import cache

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, named
from sheetgen.formula.nodes import Expr, Function, Input, Operand, Rule

PAGE = "Page"  # the scope of the steps that only pages need
DOT, NEW_LINE = " · ", "\n"
AWARDS, WOUNDS = 3, 10  # the cells under Gained, and under Hits

# What a page works out from its own cells, since the Roster does not have it.
GEAR_WATE = Input("Wate of her Equipment")  # blank where it is not known
GEAR_UNWEIGHED = Input("Items with a wate that is not added")
AWARDS_TYPED = Input("Awards typed")
AWARDS_MISTYPED = Input("Awards that are not whole numbers")
HITS_TYPED = Input("Hits typed")
HITS_MISTYPED = Input("Hits that are not whole numbers")
EXPS_HANDED_OUT = Input("EXPS as handed out")
FROM_THE_PAGE = (
    GEAR_WATE,
    GEAR_UNWEIGHED,
    AWARDS_TYPED,
    AWARDS_MISTYPED,
    HITS_TYPED,
    HITS_MISTYPED,
    EXPS_HANDED_OUT,
)

thousands = Function(lambda number: f"{int(number):,}", "FIXED({0},0)")
repeated = Function(lambda text, times: text * times, "REPT({0},{1})")


def step(expr: Operand) -> Rule:
    """Gives an expression a cell of its own, on the hidden tab of steps."""
    return expr if isinstance(expr, Rule) else named("Step", expr, PAGE)


def says(*parts: Operand) -> Rule:
    """The parts run together, or blank if a rule among them is."""
    rules = [part for part in parts if isinstance(part, Rule)]
    return step(given(*rules, then=f.join(*parts)))


def any_of(separator: str, *pieces: Expr) -> Rule:
    """Those of the pieces that are filled, with the separator between them."""
    steps = [step(piece) for piece in pieces]
    return step(f.listed(separator, [(f.is_filled(piece), piece) for piece in steps]))


def flag(test: Expr) -> Expr:
    """1 while the test is true, for a highlight."""
    return f.when(test, 1, 0)


def decimal(number: Expr) -> Rule:
    """As text, with at most two decimals."""
    return step(f.decimal_text(step(number)))


def signed(number: Expr) -> Expr:
    """Such as +3."""
    return f.join(f.when(number >= 0, "+"), number)


@cache
def on_the_roster(header: str) -> Rule:
    """Her cell as it stands, under one of our headers or the user's own."""
    return step(Input(header))


@cache
def as_list(header: str) -> Rule:
    """Her cell with ; between its items. Commas part the items only where nothing else does."""
    text = f.replace(f.to_text(Input(header)), NEW_LINE, ";")
    keeps_its_commas = f.contains(text, ";") | f.contains(text, "(")
    return step(f.when(keeps_its_commas, text, f.replace(text, ", ", ";")))


@cache
def list_item(header: str, number: int, is_last: bool) -> Expr:
    """One item of her list on the Roster. The last line says so when there are more."""
    text = as_list(header)
    item = f.item(text, ";", number)
    if not is_last:
        return item
    has_more = f.is_filled(f.item(f.to_text(text), ";", number + 1))
    return f.join(item, f.when(has_more, " ... (see the Roster)"))
