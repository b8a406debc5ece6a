"""Which column a header means, and when it stays the user's own."""

from pathlib import Path

import openpyxl
import pytest

import sheetgen
from tests.support.rosters import errors, row, workbook, write


def loaded(**cells):
    return sheetgen.load(write([row() | cells]))


def extra_cells(roster):
    return {header: value for header, value in roster.personas[0].cells.items() if header not in row()}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ({"Character Level": 7, "XP earned": 9000}, {"Level": 7, "EXPS": 9000}),
        ({"Total HP": 90, "Move (h/u)": 12, "No. of Attacks": 3}, {"HPM": 90, "Move": 12, "Attacks": 3}),
        ({"Experience Points (XP)": 9, "Armour Rating (AR)": 650}, {"EXPS": 9, "DEF": 650}),
        ({"Class Level": 2, "Weapon Two": "Axe"}, {"Level": 2, "Weapon 2": "Axe"}),
        ({"HP": 5, "Hit Pts (maximum)": 30}, {"HPS": 5, "HPM": 30}),
        ({"Melee Weapon": "Spear", "Weapon 1 Damage": "3d10"}, {"Weapon 1": "Spear", "Damage 1": "3d10"}),
        (
            {"Weapon": "Axe", "Ranged Weapon": "Sling", "Ranged Dmg": "1d20", "3rd weapon": "Pike"},
            {"Weapon 1": "Axe", "Weapon 2": "Sling", "Damage 2": "1d20", "Weapon 3": "Pike"},
        ),
        ({"LAND": 4, "AIR": "9 h/u", "WATER": 0}, {"Move": 4, "Move Air": 9, "Move Water": 0}),
        ({"Mutations": "Rust", "mutation_2": "none", "Mutation #3": "Wings"}, {"Mutations": "Rust; Wings"}),
        (
            {"Expertise 1": "Pistol, lazer", "Expertise 2": "Ruins-2"},
            {"Expertise": "Pistol (lazer); Ruins-2"},
        ),
        ({"Item 1": "Rope", "Item 2": "-", "Item 3": "Lamp"}, {"Equipment": "Rope; Lamp"}),
        ({"Genus": "Canine", "Species": "Terrier"}, {"Genus": "Canine", "Species": "Terrier"}),
        ({"Species": "Feline"}, {"Genus": "Feline"}),
        ({"Species": "Robot", "HPM": 9}, {"Genus": "Robot", "Family": "Robot", "HPM": 9}),
        ({"Species": "Terrier"}, {"Species": "Terrier"}),
    ],
)
def test_a_header_that_plainly_means_a_column(typed, read):
    roster = loaded(**typed)
    assert (extra_cells(roster), roster.own_columns, roster.warnings) == (read, [], [])


def test_even_the_required_columns_may_be_worded():
    Path("r.csv").write_text(
        "Char Name,Profession,AWE Score,Dexterity (DEX),INT Score,Total STR\nAda,Spy,1,2,3,4"
    )
    cells = sheetgen.load("r.csv").personas[0].cells
    assert cells == {"Name": "Ada", "Vocation": "Spie", "AWE": 1, "DEX": 2, "INT": 3, "STR": 4}


@pytest.mark.parametrize(
    "header",
    [
        *("Hit", "Water", "Speed", "Move (ft)", "Next Level", "Total Damage", "Number of Mutations"),
        *("Player No", "Player Character", "Weapon 5", "Current STR", "Mind Points", "Rage", "Notes 2"),
    ],
)
def test_a_header_that_could_mean_something_else_is_her_own(header):
    roster = loaded(**{header: 3, "Weapon": "Axe"})
    assert (extra_cells(roster), roster.personas[0].own) == ({"Weapon 1": "Axe"}, {header: "3"})
    assert (roster.warnings, roster.notices[0].message) == ([], f'kept as columns of your own: "{header}".')


@pytest.mark.parametrize(
    ("header", "fits", "misfit"),
    [
        ("Total XP", 100, "plenty"),
        ("Melee Weapon", "Spear", "her mother's ladle"),
        ("Weapons", "Spear", "Spear and Axe"),
        ("Weapon Damage", "", "2d6"),
        ("Ability 1", "Flying", "Climbing"),
        ("Armour Worn", "Leather", "an old coat"),
    ],
)
def test_a_guess_never_makes_an_error_of_her_own_column(header, fits, misfit):
    roster = sheetgen.load(write([row() | {header: fits}, row(Name="Bo") | {header: misfit}]))
    assert (extra_cells(roster), roster.personas[1].own) == ({}, {header: misfit})
    assert [f'"{misfit}" in row 3' in each.message for each in roster.warnings] == [True]


def test_a_hidden_column_is_never_guessed_at():
    book = openpyxl.Workbook()
    book.active.append([*row(), "Mutation 1"])
    book.active.append([*row().values(), "Wings"])
    book.active.column_dimensions["J"].hidden = True
    book.save("r.xlsx")
    roster = sheetgen.load("r.xlsx")
    assert (extra_cells(roster), list(roster.hidden_columns)) == ({}, ["Mutation 1"])


def test_repeated_own_headers_and_a_second_newer_one_are_kept_through_a_workbook():
    Path("r.csv").write_text(
        "Name,Class,AWE,Mod,DEX,Mod,INT,STR,Height,Hite,Age,Age\nAda,Spy,9,a,9,b,9,9,tall,2 m,old,ancient"
    )
    for path in ("r.csv", workbook("r.csv")):
        [ada] = sheetgen.load(path).personas
        assert ada.own == {"Mod": "a", "Mod 2": "b", "Height": "tall", "Age 2": "ancient"}
        assert (ada.cells["Hite"], ada.cells["Age"]) == ("2 m", "old")


def test_a_problem_names_the_column_as_it_is_worded():
    Path("r.csv").write_text("Name,Character Class,AWE,DEX,INT,STR\nAda,Spei,9,9,9,9")
    [problem] = errors("r.csv")
    assert (problem.column, problem.message.endswith('Did you mean "Spie"?')) == ("Character Class", True)
