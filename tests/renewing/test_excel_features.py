"""What only Excel puts on sheetgen's own tabs follows its persona, or is named."""

import re

import openpyxl
from lxml import etree

import sheetgen
from tests.renewing.workbooks import (
    BO,
    CY,
    ROWS,
    column,
    parts,
    renewed,
    saved_by_xlsxwriter,
    schema_errors,
    shown_by_libreoffice,
    with_xml,
)
from tests.support.rosters import roster_cell, workbook

_LIST_FROM_HER_TAB = """
<ext uri="{{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}}"
 xmlns:x14="http://schemas.microsoft.com/office/spreadsheetml/2009/9/main">
<x14:dataValidations count="2" xmlns:xm="http://schemas.microsoft.com/office/excel/2006/main">{}{}
</x14:dataValidations></ext>"""
_DROPDOWN = """<x14:dataValidation type="list"><x14:formula1><xm:f>Lists!$A$1:$A$3</xm:f></x14:formula1>
<xm:sqref>{}</xm:sqref></x14:dataValidation>"""


def with_features(add):
    """`add` gets the Roster, and the letters of its columns by header."""
    path = workbook(ROWS)
    book = openpyxl.load_workbook(path)
    letters = {header: column(book, header) for header in ("EXPS", "Credits", "Vocation")}

    def add_to_roster(book):
        book.add_worksheet("Lists")
        add(book.get_worksheet_by_name("Roster"), letters)

    return saved_by_xlsxwriter(path, add_to_roster), letters


def extensions(path):
    """The cells and the formula of each rule that the newer part of the format holds."""
    tabs = (etree.fromstring(data) for name, data in parts(path).items() if "worksheets/sheet" in name)
    return sorted(
        (cells.text, cells.getparent().findtext(".//{*}f")) for tab in tabs for cells in tab.iter("{*}sqref")
    )


def test_a_deleted_persona_takes_only_her_own_sparkline_with_her():
    def add(roster, at):
        for number in (3, 4, 5):
            roster.add_sparkline(f"{at['Credits']}{number}", {"range": f"Roster!H{number}:J{number}"})
        roster.conditional_format(f"{at['EXPS']}3:{at['EXPS']}5", {"type": "data_bar", "bar_solid": True})

    old, at = with_features(add)
    new, said = renewed(old, [BO, CY])
    assert extensions(new) == sorted(
        [
            (f"{at['Credits']}3", "Roster!H3:J3"),
            (f"{at['Credits']}4", "Roster!H4:J4"),
            (f"{at['EXPS']}3:{at['EXPS']}4", None),
        ]
    )
    assert said == [f"a sparkline on the tab Roster ({at['Credits']}3)"]
    assert schema_errors(new) == []


def test_a_dropdown_from_a_tab_of_hers_is_kept_unless_the_cell_has_one_of_ours():
    old, at = with_features(lambda roster, _: roster.set_footer("Here"))
    lists = _LIST_FROM_HER_TAB.format(*(_DROPDOWN.format(f"{at[name]}4") for name in ("Credits", "Vocation")))
    old = with_xml(
        old, lambda xml: xml.replace("</headerFooter>", f"</headerFooter><extLst>{lists}</extLst>")
    )
    new, said = renewed(old, [BO, CY])
    assert extensions(new) == [(f"{at['Credits']}3", "Lists!$A$1:$A$3")]
    assert said == [f"a dropdown on the tab Roster ({at['Vocation']}4)"]
    assert schema_errors(new) == []


def test_her_own_check_on_a_cell_that_has_one_of_ours_is_named():
    old, at = with_features(
        lambda roster, at: roster.data_validation(
            f"{at['Vocation']}3", {"validate": "list", "source": ["Spie"]}
        )
    )
    assert renewed(old)[1] == [f"a dropdown on the tab Roster ({at['Vocation']}3)"]


def test_a_formula_that_was_filled_down_stays_with_each_persona():
    def add(roster, at):
        for number, credits in ((3, 10), (4, 200), (5, 3000)):
            roster.write_formula(f"{at['Credits']}{number}", f"={at['EXPS']}{number}/10", None, credits)

    def share(xml):
        first = rf'<f t="shared" ref="{at["Credits"]}3:{at["Credits"]}5" si="0">\1</f>'
        return re.sub(r"<f>\w+[45]/10</f>", '<f t="shared" si="0"/>', re.sub(r"<f>(\w+3/10)</f>", first, xml))

    old, at = with_features(add)
    new, said = renewed(with_xml(old, share), [CY, BO])
    book = openpyxl.load_workbook(new)
    formulas = [roster_cell(book, number, "Credits").value for number in (3, 4)]
    assert formulas == [f"={at['EXPS']}3/10", f"={at['EXPS']}4/10"]
    assert said == []
    assert shown_by_libreoffice(new)["Roster", 3, roster_cell(book, 3, "Credits").column] == 3000


def test_a_pivot_table_on_the_roster_is_named():
    old, _ = with_features(lambda roster, _: roster.write_comment("A3", "Tall"))
    new, said = renewed(with_xml(old, lambda xml: xml.replace("ships/vmlDrawing", "ships/pivotTable")))
    assert said == ["a pivot table on the tab Roster"]
    assert len(sheetgen.load(new).personas) == 3
