"""What a persona attacks with: typed, or taken from the catalogue by name."""

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Expr
from sheetgen.formula.values import BLANK
from sheetgen.problems import either
from sheetgen.rules.schema import dice
from sheetgen.rules.schema.fields import Check, choice_field, topic, typed_text
from sheetgen.rules.tables.catalogues import DEFAULT_GRADE, WEAPONS
from sheetgen.rules.tables.persona_tables import ATTACK_TYPES, CONSTANTS, NONE
from sheetgen.rules.topics.identity import IS_ALIEN, IS_ANTHRO

rule = topic("Attacks")

SLOTS = range(1, 5)
_TYPED = {
    slot: [typed_text(f"{name} {slot}") for name in ("Weapon", "Attack Type", "Damage")] for slot in SLOTS
}
_UNARMED = f.is_blank(f.join(*(cell for cells in _TYPED.values() for cell in cells)))

_FIST_DIE = f.round_up(CONSTANTS.constant("Fist die"))
_FIST_PENALTY = f.round_up(CONSTANTS.constant("Fist penalty"))
FIST_TOP_ROLL = _FIST_DIE - _FIST_PENALTY
_FIST_DICE = f.join("1d", _FIST_DIE, f.when(_FIST_PENALTY > 0, f.join("-", _FIST_PENALTY)))


class Weapon:
    """One of the four attack slots. A persona who lists nothing has a fist in the first."""

    def __init__(self, slot: int) -> None:
        self.slot = slot
        name, typed_type, typed_damage = _TYPED[slot]
        listed = f.when(
            f.is_filled(f.join(*_TYPED[slot])), "listed", f.when(_UNARMED, "fist") if slot == 1 else BLANK
        )
        self.used = rule(f"Attack {slot}", listed)
        is_fist = self.used.equals("fist")

        # An exact name goes first, then the default grade.
        exact, graded = f.search(name, WEAPONS.keys), f.search(f.join(name, DEFAULT_GRADE), WEAPONS.keys)
        self.entry = rule(
            f"Weapon {slot} entry",
            given(self.used, then=f.first((f.is_blank(name), 0), (exact > 0, exact), otherwise=graded)),
        )
        self.name = f.first(
            (is_fist, "Fist"),
            (self.entry > 0, f.pick(WEAPONS.keys, self.entry)),
            otherwise=f.or_else(name, "Attack"),
        )
        reach = f.pick(WEAPONS["Range"], self.entry)
        self.range = f.when(self.entry > 0, f.when(f.is_number(reach), reach))
        natural = f.pick(WEAPONS["Tool"], self.entry).holds(f.NO)
        self.tool = rule(f"Weapon {slot} is a tool", f.when(self.entry > 0, f.yes_no(~natural)))

        wanted = rule(
            f"Attack Type {slot} wanted",
            f.when(is_fist, "Strike", f.or_else(typed_type, self._listed("Attack Type"))),
        )
        at = f.search(wanted, ATTACK_TYPES.keys)
        self.type = rule(f"Attack Type {slot}", f.when(at > 0, f.pick(ATTACK_TYPES.keys, at)))
        self.row = rule(f"Attack {slot} row", ATTACK_TYPES.lookup(self.type, "Row"))

        self.dice = rule(
            f"Damage {slot}", f.when(is_fist, _FIST_DICE, f.or_else(typed_damage, self._listed("Damage")))
        )
        self.roll = dice.Roll(f"Damage {slot}", self.dice, rule)
        self.lacks_damage = f.is_filled(self.row) & ~self.row.holds(NONE) & f.is_blank(self.dice)

        untyped = f.is_filled(self.used) & f.is_blank(wanted)
        self.checks = [
            Check(
                f"Weapon {slot}",
                untyped & f.is_filled(name),
                f"a known weapon, or its own Attack Type {slot}",
            ),
            Check(f"Attack Type {slot}", untyped & f.is_blank(name), "an attack type to go with the damage"),
            Check(
                f"Attack Type {slot}", f.is_filled(wanted) & f.is_blank(self.type), either(ATTACK_TYPES.names)
            ),
            Check(f"Damage {slot}", f.is_filled(self.dice) & f.is_blank(self.roll.top), dice.EXPECTED),
        ]

    def _listed(self, label: str) -> Expr:
        return f.when(self.entry > 0, f.typed_text(f.pick(WEAPONS[label], self.entry)))


WEAPON_SLOTS = [Weapon(slot) for slot in SLOTS]

TYPES_KNOWN = rule(
    "Attack types known",
    f.when(f.any_of(f.is_filled(each.used) & f.is_blank(each.type) for each in WEAPON_SLOTS), BLANK, f.YES),
)

_CARRIES_A_TOOL = given(TYPES_KNOWN, then=f.yes_no(f.any_of(each.tool.holds(f.YES) for each in WEAPON_SLOTS)))
WITH_TOOLS = choice_field("With Tools", (f.YES, f.NO), default=f.when(IS_ALIEN, _CARRIES_A_TOOL, f.NO))
FIGHTS_WITH_TOOLS = rule("Fights with tools", f.when(IS_ANTHRO, f.NO, WITH_TOOLS.value))
USES_TOOLS = FIGHTS_WITH_TOOLS.equals(f.YES)

FIELDS = [WITH_TOOLS]
CHECKS = [check for each in WEAPON_SLOTS for check in each.checks]
