import random
from itertools import accumulate, pairwise

import pytest

import sheetgen
from sheetgen.fights.fighters import robot_of
from sheetgen.fights.robots import reserves
from sheetgen.rules.topics.demolition import RESERVE_HPS
from tests.fights import plain_player
from tests.fights.small_fights import FIRST, about, fight, sure
from tests.support.rosters import ATTRIBUTES, CAMPAIGN, edited, persona, row, rules_cell, workbook, write

BOOKS_EXAMPLE = "Family=Robot, HPM=16, AWE=9, CHA=11, CON=8, DEX=21, INT=18, MND=0, STR=12"


def robot(**more):
    """She does no harm, and none of her attributes runs out."""
    return row(**dict.fromkeys(ATTRIBUTES, 99) | more, Family="Robot", Attacks=0)


def test_she_lasts_until_her_hpm_runs_out_and_damage_carries_over():
    # The book gives 110, 99, 89, 80, 72, 64, 57 and so on.
    restarts = robot_of(persona("Family=Robot, HPM=110")).restarts
    assert (restarts[:6], restarts[-3:]) == ((99, 89, 80, 72, 64, 57), (3, 2, 1))
    # From HPM 16 the book's table goes 94, 96 and 98, but its last HPM is 1.
    for damage, units in ((97, 1), (96, 2), (7, 14), (1, 97)):
        assert fight([sure(damage)], (robot(HPM=16), 1)).forecast.units == units


@pytest.mark.parametrize(
    ("name", "percent"), [("AWE", 54), ("CHA", 15), ("CON", 21), ("DEX", 45), ("INT", 49), ("STR", 36)]
)
def test_a_breakdown_hurts_each_attribute_as_often_as_the_books_table(name, percent):
    # One blow causes one breakdown. The foe wins unless that destroys her.
    for score, faces in ((1, 5), (2, 1)):
        foe = sure(1, Family="Robot", HPM=50, **dict.fromkeys(ATTRIBUTES, 30) | {name: score})
        duel = fight([sure(50, "DEX=99, HPM=1")], (foe, 1))
        assert duel.forecast.party_wins == about(percent / 100 * faces / 6)


def test_mnd_and_attributes_that_are_blank_or_0_do_not_count():
    assert fight([sure(1)], (robot(HPM=16, MND=1, CHA="", CON=0), 1)).forecast.units == 97
    assert fight([sure(1)], (robot(HPM=16, **dict.fromkeys(ATTRIBUTES, 0)), 1)).forecast.units == 97


@pytest.mark.parametrize(("hps", "units"), [(5, 86), (0, 81), (-20, 61)])
def test_a_damaged_member_starts_from_her_hps_and_restarts_from_her_hpm(hps, units):
    forecast = fight([robot(HPM=16, HPS=hps)], (sure(1), 1)).forecast
    assert (forecast.party_wins, forecast.units) == (0, units)


def test_her_hps_stand_in_for_an_hpm_that_is_not_typed():
    assert fight([sure(1)], (robot(HPS=16), 1)).forecast.units == 97


@pytest.fixture(scope="module")
def robots_workbook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("robots")
    rows = [sure(1, FIRST, Player="Pat"), robot(Name="Bot", HPM=16)]
    return workbook(write(rows, folder / "robots.csv"), folder)


@pytest.mark.parametrize(("part", "units", "guide"), [(0, 16, 100 / 16), (0.5, 31, 100 / 31), (1, 100, 1)])
def test_the_part_that_she_restarts_with_is_a_house_rule(robots_workbook, part, units, guide):
    def rule(book):
        rules_cell(book, "Dying", "Robot restarts with", "Value").value = part

    roster = sheetgen.load(edited(robots_workbook, rule))
    duel = roster.encounter([("Bot", 1)])
    assert (duel.forecast.units, duel.live_guide) == (units, pytest.approx(guide, rel=0.05))
    assert bool(duel.foes[0].demolition_tables) is bool(part)
    assert duel.exps == sheetgen.load(write([robot(HPM=16)])).personas[0].combat_ratio.exps


def test_the_books_example_lasts_as_long_as_when_every_die_is_rolled():
    example, rng, totals = persona(BOOKS_EXAMPLE), random.Random(1), []
    for _ in range(1000):
        fighter = plain_player.Fighter(example, [])
        totals.append(0)
        while fighter.hps > 0:
            totals[-1] += fighter.hps
            fighter.take(fighter.hps, rng)
    mean = 16 + reserves(robot_of(example), 10_000, 0).mean()
    assert (round(mean), mean) == (96, pytest.approx(sum(totals) / 1000, abs=0.7))


def test_the_estimate_is_within_a_fifth_of_her_mean():
    dice = random.Random(21)
    rows = [
        row(Name=f"Bot {at}", Family="Robot", HPM=int(10 ** dice.uniform(0, 3)))
        | {name: dice.randint(0, dice.choice([3, 12, 24, 24, 40])) for name in ATTRIBUTES}
        | {"CHA": dice.choice(["", 1, 10])}
        for at in range(80)
    ]
    for bot in sheetgen.load(write([*rows, robot(Name="Sturdy", HPM=99_999), robot(HPM=1)])).personas:
        mean = bot.hps + reserves(robot_of(bot), 2000, 0).mean()
        assert bot.hps + bot.figures[RESERVE_HPS] == pytest.approx(mean, rel=0.2)


def test_the_even_match_counts_her_restarts():
    # The typical persona does 11.5 a hit, and takes 38.
    bot = persona(**sure(19, BOOKS_EXAMPLE, DEF=640))
    m, k = 96 / (11.5 * 0.5) + 0.5, 38 / 19 + 0.5
    assert bot.even_match == pytest.approx(((1 + 8 * m / k) ** 0.5 - 1) / 2, abs=0.25)


def test_each_copy_has_a_demolition_table_that_follows_the_rules():
    roster = sheetgen.load(write([row(BOOKS_EXAMPLE, HPS=10)]))
    tables = roster.encounter([("Ada", 30)]).foes[0].demolition_tables
    assert tables == roster.encounter([("Ada", 30)]).foes[0].demolition_tables
    assert tables != roster.encounter([("Ada", 30)], name="Later").foes[0].demolition_tables
    assert (len(tables), len({table[-1].damage for table in tables}) > 1) == (30, True)
    hpms = [14, 12, 10, *range(9, -1, -1)]
    for table in tables:
        assert [line.hpm for line in table] == hpms[: len(table)]
        assert [line.damage for line in table] == list(accumulate([10, *hpms]))[: len(table)]
        ended = [0 in (line.hpm, *line.attributes.values()) for line in table]
        assert ended == [False] * (len(table) - 1) + [True]
        for before, after in pairwise(table):
            hurt = {name for name, score in after.attributes.items() if score != before.attributes[name]}
            assert hurt <= {"Brain": {"INT"}, "Sensors": {"AWE", "INT"}, "Peripheral": set()}.get(
                after.system, hurt
            )


def test_one_gate_warden_beats_five_of_the_example_party():
    roster = sheetgen.load(CAMPAIGN)
    five = [member.name for member in roster.personas if member.player and member.family != "Robot"]
    duel = roster.encounter([("Gate Warden Mk II", 1)], five)
    assert (duel.forecast.party_wins < 0.5, duel.live_guide < 1) == (True, True)
