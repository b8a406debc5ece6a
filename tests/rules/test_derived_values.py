import pytest

import sheetgen
from tests.support.rosters import persona, row, write


@pytest.mark.parametrize(
    ("dex", "move"), [(0, 0), (2, 1), (3, 2), (8, 3), (9, 4), (14, 5), (16, 6), (17, 7), (25, 15), (40, 15)]
)
def test_move_and_def_come_from_dex(dex, move):
    anthro, robot = persona(DEX=dex), persona(DEX=dex, Family="Robot")
    assert (anthro.moves, anthro.defence) == ({"land": move}, 500 + 6 * dex)
    assert (robot.moves, robot.defence) == ({"land": 2 * move}, 700)


def test_hpm_is_an_estimate_until_it_is_typed():
    assert (persona(CON=9).hpm, persona(CON=9).hpm_estimated) == (32, True)
    assert (persona(HPM=20).hps, persona(HPM=20).hpm_estimated) == (20, False)


def test_a_typed_zero_is_a_value():
    found = persona(DEF=0, Move=0, HPS=0)
    assert (found.defence, found.moves, found.hps) == (0, {"land": 0}, 0)


@pytest.mark.parametrize(
    ("spec", "level", "next_at"),
    [
        ("EXPS=", 1, 1251),
        ("EXPS=1250", 1, 1251),
        ("EXPS=1251", 2, 2501),
        ("EXPS=450001", 11, 680_001),
        ("EXPS=680000", 11, 680_001),
        ("EXPS=680001", 12, 910_001),
        ("EXPS=999999999", 99, None),
        ("EXPS=1251, Level=5", 5, 20_001),
        ("EXPS=1251, Level=5, Player=Pat", 5, 20_001),
        ("EXPS=59158, Level=3, Vocation=Mercenary, Player=Pat", 6, 70_001),
        ("EXPS=59158, Level=3, Vocation=Mercenary", 3, None),
        ("EXPS=59158, Level=3, Vocation=Mercenary, Player=NPC", 3, None),
        ("EXPS=59158, Level=3, Vocation=Mercenary, Player=Game Master", 3, None),
        ("EXPS=1100001, Vocation=Anti-Knite", 12, 1_350_001),
        ("EXPS=2750, Vocation=Spie", 1, 2751),
        ("EXPS=2001, Family=Robot, Vocation=", 2, 4001),
        ("EXPS=2001, Family=Alien, Vocation=Knite", 1, 3001),
    ],
)
def test_levels_from_exps(spec, level, next_at):
    found = persona(spec)
    assert (found.level, found.next_level_exps) == (level, next_at)


def test_a_note_says_when_level_and_exps_differ():
    roster = sheetgen.load(write([row("Level=2, EXPS=2501, Player=Pat"), row("Name=Bo, Level=3, EXPS=2501")]))
    assert [each.message for each in roster.notices] == [
        "Level is typed as 2 and her EXPS give 3: she is level 3."
    ]


@pytest.mark.parametrize("mark", ["GM", "npc", "Referee", "ref", "DM", "RP", "None", "N.P.C.", "GM (Bob)"])
def test_the_referees_marks_are_no_player(mark):
    roster = sheetgen.load(write([row(Player=mark), row(Name="Bo", Player="Gmork")]))
    assert [each.player for each in roster.personas] == [None, "Gmork"]
    assert [each.column for each in roster.notices] == ["Player"]


@pytest.mark.parametrize("hps", [0, -40])
def test_recording_a_kill_does_not_shrink_the_reward(hps):
    assert persona(HPM=60, HPS=hps).combat_ratio == persona(HPM=60).combat_ratio
    assert persona(CON="", HPS=hps).rated_hps == 0


@pytest.mark.parametrize(
    ("spec", "dead_at", "restarts_with"),
    [
        ("HPM=41", -21, None),
        ("HPM=41, Family=Alien", 0, None),
        ("HPM=110, Family=Robot", None, 99),
        ("HPM=99, Family=Robot", None, 89),
    ],
)
def test_dying(spec, dead_at, restarts_with):
    assert (persona(spec).dead_at, persona(spec).restarts_with) == (dead_at, restarts_with)


@pytest.mark.parametrize(
    ("spec", "speeds"), [("Move=7", (11, 16)), ("Move=0", (None, None)), ("Family=Robot", (None, None))]
)
def test_running_and_bolting(spec, speeds):
    assert (persona(spec).run, persona(spec).bolt) == speeds


@pytest.mark.parametrize(
    ("spec", "kilos"),
    [("STR=1", 5), ("STR=16", 22), ("STR=33", 175), ("STR=60", 175), ("STR=16, Family=Robot", 66)],
)
def test_wate_allowance(spec, kilos):
    assert persona(spec).wate_allowance == kilos


def test_loads():
    assert persona(STR=16).loads == {"light": 5.5, "normal": 33, "burdened": 55, "lift_only": 66}


def test_primes_come_from_attributes_unless_typed():
    assert persona("Family=Robot, DEX=9, INT=20, STR=10").primes == {"DEX": 2, "INT": 4, "STR": 1}
    assert persona("Family=Robot, STR Prime=4").attack_table["Strike"].skilled == 100 + 5 * 10
