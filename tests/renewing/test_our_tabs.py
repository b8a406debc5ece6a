"""What a user adds to sheetgen's own tabs follows its persona, or is named."""

import re
from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table

import sheetgen
from sheetgen.steps import Steps
from sheetgen.workbook.layout import FORMAT
from sheetgen.workbook.renewing.catalogues import catalogue_headers
from sheetgen.workbook.renewing.renew import write_workbook
from tests.pages.typing_on import cell_of, group_workbook, lines_under, type_on
from tests.renewing.workbooks import (
    ADA,
    BO,
    CY,
    ROWS,
    base_and_roster,
    column,
    picture,
    renewed,
    schema_errors,
    shown_by_libreoffice,
)
from tests.support.engines import (
    libreoffice,
    rewritten,
    saved_by_gnumeric,
    saved_by_libreoffice,
    without_working,
)
from tests.support.rosters import ROOT, edited, roster_cell, row, rules_cell, workbook

YELLOW = PatternFill("solid", "FFFFFF00")
MARKED, PLAIN = (
    (True, True, True, "Rolled twice", "https://rules.expgame.com/"),
    (False, False, False, None, None),
)


def mark(cell):
    cell.fill, cell.font = YELLOW, Font(strike=True, color="FFFF0000")
    cell.comment, cell.hyperlink = Comment("Rolled twice", "Pat"), "https://rules.expgame.com/"


def marks(cell):
    found = (
        cell.fill.fgColor.rgb == "FFFFFF00",
        cell.font.strike,
        cell.font.color and cell.font.color.rgb == "FFFF0000",
    )
    return (*map(bool, found), cell.comment and cell.comment.text, cell.hyperlink and cell.hyperlink.target)


def add_to_the_roster(book):
    roster, exps, credits = book["Roster"], column(book, "EXPS"), column(book, "Credits")
    mark(roster_cell(book, 4, "Vocation"))
    roster_cell(book, 4, "STR").value = "=7+3"
    roster_cell(book, 4, "Equipment").value = CellRichText(
        TextBlock(InlineFont(strike=True), "Rope"), "; Lamp"
    )
    for number in (3, 4):
        cell = roster_cell(book, number, "Credits")
        cell.value, cell.font, cell.number_format = f"={exps}{number}/10", Font(size=14), "#,##0.0"
    roster.column_dimensions[credits].width = 29
    roster.conditional_formatting.add(f"{exps}3:{exps}9", FormulaRule([f"{credits}3>50"], fill=YELLOW))
    roster.add_data_validation(DataValidation("list", '"10,20"', sqref=f"{credits}4:{credits}9"))
    roster[f"{credits}1"], book["Rules"]["P9"] = "Next game on Friday", "Ask the group"
    roster.add_image(Image(picture()), "C20")


def test_what_she_adds_to_the_roster_follows_its_persona():
    old = saved_by_libreoffice(edited(workbook(ROWS), add_to_the_roster))
    new, said = renewed(old, [BO, CY | {"Debts": 1}])
    book = openpyxl.load_workbook(new, rich_text=True)
    roster, bo, exps = book["Roster"], roster_cell(book, 3, "Credits"), column(book, "EXPS")
    assert [marks(roster_cell(book, number, "Vocation")) for number in (3, 4)] == [MARKED, PLAIN]
    assert roster_cell(book, 3, "STR").value == "=7+3"
    assert roster_cell(book, 3, "Equipment").value[0].font.strike
    assert bo.value == f"={exps}3/10"
    assert bo.font.sz == 14
    assert bo.number_format == "#,##0.0"
    assert round(roster.column_dimensions[bo.column_letter].width) == 29
    rules = {str(cells.sqref): cells.rules[0].formula for cells in roster.conditional_formatting}
    assert rules[f"{exps}3:{exps}8"] == [f"{bo.column_letter}3>50"]
    assert len(rules) == 3
    dropdowns = [
        str(check.sqref) for check in roster.data_validations.dataValidation if check.formula1 == '"10,20"'
    ]
    assert dropdowns == [f"{bo.column_letter}3:{bo.column_letter}8"]
    assert book["Rules"]["P9"].value == "Ask the group"
    assert len(roster._images) == 1
    assert said == [f"a note on the tab Roster ({bo.column_letter}1)"]  # it stood in place of a title of ours
    assert sheetgen.load(new).personas[0].cells["STR"] == 10

    again, said = renewed(new, [row(Name="New"), CY, BO | {"Credits": 5}], "again.xlsx")
    book = openpyxl.load_workbook(again)
    assert marks(roster_cell(book, 5, "Vocation")) == MARKED
    assert roster_cell(book, 5, "Credits").value == 5
    assert said == [f"A newer value has replaced a formula on the tab Roster ({bo.coordinate})."]
    assert schema_errors(new) == []


@pytest.mark.parametrize("save", [saved_by_libreoffice, saved_by_gnumeric])
@pytest.mark.parametrize("write", [workbook, group_workbook])
def test_a_workbook_that_was_only_saved_has_nothing_of_hers(write, save):
    def looks(path):
        book = openpyxl.load_workbook(path)
        cells = (cell for sheet in book if sheet.sheet_state == "visible" for cell in sheet._cells.values())
        shown = {
            (cell.parent.title, cell.coordinate, cell.fill.fgColor.rgb, cell.font.b)
            for cell in cells
            if cell.value
        }
        rules = [
            (len(sheet.conditional_formatting), sheet.data_validations.count, len(sheet._hyperlinks))
            for sheet in book
        ]
        return shown, rules, set(book.defined_names)

    new, said = renewed(save(first := write(ROWS)), players=write is group_workbook)
    assert said == []
    assert looks(new) == looks(first)


def test_a_total_under_the_personas_and_a_table_over_them_make_room():
    def add(book):
        credits = column(book, "Credits")
        book["Roster"][f"{credits}6"] = f"=SUM({credits}3:{credits}5)"
        book["Roster"].add_table(Table(displayName="Party", ref="A2:G5"))
        book.create_sheet("Sums").append(["=SUM(Party[EXPS])", f"=Roster!{credits}6"])

    new, said = renewed(
        saved_by_libreoffice(edited(workbook(ROWS), add)), [ADA, CY, row(Name="New"), row(Name="Nu")]
    )
    found = shown_by_libreoffice(new)
    assert found["Sums", 1, 1] == 30100
    assert found["Sums", 1, 2] == 3010
    assert said == []
    assert ["Credits" in persona.own for persona in sheetgen.load(new).personas] == [True, True, False, False]


def test_a_catalogue_keeps_her_columns_and_can_lend_their_values():
    def add(book):
        weapons = book["Weapons"]
        weapons.insert_cols(2)
        weapons["B1"], weapons["B2"], weapons["B3"], weapons["B4"] = "Price", 12, "=B2*2", "Rare"
        mark(weapons["B4"])
        book.create_sheet("Sums").append(['=VLOOKUP("Axe",Weapons!A:N,2,0)', "=Weapons!C2"])

    new, said = renewed(saved_by_libreoffice(edited(workbook(ROWS), add)))
    book = openpyxl.load_workbook(new)
    price = next(cell for cell in book["Weapons"][1] if cell.value == "Price")
    assert marks(price.offset(3)) == MARKED
    assert price.offset(2).value == f"={price.column_letter}2*2"
    assert [cell.value for cell in book["Sums"][1]] == [
        f'=VLOOKUP("Axe",Weapons!A:{price.column_letter},{price.column},0)',
        "=Weapons!B2",
    ]
    base, roster = base_and_roster(new)
    assert catalogue_headers(base) == ["Price"]
    assert said == []
    Path("group.xlsx").write_bytes(write_workbook(roster.players(), Steps(), None, (base, ["Price"])).data)
    weapons = openpyxl.load_workbook(renewed("group.xlsx", players=True)[0])["Weapons"]
    assert [weapons.cell(at, price.column).value for at in (1, 2, 3)] == ["Price", 12, 24]


def test_what_has_no_place_any_more_is_named():
    def add(book):
        mark(book["Roster"]["A5"])
        book["Cy"]["A250"] = "Owes Bo money"
        book["Cy"].add_image(Image(picture()), "C20")
        book.copy_worksheet(book["Bo"])
        book.create_sheet("Sums").append(["=SUM(Roster!G3:G4)", '=INDIRECT("Roster!G3")', "=Roster!G4"])

    old = saved_by_libreoffice(edited(workbook([*ROWS, row(Name="Di")]), add))
    assert sorted(renewed(old, [ADA, row(Name="Di"), BO])[1]) == [
        "Check a formula on the tab Sums (B1): the cells that it counts on have moved.",
        "a chart or a picture on the tab Cy",
        "a comment on the tab Roster (A5)",
        "a formula on the tab Sums (A1), whose cells are gone or no longer lie together",
        "a link on the tab Roster (A5)",
        "a note on the tab Cy (A250)",
        "the tab Bo Copy, a copy of a persona's page",
    ]


def test_a_player_s_marks_and_formulas_stay_with_their_cells_as_her_page_grows():
    def read_cells(page):
        return [
            f"=Bo!{cell.coordinate}" for cell in (cell_of(page, "Notes"), lines_under(page, "Mutations")[0])
        ]

    def add(book):
        page = book["Bo"]
        for cell in (cell_of(page, "Vocation"), lines_under(page, "Equipment")[1]):
            mark(cell)
        type_on(page, {"Credits": f"={cell_of(page, 'EXPS').coordinate}/10", "Notes": "Tall"})
        book.create_sheet("Sums").append([*read_cells(page), "=Roster!G5"])

    old = saved_by_libreoffice(edited(group_workbook(ROWS), add))
    gear = "; ".join([*(f"Thing {letter}" for letter in "abcdefghijklmnopqrst"), "Lamp"])
    bo = BO | {"Equipment": gear, "Notes": "Short", "Description": "Long " * 300}
    new, said = renewed(old, [{"Debts": 3} | CY, bo | {"Debts": 1}], players=True)
    book = openpyxl.load_workbook(new)
    page, lines = book["Bo"], lines_under(book["Bo"], "Equipment")
    assert [marks(cell) for cell in (cell_of(page, "Vocation"), lines[20], lines[1])] == [
        MARKED,
        MARKED,
        PLAIN,
    ]
    assert cell_of(page, "Credits").value == f"={cell_of(page, 'EXPS').coordinate}/10"
    assert said == []
    assert [cell.value for cell in book["Sums"][1]] == [*read_cells(page), "=Roster!G3"]
    assert shown_by_libreoffice(new)["Sums", 1, 1] == "Short"


def test_formulas_in_a_format_1_workbook_follow_the_new_layout():
    def add(book):
        strength = roster_cell(book, 3, "STR")
        book.create_sheet("Armour").append(
            [
                f"=Roster!{strength.coordinate}",
                "=Roster!B3",
                "='Combat Ratio'!B4",
                f"=VLOOKUP(Roster!A3,Roster!A:{strength.column_letter},{strength.column},FALSE)",
                f"=Rules!{rules_cell(book, 'Constants', 'Robot DEF', 'Value').coordinate}",
                "=Armour!A1",
            ]
        )

    old = ROOT / "tests/workbook/format-1.xlsx"
    new, said = renewed(edited(old, add))
    found, (ada, foe) = libreoffice(new), sheetgen.load(old).personas
    strength = ada.cells["STR"]
    expected = [strength, ada.attack_table["Strike"].skilled, foe.combat_ratio.cr, strength, 700, strength]
    assert [found["Armour (own)", 1, at] for at in range(1, 7)] == expected
    assert said == []


def test_the_group_s_marks_and_formulas_go_from_a_format_2_roster_to_their_pages():
    """The sample is ROWS as 0.2.0 wrote them for the group, less the formulas on its tabs of steps."""

    def add(book):
        credits = roster_cell(book, 4, "Credits")
        mark(roster_cell(book, 4, "Vocation"))
        roster_cell(book, 4, "STR").value = "=7+3"
        kept.extend([f'=VLOOKUP("Cy",Roster!A:{credits.column_letter},{credits.column},0)', "=Rules!B2"])
        kept.extend(["=SUM(Roster!G3:G20)", "='Attack Tables'!B4", "=Weapons!A2"])
        book.create_sheet("Sums").append([*kept, "=Bo!A1", "=Bo!B8"])
        book["Sums"].append(["=COUNTA(Roster!A3:A30)", "=Roster!H3+1", "=Roster!G3+1", "=COUNTA(A1:B1)"])

    kept, old = [], Path(__file__).with_name("format-2-players.xlsx")
    old = rewritten(
        edited(old, add), lambda xml: re.sub(r"7\+3</f><v ?/?>(</v>)?", "7+3</f><v>10</v>", xml), "saved.xlsx"
    )
    new, said = renewed(old, players=True)
    book = openpyxl.load_workbook(new)
    assert [cell.value for cell in book["Sums"][1]][:5] == kept
    assert len(said) == 1
    assert said[0].startswith("Check a formula on the tab Sums (A2, B2): the Roster is now filled from the")
    assert marks(cell_of(book["Bo"], "Vocation")) == MARKED
    assert cell_of(book["Bo"], "STR").value == "=7+3"
    found, bo = shown_by_libreoffice(new), sheetgen.load(new).personas[1]
    expected = [3000, FORMAT, 32100, bo.attack_table["Strike"].skilled, "Axe", "Bo", 10]
    assert [found["Sums", 1, at] for at in range(1, 8)] == expected
    assert book.active.title == "Ada"


def test_a_renamed_column_keeps_its_marks_when_a_group_outgrows_its_pages():
    def add(book):
        mark(cell_of(book["Bo"], "Credits"))
        written.append(f"=SUM(Roster!{column(book, 'Credits')}3:{column(book, 'Credits')}5)")
        book.create_sheet("Sums").append(written)

    written, old = [], group_workbook(ROWS)
    rows = [{header.replace("Credits", "Cash"): value for header, value in cells.items()} for cells in ROWS]
    rows += [row(Name=f"Extra {number}x", Player="Pat") for number in range(38)]
    new, said = renewed(edited(old, add), rows, players=True, renamed={"Credits": "Cash"})
    book = openpyxl.load_workbook(without_working(new))
    assert marks(roster_cell(book, 4, "Cash")) == MARKED
    assert [book["Sums"]["A1"].value] == written
    assert said == []
