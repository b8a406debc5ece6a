"""The Mutations list: what it adds to her DEF and her Combat Ratio, and what each one does."""

from collections.abc import Iterator
from typing import Any

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.evaluate import Figures
from sheetgen.formula.nodes import Expr, Operand, Rule
from sheetgen.formula.values import BLANK, as_text
from sheetgen.parsing.braces import work_out_braces
from sheetgen.parsing.lists import split_as_formulas
from sheetgen.rules.schema.factor import Line, factor
from sheetgen.rules.schema.fields import Field, Grade, Notice
from sheetgen.rules.schema.list_kinds import MutationList
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.catalogues import MUTATIONS as CATALOGUE
from sheetgen.rules.topics.attributes import ATTRIBUTES
from sheetgen.rules.topics.levels import LEVEL

MOST = 12
FIELD = Field(
    "Mutations",
    MutationList(MOST, "mutations"),
    f"Up to {MOST} names from the Mutations tab, with ; between them. A note in brackets may follow a name.",
    also=["Mutation"],
    width=28,
)


def _without_note(at: int) -> Rule:
    """Text in brackets after a name is her own note, unless the catalogue has it as a variant."""
    item = rule(f"Mutation {at} as typed", f.item(FIELD.value, ";", at))
    bare = f.when(f.contains(item, ") ("), f.join(f.text_before(item, ") ("), ")"), f.text_before(item, " ("))
    has_note = f.when(f.contains(item, " ("), f.search(item, CATALOGUE.keys), 1).equals(0)
    # What follows a note may be another mutation, so the whole is reported as unknown.
    runs_on = f.contains(f.replace(f.to_text(item), ") (", ""), ") ")
    return rule(f"Mutation {at}", f.when(has_note & ~runs_on, bare, item))


def _entry(at: int, name: Rule) -> Rule:
    """Her mutation's place in the catalogue: 0 for an unknown one, and blank for a repeat."""
    # A comma in a note cuts off its end, which is no mutation.
    end_of_a_note = f.contains(name, ")") & ~f.contains(name, "(")
    passed_over = f.any_of([end_of_a_note, *map(name.holds, _NAMES[:at])])
    return rule(f"Mutation {at + 1} entry", f.when(passed_over, BLANK, f.search(name, CATALOGUE.keys)))


def if_known(entry: Rule, then: Operand, otherwise: Operand = BLANK) -> Expr:
    return f.when(f.is_blank(entry), otherwise, f.when(entry > 0, then, otherwise))


def _line(entry: Rule) -> Line:
    name = if_known(entry, f.pick(CATALOGUE.keys, entry))
    per_level = f.number_or(CATALOGUE["Pluses per level"], entry, 0)
    pluses = f.number_or(CATALOGUE["Pluses"], entry, 0) + per_level * LEVEL
    return Line("Mutation", name, name, pluses, f.number_or(CATALOGUE["Multiplier"], entry, 1))


def _over_the_list(expr: Expr, neutral: int) -> Expr:
    return f.first((f.is_blank(FIELD.typed), neutral), (FIELD.mistyped, BLANK), otherwise=expr)


_NAMES = [_without_note(at) for at in range(1, MOST + 1)]
ENTRIES = [_entry(at, name) for at, name in enumerate(_NAMES)]
_LINES = [_line(entry) for entry in ENTRIES]

MUTATIONS = factor(
    "Mutations",
    FIELD.value,
    _over_the_list(f.total(*(line.pluses for line in _LINES)), 0),
    _over_the_list(f.product(*(line.multiplier for line in _LINES)), 1),
    lines=_LINES,
)
DEF_BONUS = rule(
    "DEF from mutations",
    _over_the_list(f.total(*(f.number_or(CATALOGUE["DEF"], entry, 0) for entry in ENTRIES)), 0),
)
_BY_NAME = rule(
    "Mutations by name",
    given(FIELD.value, then=f.lower(f.join(";", *(part for name in _NAMES for part in (name, ";"))))),
)


def has(name: str) -> Expr:
    return f.contains(_BY_NAME, f";{name.lower()};")


_IS_UNKNOWN = [entry.holds(0) for entry in ENTRIES]
_UNKNOWN = rule(
    "Unknown mutations",
    f.when(
        f.is_filled(FIELD.value) & f.any_of(_IS_UNKNOWN),
        f.join(
            "Unknown mutation, not counted: ",
            f.listed("; ", list(zip(_IS_UNKNOWN, _NAMES, strict=True))),
            ".",
        ),
    ),
)


def _details(figures: Figures) -> Iterator[dict[str, Any]]:
    """Each listed mutation, with the catalogue's sums worked out for her."""
    if not (typed := FIELD.text(figures)):
        return
    names = figures[CATALOGUE.keys]
    counted = [(as_text(names[at - 1]), at - 1) for at in map(figures.get, ENTRIES) if at]
    scores = {name: figures.get(field.value) for name, field in ATTRIBUTES.items()} | {"L": figures[LEVEL]}
    for item in split_as_formulas(typed):
        matches = (known for known in counted if f"{item.lower()} (".startswith(f"{known[0].lower()} ("))
        name, at = max(matches, key=lambda known: len(known[0]), default=(item, None))
        facts = {
            label.lower(): None
            if at is None
            else work_out_braces(as_text(figures[CATALOGUE[label]][at]), scores) or None
            for label in ("Kind", "Range", "Duration", "Frequency", "Effect")
        }
        note = item[len(name) :].removeprefix(" (").removesuffix(")")
        yield {"name": name, "note": note or None, "known": at is not None, **facts}


TOPIC = Topic(
    "Mutations",
    fields=[FIELD],
    tables=[CATALOGUE],
    results={"mutation_details": lambda figures: list(_details(figures))},
    notices=[Notice(FIELD, _UNKNOWN, Grade.WORKBOOK_ONLY)],
)
