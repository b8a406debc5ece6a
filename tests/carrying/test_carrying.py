"""A renewed workbook keeps what its users added, or names it."""

import shutil
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font, PatternFill
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.table import Table

import sheetgen
from sheetgen.files.reading import read
from sheetgen.steps import Steps
from sheetgen.workbook.carrying.carry import Origin, carry
from sheetgen.workbook.carrying.left_behind import labels_path
from sheetgen.workbook.file import package
from sheetgen.workbook.layout import FORMAT
from sheetgen.workbook.writing import lay_out
from tests.support.engines import libreoffice, saved_by_libreoffice, stored
from tests.support.rosters import ROOT, edited, roster_cell, row, rules_cell, workbook, write

ROWS = [
    row(Name=name, EXPS=exps, Credits=exps // 10)
    for name, exps in (("Ada", 100), ("Bo", 2000), ("Cy", 30000))
]


def renewed(path, rows=None):
    """The new workbook, which holds these rows or else the old one's, and what was left behind."""
    snapshot = read(Path(path), None)
    roster = sheetgen.load(write(rows, "new.csv") if rows else path)
    names = [persona.name for persona in roster.personas]
    places = {
        each.row: names.index(each.cells["Name"]) for each in snapshot.records if each.cells["Name"] in names
    }
    book = lay_out(replace(roster, own_tabs=[(path, tab) for tab in snapshot.own_tabs]))
    carried = carry(book, roster, [Origin(snapshot, places, snapshot.own_tabs)])
    Path("new.xlsx").write_bytes(package.save(book, datetime(2027, 1, 1), Steps()))
    return Path("new.xlsx"), [thing for _, thing in carried.left]


def column(book, header):
    return roster_cell(book, 3, header).column_letter


def test_an_own_tab_keeps_its_values_formulas_formats_widths_and_notes():
    def add(book):
        loot = book.create_sheet("Loot")
        loot.append(["Gold", 12.5, "=B1*2", datetime(2027, 3, 4), True])
        loot["A2"] = "=not a formula"
        loot["A2"].data_type = "s"
        loot["A1"].font, loot["A1"].fill = Font(bold=True, color="FFAA0000"), PatternFill("solid", "FFFFFF00")
        loot["A1"].comment, loot["B1"].number_format = Comment("Cursed", "Pat"), "0.00%"
        loot.column_dimensions["A"].width, loot.row_dimensions[1].height, loot.freeze_panes = 33, 42, "B2"
        loot.merge_cells("A4:C4")
        loot.conditional_formatting.add("B1:B9", CellIsRule("greaterThan", ["10"], font=Font(italic=True)))
        loot.add_data_validation(DataValidation("list", "Persona_names", sqref="F1:F9"))

    old = edited(workbook(ROWS), add)
    for path in (old, saved_by_libreoffice(old)):
        new, left = renewed(renewed(path)[0].rename("once.xlsx"))
        panes = openpyxl.load_workbook(path)["Loot"].freeze_panes
        loot = openpyxl.load_workbook(new)["Loot"]
        assert [cell.value for cell in loot[1]][:4] == ["Gold", 12.5, "=B1*2", datetime(2027, 3, 4)]
        assert (loot["A2"].value, loot["A2"].data_type) == ("=not a formula", "s")
        assert (loot["A1"].font.b, loot["A1"].fill.fgColor.rgb, loot["B1"].number_format) == (
            True,
            "FFFFFF00",
            "0.00%",
        )
        assert (loot["A1"].comment.text, loot.freeze_panes, str(loot.merged_cells)) == (
            "Cursed",
            panes,
            "A4:C4",
        )
        assert (round(loot.column_dimensions["A"].width), round(loot.row_dimensions[1].height)) == (33, 42)
        assert [rule.dxf.font.i for each in loot.conditional_formatting for rule in each.rules] == [True]
        assert ([each.formula1 for each in loot.data_validations.dataValidation], left) == (
            ["Persona_names"],
            [],
        )
    assert stored(new)["Loot", 1, 3] == 25


def test_formulas_follow_their_personas_and_columns():
    def add(book):
        exps, credits = column(book, "EXPS"), roster_cell(book, 3, "Credits")
        book.defined_names["Purse"] = DefinedName("Purse", attr_text=f"Roster!${credits.column_letter}$5")
        sums = book.create_sheet("Sums")
        for formula in (
            f"=roster!{exps}5",
            f"=SUM(Roster!{exps}3:{exps}20)",
            f"=SUM(Roster!${credits.column_letter}:${credits.column_letter})",
            f'=VLOOKUP("Cy", Roster!$A$3:${credits.column_letter}$30, {credits.column}, FALSE)',
            "='Attack Tables'!A4&Bo!A1",
            "=Purse+A1",
            f"=Rules!{rules_cell(book, 'Constants', 'Hex DEF', 'Value').coordinate}&Weapons!A2",
            f"=Roster!{exps}3",
            f"=SUM(Roster!{exps}3:{exps}4)",
        ):
            sums.append([formula])

    old = saved_by_libreoffice(edited(workbook(ROWS), add))
    new, left = renewed(old, [row(Name="New", EXPS=7, Debts=1), ROWS[2] | {"EXPS": 40000}, ROWS[1]])
    assert ("Sums", 1, 1) not in stored(new)  # it would be out of date
    found = libreoffice(new)
    assert [found["Sums", at, 1] for at in range(1, 10)] == [
        40000,
        42000,
        3200,
        3000,
        "BoBo",
        43000,
        "542Axe",
        100,
        2000,
    ]
    assert len(left) == 1
    assert "Sums (A8), now a plain value" in left[0]


def test_a_range_whose_personas_no_longer_lie_together_is_named():
    def add(book):
        book.create_sheet("Sums").append([f"=SUM(Roster!{column(book, 'EXPS')}3:{column(book, 'EXPS')}4)"])

    _, left = renewed(edited(workbook(ROWS), add), [ROWS[0], ROWS[2], ROWS[1]])
    assert ["Sums (A1)" in each for each in left] == [True]


def test_own_columns_keep_their_formulas_and_formats_and_the_roster_its_comments():
    def add(book):
        for number in (3, 4):
            cell = roster_cell(book, number, "Credits")
            cell.value, cell.font, cell.number_format = (
                f"={column(book, 'EXPS')}{number}/10",
                Font(bold=True),
                "#,##0.0",
            )
        roster_cell(book, 4, "STR").value = "=7+3"
        roster_cell(book, 4, "DEX").comment = Comment("Rolled twice", "Pat")
        book["Roster"].column_dimensions[column(book, "Credits")].width = 29

    old = saved_by_libreoffice(edited(workbook(ROWS), add))
    new, left = renewed(old, [row(Name="Cy", Debts=1), ROWS[0] | {"Credits": 5}, ROWS[1]])
    book = openpyxl.load_workbook(new)
    ada, bo = roster_cell(book, 4, "Credits"), roster_cell(book, 5, "Credits")
    assert (ada.value, bo.value, bo.font.b, bo.number_format) == (
        5,
        f"={column(book, 'EXPS')}5/10",
        True,
        "#,##0.0",
    )
    assert (roster_cell(book, 5, "STR").value, roster_cell(book, 5, "DEX").comment.text) == (
        "=7+3",
        "Rolled twice",
    )
    assert (round(book["Roster"].column_dimensions[bo.column_letter].width), left) == (29, [])
    assert sheetgen.load(new).personas[2].cells["STR"] == 10


def test_tables_links_rich_text_and_array_formulas_are_carried():
    def add(book):
        loot = book.create_sheet("Loot")
        for cells in (["Item", "Worth"], [CellRichText("Old ", TextBlock(InlineFont(b=True), "map")), 4]):
            loot.append(cells)
        loot.add_table(Table(displayName="Hoard", ref="A1:B2"))
        exps = column(book, "EXPS")
        loot["D1"] = ArrayFormula("D1", f"=SUM(Roster!{exps}3:{exps}5*2)")
        loot["D2"].hyperlink = Hyperlink("D2", location="Roster!A5")
        loot["D3"].hyperlink = "https://rules.expgame.com"

    new, left = renewed(edited(workbook(ROWS), add), [row(Name="New"), *ROWS])
    book = openpyxl.load_workbook(new, rich_text=True)
    loot, exps = book["Loot"], column(book, "EXPS")
    assert (list(loot.tables), loot["A2"].value[1].font.b, left) == (["Hoard"], True, [])
    assert loot["D1"].value.text == f"=SUM('Roster'!{exps}4:{exps}6*2)"
    assert (loot["D2"].hyperlink.location, loot["D3"].hyperlink.target) == (
        "'Roster'!A6",
        "https://rules.expgame.com",
    )


def test_what_cannot_be_carried_is_named():
    def add(book):
        loot = book.create_sheet("Loot")
        loot.append([1, 2])
        chart = BarChart()
        chart.add_data(Reference(loot, 1, 1, 2, 1))
        loot.add_chart(chart, "D4")
        book["Ada"]["A150"], book["Bo"]["B150"] = "Owes Bo money", "=1+1"
        book["Cy"]["A1"].comment = Comment("Left-handed", "Pat")
        book["Rules"]["P9"] = "Ask the group"
        book["Roster"].cell(1, roster_cell(book, 2, "Credits").column, "Next game on Friday")
        book.copy_worksheet(book["Cy"])

    new, left = renewed(edited(workbook(ROWS), add))
    named = [
        "chart or a picture on the tab Loot",
        "tab Cy Copy, a copied",
        "Rules (P9)",
        "tab Roster",
        "Ada (A150)",
        "Bo (B150)",
        "Cy (A1)",
    ]
    assert [each for each in named if each not in "\n".join(left)] == []
    assert stored(new)["Loot", 1, 2] == 2


def test_formulas_in_a_format_1_workbook_follow_the_new_layout():
    def add(book):
        book.create_sheet("Armour").append(
            [f"=Roster!{column(book, 'STR')}3", "=Roster!B3", "='Combat Ratio'!B4"]
        )

    shutil.copy(ROOT / "tests/workbook/format-1.xlsx", "old.xlsx")
    new, left = renewed(edited("old.xlsx", add))
    found, (ada, foe) = libreoffice(new), sheetgen.load("old.xlsx").personas
    expected = [ada.cells["STR"], ada.attack_table["Strike"].skilled, foe.combat_ratio.cr]
    assert ([found["Armour (own)", 1, at] for at in (1, 2, 3)], left) == (expected, [])


@pytest.mark.parametrize("number", range(1, FORMAT))
def test_each_earlier_format_has_its_labels(number):
    assert "sheetgen workbook format" in labels_path(number).read_text("utf-8").splitlines()
