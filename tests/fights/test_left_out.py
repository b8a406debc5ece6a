import pytest

from tests.fights.small_fights import fight
from tests.support.rosters import row

ALWAYS = "Nobody takes cover, rolls a critical or retreats."


def test_a_plain_fight_names_nothing():
    assert fight([row("Weapon 1=Axe, Armour=Leather")], (row(Weapon_1="Fist"), 1)).left_out == ALWAYS


@pytest.mark.parametrize(
    ("spec", "named"),
    [
        ("Mutations=Time Stop; Third Eyebrow", "Foe 0's Time Stop and Third Eyebrow"),
        ("Weapon 1=Needler", "that Foe 0's Needler poisons"),
        (
            "Weapon 1=Axe, Weapon 2=Big Bertha Grenade",
            "that Foe 0's Big Bertha Grenade stuns and hits an area",
        ),
        ("Weapon 1=Stun baton, Attack Type 1=Strike, Damage 1=1d6", "that Foe 0's Stun baton stuns"),
        (
            "Weapon 1=Axe, Weapon 2=Stare, Attack Type 2=Psionic",
            "that Foe 0's Stare calls for a psionic save",
        ),
        ("Weapon 1=Glass Gun", "the effect of Foe 0's Glass Gun (+200 to hit armour made of pieces)"),
        ("Weapon 1=Axe, Weapon 2=Claw, Attack Type 2=Strike", "the damage of Foe 0's Claw (none is typed)"),
        ("Shield=Net or Cloak", "the effect of Foe 0's Net or Cloak (no DEF against Shoot)"),
        ("Family=Alien, DEF=500, HPM=9, Abilities=Packs; Poisonous", "Foe 0's Poisonous"),
        (
            "Family=Robot, Weapon 1=Ram, Attack Type 1=Strike, Damage 1=1d6+1d4",
            "that Foe 0's Ram does more damage above 3 h/u",
        ),
        ("Mutations=Sonar, Weapon 1=Needler", "Foe 0's Sonar, and that her Needler poisons"),
    ],
)
def test_it_names_each_effect_and_whose_it_is(spec, named):
    assert fight([row(HPM=1)], (row(spec, HPS=1), 1)).left_out == f"It leaves out {named}. {ALWAYS}"


@pytest.mark.parametrize(("hps", "runs_dry"), [(10, False), (400, True)])
def test_a_magazine_is_named_only_if_she_would_empty_it(hps, runs_dry):
    gunner = row("Weapon 1=Bolt Action Rifle, Weapon 2=Zip Gun")  # she never fires the Zip Gun's one shot
    expected = "It leaves out that Member 0's Bolt Action Rifle (MP) runs dry. " * runs_dry + ALWAYS
    assert fight([gunner], (row(HPM=hps, Attacks=0), 1)).left_out == expected


def test_a_flotto_weapon_spends_fifteen_shots_a_unit():
    played = fight([row("Weapon 1=Full Auto Lazer Pistol (HP)")], (row(HPM=200, Attacks=0), 1))
    assert 2 < played.forecast.units < 6  # its 30 shots would last for six units of five rolls
    assert "Full Auto Lazer Pistol (HP) runs dry" in played.left_out
