import pytest

from sheetgen.pdf.views import persona_view
from tests.support.rosters import persona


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
        ("EXPS=", 1, "1,251"),
        ("EXPS=1250", 1, "1,251"),
        ("EXPS=1251", 2, "2,501"),
        ("EXPS=450001", 11, "680,001"),
        ("EXPS=680000", 11, "680,001"),
        ("EXPS=680001", 12, "910,001"),
        ("EXPS=999999999", 99, ""),
        ("EXPS=1251, Level=5", 5, "20,001"),
        ("EXPS=1100001, Vocation=Anti-Knite", 12, "1,350,001"),
        ("EXPS=2750, Vocation=Spie", 1, "2,751"),
        ("EXPS=2001, Family=Robot, Vocation=", 2, "4,001"),
        ("EXPS=2001, Family=Alien, Vocation=Knite", 1, "3,001"),
    ],
)
def test_levels_from_exps(spec, level, next_at):
    found = persona(spec)
    assert (found.level, persona_view(found)["next_level_exps"]) == (level, next_at)


@pytest.mark.parametrize(
    ("spec", "kilos"),
    [("STR=1", "5"), ("STR=16", "22"), ("STR=33", "175"), ("STR=60", "175"), ("STR=16, Family=Robot", "66")],
)
def test_wate_allowance(spec, kilos):
    assert persona_view(persona(spec))["wate_allowance"] == kilos


def test_loads():
    assert persona_view(persona(STR=16))["loads"] == {
        "light": "5.5",
        "normal": "33",
        "burdened": "55",
        "lift_only": "66",
    }


def test_primes_come_from_attributes_unless_typed():
    assert persona_view(persona("Family=Robot, DEX=9, INT=20, STR=10"))["primes"] == {
        "DEX": "2",
        "INT": "4",
        "STR": "1",
    }
    assert persona("Family=Robot, STR Prime=4").attack_table["Strike"].skilled == 100 + 5 * 10
