import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import product
from unittest.mock import patch

import pytest

import sheetgen
from sheetgen.fights import forecast as forecasts
from sheetgen.fights.damage import volley_odds
from sheetgen.fights.fighters import Volley
from sheetgen.fights.wording import likelihood
from tests.fights import plain_player
from tests.fights.random_fights import random_fights
from tests.fights.small_fights import FIRST, LAST, about, fight, sure
from tests.support.rosters import CAMPAIGN, edited, random_rows, row, rules_cell, workbook, write


def test_a_duel_where_one_hit_decides():
    # A Strike bonus of 130 hits these on 401 and on 621.
    duel = fight([row("HPM=1, DEF=750, Level=1, DEX=10")], (row("HPM=1, DEF=530"), 1))
    assert duel.chance(duel.party[0].persona.attacks[0], duel.foes[0].persona) == pytest.approx(0.6)
    hers, theirs = 0.6, 0.38
    decided = 1 - (1 - hers) * (1 - theirs)
    assert duel.forecast.party_wins == about((hers / 2 + (1 - theirs) * hers / 2) / decided)
    assert duel.forecast.units == pytest.approx(1 / decided, abs=0.03)
    assert (
        duel.forecast.down == duel.forecast.risks["Member 0"] == pytest.approx(1 - duel.forecast.party_wins)
    )


@pytest.mark.parametrize("lead", [0, 5, -12])
def test_initiative_is_a_d20_with_ties_at_random(lead):
    rolls = product(range(20), repeat=2)
    first = sum((hers + lead > theirs) + (hers + lead == theirs) / 2 for hers, theirs in rolls) / 400
    duel = fight([sure("1", HPM=1, DEX=15 + lead)], (sure("1", HPM=1, DEX=13, Level=3), 1))
    assert (duel.forecast.party_wins, duel.forecast.units) == (about(first), 1)


@pytest.mark.parametrize(("hps", "wins", "units"), [(5, 1, 4), (4, 0, 3)])
def test_she_keeps_her_target_until_it_drops(hps, wins, units):
    # She takes 2, 1 and 1 before the second one drops. Spreading her blows would cost more.
    forecast = fight([sure("5", FIRST, HPM=hps)], (sure("1", LAST, HPM=10), 2)).forecast
    assert (forecast.party_wins, forecast.units) == (wins, units)


def test_targets_are_picked_at_random_among_those_standing():
    # The two foes drop two of the five, and the others finish them.
    forecast = fight([sure("9", LAST, HPM=1)] * 5, (sure("1", FIRST, HPM=1), 2)).forecast
    assert (forecast.party_wins, forecast.down, forecast.units) == (1, 2, 1)
    assert list(forecast.risks.values()) == [about(2 / 5)] * 5


@pytest.mark.parametrize(
    ("attack", "chance"),
    [
        ("Attack Type 1=Psionic, Damage 1=4, Attacks=1/2", 1 / 2),
        ("Attack Type 1=Psionic, Damage 1=2, Attacks=1.25", 1 / 4),
        ("Attack Type 1=Psionic, Damage 1=2d6-6", 1 / 6),
        ("Attack Type 1=Psionic, Damage 1=1d10-6, Attacks=2", 25 / 100),  # a low roll heals nobody
        ("Attack Type 1=Area Strike, Damage 1=4", (1000 - 542 + 190) / 1000),  # at the hex, whatever her DEF
    ],
)
def test_one_turn_has_the_odds_of_its_dice(attack, chance):
    duel = fight([row(f"{FIRST}, {attack}", HPM=1)], (sure("1", LAST, HPM=4, DEF=2000), 1))
    assert duel.forecast.party_wins == about(chance)


def test_a_flotto_hit_lands_up_to_three_rounds():
    gunner = row(f"{FIRST}, Attack Type 1=Flotto, Damage 1=50, Attacks=1, HPM=1")
    assert fight([gunner], (sure("1", LAST, HPM=100, DEF=0), 1)).forecast.party_wins == about(2 / 4)


def test_she_uses_the_best_attack_for_each_target():
    armed = sure("5", FIRST, HPM=9, Attack_Type_2="Strike", Damage_2="99")
    assert fight([armed], (row(HPM=15, DEF=0, Attacks=0), 1)).forecast.units == 1
    assert fight([armed], (row(HPM=15, DEF=2000, Attacks=0), 1)).forecast.units == 3


@pytest.mark.parametrize(("hps", "wins"), [(100, 1), (101, 0)])
def test_after_a_hundred_units_the_party_has_not_won(hps, wins):
    forecast = fight([sure("1", DEF=2000)], (row(HPM=hps), 1)).forecast
    assert (forecast.party_wins, forecast.units, forecast.down) == (wins, 100, 0)
    assert forecast.undecided == 1 - wins


def test_the_fallen_sit_out_and_a_fallen_foe_fights_at_full_strength():
    party = [sure("10", FIRST, HPM=9), sure("99", HPM=9, HPS=0), row("Family=Alien, HPM=5")]
    result = fight(party, (row(HPM=30, HPS=-2, Attacks=0), 1), (row("Family=Robot"), 1))
    assert (result.forecast.units, list(result.forecast.risks)) == (3, ["Member 0"])
    assert result.notes[-3:] == [
        "Member 1 is already down: she sits out of the forecast.",
        "Member 2 has no DEF: left out of the forecast.",
        "Foe 1 has no hit points: left out of the forecast.",
    ]
    assert fight(party[1:], (row(), 1)).forecast is None


def test_house_rules_count():
    gunner = row(f"{FIRST}, Player=Pat, Attack Type 1=Flotto, Damage 1=50, Attacks=1, HPM=1")
    path = workbook([gunner, sure("1", LAST, Name="Foe", HPM=100, DEF=0)])
    path = edited(path, lambda book: setattr(rules_cell(book, "Hitting", "Flotto die", "Value"), "value", 10))
    assert sheetgen.load(path).encounter([("Foe", 1)]).forecast.party_wins == about(8 / 10)


def test_a_volleys_odds_equal_a_count_of_every_way_it_can_fall():
    rolls = [max(0, a + b - 4) for a, b in product(range(1, 4), range(1, 5))]
    ways = Counter()
    for hit, rounds, *dice in product([True, True, True, False], range(3), rolls, rolls):
        ways[hit * sum(dice[:rounds])] += 1 / (12 * len(rolls) ** 2)
    expected = [0] * 8
    for (one, first), (other, second), happens in product(ways.items(), ways.items(), (0, 1)):
        expected[min(7, one + other * happens)] += first * second / 2
    assert list(volley_odds(Volley(0.75, 1.5, ((1, 3), (1, 4)), -4, (0, 1, 2)), 7)) == pytest.approx(expected)


def test_enormous_dice_keep_their_mean():
    odds = volley_odds(Volley(0.5, 3, ((40, 1000),), 7), 99_999)
    assert (odds.sum(), odds @ range(len(odds))) == pytest.approx((1, 1.5 * (40 * 500.5 + 7)))


@pytest.mark.parametrize("apart", [1, 25])
def test_it_agrees_with_a_plain_player(apart):
    rosters = [sheetgen.load(CAMPAIGN), sheetgen.load(write(random_rows(40, seed=3)))]
    fights = [battle for roster in rosters for battle in random_fights(roster, 30, seed=4, apart=apart)]
    with patch.object(forecasts, "FIGHTS", 100):
        close = [
            replace(battle)  # without this rough forecast
            for battle in fights
            if 0.5 < battle.live_guide < 2
            and 0.1 < battle.forecast.party_wins < 0.9
            and battle.forecast.units < 30
        ]
    families = {persona.family for battle in close for side in battle.sides for persona in side}
    assert (len(close) >= 3, "Robot" in families) == (True, True)
    for battle in close:
        ours, plain = battle.forecast, plain_player.play(battle, 700)
        assert plain.party_wins == about(ours.party_wins, 650)
        assert plain.units == pytest.approx(ours.units, rel=0.08)
        assert plain.risks == pytest.approx(ours.risks, abs=0.08)


def test_the_same_fight_gives_the_same_figures():
    one, other = (sheetgen.load(CAMPAIGN).encounter([("Toll Raider", 11)]).forecast for _ in range(2))
    assert (one, one.fights) == (other, 10_000)


def test_a_huge_fight_is_played_fewer_times():
    forecast = fight([row()] * 6, *[(row(), 99)] * 12).forecast
    assert (100 <= forecast.fights < 10_000, forecast.party_wins, forecast.down) == (True, 0, 6)


def test_no_percentage_reads_as_certain():
    chances = [0, 0.0049, 0.005, 0.385, 0.9949, 0.995, 1]
    assert list(map(likelihood, chances)) == ["<1%", "<1%", "1%", "39%", "99%", ">99%", ">99%"]


def test_numpy_waits_until_a_forecast_is_wanted():
    script = (
        "import sys, sheetgen; fight = sheetgen.load(sys.argv[1]).encounter([('Gutter Maw', 1)]);"
        "print('numpy' in sys.modules, fight.forecast.fights, 'numpy' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", script, CAMPAIGN], capture_output=True, text=True)
    assert result.stdout == "False 10000 True\n"
