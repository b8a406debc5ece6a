"""The text on a persona's page. Each piece is blank when she has nothing for it, and then leaves no gap."""

from collections.abc import Iterator, Mapping

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, named
from sheetgen.formula.nodes import Expr, Function, Input, Operand, Rule
from sheetgen.formula.values import BLANK, as_text
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.tables.catalogues import ARMOURS
from sheetgen.rules.tables.catalogues import MUTATIONS as CATALOGUE
from sheetgen.rules.topics import (
    abilities,
    armour,
    body,
    description,
    even_match,
    gear,
    identity,
    levels,
    load,
    movement,
    mutations,
    robots,
    rolls,
    tasks,
)
from sheetgen.rules.topics import combat_ratio as ratio
from sheetgen.rules.topics.attacks import ATTACK_LINES, AttackLine
from sheetgen.rules.wording.abilities import EFFECTS

PAGE = "Page"  # the scope of the steps that a page keeps in hidden cells of its own
DOT, NEW_LINE = " · ", "\n"
_LONGEST_TEXT = 4000  # of one cell, so that a box stays within a cell's 32,767 characters
_LONGEST_OWN = 400
_IN_ITS_FORMAT = Function(lambda value, _: as_text(value), 'IF(ISNUMBER({0}),TEXT({0},{1}),{0}&"")')
_THOUSANDS = Function(lambda number: f"{int(number):,}", "FIXED({0},0)")


def step(expr: Operand) -> Rule:
    return expr if isinstance(expr, Rule) else named("Step", expr, PAGE)


def says(*parts: Operand) -> Rule:
    """The parts run together, or blank if a rule among them is."""
    return step(given(*(part for part in parts if isinstance(part, Rule)), then=f.join(*parts)))


def any_of(separator: str, *pieces: Expr) -> Rule:
    """Those of the pieces that are filled."""
    return step(f.listed(separator, [(f.is_filled(piece), piece) for piece in map(step, pieces)]))


def _decimal(number: Expr) -> Rule:
    return step(f.decimal_text(step(number)))


def _typed(field: Field) -> Rule:
    return step(_cut(f.to_text(Input(field.header)), _LONGEST_TEXT))


def _cut(text: Expr, most: int) -> Expr:
    return f.when(f.length(text) > most, f.join(f.text_up_to(text, most), "... (see the Roster)"), text)


def _figures(table: Mapping[str, Expr], separator: str) -> Expr:
    return f.join(
        *(part for name, figure in table.items() for part in (separator, f"{name}\N{NO-BREAK SPACE}", figure))
    )


# Who she is

_KIND = step(f.when(identity.IS_ANTHRO, f.or_else(identity.GENUS.typed, "Anthro"), identity.FAMILY.value))
_VOCATION = f.when(identity.NO_VOCATION, BLANK, identity.VOCATION.value)
SUMMARY = any_of(
    DOT,
    any_of(" ", says("Level ", levels.LEVEL, " ", _KIND), _VOCATION),
    says("played by ", identity.PLAYER),
    any_of(
        ", ",
        says(_THOUSANDS(levels.EXPS.value), " EXPS"),
        says("next level at ", _THOUSANDS(f.round_up(levels.NEXT_LEVEL_EXPS))),
    ),
)
LOOKS = any_of(
    DOT,
    f.when(identity.IS_ANTHRO, BLANK, identity.GENUS.typed),
    _typed(identity.SPECIES),
    load.SIZE.value,
    *(
        says(f"{each.header} ", _typed(each))
        for each in (description.AGE, description.HITE, description.WATE)
    ),
    _typed(description.DESCRIPTION),
)

# The lines under her figures

ROLL_HINT = f.join("Roll 1d20 + the roll", _figures(rolls.DIFFICULTIES.by_name(), DOT))
WEARS = any_of(" and ", *(each.name for each in armour.WORN))
PACES = any_of(
    ", ",
    says("run ", movement.RUN),
    says("bolt ", movement.BOLT),
    says("air ", _decimal(movement.MOVE_AIR.value)),
    says("water ", _decimal(movement.MOVE_WATER.value)),
)
HEALTH = any_of(
    ", ",
    says("of ", body.HPM.value, f.when(body.HPM_ESTIMATED, " (estimate)")),
    says("dead at ", body.DEAD_AT),
    says("restarts with ", body.RESTARTS_WITH),
)


def weapon_name(line: AttackLine) -> Expr:
    skill = f.first((line.skill.equals(0), ", unskilled"), (line.skill > 1, f.join(", skill ", line.skill)))
    return f.join(line.weapon.name, skill)


def reach(line: AttackLine) -> Rule:
    penalty = step(line.weapon.listed_number("Range penalty"))
    beyond = f.first((penalty >= 1000, "no further"), (penalty > 0, f.join("then -", penalty, " a hex")))
    return any_of(
        ", ", _decimal(line.weapon.range), beyond, says("radius ", step(line.weapon.listed_text("Radius")))
    )


# The boxes


def _ranks(title: str, lines: list[tasks.Ranked]) -> Rule:
    each = [(f.is_filled(line.rank), f.join(line.name, " +", line.bonus)) for line in lines]
    return says(f"{title}: ", step(f.listed(DOT, each)))


_DIFFICULTIES = {name: each + armour.TASK_PENALTY for name, each in tasks.DIFFICULTIES.by_name().items()}
TASKS = any_of(
    NEW_LINE,
    _ranks("Interests", tasks.INTEREST_LINES),
    _ranks("Expertise", tasks.EXPERTISE_LINES),
    says("Gifts: ", _typed(tasks.GIFTS)),
    says("Control factor: 1d100 + ", robots.CONTROL_FACTOR),
    says(
        f.when(armour.TASK_PENALTY > 0, "In her armour: "),
        f.text_from(_figures(_DIFFICULTIES, DOT), len(DOT) + 1),
    ),
)


def _weapon_note(line: AttackLine) -> Rule:
    rate = f.when(~line.per_unit.equals(1), f.join(f.decimal_text(line.per_unit), " attacks a unit"))
    rounds = says("a hit lands ", step(line.rounds), " rounds")
    return says(line.weapon.name, ": ", any_of("; ", rate, rounds, line.weapon.listed_text("Note")))


GEAR = any_of(
    NEW_LINE,
    f.replace(_typed(gear.EQUIPMENT), "; ", NEW_LINE),
    *map(_weapon_note, ATTACK_LINES),
    *(says(each.name, ": ", step(ARMOURS.text(each.entry, "Note"))) for each in armour.WORN),
    says(
        "Loads in kg: ",
        any_of(DOT, *(says(f"{name} ", _decimal(most)) for name, most in load.LOAD_LIMITS.items())),
    ),
)


def _working() -> Iterator[Rule]:
    for factor in ratio.FACTORS:
        value = f.when(f.is_number(factor.value), f.decimal_text(factor.value), factor.value)
        shares = f.join(": +", f.decimal_text(factor.pluses), ", × ", f.decimal_text(factor.multiplier))
        yield step(given(ratio.CR, factor.value, then=f.join(f"{factor.name} ", value, shares)))


COMBAT_RATIO = any_of(
    NEW_LINE,
    says("Even match: ", step(even_match.EVEN_MATCH_TEXT)),
    says("Fair fight, by the book: ", step(ratio.FAIR_FIGHT)),
    says("EXPS for defeating her: ", _THOUSANDS(ratio.EXPS)),
    *_working(),
    says("In all: ", _decimal(ratio.PLUSES), " pluses × ", _decimal(ratio.MULTIPLIER)),
)


def _mutation(at: int, entry: Rule) -> Rule:
    """A sum loses its braces, but only her printed sheet works it out."""
    marks = {"Range": DOT, "Duration": DOT, "Frequency": DOT, "Effect": NEW_LINE + "    "}
    facts = {label: f.to_text(f.pick(CATALOGUE[label], entry)) for label in marks}
    known = f.join(*(f.when(f.length(fact) > 0, f.join(marks[label], fact)) for label, fact in facts.items()))
    plain = f.replace(f.replace(known, "{", ""), "}", "")
    return step(given(entry, then=f.join(f.item(mutations.FIELD.value, ";", at), f.when(entry > 0, plain))))


_MUTATIONS = any_of(NEW_LINE, *(_mutation(at, entry) for at, entry in enumerate(mutations.ENTRIES, 1)))
_ABILITIES = step(
    f.listed(NEW_LINE, [(abilities.has(name), f"{name}: {EFFECTS[name]}") for name in abilities.NAMES])
)


def extras(own_columns: Mapping[str, str]) -> tuple[Rule, Rule]:
    """The title and the text of her last box. `own_columns` gives the number format of each."""
    own = (
        says(
            f"{header}: ",
            step(
                _cut(
                    _IN_ITS_FORMAT(Input(header), format) if format else f.to_text(Input(header)),
                    _LONGEST_OWN,
                )
            ),
        )
        for header, format in own_columns.items()
    )
    notes = any_of(NEW_LINE, says("Skills: ", _typed(description.SKILLS)), _typed(description.NOTES), *own)
    parts = {"Abilities": _ABILITIES, "Mutations": _MUTATIONS, "Notes": notes}
    title = step(f.listed(DOT, [(f.is_filled(text), name) for name, text in parts.items()]))
    return title, any_of(NEW_LINE * 2, *parts.values())
