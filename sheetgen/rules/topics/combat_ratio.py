"""CR is the sum of all pluses times the product of all multipliers."""

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.limits import Limits
from sheetgen.formula.nodes import Expr, Operand, lift
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.factor import Factor, factor
from sheetgen.rules.schema.fields import Check, Field, Grade, Notice
from sheetgen.rules.schema.kinds import Choice
from sheetgen.rules.schema.number_kinds import Modifier, Number
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.shapes import OnlyIf, Shape
from sheetgen.rules.schema.table import Table
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables import ratio_tables as tables
from sheetgen.rules.tables.persona_tables import CONSTANTS, NONE
from sheetgen.rules.topics import body, movement
from sheetgen.rules.topics import identity as who
from sheetgen.rules.topics.abilities import ABILITIES, BURROWING, FLYING
from sheetgen.rules.topics.armour import DEF
from sheetgen.rules.topics.attack_table import BEST_SKILLED
from sheetgen.rules.topics.attacks import MOST_ATTACKS, MOST_DAMAGE
from sheetgen.rules.topics.attributes import ATTRIBUTES, AWE, CON, DEX, INT, MND, STR
from sheetgen.rules.topics.levels import LEVEL
from sheetgen.rules.topics.mutations import MUTATIONS
from sheetgen.rules.topics.weapons import TYPES_KNOWN, WEAPON_SLOTS
from sheetgen.rules.wording.ratio import fair_fight, ratio_text


def _banded(name: str, table: Table, looked_up: Operand, times: Expr | None = None) -> Factor:
    value = rule(name, looked_up)
    pluses = table.banded(value, "Pluses")
    multiplier, row = table.banded(value, "Multiplier"), table.banded(value, "Row")
    return factor(name, value, pluses if times is None else pluses * times, multiplier, f.to_text(row))


SKILLED = _banded("Skilled", tables.SKILLED, BEST_SKILLED)
ATTACKS = _banded("Attacks", tables.ATTACKS, MOST_ATTACKS)
DAMAGE = _banded("Damage", tables.DAMAGE, MOST_DAMAGE)
DEFENCE = _banded("Defence", tables.DEFENCE, DEF.value)

_NO_MOVE = f.all_of(f.is_blank(move.value) for move in movement.MOVE_FIELDS)
_MOVE_IN_DOUBT = f.any_of(move.mistyped for move in movement.MOVE_FIELDS) | (
    f.is_blank(movement.MOVE.value) & ~who.IS_ALIEN
)
_FASTEST = f.highest(*(f.or_else(move.value, 0) for move in movement.MOVE_FIELDS))
MOVE = _banded("Move", tables.MOVE, f.when(_NO_MOVE | _MOVE_IN_DOUBT, BLANK, _FASTEST))

HIT_POINTS = _banded(
    "Hit points",
    tables.HIT_POINTS,
    body.RATED_HPS,
    times=f.when(who.IS_ROBOT, CONSTANTS.constant("Robot HPS pluses factor"), 1),
)

CR_ATTRIBUTE = Field(
    "CR Attribute",
    Choice((*ATTRIBUTES, NONE)),
    "The attribute that counts for her CR, or none. Blank is her highest, CHA aside.",
    default="highest",
    width=10,
    rare=True,
)
_BEST_ATTRIBUTE = f.when(
    ATTRIBUTES["CON"].mistyped | ATTRIBUTES["MND"].mistyped,
    BLANK,
    f.highest(AWE, DEX, INT, STR, f.or_else(CON, 0), f.or_else(MND, 0)),
)
ATTRIBUTE = _banded(
    "Attribute",
    tables.ATTRIBUTE,
    f.first(
        (CR_ATTRIBUTE.value.equals("highest"), _BEST_ATTRIBUTE),
        *((CR_ATTRIBUTE.value.equals(name), field.value) for name, field in ATTRIBUTES.items()),
        otherwise=0,
    ),
)

VOCATION = factor(
    "Vocation",
    rule("Vocation", f.when(who.NO_VOCATION, BLANK, who.VOCATION.value)),
    f.when(who.NO_VOCATION, 0, tables.VOCATION.lookup(who.VOCATION.value, "Pluses per level") * LEVEL),
    f.when(who.NO_VOCATION, 1, tables.VOCATION.lookup(who.VOCATION.value, "Multiplier")),
)

EXTRA_PLUSES = Field(
    "Extra Pluses",
    Modifier(Limits(0, 9999, whole=False)),
    "The referee's own pluses for her CR.",
    also=["Extra Plus"],
    default=0,
    width=8,
    rare=True,
)
EXTRA_MULTIPLIER = Field(
    "Extra Multiplier",
    Number(Limits(0, 1000, whole=False, above=True), units=r"^[x×*] ?| ?[x×]$"),
    "The referee's own multiplier for her CR.",
    also=["Extra Multipliers"],
    default=1,
    width=11,
    rare=True,
)
REFEREE = factor(
    "Referee's call",
    rule("Referee's call", f.when((EXTRA_PLUSES.value > 0) | ~EXTRA_MULTIPLIER.value.equals(1), f.YES)),
    EXTRA_PLUSES.value,
    EXTRA_MULTIPLIER.value,
)

_OTHERS = [
    SKILLED, ATTACKS, DAMAGE, MOVE, FLYING, BURROWING, HIT_POINTS, ATTRIBUTE,
    DEFENCE, VOCATION, ABILITIES, MUTATIONS, REFEREE,
]  # fmt: skip
_OTHER_PLUSES = rule("Pluses but for the attack type", f.total(*(part.pluses for part in _OTHERS)))

# The other multipliers scale every attack type alike, so the most dangerous is found without them.
_DANGERS = [
    rule(
        f"Attack {weapon.slot} danger",
        f.settled(
            (_OTHER_PLUSES + tables.ATTACK_TYPE.lookup(weapon.type, "Pluses"))
            * tables.ATTACK_TYPE.lookup(weapon.type, "Multiplier")
        ),
    )
    for weapon in WEAPON_SLOTS
]
_WORST = rule(
    "Greatest danger",
    given(TYPES_KNOWN, _OTHER_PLUSES, then=f.highest(*(f.or_else(danger, 0) for danger in _DANGERS))),
)
_TYPE = rule(
    "Attack type",
    given(
        _WORST,
        then=f.first(
            *(
                (danger.holds(_WORST), weapon.type)
                for danger, weapon in zip(_DANGERS, WEAPON_SLOTS, strict=True)
            )
        ),
    ),
)
ATTACK_TYPE = factor(
    "Attack type",
    _TYPE,
    tables.ATTACK_TYPE.lookup(_TYPE, "Pluses"),
    tables.ATTACK_TYPE.lookup(_TYPE, "Multiplier"),
)

FACTORS = [SKILLED, ATTACK_TYPE, *_OTHERS[1:]]
WORKING = [cell for part in FACTORS for cell in part.cells]
PLUSES = rule("Pluses", _OTHER_PLUSES + ATTACK_TYPE.pluses)
MULTIPLIER = rule("Multiplier", f.product(*(part.multiplier for part in FACTORS)))
CR = rule("CR", PLUSES * MULTIPLIER)
EXPS = rule("EXPS", f.round_up_large((CONSTANTS.constant("EXPS base") + HIT_POINTS.value) * CR))
CR_TEXT = ratio_text(CR)
FAIR_FIGHT = fair_fight(CR)

_NO_HIT_POINTS = f.is_blank(body.HPS.value)
NEEDS = rule(
    "CR needs",
    f.when(
        f.is_blank(CR),
        f.listed(
            ", ",
            [
                (f.is_blank(DEF.value), "DEF"),
                (_NO_MOVE, "Move"),
                (_NO_HIT_POINTS, f.when(who.IS_ANTHRO, "HPM or CON", "HPM")),
                *((weapon.lacks_damage, weapon.fields.damage.header) for weapon in WEAPON_SLOTS),
            ],
        ),
    ),
)

_NOTE = rule("CR note", given(NEEDS, then=f.join("No CR: fill in ", NEEDS, ".")))
_NAMES_A_BLANK = f.any_of(
    CR_ATTRIBUTE.value.holds(name) & f.is_blank(field.typed) for name, field in ATTRIBUTES.items()
)

SUMMARY = {
    "cr": CR,
    "text": CR_TEXT,
    "pluses": PLUSES,
    "multiplier": MULTIPLIER,
    "exps": EXPS,
    "fair_fight": FAIR_FIGHT,
}
LINES: list[Shape] = [
    OnlyIf(
        given(part.value, then=line.value),
        {
            "factor": lift(line.name),
            "value": line.value,
            "row": line.row,
            "pluses": line.pluses,
            "multiplier": line.multiplier,
        },
    )
    for part in FACTORS
    for line in part.lines
]

TOPIC = Topic(
    "Combat Ratio",
    fields=[CR_ATTRIBUTE, EXTRA_PLUSES, EXTRA_MULTIPLIER],
    tables=tables.ALL,
    results={"combat_ratio": OnlyIf(CR, {**SUMMARY, "factors": LINES}), "cr_needs": NEEDS},
    checks=[Check(CR_ATTRIBUTE, _NAMES_A_BLANK, "an attribute that is filled in")],
    notices=[Notice(CR_ATTRIBUTE, _NOTE, Grade.WORKBOOK_ONLY)],
)
