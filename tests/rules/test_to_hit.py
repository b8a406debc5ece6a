import math
from fractions import Fraction

import pytest

import sheetgen
from tests.support.rosters import persona, random_rows, write

TYPICAL = "AWE=11, CON=11, DEX=11, INT=11, STR=11, HPM=38"


@pytest.mark.parametrize(
    ("spec", "bonus"),
    [
        ("Weapon 1=Spear", 130),
        ("Weapon 1=Spear, Weapon Skill 1=3", 130 + 84),
        ("Weapon 1=Spear, Weapon Skill 1=0", 33),
        ("Weapon 1=Full Auto Lazer Rifle, Weapon Skill 1=4", 150 + 126 + 70),
        ("Weapon 1=Death Ray Pistol, Weapon Skill 1=0", 38 - 125),
        ("Weapon 1=Lazer Rifle, Accuracy 1=0", 150),
        ("Weapon 1=Stare, Attack Type 1=Psionic, Weapon Skill 1=4", None),
    ],
)
def test_the_bonus_takes_skill_and_accuracy(spec, bonus):
    assert persona(spec).attacks[0].bonus == bonus


def test_the_cr_reads_the_attack_table_alone():
    assert persona("Weapon 1=Spear, Weapon Skill 1=9").combat_ratio == persona("Weapon 1=Spear").combat_ratio


def test_a_lite_sabre_adds_no_force_in_the_cr_either():
    found = persona("Weapon 1=Lite Sabre (solid)")
    assert (found.attacks[0].damage, [each.value for each in found.working if each.factor == "Damage"]) == (
        "4d6",
        [24],
    )


@pytest.mark.parametrize(
    ("spec", "facts"),
    [
        ("Weapon 1=Lazer Pistol", (80, 50, None, "15", None)),
        ("Weapon 1=Fragmentation Grenade, STR=13", (13, None, "1", None, None)),
        ("Weapon 1=Mini Grenade (explosive), STR=13", (7, None, None, None, None)),
        ("Weapon 1=Full Auto Pistol, Range 1=25", (25, 70, None, "15", "1d4-1")),
        ("Weapon 1=Spit, Attack Type 1=Fling, Damage 1=1d4, Range 1=3", (3, None, None, None, None)),
    ],
)
def test_range_radius_shots_and_rounds(spec, facts):
    [attack] = persona(spec).attacks
    assert (attack.range, attack.range_penalty, attack.radius, attack.shots, attack.rounds) == facts


def test_dice_left_behind_by_a_swapped_weapon_are_shown_beside_its_own():
    assert persona("Weapon 2=Axe, Damage 2=2d6, Attack Type 2=Fling").overrides == [
        "Axe is typed with attack type Fling in place of its own Strike "
        "and damage 2d6 in place of its own 1d10+2."
    ]
    assert persona("Weapon 1=Axe, Damage 1=d10 + 2, Attack Type 1=strike").overrides == []


def test_chances_and_rolls_equal_a_count_of_the_die():
    seen = set()
    for attack in (
        attack for each in sheetgen.load(write(random_rows(25, seed=5))).personas for attack in each.attacks
    ):
        for defence in (
            (0, 566, attack.max or 900, (attack.max or 900) - 1, 2500) if attack.bonus is not None else ()
        ):
            to_beat = 542 if attack.type.startswith("Area") else defence
            hits = [
                roll for roll in range(1, 1001) if min(roll + attack.bonus, attack.max or math.inf) > to_beat
            ]
            assert attack.chance(defence) == Fraction(len(hits), 1000)
            assert min(attack.roll_needed(defence), 1001) == min(hits, default=1001)
            seen.add(len(hits))
    assert {0, 1000} < seen


@pytest.mark.parametrize(
    ("spec", "mean"),
    [
        ("Weapon 1=Axe", 12.5),
        ("Weapon 1=Gun, Attack Type 1=Flotto, Damage 1=1d6+1d4", 5 * 1.5 * 6),
        ("Weapon 1=Gun, Attack Type 1=Shoot, Damage 1=1d4-9", 0),
        ("Weapon 1=Gas, Attack Type 1=Area Fling, Damage 1=12, Attacks=1/2", 6),
    ],
)
def test_mean_damage_in_a_unit(spec, mean):
    assert persona(spec).attacks[0].damage_if_all_hit == mean


@pytest.mark.parametrize(
    ("more", "match", "text"),
    [
        ({"Weapon_1": "long sword"}, 1, "1 level-one persona"),
        ({"Weapon_1": "long sword", "HPS": -3}, 1, "1 level-one persona"),
        # m = 380 / 6.601 + 0.5 and k = 38 / 6.601 + 0.5
        ({"Weapon_1": "long sword", "HPS": 380}, Fraction(38, 10), "3.8 level-one personas"),
        ({"Weapon_1": "long sword", "DEF": 765}, None, "a typical level-one persona cannot hit her"),
        ({"Attack_Type_1": "Psionic"}, 0, "0 level-one personas"),
        ({"Attack_Type_1": "Strike"}, None, None),
    ],
)
def test_the_even_match(more, match, text):
    found = persona(TYPICAL, **more)
    assert (found.even_match, found.even_match_text) == (match, text)
