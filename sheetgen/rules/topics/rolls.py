"""What she adds to 1d20 for attribute rolls, saves and initiative."""

from sheetgen.formula import functions as f
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.table import constants
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.topics.attributes import ATTRIBUTES
from sheetgen.rules.topics.identity import IS_ROBOT
from sheetgen.rules.topics.levels import LEVEL

DIFFICULTIES = constants("Attribute roll difficulties", {"Normal": 18, "Hard": 24})

ROLLS = {name: field.value + LEVEL for name, field in ATTRIBUTES.items()}
INITIATIVE = rule("Initiative", ROLLS["DEX"])
POISON_SAVE = rule("Poison save", f.when(IS_ROBOT, BLANK, ROLLS["CON"]))
PSIONIC_SAVE = rule("Psionic save", f.when(IS_ROBOT, BLANK, ROLLS["MND"]))
AMBUSH = rule("Ambush", ROLLS["AWE"])

TOPIC = Topic(
    "Rolls",
    tables=[DIFFICULTIES],
    results={
        "initiative": INITIATIVE,
        "rolls": ROLLS,
        "roll_difficulties": DIFFICULTIES.by_name(),
        "saves": {"poison": POISON_SAVE, "psionic": PSIONIC_SAVE, "ambush": AMBUSH},
    },
)
