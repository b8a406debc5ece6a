"""How many typical level-one personas she is even with, when the fight is played out."""

from sheetgen.formula import functions as f
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.table import constants
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.to_hit import chance_to_hit
from sheetgen.rules.topics.armour import DEF
from sheetgen.rules.topics.attacks import best_mean_damage
from sheetgen.rules.topics.body import RATED_HPS
from sheetgen.rules.topics.demolition import RESERVE_HPS

TYPICAL = constants(
    "Typical level-one persona",
    {"Bonus": 140, "Max": 765, "Mean damage": 11.5, "DEF": 566, "HPS": 38},
    "The even match counts in these: a Nomad with 11 in everything and a long sword.",
)
_typical = TYPICAL.constant

_TAKEN = rule(
    "Mean damage from a typical persona",
    chance_to_hit(_typical("Bonus"), _typical("Max"), DEF.value) * _typical("Mean damage"),
)
_DEALT = rule("Mean damage to a typical persona", best_mean_damage(_typical("DEF")))

# She fells n of them one at a time, so they get n + (n - 1) + ... + 1 turns of the length that one lasts.
_UNITS_TO_FELL_HER = (RATED_HPS + RESERVE_HPS) / _TAKEN + 0.5
_UNITS_TO_FELL_ONE = _typical("HPS") / _DEALT + 0.5
_EVEN_WITH = (f.square_root(1 + 8 * _UNITS_TO_FELL_HER / _UNITS_TO_FELL_ONE) - 1) / 2
EVEN_MATCH = rule(
    "Even match",
    f.first((_TAKEN.equals(0), BLANK), (_DEALT.equals(0), 0), otherwise=f.round_to(_EVEN_WITH, 1)),
)
EVEN_MATCH_TEXT = f.first(
    (_TAKEN.equals(0), "a typical level-one persona cannot hit her"),
    (EVEN_MATCH.equals(1), "1 level-one persona"),
    otherwise=f.join(f.decimal_text(EVEN_MATCH), " level-one personas"),
)

TOPIC = Topic(
    "Even match", tables=[TYPICAL], results={"even_match": EVEN_MATCH, "even_match_text": EVEN_MATCH_TEXT}
)
