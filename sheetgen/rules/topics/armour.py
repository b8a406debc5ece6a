"""Armour, shields and DEF."""

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.limits import Limits
from sheetgen.formula.nodes import Expr, Operand, Rule
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.fields import Field, Grade, Notice
from sheetgen.rules.schema.named_kinds import ArmourName
from sheetgen.rules.schema.number_kinds import Modifier, Number
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.shapes import OnlyIf
from sheetgen.rules.schema.table import Table, choice, constants, key
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.catalogues import ARMOURS, SHIELD, SUIT
from sheetgen.rules.tables.persona_tables import CONSTANTS
from sheetgen.rules.topics import martial_arts, mutations
from sheetgen.rules.topics.attributes import DEX, STR
from sheetgen.rules.topics.identity import IS_ALIEN, IS_ANTHRO, IS_ROBOT, by_family

RESTRICTION = constants(
    "Restriction",
    {"Eased per STR": 0.2, "Task difficulty per point": 5},
    "How the restrictiveness of her armour is eased by her STR, and how it hinders her tasks.",
)

ARMOUR = Field(
    "Armour",
    ArmourName(SUIT),
    "What she wears. Pick it from the Armour tab.",
    also=["Armor"],
    since=2,
    width=16,
)
SHIELD_FIELD = Field("Shield", ArmourName(SHIELD), "Pick it from the Armour tab.", since=2, width=16)
EXTRA_DEF = Field(
    "Extra DEF",
    Modifier(Limits(-9999, 9999)),
    "Anything else that changes her DEF, such as a helmet.",
    since=2,
)


NO_SUIT = Table(
    "Suit",
    "Mutations that rule out a suit",
    [key("Mutation"), choice("Value", f.YES, f.NO)],
    [(name, f.YES) for name in ("Carapace (mondo)", "Carapace (total)", "Static Quills")],
    "With yes, her suit is not counted. Her shield is.",
)
_SUIT_RULED_OUT = f.any_of(
    mutations.has(name) & NO_SUIT.constant(name).equals(f.YES) for name in NO_SUIT.names
)


class Worn:
    """A suit or a shield in use. Robots wear neither."""

    def __init__(self, field: Field, ruled_out: Expr = IS_ROBOT) -> None:
        self.entry = rule(
            f"{field.header} in use", given(field.value, then=f.when(ruled_out, BLANK, field.value))
        )
        self.name = f.pick(ARMOURS.keys, self.entry)
        self.wate = ARMOURS.number(self.entry, "Wate")
        self.shape = OnlyIf(
            self.entry,
            {
                "name": self.name,
                "defence": self.figure("DEF"),
                "restrictiveness": self.figure("Restrictiveness"),
                "wate": self.wate,
                "note": ARMOURS.text(self.entry, "Note"),
            },
        )
        why = f.when(
            IS_ROBOT,
            f"A robot's {field.header.lower()} is not counted.",
            f.join(f.pick(ARMOURS.keys, field.value), " is not counted: no suit fits over her mutation."),
        )
        self.left_off = Notice(
            field,
            rule(f"{field.header} note", f.when(f.is_filled(field.value) & f.is_blank(self.entry), why)),
            Grade.WARNING,
        )

    def figure(self, label: str) -> Expr:
        return f.when(f.is_filled(self.entry), ARMOURS.number(self.entry, label, 0), 0)


SUIT_WORN, SHIELD_WORN = WORN = Worn(ARMOUR, IS_ROBOT | _SUIT_RULED_OUT), Worn(SHIELD_FIELD)

_RESTRICTIVENESS = rule("Restrictiveness", f.total(*(worn.figure("Restrictiveness") for worn in WORN)))
# The nearest is the only rounding that fits both of the book's examples.
HINDRANCE = rule(
    "Restrictiveness after STR",
    f.highest(0, _RESTRICTIVENESS - f.round_to(STR * RESTRICTION.constant("Eased per STR"), 0)),
)
TASK_PENALTY = rule(
    "Task difficulty from armour",
    f.round_up(_RESTRICTIVENESS * RESTRICTION.constant("Task difficulty per point")),
)

_UNARMOURED = f.all_of(f.is_blank(worn.entry) for worn in WORN)
# A suit or a shield takes an anthro Spie's martial arts from her.
HAS_MARTIAL_ARTS = rule(
    "Has a Spie's martial arts", f.yes_no(martial_arts.IS_SPIE & (_UNARMOURED | ~IS_ANTHRO))
).equals(f.YES)
MARTIAL_ARTS_DEF = rule(
    "DEF from martial arts", f.when(IS_ANTHRO & HAS_MARTIAL_ARTS, martial_arts.DEFENCE, 0)
)
_EXTRA = f.or_else(EXTRA_DEF.value, 0)
_AGILITY = f.highest(0, CONSTANTS.constant("Anthro DEF per DEX") - HINDRANCE) * DEX
_COVERING = f.total(*(worn.figure("DEF") for worn in WORN), mutations.DEF_BONUS, MARTIAL_ARTS_DEF)
_DERIVED = rule(
    "DEF as derived",
    by_family(
        f.highest(0, f.round_up(CONSTANTS.constant("Anthro DEF base") + _COVERING + _AGILITY + _EXTRA)),
        BLANK,
        f.highest(0, CONSTANTS.constant("Robot DEF") + _EXTRA),
    ),
)
DEF = Field(
    "DEF",
    Number(Limits(0, 9999)),
    "Defence. Leave it blank to have it worked out, except for an alien. A typed DEF is final.",
    also=["Defence", "Defense", "Defence Rating", "Defense Rating", "AR", "Armour Rating", "Armor Rating"],
    default=_DERIVED,
)


def overridden(field: Field, derived: Rule, cause: Operand) -> Expr:
    """A sentence with both figures, when the typed one is not what `cause` would give her."""
    sentence = f.join(
        f"{field.header} is typed as ",
        f.decimal_text(field.value),
        "; with ",
        cause,
        " it would be ",
        f.decimal_text(derived),
        ".",
    )
    return f.when(~field.value.equals(derived), sentence)


_CAUSES = rule(
    "DEF comes from",
    f.listed(
        " and ",
        [
            *((f.is_filled(worn.entry), worn.name) for worn in WORN),
            (mutations.DEF_BONUS > 0, "her mutations"),
            (MARTIAL_ARTS_DEF > 0, "her martial arts"),
            (~_EXTRA.equals(0), EXTRA_DEF.header),
        ],
    ),
)
# The book's bonus goes up in steps of 40, and a player may have typed it in at any level so far.
_MAYBE_TWICE = (_EXTRA > 0) & (_EXTRA <= MARTIAL_ARTS_DEF) & f.is_whole(_EXTRA / 40)
_COUNTED_ALREADY = f.join(
    "DEF already has ", MARTIAL_ARTS_DEF, " for martial arts. Clear Extra DEF if it is for that too."
)
_OVERRIDE = rule(
    "DEF note",
    f.first(
        (f.is_blank(_CAUSES), BLANK),
        (f.is_blank(DEF.typed), f.when(_MAYBE_TWICE, _COUNTED_ALREADY)),
        (IS_ALIEN, f.join("An alien's typed DEF is final: nothing is added for ", _CAUSES, ".")),
        otherwise=overridden(DEF, _DERIVED, _CAUSES),
    ),
)

TOPIC = Topic(
    "Defence",
    fields=[ARMOUR, SHIELD_FIELD, EXTRA_DEF, DEF],
    tables=[RESTRICTION, NO_SUIT, ARMOURS],
    results={
        "defence": DEF.value,
        "armour": SUIT_WORN.shape,
        "shield": SHIELD_WORN.shape,
        "task_penalty": TASK_PENALTY,
    },
    notices=[Notice(DEF, _OVERRIDE, Grade.OVERRIDE), *(worn.left_off for worn in WORN)],
)
