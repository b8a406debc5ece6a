"""A formula's stored result is stale exactly when a merge has changed something that it reads."""

import openpyxl
import pytest

import sheetgen
from sheetgen.workbook.renewing.open_xml.formulas import filled
from sheetgen.workbook.renewing.stale import stale_formulas
from tests.renewing.workbooks import (
    ADA,
    BO,
    CY,
    base_and_roster,
    renewed,
    saved_by_xlsxwriter,
    shown_by_libreoffice,
)
from tests.support.rosters import roster_cell, row, workbook, write

OWN = {
    "Sum": "=12+1",
    "Direct": "=G3",
    "Other": "=G4",
    "Level up": "=B3",
    "Through her tab": "=Sums!A2",
    "Her constant": "=Sums!B1",
    "By name": "=SUM(Party)",
    "By text": '=INDIRECT("Roster!G"&5)',
}
HER_ADA = ADA | dict.fromkeys(OWN, 1)


@pytest.fixture
def hers():
    def add(book):
        roster, sums = book.get_worksheet_by_name("Roster"), book.add_worksheet("Sums")
        roster.write_formula("B3", "=Figures!D3", book.add_format({"font_color": "#1F2933"}), 1)
        for header, formula in OWN.items():
            roster.write_formula(roster_cell(written, 3, header).coordinate, formula, None, 1)
        sums.write_column("A1", ["=A3", "=A1", "=Roster!G5"])
        sums.write("B1", 5)
        book.define_name("Party", "=Roster!$G:$G")

    written = openpyxl.load_workbook(path := workbook([HER_ADA, BO, CY]))
    return saved_by_xlsxwriter(path, add)


def test_only_the_formulas_that_read_a_change_are_stale(hers):
    for rows, expected in (
        ([CY, HER_ADA | {"Vocation": "nomad"}, BO], set()),
        ([HER_ADA | {"HPS": 3}, BO, CY], {"By text"}),
        ([HER_ADA | {"EXPS": 101}, BO, CY], {"Direct", "By name", "By text"}),
        ([HER_ADA | {"EXPS": 9000}, BO, CY], {"Direct", "Level up", "By name", "By text"}),
        ([HER_ADA, BO, CY | {"EXPS": 1}], {"Through her tab", "By name", "By text"}),
        ([HER_ADA, CY], {"Other", "By name", "By text"}),
        ([HER_ADA, BO, CY, row(Name="New")], {"By name", "By text"}),
    ):
        assert stale_formulas(*base_and_roster(hers, rows)) == {(0, header) for header in expected}


def test_a_stale_formula_that_was_left_blank_stays_and_libreoffice_works_it_out(hers):
    rows = [HER_ADA | {"EXPS": 101, "Direct": ""}, BO | {"Direct": 2}, CY]
    new, _ = renewed(hers, rows, answered={(0, "Direct")})
    assert "Direct" not in sheetgen.load(new).personas[0].own
    cell = roster_cell(openpyxl.load_workbook(new), 3, "Direct")
    assert shown_by_libreoffice(new)["Roster", 3, cell.column] == 101


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("A1+$B$2*sum(c3:D4,E:E,5:6)", "A2+$B$2*sum(C4:D5,E:E,6:7)"),
        ('"A1"&"say ""B2"""&C3', '"A1"&"say ""B2"""&C4'),
        ("'Pat''s A1'!A1+Łoś!B2+[1]Far!C3+One:Two!D4", "'Pat''s A1'!A2+Łoś!B3+[1]Far!C4+One:Two!D5"),
        ("LOG10(A1)+1E5+1.5E+10+Tax_A1+A1_tax", "LOG10(A2)+1E5+1.5E+10+Tax_A1+A1_tax"),
        ("T_1[[#This Row],[A1]]+Hoard[B2]+A1", "T_1[[#This Row],[A1]]+Hoard[B2]+A2"),
        ("VLOOKUP(A1,B1:C2, 2,0)+SUM(A1,3:4)+#REF!+{1,2}", "VLOOKUP(A2,B2:C3, 2,0)+SUM(A2,4:5)+#REF!+{1,2}"),
    ],
)
def test_references_are_told_from_all_else_in_a_formula(formula, expected):
    assert filled(formula, 1, 0) == expected


def test_a_sync_keeps_a_stale_formula_and_hands_on_no_old_result(hers):
    hers.replace("out/roster.xlsx")
    sheetgen.sync("out/roster.xlsx", write([HER_ADA | {"EXPS": 101}, BO, CY]), prefer="roster.csv")
    own = sheetgen.load("out/roster.xlsx").personas[0].own
    assert "Direct" not in own
    assert own["Sum"] == 1
    assert roster_cell(openpyxl.load_workbook("out/roster.xlsx"), 3, "Direct").value == "=G3"
