"""How fast she moves, runs and bolts."""

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.limits import Limits
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.fields import Field, Grade, Notice
from sheetgen.rules.schema.number_kinds import AirSpeed, Hexes
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.shapes import FilledOnly
from sheetgen.rules.schema.table import CellType, Heading, Table, constants
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.persona_tables import CONSTANTS, MOVES
from sheetgen.rules.topics.armour import HINDRANCE, SUIT_WORN, overridden
from sheetgen.rules.topics.attributes import DEX
from sheetgen.rules.topics.genus import of_her_genus
from sheetgen.rules.topics.identity import IS_ROBOT, by_family

SLOWING = Table(
    "Slowing",
    "Move lost to armour",
    [Heading("From", CellType.START), "Move lost", "And per point more"],
    [(0, 0, 0), (1, 1, 0), (3, 2, 0), (5, 3, 1)],
    "By the restrictiveness that is left after her STR.",
)
FLEEING = constants("Fleeing", {"Run factor": 1.5, "Bolt factor": 2, "Bolt plus": 2})

_PACE = MOVES.banded(DEX, "Move")
_UNHINDERED = f.round_up(_PACE * of_her_genus("Times") + of_her_genus("Plus"))
_POINTS_MORE = HINDRANCE - SLOWING.banded(HINDRANCE, "From")
_LOST = (
    SLOWING.banded(HINDRANCE, "Move lost") + SLOWING.banded(HINDRANCE, "And per point more") * _POINTS_MORE
)
_DERIVED = rule(
    "Move as derived",
    by_family(f.highest(0, _UNHINDERED - _LOST), BLANK, _PACE * CONSTANTS.constant("Robot Move factor")),
)

_SPEED = Hexes(Limits(0, 9999, whole=False))
MOVE = Field(
    "Move",
    _SPEED,
    "Hexes a unit on land. Leave it blank to have it worked out, except for an alien. A typed Move is final.",
    also=["Movement", "Movement Rate", "Move Rate", "Move Land", "Land Move"],
    default=_DERIVED,
)
MOVE_AIR = Field(
    "Move Air",
    AirSpeed(_SPEED.accepts),
    "Hexes a unit in the air. Above 0 counts as Flying.",
    also=["Air Move"],
    rare=True,
)
MOVE_WATER = Field("Move Water", _SPEED, "Hexes a unit in water.", also=["Water Move"], rare=True)
MOVE_FIELDS = (MOVE, MOVE_AIR, MOVE_WATER)
MOVES_BY_WAY = {"land": MOVE.value, "air": MOVE_AIR.value, "water": MOVE_WATER.value}

RUN = rule(
    "Run", f.when(~IS_ROBOT & (MOVE.value > 0), f.round_up(MOVE.value * FLEEING.constant("Run factor")))
)
BOLT = rule(
    "Bolt",
    given(RUN, then=f.round_up(MOVE.value * FLEEING.constant("Bolt factor") + FLEEING.constant("Bolt plus"))),
)

_OVERRIDE = rule(
    "Move note", f.when(f.is_filled(SUIT_WORN.entry), overridden(MOVE, _DERIVED, SUIT_WORN.name))
)

TOPIC = Topic(
    "Move",
    fields=MOVE_FIELDS,
    tables=[MOVES, SLOWING, FLEEING],
    results={
        "moves": FilledOnly(MOVES_BY_WAY),
        "run": RUN,
        "bolt": BOLT,
    },
    notices=[Notice(MOVE, _OVERRIDE, Grade.OVERRIDE)],
)
