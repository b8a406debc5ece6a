from dataclasses import replace
from datetime import datetime
from pathlib import Path

import openpyxl
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import sheetgen
from sheetgen.formula.values import as_text
from sheetgen.steps import Steps
from sheetgen.workbook.file import package
from sheetgen.workbook.layout import FORMAT
from sheetgen.workbook.writing import lay_out
from tests.support.engines import rewritten, without_working
from tests.support.pages import texts
from tests.support.rosters import (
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


@settings(
    max_examples=3, phases=[Phase.generate], suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.integers(), st.lists(st.tuples(TEXT, TEXT, TEXT), min_size=4, max_size=4))
def test_csv_to_workbook_loses_nothing(seed, prose):
    rows = [
        each | {"Name": f"{name} {at}x", "Notes": notes, "My own": own, "Unused": ""}
        for at, (each, (name, notes, own)) in enumerate(zip(random_rows(4, seed), prose, strict=True))
    ]
    assert inputs(workbook(rows)) == inputs("roster.csv")


def test_a_derived_value_stays_blank():
    [cells], _ = inputs(workbook([row(Weapon_1="laser rifle")]))
    assert cells[0] == row(Weapon_1="Lazer Rifle (MP)")


def test_a_players_formula_needs_its_stored_result():
    path = edited(
        without_working(workbook([row()])),
        lambda book: setattr(roster_cell(book, 3, "STR"), "value", "=12+1"),
    )
    [problem] = errors(path)
    assert (problem.row, problem.column, problem.value, "no stored result" in problem.message) == (
        3,
        "STR",
        "=12+1",
        True,
    )


def test_a_number_that_formulas_take_for_text_is_told_as_that():
    path = edited(
        without_working(workbook([row(Weapon_1="Spear")])),
        lambda book: setattr(roster_cell(book, 3, "Weapon Skill 1"), "value", "4"),
    )
    assert ["holds it as text" in each.message for each in sheetgen.load(path).warnings] == [True]


def test_typed_over_results_name_the_cell_and_the_input():
    def type_over(book):
        book["Attack Tables"]["E3"] = 9
        book["Combat Ratio"]["B3"] = 99
        book["Any Persona"]["B22"] = 18
        roster_cell(book, 3, "Worked Level").value = 7

    path = edited(without_working(workbook([row()])), type_over)
    warnings = {
        (each.file.split(", ")[1], each.column): each.message for each in sheetgen.load(path).warnings
    }
    assert len(warnings) == 4
    assert "STR" in warnings["Attack Tables tab", "cell E3"]
    assert "Extra Pluses" in warnings["Combat Ratio tab", "cell B3"]
    assert "EXPS" in warnings["Roster tab", "cell B3"]
    assert "not used" in warnings["Any Persona tab", "cell B22"]
    assert shown(path) == shown("roster.csv")


def test_stored_results_are_judged_by_their_own_file_alone():
    unsealed = rewritten(workbook([row()]), str, "unsealed.xlsx")
    changed = write([row(STR=18)])
    roster = sheetgen.load(unsealed, changed, first_level_bonus=False)
    assert (roster.personas[0].attack_table["Strike"].skilled, list(roster.warnings)) == (140, [])
    wrong = rewritten(unsealed, lambda xml: xml.replace("<v>755</v>", "<v>999</v>"), "wrong.xlsx")
    [warning] = sheetgen.load(wrong).warnings
    assert (warning.column, warning.value, 'works out "755"' in warning.message) == ("cell D3", "999", True)


def test_a_spelling_that_only_sheetgen_follows_is_told_as_that():
    roster = sheetgen.load(write([row(HPM=50)]))
    mistyped = replace(roster, personas=[roster.personas[0].changed({"Vocation": "robot"})])
    Path("typed.xlsx").write_bytes(package.save(lay_out(mistyped), datetime(2027, 1, 1), Steps()))
    [warning] = sheetgen.load(rewritten("typed.xlsx", str, "unsealed.xlsx")).warnings
    assert warning.message.endswith("Her Roster Check says: Vocation needs a choice from its list.")


def test_a_house_weapon_is_found_despite_stray_spaces_and_never_suggested_for_itself():
    def add(book):
        book["Weapons"].append(["Frying  Pan ", None, "1d6"])
        roster_cell(book, 3, "Weapon 1").value = "Frying Pan"

    [problem] = errors(edited(without_working(workbook([row()])), add))
    assert problem.message == "expected a known weapon, or its own Attack Type 1."


def test_numbers_title_rows_and_tab_names():
    def as_numbers_exports_it(book):
        rules_cell(book, "Constants", "Robot DEF", "Value").value = 720
        for sheet in book:
            sheet.insert_rows(1)
            sheet["A1"], sheet.title = "Table 1", f"{sheet.title} - Table 1"[:31]

    path = workbook([row(Weapon_1="Spear")])
    roster = sheetgen.load(edited(path, as_numbers_exports_it))
    assert inputs("edited.xlsx") == inputs(path)
    assert (len(roster.house_rules), list(roster.own_tabs), list(roster.warnings)) == (1, [], [])


def test_an_own_column_keeps_its_dates_and_percentages():
    def add(book):
        for at, (header, value, number_format) in enumerate(own, book["Roster"].max_column + 1):
            book["Roster"].cell(2, at, header)
            book["Roster"].cell(3, at, value).number_format = number_format

    own = [("Born", datetime(1999, 12, 31), "yyyy-mm-dd"), ("Share", 0.25, "0%")]
    again = openpyxl.load_workbook(workbook(edited(without_working(workbook([row()])), add), "again"))
    cells = [roster_cell(again, 3, header) for header, _, _ in own]
    assert [(cell.value, cell.number_format) for cell in cells] == [each[1:] for each in own]


def with_spie_bonus(bonus, name="edited.xlsx"):
    path = without_working(workbook([row(Vocation="Spie")]))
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


SPOILING = {
    "newer sheetgen": lambda book: book["Rules"].cell(2, 2, FORMAT + 1),
    "the Rules tab": lambda book: book.remove(book["Rules"]),
    "the table Weapons": lambda book: book.remove(book["Weapons"]),
    "must keep its 11 rows": lambda book: book["Rules"].delete_rows(
        rules_cell(book, "Constants", "Robot DEF", "Value").row
    ),
    "listed twice": lambda book: book["Weapons"].append(["axe", "Strike", "1d4"]),
    "expected dice": lambda book: book["Weapons"].append(["Pan", "Strike", "2-7"]),
    "the column Mutations is missing": lambda book: book["Roster"].delete_cols(
        roster_cell(book, 2, "Mutations").column
    ),
    "header row is missing": lambda book: book["Roster"].delete_rows(2),
    "the column DEF is missing": lambda book: setattr(roster_cell(book, 2, "DEF"), "value", "Shell"),
}


def test_a_workbook_that_cannot_be_trusted_is_refused():
    path = without_working(workbook([row()]))
    for message, spoil in SPOILING.items():
        assert message in errors(edited(path, spoil))[0].message


def test_own_columns_that_differ_only_in_case_become_one():
    run("workbook", write([row(Credits=5)]), write([row(Name="Bo", credits=7)], "more.csv"))
    assert [each.own for each in sheetgen.load("handouts/roster.xlsx").personas] == [
        {"Credits": 5},
        {"Credits": 7},
    ]


def test_a_damaged_time_of_saving_does_not_stop_the_reading():
    path = rewritten(workbook([row()]), str, "saved.xlsx")  # unpacked, so that one byte can be spoilt
    path.write_bytes(path.read_bytes().replace(b"<dcterms:modified", b"<dcterms:Modified"))
    assert [persona.name for persona in sheetgen.load(path).personas] == ["Ada"]
