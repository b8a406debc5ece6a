import math
from fractions import Fraction

import pytest

import sheetgen
from sheetgen.fights.encounter import Progress
from tests.support.rosters import CAMPAIGN, random_rows, row, write


def test_chances_equal_a_count_of_all_the_rolls():
    roster = sheetgen.load(write(random_rows(30, seed=5)))
    fight = roster.encounter([("Persona 0x", 1)])
    seen = set()
    for attack in (attack for each in roster.personas for attack in each.attacks):
        for target in roster.personas:
            defence = 542 if attack.type.startswith("Area") else target.defence
            if attack.bonus is None or defence is None:
                expected = None
            else:
                hits = sum(
                    min(roll + attack.bonus, attack.max or math.inf) > defence for roll in range(1, 1001)
                )
                expected = Fraction(hits, 1000)
                assert min(attack.roll_needed(target.defence), 1001) == 1001 - hits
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
    assert (fight.notes[0], fight.party, fight.forecast) == (
        "Blob has no CR: left out of the totals.",
        [],
        None,
    )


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


def test_exps_after_the_fight_and_the_new_level():
    party = [
        row("Name=Near, Player=Pat, EXPS=1000"),
        row("Name=New, Player=Pat"),
        row("Name=Unknown, Player=Pat, Level=3"),
    ]
    fight = sheetgen.load(write(party), CAMPAIGN).encounter([("Toll Raider", 1)], ["Near", "New", "Unknown"])
    # A Nomad reaches level 2 at 1,251, and keeps 80% of her share of 793.
    assert [(each.after, each.scaled_after) for each in fight.party] == [
        (Progress(1265, 2), Progress(1212, None)),
        (Progress(265, None), Progress(212, None)),
        (Progress(2766, None), Progress(2713, None)),  # from 2,501, where level 3 starts
    ]


@pytest.mark.parametrize(("hps", "wounded"), [("", False), (20, False), (19, True), (0, False), (25, False)])
def test_a_foe_is_wounded_when_she_is_rated_below_her_hpm(hps, wounded):
    assert sheetgen.load(write([row(HPM=20, HPS=hps)])).encounter([("Ada", 1)]).foes[0].wounded is wounded


def test_the_party_follows_in_party_and_never_has_the_dead():
    rows = [
        row("Name=Alive, Player=Pat, HPM=20, HPS=-9"),
        row("Name=Dead, Player=Pat, HPM=20, HPS=-10, In Party=yes"),
        row("Name=Away, Player=Pat, In Party=no"),
        row("Name=Hireling, In Party=yes"),
        row("Name=Rat"),
    ]
    roster = sheetgen.load(write(rows))
    usual, picked = (roster.encounter([("Rat", 3)], party) for party in ((), ["Dead", "Away"]))
    assert [(member.persona.name, member.share) for member in usual.party] == [
        (name, math.ceil(usual.exps / 2)) for name in ("Alive", "Hireling")
    ]
    assert usual.foes[0].share == math.ceil(usual.exps / 6)
    assert usual.notes[0] == "Not in the party, so with no share: Dead (dead), Away."
    assert [(member.persona.name, member.share) for member in picked.party] == [("Away", picked.exps)]
    assert picked.notes == ["Not in the party, so with no share: Dead (dead)."]
