"""Cells as the rulebook prints them, and as gamers annotate them."""

import pytest

import sheetgen
from sheetgen.problems import did_you_mean
from sheetgen.rules.tables.catalogues import MUTATIONS
from tests.support.rosters import edited, errors, persona, roster_cell, row, workbook, write


@pytest.mark.parametrize(
    ("column", "typed", "tidy"),
    [
        *(("Attack Type 1", each, "Sotto-2") for each in ("Shoot-2", "D")),
        *(("Attack Type 1", each, "Sotto-3") for each in ("shoot 3", "Type E")),
        ("Attack Type 1", "F", "Flotto"),
        *(("Damage 1", each, "3d6") for each in ("3-18", "3 to 18", "3–18 (3d6)", "3d6 HPS damage")),
        ("Damage 1", "25-70 (5d10 + 20)", "5d10+20"),
        *(("Damage 1", each, "1d6+1d4") for each in ("1d6 + 1d4 + Force", "1d6 + d4 @ 3h/u")),
        ("Weapon 1", "Flotto Lazer Rifle", "Full Auto Lazer Rifle (MP)"),
        ("Weapon 1", "sotto pistol XHP", "Semi Auto Pistol (XHP)"),
        ("Weapon 1", "Built in variable lazer pistol", "Variable Lazer Pistol (MP)"),
        ("Weapon 1", "Solid Lite Sabre", "Lite Sabre (solid)"),
        *(("Armour", each, "Chain") for each in ("chain mail", "Chainmail", "Chain armor")),
        ("Armour", "Plate Armor", "Plate Armour"),
        ("Shield", "ballistic", "Ballistic Shield"),
        ("Mutations", "Death Field Generation, Attraction Odor", "Necroprojection; Attractemesis"),
        ("Mutations", "Extra Sensory Perception: 30 hexes", "Extrasensory Perception (30 hexes)"),
        ("Mutations", "Kapnogenesis(5h long; 2h high)", "Kapnogenesis (5h long / 2h high)"),
        ("STR", "15 (+2)", 15),
        ("STR", "\uff11\uff15", 15),
        ("DEF", "650 (leather)", 650),
        ("Move", "6 h/u [40 ft]", 6),
        ("Move Air", "hover h/u", 1),
        *((each, "+3", 3) for each in ("Extra Pluses", "Extra DEF", "Accuracy 1")),
        *((each, "None", None) for each in ("Weapon 1", "Armour", "Abilities", "Mutations", "Gifts", "MND")),
        ("Notes", "None", "None"),
    ],
)
def test_tidy_spelling(column, typed, tidy):
    roster = sheetgen.load(write([row("Attack Type 1=Strike, Damage 1=1") | {column: typed}]))
    assert (roster.personas[0].cells.get(column), roster.warnings) == (tidy, [])


@pytest.mark.parametrize(
    ("cells", "now", "most"),
    [("HP=12/20", 12, 20), ("HPS=-3 / 20", -3, 20), ("HPM=20, HPS=0/20", 0, 20), ("HPM=9, HPS=2d8", None, 9)],
)
def test_hit_points(cells, now, most):
    found = persona(cells).cells
    assert (found.get("HPS"), found["HPM"]) == (now, most)


@pytest.mark.parametrize(
    ("column", "typed", "message"),
    [
        *((each, "+3", "a modifier") for each in ("STR", "DEF", "HPS")),
        ("STR", "+2 (15)", "a modifier"),
        ("STR", "12 (15)", "whole number"),
        ("Attacks", "1 (every other unit)", "expected a number"),
        *(("Move", each, "in hexes") for each in ("30 ft", "30'", "9m", "30 (feet)")),
        ("HPS", "12/25", "her HPM is 20"),
        *(("Damage 1", each, "1d6+1 for 2-7") for each in ("2-7", "0-5", "12-2")),
        ("Attack Type 1", "sotto", 'Did you mean "Sotto-2" or "Sotto-3"?'),
        ("Player", "#N/A", "a formula has failed"),
        ("Name", "x" * 501, "more than 500 characters"),
    ],
)
def test_a_bad_cell_says_why(column, typed, message):
    [problem] = errors(write([row("Attack Type 1=Psionic, HPM=20") | {column: typed}]))
    assert (problem.column, message in problem.message) == (column, True)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("Death Feild Generation", ' Did you mean "Necroprojection"?'),
        ("Ice Field Generation", ""),
        ("Mental Shield", ""),
        ("Telekenesis", ' Did you mean "Telekinesis"?'),
    ],
)
def test_a_suggestion_never_points_to_another_mutation(typed, hint):
    [warning] = sheetgen.load(write([row(Mutations=typed)])).warnings
    assert warning.message.endswith(f"does not count.{hint}")


def test_a_slip_in_any_name_draws_that_name_or_nothing():
    names = MUTATIONS.names
    hints = {name: did_you_mean(name[:2] + name[3:], names) for name in names[::3]}
    assert [name for name, hint in hints.items() if hint and f'"{name}"' not in hint] == []
    assert sum(map(bool, hints.values())) > 0.9 * len(hints)


def test_hit_points_in_a_workbook_never_replace_the_maximum_that_it_shows():
    def typing(book):
        roster_cell(book, 3, "HPS").value = "12/20"

    assert errors(edited(workbook([row()]), typing))[0].column == "HPS"


def test_a_workbook_is_read_no_more_loosely_than_its_formulas_read_it():
    loose = {"Armour": "chain mail", "Range 1": "5 hexes", "Size": "large!", "Mutations": "Smoke Screen"}
    loose |= {"Weapon 1": "laser rifle", "Attack Type 1": "Shoot"}

    def typing(book):
        for header, text in loose.items():
            roster_cell(book, 3, header).value = text

    roster = sheetgen.load(edited(workbook([row()]), typing))
    assert {header: roster.personas[0].cells[header] for header in loose} == loose
    said = " ".join(each.message for each in roster.warnings)
    assert all(f'"{name}"' in said for name in ("Chain", "Large", "Kapnogenesis", "Lazer Rifle (MP)"))
