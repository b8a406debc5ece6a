"""A fault of sheetgen's never costs a tab, and never passes for damage to the file."""

import io
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from sheetgen.workbook.renewing.carrying import cells, own_tabs
from tests.renewing.whole import flaws
from tests.renewing.workbooks import BO, CY, ROWS, parts, renewed, with_xml
from tests.support.rosters import edited, workbook


@pytest.fixture
def marked():
    def add(book):
        book.create_sheet("Loot").append(["A ruby", "=Roster!G4"])
        book["Roster"]["A4"].fill = PatternFill("solid", "FFFFFF00")
        book["Roster"]["A4"].comment = Comment("Tall", "Pat")
        book["Rules"]["P9"] = "Ask the group"

    return edited(workbook(ROWS), add)


def test_a_fault_in_carrying_marks_costs_only_the_marks_of_that_tab(marked, monkeypatch):
    carry_cells = cells.carry_cells

    def fail_half_way(renewal, tab):
        carry_cells(renewal, tab)
        if tab == "Roster":
            raise IndexError

    monkeypatch.setattr(cells, "carry_cells", fail_half_way)
    new, said = renewed(marked, [BO, CY])
    book = openpyxl.load_workbook(new)
    assert said == [
        "any marks, notes and formulas on the tab Roster, through a fault in sheetgen, not in your file "
        "(IndexError)"
    ]
    assert [cell.value for cell in book["Loot"][1]] == ["A ruby", "=Roster!G3"]
    assert book["Rules"]["P9"].value == "Ask the group"
    assert book["Roster"]["A3"].comment.text == "Tall"
    assert book["Roster"]["A3"].fill.fgColor.rgb != "FFFFFF00"


@pytest.mark.parametrize("error", [IndexError, ValueError])
def test_a_fault_in_keeping_an_own_tab_gives_no_workbook_at_all(marked, monkeypatch, error):
    def fail(renewal):
        raise error

    monkeypatch.setattr(own_tabs, "keep_own_tabs", fail)
    with pytest.raises(error):
        renewed(marked)


def test_damaged_comments_cost_only_the_comments(marked):
    new, said = renewed(with_xml(marked, lambda xml: xml[:150] if "<commentList" in xml else xml))
    assert said == ["any comments on sheetgen's tabs, since that part of the file is damaged"]
    assert openpyxl.load_workbook(new)["Loot"]["A1"].value == "A ruby"


@pytest.mark.parametrize(
    ("change", "flaw"),
    [
        ({"xl/styles.xml": None}, "xl/workbook.xml links to xl/styles.xml, which is missing"),
        ({"xl/stray.xml": b"<stray/>"}, "nothing links to xl/stray.xml"),
        ({"xl/_rels/workbook.xml.rels": b"<none/>"}, "xl/workbook.xml names the link rId1, which is missing"),
    ],
)
def test_the_check_of_a_whole_package_finds_flaws(change, flaw):
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in (parts(workbook(ROWS)) | change).items():
            if content:
                archive.writestr(name, content)
    assert flaw in flaws(data.getvalue())
