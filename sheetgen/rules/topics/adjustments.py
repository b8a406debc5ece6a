"""What cover, flanking and luck do to an attack roll. The referee applies these at the table."""

from sheetgen.rules.schema.table import constants
from sheetgen.rules.schema.topic import Topic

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

TOPIC = Topic("Adjustments", tables=[COVER, EDGES])
