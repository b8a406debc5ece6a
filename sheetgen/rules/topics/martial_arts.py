"""A Spie's martial arts, by her level."""

from sheetgen.formula import functions as f
from sheetgen.formula.nodes import Expr
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.table import CellType, Heading, Table
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.topics.identity import VOCATION
from sheetgen.rules.topics.levels import LEVEL

WEAPON_NAME = "Martial Arts"
IS_SPIE = VOCATION.value.equals("Spie")

MARTIAL_ARTS = Table(
    "Martial",
    "A Spie's martial arts",
    [Heading("From", CellType.START), "Before", "During", "Normal", Heading("Die", low=1), "DEF"],
    [
        (1, 0, 0, 1, 6, 40),
        (2, 0, 1, 1, 6, 80),
        (3, 1, 1, 0, 6, 120),
        (4, 1, 1, 1, 6, 160),
        (5, 1, 1, 2, 6, 200),
        (6, 1, 1, 2, 8, 240),
        (7, 1, 2, 1, 10, 280),
        (8, 1, 2, 2, 10, 320),
        (9, 2, 2, 1, 12, 360),
        (10, 2, 2, 2, 12, 400),
    ],
    "By level: her attacks before her opponent's, during them and in her own turn, the die of her damage, "
    "and the DEF that she gains with no suit and no shield.",
)


def _at_her_level(label: str) -> Expr:
    return MARTIAL_ARTS.banded(LEVEL, label)


_TIMES = {
    "Before": "before her opponent attacks",
    "During": "as her opponent attacks",
    "Normal": "by initiative",
}
ATTACKS = rule("Martial arts attacks", f.when(IS_SPIE, f.total(*map(_at_her_level, _TIMES))))
ATTACK_ORDER = f.listed(
    ", ",
    [(_at_her_level(label) > 0, f.join(_at_her_level(label), f" {when}")) for label, when in _TIMES.items()],
)
DICE = rule("Martial arts dice", f.when(IS_SPIE, f.join("1d", f.round_up(_at_her_level("Die")))))
DEFENCE = _at_her_level("DEF")

TOPIC = Topic("Martial arts", tables=[MARTIAL_ARTS])
