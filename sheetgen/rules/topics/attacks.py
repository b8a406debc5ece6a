"""Each attack as a ready line: a weapon with its bonus, Max, damage and rate."""

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Expr
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.fields import Limits, number_field
from sheetgen.rules.tables.persona_tables import ATTACK_TYPES, NONE
from sheetgen.rules.topics.attack_table import FAMILY_TABLE, in_use
from sheetgen.rules.topics.identity import IS_ANTHRO
from sheetgen.rules.topics.weapons import FIST_TOP_ROLL, TYPES_KNOWN, WEAPON_SLOTS, Weapon, rule


def _type_rate(weapon: Weapon) -> Expr:
    return ATTACK_TYPES.lookup(weapon.type, "Per unit")


_RATES = (f.when(f.is_filled(weapon.type), _type_rate(weapon), 0) for weapon in WEAPON_SLOTS)
ATTACKS_PER_UNIT = number_field(
    "Attacks", Limits(0, 99, whole=False), default=given(TYPES_KNOWN, then=f.highest(*_RATES)), half=True
)


class AttackLine:
    def __init__(self, weapon: Weapon) -> None:
        self.weapon = weapon
        self.skilled = in_use(weapon.row, lambda row: row.skilled)
        self.raw = in_use(weapon.row, lambda row: row.raw)
        self.max = in_use(weapon.row, lambda row: row.max)
        forceless = ATTACK_TYPES.lookup(weapon.type, "Force added").equals(f.NO) | weapon.row.equals(NONE)
        force = rule(
            f"Attack {weapon.slot} Force", f.when(forceless, 0, in_use(weapon.row, lambda row: row.force))
        )
        self.most_damage = rule(
            f"Attack {weapon.slot} most damage",
            f.when(f.is_blank(weapon.dice), f.when(weapon.row.equals(NONE), 0), weapon.roll.top + force),
        )
        self.damage = weapon.roll.plus(force)
        self.per_unit = given(
            weapon.type,
            then=f.when(f.is_blank(ATTACKS_PER_UNIT.typed), _type_rate(weapon), ATTACKS_PER_UNIT.value),
        )


ATTACK_LINES = [AttackLine(weapon) for weapon in WEAPON_SLOTS]

_UNKNOWN = f.any_of(f.is_filled(line.weapon.used) & f.is_blank(line.most_damage) for line in ATTACK_LINES)
_EACH = [f.or_else(line.most_damage, 0) for line in ATTACK_LINES]
MOST_DAMAGE = f.first(
    (_UNKNOWN, BLANK),
    (IS_ANTHRO, f.highest(0, *_EACH, FIST_TOP_ROLL + FAMILY_TABLE["Strike"].force)),
    otherwise=f.highest(0, *_EACH),
)

FIELDS = [ATTACKS_PER_UNIT]
