from fractions import Fraction

import pytest

import sheetgen
from tests.support.rosters import errors, persona, row, write


@pytest.mark.parametrize(
    ("column", "typed", "tidy"),
    [
        ("Vocation", "anti knite", "Anti-Knite"),
        ("Vocation", "merc", "Mercenary"),
        ("Vocation", "Spy", "Spie"),
        ("Vocation", "Knight", "Knite"),
        ("Attack Type 1", "Sotto (2)", "Sotto-2"),
        ("Attack Type 1", "Area, Fling", "Area Fling"),
        ("Attack Type 1", "Chrono (Time)", "Chrono"),
        ("Attack Type 1", "b", "Fling"),
        ("Abilities", "Combot, Heavy Offensive", "Heavy Offensive"),
        ("Abilities", "Combot, Any, anti-grav", "Combot; Antigrav"),
        ("Abilities", "Pack, no tools;", "Packs; No Tools"),
        ("Damage 1", "2D8 + 1", "2d8+1"),
        ("Damage 1", "D6+d4 − 1", "1d6+1d4-1"),
        ("Damage 1", "12.0", "12"),
        ("AWE", "12.0", 12),
        ("AWE", "12,00", 12),
        ("Level", "3rd", 3),
        ("Move Air", "6 h/u", 6),
        ("Attacks", "1/2", Fraction(1, 2)),
        ("Attacks", "1½", Fraction(3, 2)),
        ("HPS", "−3", -3),
        ("HPM", "12 (max 20)", 20),
        ("HPM", "90 (20d10)", 90),
        ("Move", "1/2", Fraction(1, 2)),
        ("DEF", "1,100", 1100),
        *(("EXPS", each, 12000) for each in ("12,000", "12.000", "12 000", "12'000", "12,000.00", "1.2E+4")),
        ("EXPS", "1.234.567", 1234567),
        ("Extra Multiplier", "x1,125", Fraction(9, 8)),
        ("With Tools", "TRUE", "yes"),
        ("CR Attribute", "charisma", "CHA"),
        *(("DEF", each, None) for each in ("-", "--", "n/a", "N/A")),
        ("Weapon 1", "fusion pistol", "Fusion Pistol"),
        ("Weapon 1", "Lazer Rifle (HP)", "Lazer Rifle (HP)"),
        ("Weapon 1", "laser rifle", "Lazer Rifle (MP)"),
        ("Weapon 1", "long sword", "Sword, long"),
        ("Weapon 1", "Longsword", "Sword, long"),
        ("Weapon 1", "spear", "Spear"),
        ("Weapon 1", "thrown spear", "Spear (thrown)"),
        ("Mutations", "total carapace, launchable quills", "Carapace (total); Launchable Quills (plain)"),
        ("Mutations", "Tail (long, striped)", "Tail (long, striped)"),
        ("Interests", "Repair (2), Lore x3, Art: 4, Box +2", "Repair-2; Lore-3; Art-4; Box-2"),
        ("Name", "Ada\x1b[31m\n Red", "Ada[31m Red"),
    ],
)
def test_tidy_spelling(column, typed, tidy):
    assert persona(**{"Attack Type 1": "Strike", column: typed}).cells.get(column) == tidy


@pytest.mark.parametrize("spec", ["Vocation=Robot", "Vocation=robot, Family=Robot", "Vocation=, Race=Robot"])
def test_a_family_typed_as_the_vocation(spec):
    found = persona(spec)
    assert (found.family, found.vocation, found.tool_table) == ("Robot", None, None)


def test_a_named_weapon_gives_type_damage_and_range_but_typed_ones_win():
    named, typed = persona(
        Weapon_1="laser rifle", Weapon_2="laser rifle", Attack_Type_2="Sotto-2", Damage_2="9"
    ).attacks
    assert (named.type, named.damage, named.range) == ("Shoot", "3d10", 150)
    assert (typed.type, typed.damage, typed.range) == ("Sotto-2", "9", 150)


def test_any_name_will_do_with_its_own_type_and_damage():
    assert persona("Weapon 1=bow, Attack Type 1=Fling, Damage 1=1d20").attacks[0].weapon == "bow"


@pytest.mark.parametrize(
    ("column", "typed", "message"),
    [
        ("AWE", "12.5", "whole number"),
        ("AWE", "1 2", "whole number"),
        ("DEF", "1.000", "could be 1 or 1000"),
        ("Extra Pluses", "1,250", "could be 1.25 or 1250"),
        ("Extra Multiplier", "0", "above 0"),
        ("HPM", "20 (12 left)", "whole number"),
        ("Move", "6/12", "two figures"),
        ("Move", "6 (fly 12)", "two figures"),
        ("Attacks", "02-Jan", "turns 1/2 into one"),
        ("Attacks", "1/2/2027", "turns 1/2 into one"),
        ("Attack Type 1", "Sotto", "Did you mean"),
        ("Weapon 1", "bow", '"Bow, small" or "Bow, large"'),
        ("Weapon 1", "fusoin pistol", 'Did you mean "Fusion Pistol"'),
        ("Mutations", "Carapace", '"Carapace (mondo)", "Carapace (partial)"'),
        ("Mutations", "; ".join(f"M{at}" for at in range(13)), "up to 12"),
        ("Abilities", "Swarmz", 'Did you mean "Swarms"'),
        ("Vocation", "", "is blank"),
        ("Vocation", "none", "Anti-Knite"),
        ("Name", "", "is blank"),
    ],
)
def test_a_bad_cell_says_why(column, typed, message):
    [problem] = errors(write([row(**{column: typed})]))
    assert (problem.file, problem.row, problem.column, problem.value) == ("roster.csv", 2, column, typed)
    assert message in problem.message


@pytest.mark.parametrize(
    "damage", ["2d", "0d6", "2d0", "2d6 1", "1d6-1d4", "1d6+1d4+1d8", "1.5", "-3", "1e3", "2x6"]
)
def test_bad_dice(damage):
    assert [each.column for each in errors(write([row(Attack_Type_1="Shoot", Damage_1=damage)]))] == [
        "Damage 1"
    ]


def test_cr_attribute_must_name_a_filled_one():
    assert [each.column for each in errors(write([row("CHA=, CR Attribute=CHA")]))] == ["CR Attribute"]


def test_an_unknown_mutation_draws_a_warning_and_does_not_count():
    roster = sheetgen.load(write([row(Mutations="Wingz")]))
    assert 'Did you mean "Wings"' in roster.warnings[0].message
    assert roster.personas[0].combat_ratio == persona().combat_ratio


def test_personas_of_one_name_are_numbered():
    roster = sheetgen.load(write([row(Name=name) for name in ("Guard", "guard", "Guard 2", "Guard")]))
    assert [each.name for each in roster.personas] == ["Guard", "guard 3", "Guard 2", "Guard 4"]
    assert [each.row for each in roster.warnings] == [3, 5]


def test_a_player_persona_in_two_files_is_taken_from_the_first():
    first = write([row("Player=Pat, Level=4")], "first.csv")
    roster = sheetgen.load(first, write([row("Player=pat"), row("Name=Foe")]))
    assert [(each.name, each.level) for each in roster.personas] == [("Ada", 4), ("Foe", 1)]
    assert "first.csv" in roster.warnings[0].message
