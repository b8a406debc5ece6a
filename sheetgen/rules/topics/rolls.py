"""What she adds to 1d20 for attribute rolls, saves and initiative."""

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr, Operand
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.table import Table, constants, key
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.topics import mutations
from sheetgen.rules.topics.attributes import ATTRIBUTES, AWE, CON, DEX, MND
from sheetgen.rules.topics.genus import of_her_genus
from sheetgen.rules.topics.identity import IS_ROBOT
from sheetgen.rules.topics.levels import LEVEL

DIFFICULTIES = constants("Attribute roll difficulties", {"Normal": 18, "Hard": 24})

# By roll and mutation: how many times the attribute counts, and the least that it then is.
_CHANGES = {
    "Ambush": {"Heightened Attribute (awareness)": (3, 0), "Sonar": (3, 0)},
    "Poison save": {"Toxipenia": (0, 0)},
    "Psionic save": {
        "Psionic Defence": (2, 16),
        "New Organ (mental attack absorbing)": (2, 0),
        "Psychopenia": (0, 0),
    },
    "DEX": {"Heightened Attribute (dexterity)": (3, 0)},
    "INT": {"Heightened Attribute (intelligence)": (3, 0)},
    "STR": {"Heightened Attribute (strength)": (3, 0)},
}
MUTATED_ROLLS = Table(
    "Mutated",
    "Rolls with a mutation",
    [key("Mutation"), "Times", "At least"],
    [(name, *change) for changes in _CHANGES.values() for name, change in changes.items()],
    "How many times the attribute counts in the roll that the mutation changes. Of two that raise it she "
    "has the better, and one that lowers it always holds.",
)


def _mutated(roll: str, attribute: Expr, unmutated: Expr, plus: Operand | None = None) -> Expr:
    """Her roll. `unmutated` is the attribute as her genus counts it, and `plus` what her genus adds."""
    best, lowering = [unmutated], []
    for name, (book_times, _) in _CHANGES[roll].items():
        times, least = (MUTATED_ROLLS.constant(name, label) for label in ("Times", "At least"))
        if book_times < 1:
            lowering.append((mutations.has(name), f.round_up(f.highest(attribute * times, least)) + LEVEL))
        else:
            best.append(f.when(mutations.has(name), f.highest(attribute * times, least), 0))
    raised = f.highest(*best) if len(best) > 1 else unmutated
    return f.first(*lowering, otherwise=f.round_up(raised if plus is None else raised + plus) + LEVEL)


ROLLS = {
    name: _mutated(name, field.value, field.value) if name in _CHANGES else field.value + LEVEL
    for name, field in ATTRIBUTES.items()
}
INITIATIVE = rule("Initiative", DEX + LEVEL)
POISON_SAVE = rule("Poison save", f.when(IS_ROBOT, BLANK, _mutated("Poison save", CON, CON)))
PSIONIC_SAVE = rule(
    "Psionic save",
    f.when(IS_ROBOT, BLANK, _mutated("Psionic save", MND, MND, plus=MND * of_her_genus("Psionic MND"))),
)
AMBUSH = rule("Ambush", _mutated("Ambush", AWE, AWE * of_her_genus("Ambush AWE")))

TOPIC = Topic(
    "Rolls",
    tables=[DIFFICULTIES, MUTATED_ROLLS],
    results={
        "initiative": INITIATIVE,
        "rolls": ROLLS,
        "roll_difficulties": DIFFICULTIES.by_name(),
        "saves": {"poison": POISON_SAVE, "psionic": PSIONIC_SAVE, "ambush": AMBUSH},
    },
)
