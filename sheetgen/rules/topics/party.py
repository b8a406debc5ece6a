"""Who is in the party, and how much of an award she keeps."""

from sheetgen.formula import functions as f
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.table import constants
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.persona_tables import TRACKS
from sheetgen.rules.topics.body import DEAD
from sheetgen.rules.topics.identity import IN_PARTY_FIELD, PLAYER, TRACK
from sheetgen.rules.topics.weapons import USES_TOOLS

SHARES = constants(
    "Shares",
    {"Alien with tools %": 25},
    "The part of an award that an alien with no vocation keeps when she fights with tools.",
)

_CHOSEN = f.or_else(IN_PARTY_FIELD.value, f.yes_no(f.is_filled(PLAYER))).equals(f.YES)
IN_PARTY = rule("In the party", f.when(f.is_filled(DEAD), BLANK, f.when(_CHOSEN, f.YES)))

SHARE_PERCENT = f.when(
    TRACK.equals("Alien"),
    f.when(USES_TOOLS, SHARES.constant("Alien with tools %"), TRACKS.constant("Alien", "Share %")),
    TRACKS.lookup(TRACK, "Share %"),
)

TOPIC = Topic(
    "Party", tables=[SHARES], results={"in_party": f.is_filled(IN_PARTY), "share_percent": SHARE_PERCENT}
)
