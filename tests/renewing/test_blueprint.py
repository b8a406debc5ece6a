"""The record of what sheetgen wrote holds through a user's edits, is small, and gives nothing away."""

import openpyxl
import pytest
from openpyxl.styles import PatternFill

from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.workbook.file.packed_text import pack, read_packed
from sheetgen.workbook.layout import BLUEPRINT
from tests.pages.typing_on import cell_of, group_workbook
from tests.renewing.workbooks import ADA, BO, CY, ROWS, as_shown, renewed
from tests.support.rosters import ROOT, edited, roster_cell, row, workbook


def blueprint_of(path):
    return read_packed(Xlsx(path, path.read_bytes()), BLUEPRINT)


def test_the_example_s_blueprint_packs_to_under_8_kb():
    packed = "".join(pack(blueprint_of(group_workbook(ROOT / "examples/campaign.csv"))))
    assert 0 < len(packed) * 3 / 4 < 8000


def test_the_group_s_blueprint_is_the_same_whatever_the_referee_keeps_from_them():
    secrets = [ADA | {"Referee Notes": "A spy", "GM plot": "Dies"}, BO, CY, row(Name="Zed", Level=9)]
    assert blueprint_of(group_workbook(secrets, "secret")) == blueprint_of(group_workbook(ROWS, "plain"))


def test_inserted_rows_and_columns_are_not_taken_for_marks():
    def insert(book):
        book["Roster"].insert_rows(4, 3)
        book["Roster"].insert_rows(1)
        book["Roster"]["A1"] = "Table 1"  # as Numbers can export it
        book["Weapons"].insert_cols(3)
        for tab in (book["Roster"], book["Weapons"]):  # openpyxl does not move these
            tab.data_validations.dataValidation.clear()
            tab.merged_cells.ranges.clear()
        book["Weapons"].insert_rows(5)
        roster_cell_of_bo = next(cell for cell in book["Roster"]["A"] if cell.value == "Bo")
        roster_cell_of_bo.fill = PatternFill("solid", "FFFFFF00")

    new, said = renewed(edited(workbook(ROWS), insert))
    differences = as_shown(new) - as_shown(workbook(ROWS, "fresh"))
    assert said == []
    assert [(tab, cell) for tab, cell, *_ in differences] == [("Roster", "A4")]


def test_a_renamed_page_and_a_copied_one_are_known_by_their_blueprint():
    def change(book):
        book["Bo"].title = "Mine"
        copy = book.copy_worksheet(book["Cy"])
        cell_of(copy, "Name").value = "Di"
        cell_of(copy, "STR").fill = PatternFill("solid", "FFFFFF00")

    new, said = renewed(edited(group_workbook(ROWS), change), players=True)
    assert said == []
    assert cell_of(openpyxl.load_workbook(new)["Di"], "STR").fill.fgColor.rgb == "FFFFFF00"


def test_a_label_that_was_typed_over_is_named():
    def type_over(book):
        book["Rules"]["A3"] = "Our campaign"

    assert renewed(edited(workbook(ROWS), type_over))[1] == ["a note on the tab Rules (A3)"]


@pytest.mark.parametrize("write", [workbook, group_workbook])
def test_without_its_blueprint_a_workbook_still_keeps_notes_and_marks(write):
    def change(book):
        del book[BLUEPRINT]
        book["Rules"]["P9"] = "Ask the group"
        roster_cell(book, 4, "STR").fill = PatternFill("solid", "FFFFFF00")

    new, said = renewed(edited(write(ROWS), change), players=write is group_workbook)
    book = openpyxl.load_workbook(new)
    assert said == []
    assert book["Rules"]["P9"].value == "Ask the group"
    assert roster_cell(book, 4, "STR").fill.fgColor.rgb == "FFFFFF00"
    assert len(as_shown(new) - as_shown(write(ROWS, "fresh"))) == 1  # the yellow cell


def test_a_formula_on_a_line_that_her_page_no_longer_has_is_named():
    def add(book):
        cell = cell_of(book["Bo"], "Credits")
        cell.value = "=1+1"
        cells.append(cell.coordinate)

    cells, rows = [], [persona | {"Credits": ""} for persona in ROWS]
    said = renewed(edited(group_workbook(ROWS), add), rows, players=True)[1]
    assert said == [f"a formula on the tab Bo ({cells[0]})"]
