import math
from fractions import Fraction

import pytest

import sheetgen
from tests.support.rosters import CAMPAIGN, random_rows, row, write


def test_chances_equal_a_count_of_all_the_rolls():
    roster = sheetgen.load(write(random_rows(30, seed=5)))
    fight = roster.encounter([("Persona 0x", 1)])
    seen = set()
    for attack in (attack for each in roster.personas for attack in each.attacks):
        for target in roster.personas:
            defence = 542 if attack.type.startswith("Area") else target.defence
            if attack.skilled is None or defence is None:
                expected = None
            else:
                hits = sum(
                    min(roll + attack.skilled, attack.max or math.inf) > defence for roll in range(1, 1001)
                )
                expected = Fraction(hits, 1000)
            assert fight.chance(attack, target) == expected
            seen.add(expected)
    assert {None, 0, 1} < seen


@pytest.mark.parametrize(("defence", "chance"), [(754, Fraction(376, 1000)), (755, 0)])
def test_max_must_be_above_def(defence, chance):
    roster = sheetgen.load(write([row(), row(Name="Foe", DEF=defence)]))
    ada, foe = roster.personas
    assert roster.encounter([("Foe", 1)]).chance(ada.attacks[0], foe) == chance


def test_totals_and_shares():
    fight = sheetgen.load(CAMPAIGN).encounter([("toll raider", 4), ("Gutter Maw", 1)])
    assert (fight.cr, fight.exps, fight.fair_fight) == (4 * 6.5 + 8, 4 * 793 + 1024, "34 level-one personas")
    shares = [(each.share, each.percent, each.scaled_share) for each in fight.party]
    assert shares == [
        (700, 75, 525),
        (700, 100, 700),
        (700, 10, 70),
        (700, 75, 525),
        (700, 20, 140),
        (700, 5, 35),
    ]


def test_a_foe_without_a_cr_is_named_and_an_empty_party_still_gives_the_foes():
    roster = sheetgen.load(write([row(), row("Name=Blob, Family=Alien")]))
    fight = roster.encounter([("Ada", 2), ("Blob", 3)])
    assert fight.cr == 2 * roster.personas[0].combat_ratio.cr
    assert (fight.notes, fight.party) == (["Blob has no CR: left out of the totals."], [])


def test_a_party_that_is_no_threat_divides_nothing():
    harmless = "Vocation=Biologist, AWE=6, DEX=6, INT=6, STR=6, HPM=15, DEF=450, Attacks=1/2"
    fight = sheetgen.load(write([row(harmless, Player="Pat"), row(harmless, Name="Bo")])).encounter(
        [("Bo", 1)]
    )
    assert (fight.cr, fight.fair_fight, fight.party[0].share) == (0, "no threat", 0)


def test_a_picked_party_counts_each_member_once():
    fight = sheetgen.load(CAMPAIGN).encounter([("Gutter Maw", 1)], party=["Ferryman", "brakka", "Brakka"])
    assert [(each.persona.name, each.share, each.percent) for each in fight.party] == [
        ("Ferryman", 512, 20),
        ("Brakka", 512, 100),
    ]
