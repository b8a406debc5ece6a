"""What cover, flanking and luck do to a roll, and a fight's course to its EXPS. The referee applies these."""

from sheetgen.rules.schema.table import constants
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.topics.attributes import MND
from sheetgen.rules.topics.levels import LEVEL

COVER = constants(
    "Cover",
    {"33%": 80, "50%": 125, "66%": 175, "75%": 220, "90%": 450},
    "What each degree of cover takes from a ranged attack. The encounter page prints these.",
)
EDGES = constants(
    "Flanking and criticals",
    {"From behind": 90, "From a rear flank": 60, "Critical from": 990},
    "What a Strike gains, and the natural roll from which a player always hits.",
)

LENGTHS = constants(
    "EXPS by length",
    {"1 unit": 20, "2-6 units": 40, "7-12 units": 60, "13-25 units": 100, "26 units or more": 110},
    "The percentage of a fight's EXPS that the referee may give. The encounter page prints these.",
)
INJURIES = constants(
    "EXPS by injuries",
    {"Each killed": 20, "Each injured": 10, "Nobody injured": 90, "Robot per HPS": 20},
    "The referee may add a percentage for each player persona who is killed or injured, and give less if "
    "nobody is. The last figure is in EXPS: a robot earns it for each point of damage that she takes.",
)
PSIONIC_INTENSITY = MND + LEVEL  # what a save against her must reach

TOPIC = Topic("Adjustments", tables=[COVER, EDGES, LENGTHS, INJURIES])
