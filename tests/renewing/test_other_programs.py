"""A workbook comes back from Google Sheets, Numbers or Excel with nothing lost, and nothing of ours named."""

import openpyxl
import pytest
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation

import sheetgen
from tests.pages.typing_on import cell_of, group_workbook, type_on
from tests.renewing.campaign import GROUPS, NEWCOMER, REFEREES, editing, start, sync
from tests.renewing.habits import PROGRAMS, saved_by_google, saved_by_numbers
from tests.renewing.workbooks import ADA, BO, CY, ROWS, as_shown, column, format_3, renewed
from tests.support.rosters import edited, roster_cell, workbook


def test_a_group_that_saves_in_numbers_and_starts_a_persona_keeps_its_tabs():
    start(ROWS)
    with editing(GROUPS) as book:
        book.create_sheet("Loot")["A1"] = "A ruby"
        type_on(book["New persona 1"], NEWCOMER)
    saved_by_numbers(GROUPS)
    assert sync()[GROUPS] == []
    book = openpyxl.load_workbook(GROUPS)
    assert book["Loot"]["A1"].value == "A ruby"
    assert "Di" in book.sheetnames


def test_a_blank_page_with_a_column_in_italics_becomes_her_page():
    start(ROWS)
    with editing(GROUPS) as book:
        book.create_sheet("Loot")["A1"] = "A ruby"
        type_on(book["New persona 1"], NEWCOMER)
        for cell in (*book["New persona 1"]["A"], cell_of(book["New persona 1"], "Name")):
            cell.font = cell.font + Font(italic=True)
    assert sync()[GROUPS] == []
    book = openpyxl.load_workbook(GROUPS)
    assert book["Loot"]["A1"].value == "A ruby"
    assert cell_of(book["Di"], "Name").font.italic
    assert book["Di"]["A2"].font.italic
    assert not book["New persona 1"]["A2"].font.italic


@pytest.mark.parametrize("save", PROGRAMS)
@pytest.mark.parametrize("write", [workbook, group_workbook])
def test_a_workbook_that_was_only_saved_comes_back_as_a_new_one(write, save):
    rows = [CY, BO | {"Equipment": "; ".join(f"Thing {letter}" for letter in "abcdefghijklmnopqrst")}]
    new, said = renewed(save(write(ROWS)), rows, players=write is group_workbook)
    assert said == []
    assert as_shown(new) == as_shown(write(rows, "fresh"))


@pytest.mark.parametrize("save", [saved_by_google, saved_by_numbers])
@pytest.mark.parametrize("players", [False, True])
def test_nothing_of_ours_is_named_in_a_format_3_workbook(players, save):
    assert renewed(save(format_3(players)), players=players)[1] == []


@pytest.mark.parametrize("old", [lambda: workbook(ROWS), format_3], ids=["format 4", "format 3"])
def test_a_note_in_white_and_a_dropdown_that_says_type_are_kept(old):
    def add(book):
        book["Rules"]["P9"] = "The butler did it"
        book["Rules"]["P9"].font = Font(color="FFFFFFFF")
        check = DataValidation("list", '"10,20"', sqref="P10", error="Type 10 or 20.", showErrorMessage=True)
        book["Rules"].add_data_validation(check)

    new, said = renewed(edited(old(), add))
    rules = openpyxl.load_workbook(new)["Rules"]
    [note] = [cell for cell in rules["P"] if cell.value]
    assert said == []
    assert note.value == "The butler did it"
    assert note.font.color.rgb == "FFFFFFFF"
    assert "Type 10 or 20." in [check.error for check in rules.data_validations.dataValidation]


def test_what_looks_exactly_like_ours_is_still_hers():
    def add(book):
        rules, header = book["Rules"], book["Roster"]["A2"]
        rules["P9"], rules["P10"] = "Rules", "=P9"
        rules["P9"]._style = rules["P10"]._style = header._style
        roster_cell(book, 4, "Vocation").fill = PatternFill("solid", header.fill.fgColor.rgb)
        credits = roster_cell(book, 3, "Credits").coordinate
        book["Roster"].add_data_validation(
            DataValidation("list", '"yes,no"', sqref=credits, allow_blank=True)
        )

    new, said = renewed(saved_by_google(edited(workbook(ROWS), add)), [BO, ADA])
    book = openpyxl.load_workbook(new)
    assert said == []
    assert book["Rules"]["P9"].value == "Rules"
    assert book["Rules"]["P10"].value == "=P9"
    assert roster_cell(book, 3, "Vocation").fill.fgColor.rgb == book["Roster"]["A2"].fill.fgColor.rgb
    checks = book["Roster"].data_validations.dataValidation
    assert [check.formula1 for check in checks if f"{column(book, 'Credits')}4" in check] == ['"yes,no"']


def test_a_column_that_the_group_starts_has_one_place_on_both_rosters():
    start([ADA | {"GM plot": "A spy"}, BO, CY])
    with editing(GROUPS) as book:
        type_on(book["Bo"], {"Ammo": 12})
        credits = column(book, "Credits")
        book.create_sheet("Sums")["A1"] = f"=SUM(Roster!{credits}3:{credits}5)"
    sync()
    referees, groups = openpyxl.load_workbook(REFEREES), openpyxl.load_workbook(GROUPS)
    assert column(groups, "Ammo") == column(referees, "Ammo")
    assert column(groups, "Credits") == column(referees, "Credits")
    assert (
        groups["Sums"]["A1"].value
        == f"=SUM(Roster!{column(groups, 'Credits')}3:{column(groups, 'Credits')}5)"
    )
    assert "GM plot" not in [cell.value for cell in groups["Roster"][2]]


def test_a_page_that_waits_keeps_its_marks():
    start(ROWS)
    with editing(GROUPS) as book:
        type_on(book["Ada"], {"Gained": [50]})
        type_on(book["Bo"], {"Vocation": "Wizard"})
        type_on(book["New persona 1"], {"Name": "Di", "Player": "Sam"})
        for title in ("Bo", "New persona 1"):
            cell_of(book[title], "STR").fill = PatternFill("solid", "FFFFFF00")
    assert sync()[GROUPS] == []
    book = openpyxl.load_workbook(GROUPS)
    assert sheetgen.load(REFEREES).personas[0].cells["EXPS"] == 150
    assert cell_of(book["Bo"], "Vocation").value == "Wizard"
    assert cell_of(book["Bo"], "STR").fill.fgColor.rgb == "FFFFFF00"
    assert cell_of(book["Di"], "STR").fill.fgColor.rgb == "FFFFFF00"
