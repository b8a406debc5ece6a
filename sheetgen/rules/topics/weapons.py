"""What a persona attacks with: typed, or taken from the catalogue by name."""

from typing import Any

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.limits import Limits
from sheetgen.formula.nodes import Expr, Operand, Rule, lift
from sheetgen.formula.values import BLANK
from sheetgen.parsing.catalogue import DEFAULT_GRADE
from sheetgen.problems import either
from sheetgen.rules.schema import dice
from sheetgen.rules.schema.fields import Check, Field, Grade, Notice
from sheetgen.rules.schema.kinds import Choice, DiceText, Kind
from sheetgen.rules.schema.named_kinds import AttackType, WeaponName
from sheetgen.rules.schema.number_kinds import Modifier, Range, SkillRank
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.catalogues import WEAPONS
from sheetgen.rules.tables.persona_tables import ATTACK_TYPES, CONSTANTS, NONE
from sheetgen.rules.topics import martial_arts
from sheetgen.rules.topics.armour import HAS_MARTIAL_ARTS
from sheetgen.rules.topics.attributes import STR
from sheetgen.rules.topics.identity import IS_ALIEN, IS_ANTHRO, IS_ROBOT

SLOTS = range(1, 5)
_RAM = "Ram"
_AND = " and"
_FROM_THE_TAB = "Blank takes the weapon's from the Weapons tab."


class WeaponFields:
    """The Roster columns of one attack. A header with no number means the first."""

    def __init__(self, slot: int) -> None:
        def field(
            name: str, kind: Kind, help: str, short: str = "", rare: bool = False, **more: Any
        ) -> Field:
            also = [f"{short} {slot}"] * bool(short) + (
                list(filter(None, [name, short])) if slot == 1 else []
            )
            return Field(f"{name} {slot}", kind, help, also=also, rare=rare or slot > 2, **more)

        self.slot = slot
        self.type = field("Attack Type", AttackType(), _FROM_THE_TAB, "Weapon Type", width=12)
        self.damage = field(
            "Damage", DiceText(), f"Without Force: {dice.EXPECTED}. {_FROM_THE_TAB}", "Dmg", width=11
        )
        self.name = field(
            "Weapon",
            WeaponName(self.type.header, self.damage.header),
            "Pick one from the Weapons tab, or type any name and give its type and damage.",
            "Wpn",
            width=24,
        )
        self.skill = field(
            "Weapon Skill",
            SkillRank(),
            "Her rank with it: 0 is unskilled. Blank is 1, or 0 for a tool with no vocation.",
            since=2,
        )
        self.accuracy = field("Accuracy", Modifier(Limits(-9999, 9999)), _FROM_THE_TAB, since=2, rare=True)
        self.range = field(
            "Range",
            Range(Limits(0, 99_999, whole=False)),
            f"In hexes. {_FROM_THE_TAB}",
            since=2,
            rare=True,
        )
        self.all = [self.name, self.skill, self.type, self.damage, self.accuracy, self.range]
        self.listing = [self.name.typed, self.type.typed, self.damage.typed]
        self.is_listed = f.is_filled(f.join(*self.listing))

    def names(self, weapon: str) -> Expr:
        """Whether her cell holds this weapon, with or without a note of her own. False for a blank."""
        start = f"{weapon}{WeaponName.NOTE_OPENS}"
        return f.text_up_to(f.join(self.name.typed, WeaponName.NOTE_OPENS), len(start)).equals(start)


_FIELDS = [WeaponFields(slot) for slot in SLOTS]
_UNARMED = f.is_blank(f.join(*(cell for fields in _FIELDS for cell in fields.listing)))

# Where a slot's attack comes from.
LISTED, FIST, MARTIAL_ARTS = "listed", "fist", "martial arts"

_MARTIAL_ARTS_ENTRY = f.search(lift(martial_arts.WEAPON_NAME), WEAPONS.keys)
_LISTS_MARTIAL_ARTS = f.any_of(fields.names(martial_arts.WEAPON_NAME) for fields in _FIELDS)
_FIRST_FREE_SLOT = f.first(*((~fields.is_listed, fields.slot) for fields in _FIELDS))
_MARTIAL_ARTS_SLOT = rule(
    "Slot for unlisted martial arts",
    f.when(
        IS_ANTHRO & HAS_MARTIAL_ARTS,
        f.when(~_LISTS_MARTIAL_ARTS & (_MARTIAL_ARTS_ENTRY > 0), _FIRST_FREE_SLOT),
    ),
)

_BY_WEAPON = "by weapon"
WITH_TOOLS = Field(
    "With Tools",
    Choice((f.YES, f.NO)),
    "For an alien or a robot: yes makes every attack a tool, and no makes every one natural. "
    "Blank takes an alien's weapons from the Weapons tab as tools, and all else as natural.",
    also=["Uses Tools"],
    default=f.when(IS_ALIEN, _BY_WEAPON, f.NO),
    rare=True,
)

_FIST_DIE = f.round_up(CONSTANTS.constant("Fist die"))
_FIST_PENALTY = f.round_up(CONSTANTS.constant("Fist penalty"))
FIST_TOP_ROLL = _FIST_DIE - _FIST_PENALTY
_FIST_DICE = f.join("1d", _FIST_DIE, f.when(_FIST_PENALTY > 0, f.join("-", _FIST_PENALTY)))


class Weapon:
    """One of the four attack slots.

    An unarmoured Spie has her martial arts in the first free one, unless she lists them. Anyone else who
    lists nothing has a fist in the first.
    """

    def __init__(self, fields: WeaponFields) -> None:
        self.fields = fields
        self.slot = slot = fields.slot
        name, typed_type, typed_damage = fields.listing
        self.used = rule(
            f"Attack {slot}",
            f.first(
                (fields.is_listed, LISTED),
                (_MARTIAL_ARTS_SLOT.holds(slot), MARTIAL_ARTS),
                otherwise=f.when(_UNARMED, FIST) if slot == 1 else BLANK,
            ),
        )

        def unless_fist(listed: Expr, fist: Operand) -> Expr:
            return (
                f.when(self.used.equals(FIST), fist, listed) if slot == 1 else given(self.used, then=listed)
            )

        # An exact name goes first, then the default grade.
        bare = f.text_before(name, WeaponName.NOTE_OPENS)
        exact, graded = f.search(bare, WEAPONS.keys), f.search(f.join(bare, DEFAULT_GRADE), WEAPONS.keys)
        unnamed = f.when(self.used.equals(MARTIAL_ARTS), _MARTIAL_ARTS_ENTRY, 0)
        self.entry = rule(
            f"Weapon {slot} entry",
            given(self.used, then=f.first((f.is_blank(name), unnamed), (exact > 0, exact), otherwise=graded)),
        )
        known_as = f.when(self.entry > 0, f.pick(WEAPONS.keys, self.entry), f.or_else(name, "Attack"))
        self.name = rule(f"Weapon {slot}", unless_fist(known_as, "Fist"))
        listed_as_tool = f.when(self.entry > 0, f.yes_no(~self._says_no("Tool")), f.NO)
        tool = f.first(
            (IS_ANTHRO, f.NO),
            (WITH_TOOLS.value.equals(_BY_WEAPON), listed_as_tool),
            otherwise=WITH_TOOLS.value,
        )
        self.tool = rule(f"Weapon {slot} is a tool", given(self.used, then=tool))
        self.is_tool = self.tool.equals(f.YES)
        self.is_martial_arts = HAS_MARTIAL_ARTS & self.name.equals(martial_arts.WEAPON_NAME)
        self.is_ram = IS_ROBOT & f.text_up_to(self.name, len(_RAM)).equals(_RAM)
        listed_forceless = f.when(self.entry > 0, f.yes_no(self._says_no("Force added")), f.NO)
        self.forceless = self.is_ram | listed_forceless.equals(f.YES)
        own_note = f.text_before(f.text_after(f.to_text(name), WeaponName.NOTE_OPENS), "]")
        listed_note = f.to_text(f.pick(WEAPONS["Note"], self.entry))
        notes = [(f.contains(name, WeaponName.NOTE_OPENS), own_note), (f.is_filled(listed_note), listed_note)]
        self.note = rule(f"Attack {slot} note", f.when(self.entry > 0, f.listed(". ", notes)))
        self.wate = self.listed_number("Wate")
        self.accuracy = f.or_else(fields.accuracy.value, self.listed_number("Accuracy", 0))

        self._wanted_type = rule(
            f"Attack Type {slot} wanted",
            unless_fist(f.or_else(typed_type, self.listed_text("Attack Type")), "Strike"),
        )
        at = f.search(self._wanted_type, ATTACK_TYPES.keys)
        self.type = rule(f"Attack Type {slot}", f.when(at > 0, f.pick(ATTACK_TYPES.keys, at)))
        self.row = rule(f"Attack {slot} row", ATTACK_TYPES.lookup(self.type, "Row"))
        is_natural_fling = IS_ALIEN & ~self.is_tool & self.row.holds("Fling")
        untyped_range = f.first((is_natural_fling, STR), (self.entry > 0, self._listed_range()))
        self.range = rule(f"Attack {slot} range", f.or_else(fields.range.value, untyped_range))

        self._listed_dice = rule(
            f"Damage {slot} as listed",
            f.when(self.is_martial_arts, martial_arts.DICE, self.listed_text("Damage")),
        )
        self.dice = rule(
            f"Damage {slot}", unless_fist(f.or_else(typed_damage, self._listed_dice), _FIST_DICE)
        )
        self.roll = dice.Roll(f"Damage {slot}", self.dice, rule)
        self.lacks_damage = f.is_filled(self.row) & ~self.row.holds(NONE) & f.is_blank(self.dice)

    def listed_text(self, label: str) -> Expr:
        return f.when(self.entry > 0, WEAPONS.text(self.entry, label))

    def listed_number(self, label: str, default: Operand = BLANK) -> Expr:
        return f.when(self.entry > 0, WEAPONS.number(self.entry, label, default), default)

    def checks(self) -> list[Check]:
        fields, wanted = self.fields, self._wanted_type
        untyped, named = f.is_filled(self.used) & f.is_blank(wanted), f.is_filled(fields.name.typed)
        return [
            Check(fields.name, untyped & named, f"a known weapon, or its own {fields.type.header}"),
            Check(fields.type, untyped & ~named, "an attack type to go with the damage"),
            Check(fields.type, f.is_filled(wanted) & f.is_blank(self.type), either(ATTACK_TYPES.names)),
            Check(fields.damage, f.is_filled(self.dice) & f.is_blank(self.roll.top), dice.EXPECTED),
        ]

    def override(self) -> Notice:
        """Typed values stay when a weapon is swapped, so any that hides the catalogue's is pointed out."""
        fields = self.fields
        typed = {
            "Attack Type": fields.type,
            "Damage": fields.damage,
            "Accuracy": fields.accuracy,
            "Range": fields.range,
        }
        clashes = [
            self._clash(label, field.value if field.lenient else field.typed)
            for label, field in typed.items()
        ]
        title = f"Weapon {self.slot}"
        found = rule(f"{title} typed over", f.when(self.entry > 0, f.join(*clashes)))
        sentence = f.join(self.name, " is typed with", f.text_after(found, _AND), ".")
        return Notice(fields.name, rule(f"{title} note", sentence), Grade.OVERRIDE)

    def _clash(self, label: str, typed: Rule) -> Expr:
        listed = self._listed_dice if label == "Damage" else f.to_text(f.pick(WEAPONS[label], self.entry))
        agrees = f.is_blank(typed) | f.is_blank(listed) | f.to_text(typed).holds(listed)
        return f.when(
            agrees, BLANK, f.join(f"{_AND} {label.lower()} ", typed, " in place of its own ", listed)
        )

    def _says_no(self, label: str) -> Expr:
        return f.pick(WEAPONS[label], self.entry).holds(f.NO)

    def _listed_range(self) -> Expr:
        per_str = WEAPONS.number(self.entry, "Range per STR", 0)
        return WEAPONS.number(self.entry, "Range", f.when(per_str > 0, f.round_up(per_str * STR)))


WEAPON_SLOTS = [Weapon(fields) for fields in _FIELDS]

TYPES_KNOWN = rule(
    "Attack types known",
    f.when(
        f.any_of(f.is_filled(weapon.used) & f.is_blank(weapon.type) for weapon in WEAPON_SLOTS), BLANK, f.YES
    ),
)

_ANY_TOOL = f.any_of(weapon.tool.holds(f.YES) for weapon in WEAPON_SLOTS)
FIGHTS_WITH_TOOLS = rule(
    "Fights with tools",
    f.when(IS_ANTHRO, f.NO, given(WITH_TOOLS.value, TYPES_KNOWN, then=f.yes_no(_ANY_TOOL))),
)
USES_TOOLS = FIGHTS_WITH_TOOLS.equals(f.YES)
USES_NATURAL = f.any_of(weapon.tool.holds(f.NO) for weapon in WEAPON_SLOTS)

TOPIC = Topic(
    "Weapons",
    fields=[*(field for slot in _FIELDS for field in slot.all), WITH_TOOLS],
    tables=[ATTACK_TYPES, WEAPONS],
    results={"with_tools": USES_TOOLS},
    checks=[check for weapon in WEAPON_SLOTS for check in weapon.checks()],
    notices=[weapon.override() for weapon in WEAPON_SLOTS],
)
