from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import sheetgen
from sheetgen.formula.values import as_text
from tests.support.engines import saved_by_gnumeric, saved_by_libreoffice
from tests.support.pages import texts
from tests.support.rosters import (
    CAMPAIGN,
    awkward_rows,
    edited,
    errors,
    random_rows,
    roster_cell,
    row,
    rules_cell,
    run,
    shown,
    workbook,
    write,
)


def inputs(path):
    roster = sheetgen.load(path)
    return [
        (dict(each.cells), {key: as_text(value) for key, value in each.own.items()})
        for each in roster.personas
    ], roster.own_columns


TEXT = st.one_of(st.text(max_size=20), st.text("=+-@'#_x0A1.e\n /", max_size=9))


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(), st.lists(st.tuples(TEXT, TEXT, TEXT), min_size=4, max_size=4))
def test_csv_to_workbook_to_workbook_loses_nothing(seed, prose):
    rows = [
        each | {"Name": f"{name} {at}x", "Notes": notes, "My own": own, "Unused": ""}
        for at, (each, (name, notes, own)) in enumerate(zip(random_rows(4, seed), prose, strict=True))
    ]
    assert inputs(workbook(workbook(rows), "again")) == inputs("roster.csv")


@pytest.mark.parametrize(
    "save",
    [lambda path: edited(path, id), saved_by_libreoffice, saved_by_gnumeric],
    ids=["openpyxl", "LibreOffice", "Gnumeric"],
)
def test_after_another_program_has_saved_it(save):
    awkward = [each for each in awkward_rows() if "_x" not in each["Notes"]]
    path = save(workbook(random_rows(8, seed=4) + awkward))
    roster = sheetgen.load(path)
    assert inputs(path) == inputs("roster.csv")
    assert (roster.house_rules, roster.own_tabs) == ([], [])
    assert [each.message for each in roster.warnings] == [
        each.message for each in sheetgen.load("roster.csv").warnings
    ]


def test_a_derived_value_stays_blank():
    [cells], _ = inputs(workbook(workbook([row(Weapon_1="laser rifle")]), "again"))
    assert cells[0] == row(Weapon_1="Lazer Rifle (MP)")


def test_a_players_formula_needs_its_stored_result():
    path = edited(workbook([row()]), lambda book: setattr(roster_cell(book, 3, "STR"), "value", "=12+1"))
    [problem] = errors(path)
    assert (problem.row, problem.column, problem.value, "no stored result" in problem.message) == (
        3,
        "STR",
        "=12+1",
        True,
    )
    assert sheetgen.load(saved_by_libreoffice(path)).personas[0].cells["STR"] == 13


def test_typed_over_results_name_the_cell_and_the_input():
    def type_over(book):
        book["Attack Tables"]["E3"] = 9
        book["Combat Ratio"]["B3"] = 99
        book["Ada"]["A6"] = 18
        book["Encounter"]["J4"] = 5
        roster_cell(book, 3, "CR").value = 1

    path = edited(workbook([row()]), type_over)
    warnings = {
        (each.file.split(", ")[1], each.column): each.message for each in sheetgen.load(path).warnings
    }
    assert len(warnings) == 5
    assert "STR" in warnings["Attack Tables tab", "cell E3"]
    assert "Extra Pluses" in warnings["Combat Ratio tab", "cell B3"] + warnings["Roster tab", "cell E3"]
    assert "Change AWE on the Roster" in warnings["Ada tab", "cell A6"]
    assert shown(path) == shown("roster.csv")


def with_spie_bonus(bonus, name="edited.xlsx"):
    path = workbook([row(Vocation="Spie")])
    return edited(
        path,
        lambda book: setattr(rules_cell(book, "Level bonus and Raw", "Spie", "Level bonus"), "value", bonus),
        name,
    )


def test_house_rules_are_listed_printed_and_hold_for_a_csv_beside_them():
    result = run("build", with_spie_bonus(41), write([row("Name=Foe, Vocation=Spie")], "foes.csv"))
    assert "House rule: Level bonus and Raw: Spie, Level bonus is 41 (book: 30)" in result.stderr
    assert all(
        "Strike 141" in page and "House rules in force" in page
        for page in texts("handouts/edited-sheets.pdf")
    )
    assert all("house rules" in page.lower() for page in texts("handouts/edited-cards.pdf"))


def test_the_first_level_option_goes_into_the_workbook():
    run("workbook", write([row()]), "--no-first-level-bonus")
    assert shown("handouts/roster.xlsx")[0]["attack_table"]["strike"]["skilled"] == 100


def test_two_workbooks_must_agree_on_house_rules():
    assert (
        "house rules differ"
        in errors(with_spie_bonus(41, "a.xlsx"), with_spie_bonus(42, "b.xlsx"))[0].message
    )
    assert len(sheetgen.load("a.xlsx", with_spie_bonus(41, "c.xlsx")).personas) == 2


def test_tabs_of_the_users_own_are_named_when_left_behind():
    path = edited(workbook(CAMPAIGN), lambda book: book.create_sheet("Loot").append(["Gold"]))
    notes = [line for line in run("workbook", path).stdout.splitlines() if "not carried" in line]
    assert len(notes) == 1
    assert '"Loot"' in notes[0]


SPOILING = {
    "newer sheetgen": lambda book: book["Rules"].cell(2, 2, 2),
    "the Rules tab": lambda book: book.remove(book["Rules"]),
    "the table Weapons": lambda book: book.remove(book["Weapons"]),
    "must keep its 11 rows": lambda book: book["Rules"].delete_rows(
        rules_cell(book, "Constants", "Robot DEF", "Value").row
    ),
    "listed twice": lambda book: book["Weapons"].append(["axe", "Strike", "1d4"]),
    "expected dice": lambda book: book["Weapons"].append(["Pan", "Strike", "lots"]),
    "the column DEF is missing": lambda book: setattr(roster_cell(book, 2, "DEF"), "value", "Shell"),
}


@pytest.mark.parametrize("message", SPOILING)
def test_a_workbook_that_cannot_be_trusted_is_refused(message):
    assert message in errors(edited(workbook([row()]), SPOILING[message]))[0].message


def test_a_format_1_workbook_opens_whole():
    """The file is kept as that format's sheetgen wrote it. Never regenerate it."""
    roster = sheetgen.load(Path(__file__).with_name("format-1.xlsx"))
    [ada, foe] = roster.personas
    assert (ada.cells["Weapon 1"], ada.own, ada.attack_table["Strike"].skilled) == (
        "Frying Pan",
        {"Credits": 12},
        141,
    )
    assert (len(roster.house_rules), roster.encounter().foes[0].persona, list(roster.warnings)) == (
        2,
        foe,
        [],
    )


def test_own_columns_that_differ_only_in_case_become_one():
    run("workbook", write([row(Credits=5)]), write([row(Name="Bo", credits=7)], "more.csv"))
    assert [each.own for each in sheetgen.load("handouts/roster.xlsx").personas] == [
        {"Credits": 5},
        {"Credits": 7},
    ]
