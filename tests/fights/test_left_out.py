import pytest

from tests.fights.small_fights import fight
from tests.support.rosters import row

ALWAYS = "Nobody takes cover, rolls a critical or retreats."


def test_a_plain_fight_names_nothing():
    assert fight([row("Weapon 1=Axe, Armour=Leather")], (row(Weapon_1="Fist"), 1)).left_out == ALWAYS


@pytest.mark.parametrize(
    ("spec", "named"),
    [
        ("Mutations=Time Stop; Third Eyebrow", "Time Stop, Third Eyebrow"),
        ("Weapon 1=Needler", "Needler (poison)"),
        ("Weapon 1=Axe, Weapon 2=Big Bertha Grenade", "Big Bertha Grenade (stun, area)"),
        ("Weapon 1=Stun baton, Attack Type 1=Strike, Damage 1=1d6", "Stun baton (stun)"),
        ("Weapon 1=Axe, Weapon 2=Stare, Attack Type 2=Psionic", "Stare (psionic save)"),
        ("Weapon 1=Glass Gun", "Glass Gun (special effect)"),
        ("Weapon 1=Axe, Weapon 2=Claw, Attack Type 2=Strike", "Claw (no damage given)"),
        ("Shield=Net or Cloak", "Net or Cloak (no DEF against Shoot)"),
        ("Family=Alien, DEF=500, HPM=9, Abilities=Packs; Poisonous", "Poisonous"),
    ],
)
def test_it_names_each_thing_and_whose_it_is(spec, named):
    assert fight([row(HPM=1)], (row(spec, HPS=1), 1)).left_out == f"It leaves out Foe 0's {named}. {ALWAYS}"


@pytest.mark.parametrize(("hps", "runs_dry"), [(10, False), (400, True)])
def test_a_magazine_is_named_only_if_she_would_empty_it(hps, runs_dry):
    gunner = row("Weapon 1=Bolt Action Rifle, Weapon 2=Zip Gun")  # she never fires the Zip Gun's one shot
    expected = "It leaves out Member 0's Bolt Action Rifle (MP) (runs dry). " * runs_dry + ALWAYS
    assert fight([gunner], (row(HPM=hps, Attacks=0), 1)).left_out == expected
