"""The Mutations list, and what it adds to the Combat Ratio."""

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr, Input, Rule
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.factor import Line, factor
from sheetgen.rules.schema.fields import Check
from sheetgen.rules.tables.catalogues import MUTATIONS as CATALOGUE
from sheetgen.rules.topics.abilities import rule
from sheetgen.rules.topics.identity import LEVEL

MOST = 12
_LONGEST = 2000  # cutting an item out multiplies the text, and a cell holds 32,767 characters

TYPED = rule("Mutations as typed", f.typed_list(Input("Mutations")))
_LIST = rule("Mutations", f.when((f.occurrences(TYPED, ";") < MOST) & (f.length(TYPED) <= _LONGEST), TYPED))
_ITEMS = [rule(f"Mutation {at}", f.item(_LIST, ";", at)) for at in range(1, MOST + 1)]


def _entry(at: int, item: Rule) -> Rule:
    """Her mutation's place in the catalogue: 0 for an unknown one, and blank for a repeat."""
    entry = f.search(item, CATALOGUE.keys)
    repeat = f.any_of(item.holds(earlier) for earlier in _ITEMS[:at])
    return rule(
        f"Mutation {at + 1} entry", f.when(f.is_filled(item), f.when(repeat, BLANK, entry) if at else entry)
    )


def _line(entry: Rule) -> Line:
    def listed(label: str, default: int) -> Expr:
        return f.or_else(f.pick(CATALOGUE[label], entry), default)

    def if_known(then: Expr, otherwise: int | str) -> Expr:
        return f.when(f.is_blank(entry), otherwise, f.when(entry > 0, then, otherwise))

    name = if_known(f.pick(CATALOGUE.keys, entry), BLANK)
    pluses = if_known(listed("Pluses", 0) + listed("Pluses per level", 0) * LEVEL.value, 0)
    return Line("Mutation", name, name, pluses, if_known(listed("Multiplier", 1), 1))


_ENTRIES = [_entry(at, item) for at, item in enumerate(_ITEMS)]
_LINES = [_line(entry) for entry in _ENTRIES]
_TOO_MANY = f.is_filled(TYPED) & f.is_blank(_LIST)


def _summed(expr: Expr, neutral: int) -> Expr:
    return f.first((f.is_blank(TYPED), neutral), (_TOO_MANY, BLANK), otherwise=expr)


MUTATIONS = factor(
    "Mutations",
    _LIST,
    _summed(f.total(*(line.pluses for line in _LINES)), 0),
    _summed(f.product(*(line.multiplier for line in _LINES)), 1),
    lines=_LINES,
)
UNKNOWN = rule(
    "Unknown mutations",
    f.when(
        f.is_filled(_LIST),
        f.listed("; ", [(entry.holds(0), item) for entry, item in zip(_ENTRIES, _ITEMS, strict=True)]),
    ),
)
CHECKS = [Check("Mutations", _TOO_MANY, f"up to {MOST} mutations, with ; between them")]
