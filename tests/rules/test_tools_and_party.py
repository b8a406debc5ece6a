"""Natural attacks and tools, and who is in the party."""

from fractions import Fraction

import pytest

from tests.support.rosters import persona

ALIEN = "Family=Alien, Vocation=, Level=2, STR=12, DEF=610, Move=7, HPM=39"
BITE_AND_SPEAR = f"{ALIEN}, Weapon 1=Bite, Attack Type 1=Strike, Damage 1=1d10, Weapon 2=Spear, Attacks=3"
ROBOT = "Family=Robot, Vocation=, HPM=50"


def figures(attacks):
    return [(attack.tool, attack.bonus, attack.max, attack.damage, attack.per_unit) for attack in attacks]


def looked_up(rated, factor):
    return next(line.value for line in rated.working if line.factor == factor)


def test_an_alien_with_a_spear_keeps_her_own_table_for_her_bite():
    alien = persona(BITE_AND_SPEAR)
    assert figures(alien.attacks) == [(False, 140, 840, "1d10+2", 3), (True, 0, 775, "1d12+7", 1)]
    assert alien.with_tools
    assert alien.table_in_use == "Both"
    assert alien.share_percent == 25
    assert looked_up(alien, "Attacks") == 3


@pytest.mark.parametrize(
    ("spec", "skilled"),
    [
        (BITE_AND_SPEAR, 140),
        (f"{BITE_AND_SPEAR}, Weapon Skill 2=1", 140),
        (f"{ALIEN}, Weapon 1=Spear", 140),
        (f"{BITE_AND_SPEAR}, Vocation=Nomad", 182),
        (f"{ROBOT}, Level=9, Weapon 1=Spear, With Tools=yes", 210),
    ],
)
def test_a_tool_table_counts_for_her_cr_only_with_a_vocation(spec, skilled):
    assert looked_up(persona(spec), "Skilled") == skilled


@pytest.mark.parametrize(
    ("more", "bonuses", "share"),
    [
        ("With Tools=no", [140, 140], 100),
        ("With Tools=yes", [0, 0], 25),
        ("Weapon Skill 2=1", [140, 150], 25),
        ("Vocation=Nomad", [140, 170], 80),
    ],
)
def test_each_attack_uses_its_own_table(more, bonuses, share):
    alien = persona(f"{BITE_AND_SPEAR}, {more}")
    assert ([attack.bonus for attack in alien.attacks], alien.share_percent) == (bonuses, share)


@pytest.mark.parametrize(
    ("spec", "hexes"),
    [
        (f"{ALIEN}, Weapon 1=Spit, Attack Type 1=Fling", 12),
        (f"{ALIEN}, Weapon 1=Spit, Attack Type 1=Fling, Range 1=3", 3),
        (f"{ALIEN}, Weapon 1=Axe (thrown)", 14),
        (f"{ALIEN}, Weapon 1=Glare, Attack Type 1=Shoot", None),
        (f"{ROBOT}, Weapon 1=Spring, Attack Type 1=Fling", None),
    ],
)
def test_an_aliens_natural_fling_reaches_her_str(spec, hexes):
    assert persona(spec).attacks[0].range == hexes


@pytest.mark.parametrize(
    ("spec", "name", "damage"),
    [(ROBOT, "ramming spike", "1d10"), (ROBOT, "Claw", "1d10+10"), ("", "Ram", "1d10+5")],
)
def test_a_robots_ram_has_no_force(spec, name, damage):
    assert persona(spec, Weapon_1=name, Attack_Type_1="Strike", Damage_1="1d10").attacks[0].damage == damage


@pytest.mark.parametrize(("strength", "kilos"), [(1, "9"), (3, "13.6"), (17, "50"), (33, "230")])
def test_a_robot_has_her_own_wate_table(strength, kilos):
    assert persona(ROBOT, STR=strength, STR_Prime=2).wate_allowance == Fraction(kilos)


def test_each_load_has_its_initiative():
    assert list(persona().load_initiative.values()) == [13, 12, 11, 7, 5]


@pytest.mark.parametrize(
    ("weapon", "hex_defence", "reach"),
    [
        ("Rocket Launcher", 600, "75, then −100 a hex, radius\N{NO-BREAK SPACE}2"),
        ("Gas Grenade", 542, "10, radius\N{NO-BREAK SPACE}13"),
        ("Fusion Pistol", None, "60, then −85 a hex"),
        ("Vibro Axe", None, None),
    ],
)
def test_what_a_weapon_aims_at_and_how_far(weapon, hex_defence, reach):
    [attack] = persona(Weapon_1=weapon).attacks
    assert (attack.hex_defence, attack.reach) == (hex_defence, reach)


@pytest.mark.parametrize(
    ("spec", "dead", "in_party"),
    [
        ("Player=Ana", False, True),
        ("Player=GM", False, False),
        ("In Party=yes", False, True),
        ("Player=Ana, In Party=no", False, False),
        ("Player=Ana, In Party=on Tuesdays", False, True),
        ("Player=Ana, HPM=41, HPS=-20", False, True),
        ("Player=Ana, HPM=41, HPS=-21", True, False),
        ("Player=Ana, HPM=41, HPS=-21, In Party=yes", True, False),
        (f"{ALIEN}, Player=Ana, HPS=0", True, False),
        (f"{ROBOT}, Player=Ana, HPS=0", False, True),
        ("Family=Robot, Player=Ana, HPM=0", True, False),
    ],
)
def test_who_is_in_the_party(spec, dead, in_party):
    found = persona(spec)
    assert (found.dead, found.in_party) == (dead, in_party)
