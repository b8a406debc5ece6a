"""What her vocation, her genus and her mutations change."""

import pytest

import sheetgen
from sheetgen.parsing.other_names import GENERA
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import Rulebook
from tests.support.rosters import persona, row, write


@pytest.mark.parametrize(
    ("spec", "defence"),
    [
        ("Level=1", 600),
        ("Level=4", 720),
        ("Level=10", 960),
        ("Level=15", 960),
        ("Level=4, Armour=a tuxedo", 720),
        ("Level=4, Armour=Leather", 610),
        ("Level=4, Shield=Small Shield", 595),
        ("Level=4, DEF=600", 600),
        ("Level=4, Family=Robot", 700),
    ],
)
def test_an_unarmoured_spie_dodges(spec, defence):
    assert persona(spec, Vocation="Spie").defence == defence


def test_martial_arts_that_may_be_typed_in_too_are_pointed_out():
    [note] = persona("Vocation=Spie, Level=4, Extra DEF=120").overrides
    assert note.startswith("DEF already has 160 for martial arts.")
    assert persona("Vocation=Spie, Level=4, Extra DEF=25").overrides == []


def test_a_spies_martial_arts_rise_with_her_level():
    rows = [row(Name=f"S{at}", Vocation="Spie", Level=at, Weapon_1="Martial Arts") for at in range(1, 12)]
    attacks = [spie.attacks[0] for spie in sheetgen.load(write(rows)).personas]
    assert [attack.per_unit for attack in attacks] == [1, 2, 2, 3, 4, 4, 4, 5, 5, 6, 6]
    assert [attack.damage for attack in attacks] == [*["1d6"] * 5, "1d8", "1d10", "1d10", *["1d12"] * 3]
    assert attacks[2].remarks.startswith("1 before her opponent attacks, 1 as her opponent attacks · ")


@pytest.mark.parametrize(
    ("spec", "weapons"),
    [
        ("", ["Martial Arts"]),
        ("Weapon 1=Axe", ["Axe", "Martial Arts"]),
        ("Weapon 2=Axe", ["Martial Arts", "Axe"]),
        ("Weapon 1=Axe, Weapon 2=Axe, Weapon 3=Axe", ["Axe", "Axe", "Axe", "Martial Arts"]),
        ("Weapon 1=Axe, Weapon 2=Axe, Weapon 3=Axe, Weapon 4=Axe", ["Axe"] * 4),
        ("Weapon 3=martial arts", ["Martial Arts"]),
        ("Weapon 1=Martial Arts (kicks)", ["Martial Arts"]),
        ("Armour=Leather", ["Fist"]),
        ("Shield=Small Shield, Weapon 1=Axe", ["Axe"]),
        ("Armour=Leather, Mutations=Static Quills", ["Martial Arts"]),
        ("Family=Alien", ["Fist"]),
        ("Family=Robot", ["Fist"]),
    ],
)
def test_an_unarmoured_spie_has_martial_arts_as_her_first_free_attack(spec, weapons):
    assert [attack.weapon for attack in persona(spec, Vocation="Spie").attacks] == weapons


def test_unlisted_martial_arts_count_as_listed_ones_do():
    listed = persona("Vocation=Spie, Level=7, Weapon 1=Martial Arts")
    unlisted = persona("Vocation=Spie, Level=7")
    assert unlisted.attacks == listed.attacks
    assert unlisted.combat_ratio == listed.combat_ratio


def test_a_spie_has_a_fist_where_the_group_has_removed_martial_arts():
    rulebook = Rulebook({("Weapons", "Martial Arts"): None})
    spie = persona("Vocation=Spie")
    assert Persona(spie.cells, rulebook.program.run(spie.cells)).attacks[0].weapon == "Fist"


@pytest.mark.parametrize(
    ("spec", "damage", "per_unit"),
    [
        ("Armour=Leather", "1d6", 1),
        ("Shield=Small Shield", "1d6", 1),
        ("Family=Alien, Armour=Leather", "1d12", 5),
    ],
)
def test_armour_makes_an_anthro_spies_martial_arts_plain(spec, damage, per_unit):
    [attack] = persona(spec, Vocation="Spie", Level=9, Weapon_1="Martial Arts").attacks
    assert attack.damage == damage
    assert attack.per_unit == per_unit


def test_dice_typed_at_an_earlier_level_are_pointed_out():
    spie = persona("Vocation=Spie, Level=9, Weapon 1=Martial Arts, Damage 1=1d6")
    assert spie.overrides == ["Martial Arts is typed with damage 1d6 in place of its own 1d12."]


def test_anyone_elses_martial_arts_stay_as_listed():
    [attack] = persona("Level=9, Weapon 1=Martial Arts").attacks
    assert attack.damage == "1d6"
    assert attack.per_unit == 1


@pytest.mark.parametrize(
    ("spec", "ambush", "poison", "psionic"),
    [
        ("Genus=Canine", 12, 12, 12),
        ("Genus=Avarian", 32, 12, 12),
        ("Genus=Avarian, Family=Alien", 12, 12, 12),
        ("Genus=Avarian, Mutations=Sonar", 32, 12, 12),
        ("Mutations=Sonar (clicks)", 32, 12, 12),
        ("Mutations=Heightened Attribute (awareness)", 32, 12, 12),
        ("Genus=Insectoid, MND=15", 12, 12, 21),
        ("Mutations=Psionic Defence", 12, 12, 22),
        ("Mutations=Psionic Defence, MND=4", 12, 12, 18),
        ("Mutations=New Organ (mental attack absorbing), MND=4", 12, 12, 10),
        ("Mutations=Psionic Defence; New Organ (mental attack absorbing)", 12, 12, 22),
        ("Mutations=Psionic Defence; Psychopenia, Genus=Insectoid", 12, 12, 2),
        ("Mutations=Toxipenia", 12, 2, 12),
        ("Mutations=Wings (no Toxipenia)", 12, 12, 12),
    ],
)
def test_saves(spec, ambush, poison, psionic):
    assert persona(spec, Level=2).saves == {"ambush": ambush, "poison": poison, "psionic": psionic}


def test_heightened_dexterity_is_tripled_in_her_roll_and_not_in_her_initiative():
    mutant = persona("DEX=16, Mutations=Heightened Attribute (dexterity)")
    assert (mutant.rolls["DEX"], mutant.rolls["STR"], mutant.initiative) == (49, 11, 17)


@pytest.mark.parametrize(
    ("mutation", "defence", "counts"),
    [("Static Quills", 696, False), ("Carapace (total)", 794, False), ("Carapace (partial)", 744, True)],
)
def test_some_mutations_rule_out_a_suit_but_not_a_shield(mutation, defence, counts):
    roster = sheetgen.load(write([row("STR=20, Armour=Leather, Shield=Small Shield", Mutations=mutation)]))
    [mutant] = roster.personas
    assert (mutant.defence, mutant.armour is not None) == (defence, counts)
    assert ("Leather is not counted" in str(roster.warnings)) is not counts


@pytest.mark.parametrize("genus", [*GENERA, "Pure Strain Human", "rodents"])
def test_each_genus_has_a_line(genus):
    details = persona(Genus=genus).genus_details
    assert (details["name"][:4].lower(), len(details["effect"]) > 20) == (genus[:4].lower(), True)


@pytest.mark.parametrize(
    ("spec", "place", "line"),
    [
        ("Mutations=Dermatofortia", "combat", "Dermatofortia: the 30 to 210 that she rolled"),
        ("Mutations=Wings; Precognition", "rolls", "Precognition: she cannot be ambushed."),
        ("Mutations=Weather Tell", "tasks", "Add her AWE to a gut task"),
        ("Mutations=Weather Tell", "tasks", "Weather Tell: +42 to nomad tasks."),
        ("Vocation=Spie, Level=2", "combat", "DEF includes 80 for martial arts"),
        ("Family=Alien, Weapon 1=Spear, Attacks=3", "combat", "Her Attacks cell is for natural attacks"),
    ],
)
def test_what_is_not_counted_stands_beside_its_figure(spec, place, line):
    assert line in persona(spec).remarks[place]


@pytest.mark.parametrize(
    ("spec", "due"),
    [
        ("Level=1", "1 Strike, 1 Fling, 1 Shoot"),
        ("Level=3", "2 Strike, 1 Fling, 2 Shoot"),
        ("Level=30, Vocation=Anti-Knite", "4 Strike, 4 Fling, 5 Shoot"),
        ("Level=4, Vocation=Mechanic", "2 Strike, 1 Fling, 2 Shoot"),
        ("Level=9, Vocation=Nothing", "1 in all"),
        ("Family=Robot, Vocation=", None),
    ],
)
def test_weapon_skills_due(spec, due):
    assert persona(spec).weapon_skills_due == due
