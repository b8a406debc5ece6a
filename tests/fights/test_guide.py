from fractions import Fraction

import pytest

import sheetgen
from benchmarks.rosters import write_roster
from tests.fights.random_fights import random_fights, score
from tests.support.rosters import CAMPAIGN, row, write


def guide(*rows, foes):
    return sheetgen.load(write(list(rows))).encounter(foes).live_guide


def sure(name, damage, **more):
    return row(Name=name, Attack_Type_1="Psionic", Damage_1=damage, **more)


def test_it_is_hit_points_times_damage_and_overkill_is_wasted():
    party = [sure("A", 50, HPM=30, Player="Pat"), sure("B", 4, HPM=20, Player="Pat")]
    assert guide(*party, sure("Foe", 3, HPM=10), foes=[("Foe", 4)]) == Fraction(50 * (10 + 4), 40 * 12)


def test_a_robot_counts_her_restarts_and_outlasts_her_allies():
    # The robot takes about 96 in all, so 80 of the party's 125 hit points are her restarts.
    party = [
        sure("Bot", 2, HPM=16, Player="Pat", Family="Robot", DEF=560),
        sure("A", 10, HPM=29, Player="Pat"),
    ]
    expected = 125 * (2 + 10 * (45 / 125) ** 0.5) / (100 * 5)
    assert guide(*party, sure("Foe", 5, HPM=100), foes=[("Foe", 1)]) == pytest.approx(expected, rel=0.1)


def test_a_foe_whom_nobody_can_hit_is_not_hidden_by_soft_ones():
    rows = [row(Player="Pat", HPM=200), row(Name="Wall", DEF=900, HPM=1), row(Name="Rat", DEF=100, HPM=1)]
    assert guide(*rows, foes=[("Rat", 2)]) > 1 > guide(*rows, foes=[("Rat", 2), ("Wall", 1)])


def test_it_leaves_out_whom_the_forecast_does():
    rows = [sure("A", 5, HPM=30, Player="Pat"), sure("Foe", 3, HPM=10, HPS=0), row("Name=Blob, Family=Alien")]
    fallen = sure("B", 9, HPM=30, HPS=0, Player="Pat")
    assert guide(*rows, fallen, foes=[("Foe", 1), ("Blob", 9)]) == Fraction(30 * 5, 10 * 3)
    assert guide(*rows, foes=[("Blob", 1)]) is None


@pytest.mark.parametrize("varied", [False, True], ids=["the example", "a wildly varied roster"])
def test_it_names_the_winner_of_at_least_95_in_100_clear_fights(tmp_path, varied):
    write_roster(tmp_path / "varied.csv", 60, seed=11)
    roster = sheetgen.load(tmp_path / "varied.csv" if varied else CAMPAIGN)
    clear, by_guide, by_ratios = score(random_fights(roster, 90 if varied else 50, seed=12), plays=100)
    assert (clear > 40, by_guide >= 0.95, by_guide > by_ratios) == (True, True, True)
