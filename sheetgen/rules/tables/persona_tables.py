"""The book's figures for attack tables, derived values, levels and load."""

from sheetgen.formula.functions import NO, YES
from sheetgen.rules.schema.table import CellType, Heading, Table, choice, key

ROWS = ("Strike", "Fling", "Shoot")
NONE = "none"
_FROM = Heading("From", CellType.START)

SWITCHES = Table(
    "Switch",
    "Switches",
    [key("Switch"), choice("Value", YES, NO)],
    [("First-level bonus", YES)],
    "With no, a level 1 persona gets no level component. Level 2 still gets twice the bonus.",
)

CONSTANTS = Table(
    "Rule",
    "Constants",
    [key("Constant"), "Value"],
    [
        ("Anthro DEF base", 500),
        ("Anthro DEF per DEX", 6),
        ("Robot DEF", 700),
        ("Robot Move factor", 2),
        ("HPM dice per CON", 0.5),
        ("HPM average die", 4.5),
        ("Fist die", 4),
        ("Fist penalty", 2),
        ("Robot HPS pluses factor", 2),
        ("EXPS base", 100),
        ("Hex DEF", 542),
    ],
)

ANTHRO = Table(
    "Anthro",
    "Anthro attack table",
    [key("Row"), "AWE", "DEX", "INT", "STR", "Max base", "Force per STR"],
    [("Strike", 1.5, 2, 1.5, 5, 625, 0.5), ("Fling", 1, 4, 1, 2, 650, 0.25), ("Shoot", 1, 9, 1, 1, 675, 0)],
    "Skilled is each attribute times its weight, plus the level component. Also the tool table.",
)

VOCATIONS = Table(
    "Vocation",
    "Level bonus and Raw",
    [key("Vocation"), "Level bonus", *(f"{row} Raw %" for row in ROWS)],
    [
        ("Biologist", 20, 10, 10, 25),
        ("Knite", 30, 25, 20, 30),
        ("Mechanic", 20, 10, 10, 25),
        ("Mercenary", 50, 100, 100, 100),
        ("Nomad", 30, 25, 25, 25),
        ("Nothing", 20, 0, 0, 0),
        ("Spie", 30, 25, 25, 25),
        ("Veterinarian", 20, 10, 10, 25),
    ],
    "An Anti-Knite uses the Knite row.",
)

ALIEN = Table(
    "Alien",
    "Alien attack table",
    [key("Row"), "Skilled factor", "Raw factor", "Max base", "Force per level"],
    [("Strike", 10, 1, 700, 1), ("Fling", 10, 1, 750, 1), ("Shoot", 10, 1, 800, 1)],
    "The factors multiply attribute + level: STR to strike, DEX to fling, INT to shoot.",
)

ROBOT = Table(
    "Robot",
    "Robot attack table",
    [key("Row"), "AWE", "DEX", "INT", "STR", "Raw", "Force per STR"],
    [("Strike", 0, 5, 5, 0, 0, 1), ("Fling", 5, 0, 0, 5, 0, 0.5), ("Shoot", 5, 5, 0, 0, 0, 0)],
    "Skilled adds (prime + level) × attribute: STR to strike, DEX to fling, INT to shoot.",
)

PRIMES = Table(
    "Primes",
    "Robot primes",
    [key("Prime"), *(Heading(name, CellType.START) for name in ("DEX", "INT", "STR"))],
    [("Prime 1", 0, 0, 0), ("Prime 2", 9, 9, 11), ("Prime 3", 14, 14, 16), ("Prime 4", 20, 20, 20)],
    "The attribute at which a blank prime reaches each value.",
)

ATTACK_TYPES = Table(
    "Type",
    "Attack types",
    [key("Attack type"), choice("Row", *ROWS, NONE), choice("Force added", YES, NO), "Per unit"],
    [
        *((row, row, YES, 1) for row in ROWS),
        ("Sotto-2", "Shoot", YES, 2),
        ("Sotto-3", "Shoot", YES, 3),
        ("Flotto", "Shoot", YES, 5),
        *((f"Area {row}", row, NO, 1) for row in ROWS),
        *((name, NONE, NO, 1) for name in ("Psionic", "Invisible", "Chrono")),
    ],
)

MOVES = Table(
    "Pace",
    "Move by DEX",
    [_FROM, "Move"],
    [(0, 0), (1, 1), (3, 2), (6, 3), (9, 4), (12, 5), (15, 6), *((dex, dex - 10) for dex in range(17, 26))],
)

_QUICK = (0, 1251, 2501, 5001, 10001, 20001, 42501, 70001, 110001, 220001, 450001)
_STEADY = (0, 2001, 4001, 8001, 18001, 35001, 70001, 125001, 250001, 500001, 800001)
_SLOW = (0, 3001, 6001, 12001, 24001, 48001, 100001, 200001, 400001, 600001, 850001)
_SPIE = (0, 2751, 5501, 12001, 24001, 45001, 95001, 175001, 350001, 700001, 1000001)
_TRACKS = {
    "Biologist": (_QUICK, 230_000, 20),
    "Knite": (_SLOW, 250_000, 75),
    "Mechanic": (_QUICK, 230_000, 20),
    "Mercenary": (_STEADY, 300_000, 100),
    "Nomad": (_QUICK, 230_000, 80),
    "Nothing": (_SLOW, 250_000, 10),
    "Spie": (_SPIE, 300_000, 75),
    "Veterinarian": (_QUICK, 230_000, 10),
    "Alien": (_STEADY, 300_000, 100),
    "Robot": (_STEADY, 300_000, 5),
}

LEVELS = Table(
    "Levels",
    "EXPS levels",
    [key("Level"), *(Heading(track, CellType.START) for track in _TRACKS)],
    [(f"Level {at + 1}", *(starts[at] for starts, _, _ in _TRACKS.values())) for at in range(len(_QUICK))],
    "The EXPS at which each level starts.",
)

TRACKS = Table(
    "Track",
    "Further levels and EXPS shares",
    [key("Track"), Heading("Further level", low=1), "Share %"],
    [(track, further, share) for track, (_, further, share) in _TRACKS.items()],
    "The EXPS that each level past 11 takes, and the part of an award that the vocation keeps.",
)

_KILOS = (
    "0 5 7 7 8 9 10 12 13 14 15 16 17 18 19 20 22 25 28 31 34 39 45 52 60 69 79 90 102 115 115 132 151 175"
)
WATES = Table("Wate", "Wate allowance by STR", [_FROM, "kg"], enumerate(map(int, _KILOS.split())))
_ROBOT_KILOS = "0 4.5 5.6 6.8 7 8 10 12 13 14 15 16 17 18 19 20 22 25 28 31 34 39 45 52 60 69 79 90 102 115"
ROBOT_WATES = Table(
    "Robot wate",
    "A robot's wate allowance by STR",
    [_FROM, "kg"],
    enumerate(map(float, _ROBOT_KILOS.split())),
    "It is multiplied by her STR Prime.",
)

LOADS = Table(
    "Load",
    "Loads",
    [key("Load"), "Value"],
    [("Light", 0.25), ("Normal", 1.5), ("Burdened", 2.5), ("Lift only", 3)],
    "Where each load ends, as a multiple of the wate allowance.",
)
