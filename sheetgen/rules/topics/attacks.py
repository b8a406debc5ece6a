"""Each attack as a ready line: a weapon with its bonus, Max, damage and rate."""

from functools import cached_property

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.limits import Limits
from sheetgen.formula.nodes import Expr, Operand, Rule
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.dice import signed
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.number_kinds import Rate
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.shapes import OnlyIf, PageOnly
from sheetgen.rules.schema.table import constants
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.persona_tables import ATTACK_TYPES, CONSTANTS, NONE
from sheetgen.rules.to_hit import chance_to_hit
from sheetgen.rules.topics import martial_arts
from sheetgen.rules.topics.attack_table import FAMILY_TABLE, RowInUse, number_or_blank
from sheetgen.rules.topics.combat_expertise import expertise_bonus
from sheetgen.rules.topics.identity import IS_ALIEN, IS_ANTHRO, NO_VOCATION
from sheetgen.rules.topics.weapons import FIST_TOP_ROLL, TYPES_KNOWN, WEAPON_SLOTS, Weapon
from sheetgen.rules.wording.attacks import FLOTTO_SHOTS, RAM
from sheetgen.rules.wording.reach import reach

HITTING = constants(
    "Hitting",
    {"Per weapon skill rank": 42, "Flotto die": 4, "Flotto penalty": 1},
    "Each rank above 1 adds to hit. A Flotto hit lands its die less its penalty in rounds.",
)
FLOTTO_DIE = f.highest(1, f.round_up(HITTING.constant("Flotto die")))
FLOTTO_PENALTY = f.round_up(HITTING.constant("Flotto penalty"))
_MOST_ROUNDS = f.highest(0, FLOTTO_DIE - FLOTTO_PENALTY)
_MEAN_ROUNDS = rule("Mean rounds of a Flotto hit", _MOST_ROUNDS * (_MOST_ROUNDS + 1) / (2 * FLOTTO_DIE))


ATTACKS_PER_UNIT = Field(
    "Attacks",
    Rate(Limits(0, 99, whole=False), units=r" ?(?:per unit|/ ?unit|/ ?u)$"),
    "Attacks per unit; 1/2 is allowed. Blank takes each attack type's. An alien's is for natural attacks.",
    also=["Attacks Per Unit", "Number of Attacks"],
    width=9,
    rare=True,
)


class AttackLine:
    def __init__(self, weapon: Weapon) -> None:
        self.weapon = weapon
        title = f"Attack {weapon.slot}"
        row = RowInUse(weapon)
        self.skilled, self.raw = row.skilled, row.raw
        self.skill = rule(
            f"{title} skill", f.or_else(weapon.fields.skill.value, f.when(weapon.is_tool & NO_VOCATION, 0, 1))
        )
        self.expertise = expertise_bonus(weapon)
        base = rule(f"{title} Skilled or Raw", f.when(self.skill > 0, self.skilled, self.raw))
        ranks = HITTING.constant("Per weapon skill rank") * f.highest(0, self.skill - 1)
        self.bonus = rule(f"{title} to hit", f.round_up(base + ranks + weapon.accuracy + self.expertise))
        cap = rule(f"{title} Max of its row", row.max)
        self.max = rule(f"{title} Max", f.when(f.is_number(cap), f.round_up(cap + self.expertise), cap))
        self._has_no_roll = weapon.row.equals(NONE)
        hex_defence = weapon.listed_number("Hex DEF", CONSTANTS.constant("Hex DEF"))
        self.hex_defence = rule(f"{title} hex DEF", f.when(f.contains(weapon.type, "Area"), hex_defence))
        self.range_penalty = rule(f"{title} range penalty", weapon.listed_number("Range penalty"))
        self.radius = rule(f"{title} radius", weapon.listed_text("Radius"))
        self.reach = reach(weapon.range, self.range_penalty, self.radius)

        forceless = ATTACK_TYPES.lookup(weapon.type, "Force added").equals(f.NO) | self._has_no_roll
        self.force = rule(
            f"{title} Force",
            f.when(forceless | weapon.forceless, 0, row.force),
        )
        self.damage = weapon.roll.plus(self.force)
        self.most_damage = rule(f"{title} most damage", self._with_dice(weapon.roll.top + self.force))
        own_rate = f.when(
            weapon.is_martial_arts, martial_arts.ATTACKS, ATTACK_TYPES.lookup(weapon.type, "Per unit")
        )
        keeps_own_rate = f.is_blank(ATTACKS_PER_UNIT.typed) | (IS_ALIEN & weapon.is_tool)
        self.per_unit = rule(
            f"{title} per unit",
            given(weapon.type, then=f.when(keeps_own_rate, own_rate, ATTACKS_PER_UNIT.value)),
        )
        self._is_flotto = weapon.type.equals("Flotto")
        self.rounds = f.when(self._is_flotto, f.join("1d", FLOTTO_DIE, signed(-FLOTTO_PENALTY)))
        a_hit = f.highest(0, weapon.roll.mean + self.force) * f.when(self._is_flotto, _MEAN_ROUNDS, 1)
        self.damage_if_all_hit = rule(
            f"{title} mean damage if all hit", self._with_dice(self.per_unit * a_hit)
        )

    def _with_dice(self, damage: Expr) -> Expr:
        """A type with no roll needs no dice."""
        return f.when(f.is_blank(self.weapon.dice), f.when(self._has_no_roll, 0), damage)

    def mean_damage(self, defence: Operand) -> Expr:
        """In one unit, against this DEF; 0 for an empty slot. An area attack aims at the hex."""
        aimed_at = f.or_else(self.hex_defence, defence)
        chance = f.when(f.is_filled(self.bonus), chance_to_hit(self.bonus, self.max, aimed_at), 1)
        return f.when(f.is_filled(self.damage_if_all_hit), self.damage_if_all_hit * chance, 0)

    @cached_property
    def remarks(self) -> Rule:
        """The line under the attack: how it is rolled, what its figures hold, and the catalogue's note."""
        weapon = self.weapon
        remarks: list[tuple[Expr, Operand]] = [
            (f.is_filled(self.hex_defence), f.join("aim at the hex, DEF ", self.hex_defence)),
            (self._is_flotto, f.join("each hit lands ", self.rounds, " rounds, and each round rolls damage")),
            (self._is_flotto, FLOTTO_SHOTS),
            (self.expertise > 0, f.join("To hit and Max include ", self.expertise, " for expertise")),
            (weapon.is_martial_arts, martial_arts.ATTACK_ORDER),
            (weapon.is_ram, RAM),
            (f.is_filled(weapon.note), weapon.note),
        ]
        return rule(f"Attack {weapon.slot} remarks", f.listed(" · ", remarks))

    @cached_property
    def shape(self) -> OnlyIf:
        weapon = self.weapon
        return OnlyIf(
            weapon.used,
            {
                "weapon": weapon.name,
                "type": weapon.type,
                "tool": weapon.is_tool,
                "skilled": self.skilled,
                "raw": self.raw,
                "skill": self.skill,
                "accuracy": weapon.accuracy,
                "expertise": self.expertise,
                "bonus": self.bonus,
                "max": number_or_blank(self.max),
                "hex_defence": self.hex_defence,
                "damage": self.damage,
                "per_unit": self.per_unit,
                "rounds": self.rounds,
                "range": weapon.range,
                "range_penalty": self.range_penalty,
                "radius": self.radius,
                "reach": self.reach,
                "shots": weapon.listed_text("Shots"),
                "note": weapon.note,
                "remarks": self.remarks,
            },
        )


ATTACK_LINES = [AttackLine(weapon) for weapon in WEAPON_SLOTS]

MOST_ATTACKS = given(
    TYPES_KNOWN,
    then=f.when(
        ATTACKS_PER_UNIT.mistyped, BLANK, f.highest(*(f.or_else(line.per_unit, 0) for line in ATTACK_LINES))
    ),
)
_UNKNOWN = f.any_of(f.is_filled(line.weapon.used) & f.is_blank(line.most_damage) for line in ATTACK_LINES)
_TOP_DAMAGES = [f.or_else(line.most_damage, 0) for line in ATTACK_LINES]
MOST_DAMAGE = f.first(
    (_UNKNOWN, BLANK),
    (IS_ANTHRO, f.highest(0, *_TOP_DAMAGES, FIST_TOP_ROLL + FAMILY_TABLE["Strike"].force)),
    otherwise=f.highest(0, *_TOP_DAMAGES),
)


def best_mean_damage(defence: Operand) -> Expr:
    """What her best attack does in one unit against this DEF. Blank while any attack is in doubt."""
    in_doubt = f.any_of(
        f.is_filled(line.weapon.used)
        & (f.is_blank(line.damage_if_all_hit) | (f.is_blank(line.bonus) & ~line.weapon.row.holds(NONE)))
        for line in ATTACK_LINES
    )
    return f.when(in_doubt, BLANK, f.highest(*(line.mean_damage(defence) for line in ATTACK_LINES)))


TOPIC = Topic(
    "Attacks",
    fields=[ATTACKS_PER_UNIT],
    tables=[HITTING],
    results={"attacks": PageOnly([line.shape for line in ATTACK_LINES])},
)
