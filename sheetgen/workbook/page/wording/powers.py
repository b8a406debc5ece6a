"""What her genus, her abilities and her mutations do."""

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import BLANK
from sheetgen.rules.tables.catalogues import MUTATIONS as CATALOGUE
from sheetgen.rules.topics import abilities, genus, identity, mutations, robots
from sheetgen.rules.wording.abilities import EFFECTS
from sheetgen.workbook.page.wording.steps import DOT, NEW_LINE, any_of, says, step

_EACH_PRIME = [part for name, prime in robots.PRIME.items() for part in (DOT, f"{name} ", prime.value)]
POWERS = any_of(
    NEW_LINE,
    says(genus.GENUS_NAME, ": ", step(genus.GENUS_ABILITIES)),
    says("Control factor: 1d100 + ", robots.CONTROL_FACTOR),
    f.when(identity.IS_ROBOT, f.join("Primes: ", *_EACH_PRIME[1:])),
    f.listed(NEW_LINE, [(abilities.has(name), f"{name}: {EFFECTS[name]}") for name in abilities.NAMES]),
)


def _effect(entry: Rule) -> Rule:
    """A sum loses its braces, but only her printed sheet works it out."""
    labels = ("Effect", "Range", "Duration", "Frequency")
    facts = [f.to_text(f.pick(CATALOGUE[label], entry)) for label in labels]
    text = f.listed(DOT, [(f.length(fact) > 0, fact) for fact in facts])
    plain = f.replace(f.replace(text, "{", ""), "}", "")
    return step(given(entry, then=f.when(entry > 0, plain, "Not on the Mutations tab.")))


EFFECTS_IN_ORDER = [_effect(entry) for entry in mutations.ENTRIES]


def _between_semicolons(items: Expr) -> Expr:
    return f.join(";", f.replace(f.replace(items, "; ", ";"), " ;", ";"), ";")


HER_MUTATIONS = step(_between_semicolons(mutations.FIELD.value))


def effect_of(line: Expr, lines: int) -> Expr:
    """What the mutation on this one of her lines does. It is found by its text, since she may skip a line."""
    item = _between_semicolons(f.typed_list(line))
    place = f.occurrences(f.text_before(HER_MUTATIONS, item), ";") + 1
    effects = EFFECTS_IN_ORDER[:lines]
    effect = f.nth_of(f.lowest(place, len(effects) + 1), *effects, BLANK)
    return f.when(f.length(f.typed_text(line)) > 0, effect, BLANK)
