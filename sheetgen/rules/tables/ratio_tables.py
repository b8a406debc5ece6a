"""The tables of the Combat Ratio chapter."""

from sheetgen.rules.schema.table import CellType, Heading, Table, key


def _banded(name: str, *rows: tuple[str, int, int, float]) -> Table:
    headings: list[Heading | str] = [
        Heading("Row", CellType.TEXT),
        Heading("From", CellType.START),
        "Pluses",
        "Multiplier",
    ]
    return Table(f"CR {name}", f"CR: {name}", headings, rows)


def _named(name: str, label: str, *rows: tuple[str, int, float]) -> Table:
    return Table(f"CR {name}", f"CR: {name}", [key(label), "Pluses", "Multiplier"], rows)


SKILLED = _banded(
    "Skilled",
    ("<25", 0, 0, 0.25),
    ("26-50", 26, 0, 0.5),
    ("51-100", 51, 0, 1),
    ("101-150", 101, 3, 1),
    ("151-200", 151, 6, 1),
    ("201-250", 201, 9, 1),
    ("251-300", 251, 12, 1.5),
    ("301-350", 301, 14, 2),
    ("Above 350", 351, 16, 2.5),
)

ATTACK_TYPE = _named(
    "Attack type",
    "Attack type",
    ("Strike", 0, 1),
    ("Fling", 3, 1),
    ("Shoot", 6, 1),
    ("Sotto-2", 9, 1),
    ("Sotto-3", 12, 1.5),
    ("Flotto", 12, 2),
    ("Area Strike", 2, 1.5),
    ("Area Fling", 3, 2),
    ("Area Shoot", 4, 3),
    ("Psionic", 0, 2.5),
    ("Invisible", 0, 2.5),
    ("Chrono", 3, 4.2),
)

ATTACKS = _banded(
    "Attacks",
    ("<1", 0, 0, 0.5),
    ("1", 1, 1, 1),
    ("2", 2, 2, 1),
    ("3", 3, 4, 1.25),
    ("4", 4, 6, 1.75),
    ("5", 5, 8, 2.25),
    ("6", 6, 10, 2.75),
)

DAMAGE = _banded(
    "Damage",
    ("less than 1", 0, 0, 0.125),
    ("1-5", 1, 0, 0.25),
    ("6-10", 6, 0, 0.5),
    ("11-20", 11, 1, 1),
    ("21-30", 21, 2, 1),
    ("31-40", 31, 2, 1),
    ("41-50", 41, 4, 1),
    ("51-60", 51, 6, 1),
    ("61-70", 61, 6, 1.25),
    ("71-80", 71, 7, 1.5),
    ("81-90", 81, 8, 1.75),
    ("91-100", 91, 9, 2),
    ("101-125", 101, 10, 2.25),
    ("Above 125", 126, 12, 2.5),
)

MOVE = _banded(
    "Move",
    ("less than 2", 0, 0, 0.25),
    ("3-4", 3, 0, 0.5),
    ("5-6", 5, 0, 1),
    ("7-8", 7, 2, 1),
    ("9-10", 9, 3, 1),
    ("11-12", 11, 5, 1.25),
    ("13-14", 13, 7, 1.5),
    ("Above 15", 16, 9, 2),
)

MOVEMENT = _named("Movement", "Ability", ("Flying", 2, 2), ("Burrowing", 2, 3))

HIT_POINTS = _banded(
    "Hit points",
    ("less than 10", 0, 0, 0.25),
    ("10-20", 10, 0, 0.5),
    ("21-40", 21, 1, 1),
    ("41-50", 41, 1, 1),
    ("51-60", 51, 2, 1),
    ("61-70", 61, 3, 1),
    ("71-80", 71, 4, 1),
    ("81-90", 81, 5, 1),
    ("91-100", 91, 6, 1),
    ("101-125", 101, 8, 1),
    ("126-150", 126, 8, 1.25),
    ("151-175", 151, 8, 1.5),
    ("176-200", 176, 8, 1.75),
    ("201-250", 201, 10, 2),
    ("251-300", 251, 10, 2.25),
    ("301-350", 301, 12, 2.5),
    ("Above 350", 351, 12, 3),
)

ATTRIBUTE = _banded(
    "Attribute",
    ("less than 13", 0, 0, 1),
    ("13-15", 13, 2, 1),
    ("16-17", 16, 4, 1),
    ("18-19", 18, 6, 1),
    ("20-21", 20, 8, 1),
    ("22-23", 22, 10, 1),
    ("Above 23", 24, 12, 1),
)

DEFENCE = _banded(
    "Defence",
    ("less than 400", 0, 0, 0.25),
    ("401-500", 401, 0, 0.5),
    ("500-600", 500, 1, 1),
    ("601-625", 601, 1, 1),
    ("626-650", 626, 2, 1),
    ("651-675", 651, 3, 1),
    ("676-700", 676, 4, 1),
    ("701-725", 701, 5, 1),
    ("726-750", 726, 6, 1),
    ("751-775", 751, 8, 1),
    ("775-800", 775, 8, 1.25),
    ("801-850", 801, 8, 1.5),
    ("851-900", 851, 8, 1.75),
    ("901-950", 901, 10, 2),
    ("951-1000", 951, 10, 2.25),
    ("1000-1100", 1000, 12, 2.5),
    ("Above 1100", 1101, 12, 3),
)

VOCATION = Table(
    "CR Vocation",
    "CR: Vocation",
    [key("Vocation"), "Pluses per level", "Multiplier"],
    [
        ("Anti-Knite", 5, 1.5),
        ("Biologist", 0, 1),
        ("Knite", 3, 1.5),
        ("Mechanic", 0, 1),
        ("Mercenary", 1, 2),
        ("Nomad", 0, 1),
        ("Nothing", 0, 0.5),
        ("Spie", 2, 1.5),
        ("Veterinarian", 0, 1),
    ],
)

ALIENS = _named(
    "Aliens",
    "Ability",
    ("No Tools", 0, 0.5),
    ("Psionic", 2, 2),
    ("Ambusher", 4, 1),
    ("Traps", 2, 1),
    ("Poisonous", 2, 1.5),
    ("Packs", 2, 1),
    ("Herds", 4, 1),
    ("Swarms", 6, 1.5),
)

ROBOTS = _named(
    "Robots",
    "Ability",
    ("Android", 2, 3),
    ("Combot", 5, 2),
    ("Heavy Offensive", 10, 4),
    ("Disregard Base Race", 5, 1),
    ("Antigrav", 1, 2),
    ("Over-ride Interrupt", 7, 1),
)

ALL = [
    SKILLED,
    ATTACK_TYPE,
    ATTACKS,
    DAMAGE,
    MOVE,
    MOVEMENT,
    HIT_POINTS,
    ATTRIBUTE,
    DEFENCE,
    VOCATION,
    ALIENS,
    ROBOTS,
]
