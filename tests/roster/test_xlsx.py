"""Workbooks as other programs and other people make them."""

import warnings
from datetime import date, datetime, time
from fractions import Fraction
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

import sheetgen
from sheetgen.files.reading import read
from sheetgen.roster.file_types.number_formats import formatted
from tests.support.rosters import edited, errors, roster_cell, row, workbook

HEADER = ["Name", "Player", "Vocation", "Level", "AWE", "DEX", "INT", "STR", "Luck"]


def own_workbook(change=lambda sheet: None, **options):
    book = openpyxl.Workbook(**options)
    for each in (HEADER, ["Ada", "Pat", "Spie", 4, 9, 10, 11, 12], ["Bo", None, "Nomad", None, 8, 8, 8, 8]):
        book.active.append(each)
    change(book.active)
    book.save("own.xlsx")
    return "own.xlsx"


def with_xml(path, *changes):
    with ZipFile(path) as old, ZipFile("changed.xlsx", "w") as new:
        parts = {name: old.read(name).decode() for name in old.namelist()}
        for before, after in changes:
            assert any(before in text for text in parts.values()), before
            parts = {name: text.replace(before, after) for name, text in parts.items()}
        for name, text in parts.items():
            new.writestr(name, text)
    return "changed.xlsx"


def cells(path):
    return [dict(each.cells) for each in sheetgen.load(path).personas]


ODDITIES = {
    "Strict Open XML": [
        ("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"),
        ("schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument"),
    ],
    "an empty fill": [("</fills>", "<fill/></fills>")],
    "an unknown font family": [('<family val="2"', '<family val="34"')],
    "a style that is not there": [('<c r="E2"', '<c r="E2" s="77"')],
    "an odd footer": [
        ("</worksheet>", "<headerFooter><oddFooter>&amp;9</oddFooter></headerFooter></worksheet>")
    ],
    "an extension": [("</worksheet>", '<extLst><ext uri="{CCE6A557-97BC}"/></extLst></worksheet>')],
    "cells without addresses": [('<c r="F2"', "<c"), ('<row r="3"', "<row")],
}


@pytest.mark.parametrize("oddity", ODDITIES)
def test_an_odd_workbook_is_read_in_silence(oddity):
    with warnings.catch_warnings(action="error"):
        assert cells(with_xml(own_workbook(), *ODDITIES[oddity])) == cells("own.xlsx")


def test_a_merged_cell_holds_for_every_row_that_it_covers():
    def merge(sheet):
        sheet["I2"], sheet["I2"].number_format = 0.5, "0%"
        for each in ("B2:B3", "D2:D9", "I2:I3"):
            sheet.merge_cells(each)

    _, bo = sheetgen.load(own_workbook(merge)).personas
    assert (bo.player, bo.level, bo.own) == ("Pat", 4, {"Luck": "50%"})


def test_a_header_of_two_merged_rows():
    def stack(sheet):
        sheet.insert_rows(1)
        sheet["A1"], sheet["E1"] = "Name", "Attributes"
        sheet.merge_cells("A1:A2")
        sheet.merge_cells("E1:H1")

    assert cells(own_workbook(stack)) == cells(own_workbook())


def test_a_merged_input_is_refused_where_formulas_would_read_it_as_blank():
    def merge(book):
        top = roster_cell(book, 3, "Level")
        book["Roster"].merge_cells(f"{top.coordinate}:{top.column_letter}4")

    [problem] = errors(edited(workbook([row("Level=4"), row("Name=Bo")]), merge))
    assert (problem.row, "Unmerge" in problem.message) == (3, True)


def test_hidden_columns_are_reported():
    def hide(sheet):
        sheet["J1"] = "Plot"
        sheet.column_dimensions.group("B", "I", hidden=True)

    snapshot = read(Path(own_workbook(hide)))
    assert (snapshot.own_columns, snapshot.hidden_columns) == (["Luck", "Plot"], ["Luck"])


@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        (Fraction(1, 4), "0%", "25%"),
        (Fraction(200, 3), '0.0" kg"', "66.7 kg"),
        (Fraction(200, 3), "General", "66.66666667"),
        (12, r"General\ \k\g", "12 kg"),
        (Fraction(1005, 1000), "0.00", "1.01"),
        (Fraction(-5, 2), "0", "-3"),
        (7, "000", "007"),
        (Fraction(1, 2), "#.0#", ".5"),
        (1234567, "#,##0", "1,234,567"),
        (12500, '0.0,"k"', "12.5k"),
        (-1234, '"$"#,##0.00_);[Red]("$"#,##0.00)', "($1,234.00)"),
        (5, "#,##0.00 [$€-407]", "5.00 €"),
        (3, "+0;-0;0", "+3"),
        (0, '0;-0;"nil"', "nil"),
        (Fraction(3, 2), "# ?/?", "1 1/2"),
        (12345, "0.00E+00", "12345"),
        (46065, "dd/mm/yyyy", "12/02/2026"),
        (46065, '[$-409]dddd", "mmmm\\ d', "Thursday, February 12"),
        (46065 + Fraction(13, 16), "d-mmm-yy h:mm AM/PM", "12-Feb-26 7:30 PM"),
        (Fraction(25, 16), "[h]:mm:ss", "37:30:00"),
        (10**9, "yyyy", "1000000000"),
    ],
)
def test_a_number_as_its_cell_shows_it(number, code, text):
    assert formatted(number, code) == text


@pytest.mark.parametrize("saving", ["1900", "1904", "as text"])
@pytest.mark.parametrize(
    ("value", "text"),
    [
        (date(2026, 2, 12), "2026-02-12"),
        (datetime(2026, 2, 12, 9, 5), "2026-02-12 9:05:00"),
        (time(9), "9:00:00"),
    ],
)
def test_dates_however_they_are_stored(saving, value, text):
    def born(sheet):
        sheet["I2"] = value
        if saving == "1904":
            sheet.parent.epoch = CALENDAR_MAC_1904

    path = own_workbook(born, iso_dates=saving == "as text")
    assert sheetgen.load(path).personas[0].own == {"Luck": text}


def test_a_format_never_changes_the_figure_of_an_input():
    def dress(sheet):
        sheet["D2"].number_format = '"Level "00'

    assert cells(own_workbook(dress))[0]["Level"] == 4


def test_an_error_value_in_an_input_names_its_cell():
    def fail(sheet):
        sheet["A2"], sheet["B3"], sheet["I3"] = "#REF!", "#N/A", "#DIV/0!"

    assert [each.message[:32] for each in errors(own_workbook(fail))] == [
        "a formula has failed in cell A2.",
        "a formula has failed in cell B3.",
    ]


def test_an_error_value_under_a_newer_header_is_a_warning():
    def fail(sheet):
        sheet["I1"], sheet["I2"] = "Age", "#REF!"

    assert "failed in cell I2" in sheetgen.load(own_workbook(fail)).warnings[0].message


def test_a_score_that_is_shown_as_a_modifier_is_refused():
    def sign(sheet):
        sheet["H2"].number_format = "+0;-0"

    assert "a modifier" in errors(own_workbook(sign))[0].message


def test_dates_and_formats_stay_so_in_a_new_workbook():
    def fill(sheet):
        sheet["I2"], sheet["I3"], sheet["J1"], sheet["J2"] = date(2026, 2, 12), 0.25, "Wate", 66.66
        sheet["I3"].number_format, sheet["J2"].number_format = "0%", '0.0" kg"'

    renewed = workbook(own_workbook(fill))
    book = openpyxl.load_workbook(renewed)
    found = [roster_cell(book, *place).value for place in ((3, "Luck"), (4, "Luck"), (3, "Wate"))]
    assert found == [datetime(2026, 2, 12), 0.25, 66.66]
    ada, bo = sheetgen.load(renewed).personas
    assert (ada.own["Luck"], bo.own["Luck"], ada.cells["Wate"]) == ("2026-02-12", "25%", "66.7 kg")
