"""The text on a persona's page. Each piece is blank when she has nothing for it, and then leaves no gap."""

from functools import cache

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, named
from sheetgen.formula.nodes import Expr, Function, Input, Operand, Rule
from sheetgen.formula.values import BLANK
from sheetgen.rules.roster_check import MESSAGE, MISTAKES
from sheetgen.rules.schema.rows import IN_USE, READY
from sheetgen.rules.tables.catalogues import ARMOURS
from sheetgen.rules.tables.catalogues import MUTATIONS as CATALOGUE
from sheetgen.rules.topics import (
    abilities,
    armour,
    body,
    choices,
    gear,
    genus,
    identity,
    levels,
    load,
    movement,
    mutations,
    robots,
    rolls,
    tasks,
)
from sheetgen.rules.topics.attacks import ATTACK_LINES, AttackLine
from sheetgen.rules.topics.remarks import REMARKS
from sheetgen.rules.wording.abilities import EFFECTS

PAGE = "Page"  # the scope of the steps that only pages need
DOT, NEW_LINE = " · ", "\n"
AWARDS = 3  # the cells under Gained
_THOUSANDS = Function(lambda number: f"{int(number):,}", "FIXED({0},0)")

# What a page works out from its own cells, since the Roster does not have it.
GEAR_WATE = Input("Wate of her Equipment")  # blank where it is not known
GEAR_UNWEIGHED = Input("Items with a wate that is not added")
AWARDS_TYPED = Input("Awards typed")
AWARDS_MISTYPED = Input("Awards that are not numbers")
EXPS_HANDED_OUT = Input("EXPS as handed out")
FROM_THE_PAGE = (GEAR_WATE, GEAR_UNWEIGHED, AWARDS_TYPED, AWARDS_MISTYPED, EXPS_HANDED_OUT)


def step(expr: Operand) -> Rule:
    return expr if isinstance(expr, Rule) else named("Step", expr, PAGE)


def says(*parts: Operand) -> Rule:
    """The parts run together, or blank if a rule among them is."""
    return step(given(*(part for part in parts if isinstance(part, Rule)), then=f.join(*parts)))


def any_of(separator: str, *pieces: Expr) -> Rule:
    """Those of the pieces that are filled."""
    return step(f.listed(separator, [(f.is_filled(piece), piece) for piece in map(step, pieces)]))


@cache
def on_the_roster(header: str) -> Rule:
    """Her cell as it stands, under one of our headers or the user's own."""
    return step(Input(header))


@cache
def list_item(header: str, number: int, is_last: bool) -> Expr:
    """The last line says so when there are more."""
    text = _as_list(header)
    more = f.when(f.is_filled(f.item(f.to_text(text), ";", number + 1)), " ... (see the Roster)")
    return f.join(f.item(text, ";", number), more) if is_last else f.item(text, ";", number)


@cache
def _as_list(header: str) -> Rule:
    """Commas part the items only where nothing else does."""
    text = f.replace(f.to_text(Input(header)), NEW_LINE, ";")
    by_commas = f.when(f.contains(text, ";") | f.contains(text, "("), text, f.replace(text, ", ", ";"))
    return step(by_commas)


def _decimal(number: Expr) -> Rule:
    return step(f.decimal_text(step(number)))


def _signed(number: Expr) -> Expr:
    return f.join(f.when(number >= 0, "+"), number)


def _bonus(name: str, roll: Expr) -> Expr:
    return f.join(f"{name} ", _signed(roll))


# The line at the top


@cache
def _choices(rank_lines: int, typed: bool) -> Rule:
    interests, expertise = (
        step(f.total(*(f.or_else(line.rank, 0) for line in tasks.ranked(field, rank_lines))))
        for field in (tasks.INTERESTS, tasks.EXPERTISE)
    )
    gifts = on_the_roster(tasks.GIFTS.header) if typed else _as_list(tasks.GIFTS.header)
    items = f.occurrences(f.replace(f.join(gifts, ";"), ";;", ";"), ";")
    left = step(choices.left_to_choose(interests, expertise, step(f.when(f.is_blank(gifts), 0, items))))
    return any_of(
        " ",
        says("Level ", levels.LEVEL, " leaves her to choose ", left, "."),
        says("Weapon skills by now: ", step(choices.WEAPON_SKILLS_DUE), "."),
    )


_EXPS, _HANDED_OUT = levels.EXPS.value, step(EXPS_HANDED_OUT)
_FALLEN = f.join(
    "EXPS have fallen from ",
    _THOUSANDS(_HANDED_OUT),
    " to ",
    _THOUSANDS(_EXPS),
    ". An award goes under Gained, and EXPS stays as it was.",
)
_NO_PLAYER = "Type your own name under Player, so that the referee knows whose persona this is."
MISTAKES_IN_TYPING = any_of(
    " ",
    f.when(AWARDS_MISTYPED > 0, "Gained takes only numbers."),
    f.when(_EXPS < _HANDED_OUT, _FALLEN),
    given(READY, then=f.when(f.is_blank(identity.PLAYER), _NO_PLAYER)),
    MESSAGE,
)
_START = (
    "A new persona starts here. Type her Name, your own under Player, her Vocation and her attributes "
    "in the cream cells, and the grey ones follow."
)


@cache
def top_line(rank_lines: int, typed: bool) -> Rule:
    """A note that is no mistake does not hide her choices."""
    left = _choices(rank_lines, typed) if typed else given(identity.PLAYER, then=_choices(rank_lines, typed))
    advice = f.first((f.is_blank(IN_USE), _START if typed else BLANK), (f.is_blank(MISTAKES), left))
    return any_of(" ", MISTAKES_IN_TYPING if typed else MESSAGE, advice)


# The lines under her figures

HEALTH = any_of(
    ", ",
    f.when(
        f.is_blank(body.HPS.typed) | body.HPM_ESTIMATED,
        says(body.HPS.value, " of ", f.when(body.HPM_ESTIMATED, "about "), body.HPM.value),
    ),
    given(body.DEAD_AT, then=f.when(identity.IS_ANTHRO, "out at 0")),
    says("dead at ", body.DEAD_AT),
    f.when(body.RESTARTS_WITH > 0, f.join("restarts with ", body.RESTARTS_WITH), "destroyed at 0"),
)
GAINED_HINT = f.when(
    AWARDS_TYPED < AWARDS,
    "type each award in a free cell under Gained",
    f.join("Gained is full: type ", _EXPS, " under EXPS, then clear Gained"),
)
NEXT_LEVEL = given(
    levels.NEXT_LEVEL_EXPS,
    then=f.join("level ", levels.LEVEL + 1, " at ", _THOUSANDS(f.round_up(levels.NEXT_LEVEL_EXPS))),
)
_SAVES = {
    "AWE": _bonus("ambush", rolls.AMBUSH),
    "CON": _bonus("poison", rolls.POISON_SAVE),
    "MND": _bonus("psionic", rolls.PSIONIC_SAVE),
}
UNDER_A_ROLL = _SAVES | {
    name: f.when(identity.IS_ROBOT, f.join("prime ", prime.value)) for name, prime in robots.PRIME.items()
}
ROLL_HINT = f.join(
    "An attribute roll is 1d20 + the grey figure under it",
    *(f.join(DOT, name, " ", figure) for name, figure in rolls.DIFFICULTIES.by_name().items()),
)
ATTACK_HINT = "Roll 1d1000 + To hit, cap it at Max, and beat DEF."
PACES = any_of(
    ", ",
    says("run ", movement.RUN),
    says("bolt ", movement.BOLT),
    says("air ", _decimal(movement.MOVE_AIR.value)),
    says("water ", _decimal(movement.MOVE_WATER.value)),
)

# The boxes


def _weapon_note(line: AttackLine) -> Rule:
    facts = any_of(
        DOT,
        f.when(~line.per_unit.equals(1), f.join(f.decimal_text(line.per_unit), " attacks a unit")),
        says("range ", step(line.reach)),
        says("shots: ", step(line.weapon.listed_text("Shots"))),
        f.when(line.skill.equals(0), "unskilled"),
        f.when(line.weapon.is_tool, "with tools"),
        line.remarks,
    )
    return says(line.weapon.name, ": ", facts)


ARMS = any_of(
    NEW_LINE,
    REMARKS["rolls"],
    REMARKS["combat"],
    *map(_weapon_note, ATTACK_LINES),
    *(says(worn.name, ": ", step(ARMOURS.text(worn.entry, "Note"))) for worn in armour.WORN),
)

_CARRIED = step(f.settled(step(GEAR_WATE) + f.total(*(f.or_else(step(wate), 0) for wate in gear.ARM_WATES))))
CARRYING = step(
    f.when(
        f.is_blank(_CARRIED),
        given(READY, then="Her printed sheet adds up her load"),
        f.join(
            f.when(GEAR_UNWEIGHED > 0, "Carrying at least ", "Carrying "),
            f.decimal_text(_CARRIED),
            " kg. Load: ",
            f.lower(load.load_of(_CARRIED)),
        ),
    )
)
_LOAD_EFFECTS: dict[str, Operand] = {
    "Light": f.when(f.is_filled(movement.RUN), f.join(", run ", movement.RUN)),
    "Burdened": f.when(f.is_filled(movement.MOVE.value), f.join(", Move ", load.BURDENED_MOVE)),
    "Lift only": ", cannot move",
}


def _load(name: str, limit: Operand, effect: Operand) -> Rule:
    initiative = load.LOAD_INITIATIVE[name.lower().replace(" ", "_")]
    return says(f"{name}, ", limit, ": initiative ", _signed(step(initiative)), effect)


LOADS = any_of(
    NEW_LINE,
    f.when(GEAR_UNWEIGHED > 0, "Only a number under kg each is added here."),
    _load("Free", "nothing", f.when(f.is_filled(movement.BOLT), f.join(", bolt ", movement.BOLT))),
    *(
        _load(name, f.join("to ", _decimal(most), " kg"), _LOAD_EFFECTS.get(name, BLANK))
        for name, most in load.LOAD_LIMITS.items()
    ),
)


def _mutation(at: int, entry: Rule) -> Rule:
    """A sum loses its braces, but only her printed sheet works it out."""
    marks = {"Range": DOT, "Duration": DOT, "Frequency": DOT, "Effect": NEW_LINE + "    "}
    facts = {label: f.to_text(f.pick(CATALOGUE[label], entry)) for label in marks}
    known = f.join(*(f.when(f.length(fact) > 0, f.join(marks[label], fact)) for label, fact in facts.items()))
    plain = f.replace(f.replace(known, "{", ""), "}", "")
    return step(given(entry, then=f.join(f.item(mutations.FIELD.value, ";", at), f.when(entry > 0, plain))))


POWERS = any_of(
    NEW_LINE,
    says(genus.GENUS_NAME, ": ", step(genus.GENUS_ABILITIES)),
    says("Control factor: 1d100 + ", robots.CONTROL_FACTOR),
    f.listed(NEW_LINE, [(abilities.has(name), f"{name}: {EFFECTS[name]}") for name in abilities.NAMES]),
    *(_mutation(at, entry) for at, entry in enumerate(mutations.ENTRIES, 1)),
)
