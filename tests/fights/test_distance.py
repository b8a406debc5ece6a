import pytest

import sheetgen
from tests.fights.small_fights import FIRST, LAST, about, fight, sure
from tests.support.rosters import CAMPAIGN, row

POST = row(LAST, HPM=1, DEF=0, Move=0, Attacks=0)  # any attack that reaches her drops her


@pytest.mark.parametrize(
    ("spec", "apart", "units"),
    [
        ("Move=4", 5, 1),  # moving costs her no attack
        ("Move=4", 6, 2),
        ("Move=4", 30, 8),
        ("Move=2.5", 10, 3),
        ("Move=1, Move Air=9, Move Water=2", 10, 1),
        ("Move=0", 2, 100),
        ("Move=4, Range 1=6", 10, 1),
        ("Move=4, Range 1=5.5", 10, 2),
        ("Move=4, Range 1=0", 5, 1),
        ("Move=4, Attack Type 1=Area Strike, Accuracy 1=999", 10, 3),
        ("Move=0, Attack Type 1=Fling", 999, 1),
        ("Move=4, Attack Type 1=Psionic, Range 1=2", 11, 3),
    ],
)
def test_she_closes_in_until_her_attack_reaches(spec, apart, units):
    attacker = row(Attack_Type_1="Strike", Damage_1=5) | row(f"{FIRST}, {spec}")
    forecast = fight([attacker], (POST, 1), apart=apart).forecast
    assert (forecast.units, forecast.apart) == (units, apart)


@pytest.mark.parametrize(
    ("weapon", "apart", "lost"),
    [
        ("Sling", 10, 0),
        ("Sling", 11, 200),
        ("Sling", 12, 400),
        ("Cryogun", 15, 0),
        ("Cryogun", 16, None),  # a penalty of 1000
        ("Bullwhip", 3, None),  # no penalty
    ],
)
def test_each_hex_past_the_range_takes_the_penalty_from_her_bonus(weapon, apart, lost):
    accuracy = 2000 if lost is None else 0
    shooter = row(FIRST, HPM=1, Move=0, Weapon_1=weapon, Accuracy_1=accuracy)
    duel = fight([shooter], (sure(1, LAST, HPM=1, DEF=542), 1), apart=apart)
    bonus = duel.party[0].persona.attacks[0].bonus
    assert duel.forecast.party_wins == (0 if lost is None else about((1000 - 542 + bonus - lost) / 1000))


def test_she_shoots_on_her_way_in_and_then_strikes():
    both = sure(1, FIRST, Move=3, Attack_Type_2="Strike", Damage_2=10)
    # From 7 and from 4 hexes she does 1, and then 10 and her Force of 5.
    assert fight([both], (POST | {"HPM": 17}, 1), apart=10).forecast.units == 3
    assert fight([both], (POST | {"HPM": 18}, 1), apart=10).forecast.units == 4


@pytest.mark.parametrize(("hps", "wins"), [(3, 1), (4, 0)])
def test_a_shooter_neither_closes_in_nor_backs_away(hps, wins):
    # He covers the 9 hexes in his third turn, so she gets three shots.
    charger = row(LAST, HPM=hps, Move=3, Attack_Type_1="Strike", Damage_1=5)
    duel = fight([sure(1, FIRST, HPM=1, DEF=0, Move=20)], (charger, 1), apart=10)
    assert (duel.forecast.party_wins, duel.forecast.units) == (wins, 3)


def test_she_turns_back_for_a_foe_who_has_passed_her():
    runner = row(LAST, HPM=1, DEF=0, Move=30, Attacks=0)
    hunter = row(FIRST, Move=4, Attack_Type_1="Strike", Damage_1=5)
    forecast = fight([hunter, POST], (runner, 1), apart=20).forecast
    # She is at hex 4 when he stops beside her, or runs on to her friend at hex 0.
    assert (forecast.party_wins, forecast.units) == (1, 2)


def test_with_no_distance_set_it_is_also_played_from_10_and_30_hexes():
    roster = sheetgen.load(CAMPAIGN)
    five = [member.name for member in roster.personas if member.player and member.family != "Robot"]
    unset, far = (roster.encounter([("Toll Raider", 10)], five, apart=apart) for apart in (None, 30))
    assert [forecast.apart for forecast in (unset.forecast, *unset.farther)] == [1, 10, 30]
    assert (unset.farther[1], far.farther) == (far.forecast, [])
    assert unset.forecast.party_wins < 0.5 < 0.95 < far.forecast.party_wins


def test_somebody_with_no_move_is_named_unless_it_cannot_matter():
    note = "Foe 0 has no Move: in the forecast she stays where she starts."
    fights = (fight([row()], (row("Family=Alien, HPM=9, DEF=500"), 1), apart=apart) for apart in (None, 1))
    assert [note in duel.notes for duel in fights] == [True, False]


@pytest.mark.parametrize("apart", [0, -1, 1000, 2.5, "far"])
def test_a_wrong_distance_is_refused(apart):
    with pytest.raises(sheetgen.SheetgenError, match="Apart must be a whole number from 1 to 999"):
        fight([row()], (row(), 1), apart=apart)
