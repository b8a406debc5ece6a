"""The workbook as a file: what Excel demands of it, and what makes it pleasant."""

import re

import openpyxl
import pytest

from sheetgen.rules.all_topics import FIELDS, TOPICS
from sheetgen.workbook.layout import BOOK_TABS, RESULT_TABS
from tests.pages.typing_on import group_workbook
from tests.support.engines import without_working
from tests.support.rosters import awkward_rows, fullest_row, roster_cell, row, workbook

EVERYWHERE = {
    "AND", "CHAR", "COUNT", "COUNTA", "FIND", "FIXED", "IF", "IFERROR", "INDEX", "INT",
    "ISBLANK", "ISNUMBER", "LEN", "LOWER", "MATCH", "MAX", "MID", "MIN", "NOT", "OR", "REPT", "ROUND",
    "ROUNDUP", "ROW", "SMALL", "SUBSTITUTE", "SUM", "TRIM", "VALUE", "COLUMN", "COUNTBLANK", "COUNTIF",
    "LEFT", "ROWS", "SQRT", "POWER", "LOG", "CHOOSE",
    "HYPERLINK", "COLUMNS", "EXACT", "ISERROR", "ISTEXT", "COUNTIFS", "SEARCH", "MOD",
}  # fmt: skip
LITERAL = re.compile(r'"(?:[^"]|"")*"')


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("book"))
        more = [
            row(Name=name, Player="Pat")
            for name in ("😀" * 20, "[]", "Her Most Serene and Interminable Twin", "any persona", "RC")
        ]
        return openpyxl.load_workbook(workbook([*awkward_rows(), fullest_row(), *more]))


@pytest.fixture(scope="module", params=["the referee's", "the group's"])
def either_book(request, book, tmp_path_factory):
    if request.param == "the referee's":
        return book
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("group"))
        names = (f"Her Most Serene 'Interminable' Twin {at}x" for at in range(2))
        return openpyxl.load_workbook(
            group_workbook([fullest_row(), *(row(Name=name, Player="Pat") for name in names)])
        )


def formulas(book):
    return {
        cell.value for sheet in book for cells in sheet.iter_rows() for cell in cells if cell.data_type == "f"
    }


def test_formulas_keep_to_excel_2010_and_its_limits(either_book):
    for formula in formulas(either_book):
        bare = LITERAL.sub("", formula)
        assert len(formula) <= 8192
        assert all(len(text) <= 257 for text in LITERAL.findall(formula))
        assert set(re.findall(r"([A-Z][A-Z.0-9]*)\(", bare)) <= EVERYWHERE
        depth = deepest = 0
        for bracket in re.findall(r"[()]", bare):
            depth += 1 if bracket == "(" else -1
            deepest = max(deepest, depth)
        assert deepest <= 64


def test_names_and_validations_keep_to_excels_limits(either_book):
    book = either_book
    assert len({title.casefold() for title in book.sheetnames} - {"history"}) == len(book.sheetnames)
    for title in book.sheetnames:
        assert 0 < len(title.encode("utf-16-le")) <= 62
        assert not re.search(r"[\[\]:*?/\\]|^'|'$", title)
    assert len({name.lower() for name in book.defined_names}) == len(book.defined_names)
    assert all(re.fullmatch(r"[A-Za-z]+_\w+", name, re.ASCII) for name in book.defined_names)
    for check in (check for sheet in book for check in sheet.data_validations.dataValidation):
        assert max(len(check.formula1 or ""), len(check.prompt or ""), len(check.error or "")) <= 255
        assert len(check.promptTitle or "") <= 32


def test_every_figure_is_a_formula(book):
    rows = (cells for tab in RESULT_TABS for cells in book[tab.title].iter_rows(min_row=3))
    assert {cell.data_type for cells in rows for cell in cells} == {"f"}


def test_the_figures_tab_has_each_simple_result(book):
    shown = {cell.value for tab in RESULT_TABS if tab.shown for cell in book[tab.title][2]}
    assert shown >= {rule.name for topic in TOPICS for rule in topic.figures} | {"Move", "Poison save"}


def test_users_text_stays_text(book):
    for number, each in enumerate(awkward_rows(), 3):
        for header in ("Name", "Notes") if each["Notes"] and "_x" not in each["Notes"] else ("Name",):
            cell = roster_cell(book, number, header)
            assert (cell.value, cell.data_type, cell.number_format) == (each[header], "s", "@")


def test_results_are_protected_and_inputs_are_not(book):
    assert [sheet.title for sheet in book if not sheet.protection.sheet] == ["Roster", *BOOK_TABS]
    assert not any(sheet.protection.password for sheet in book)
    assert book.active.title == "Start"
    assert all(sheet.print_area for sheet in book if sheet.sheet_state == "visible")


def test_a_link_quotes_its_tab(book):
    assert "'RC'!A1" in [cell.hyperlink.location for cell in book["Start"]["A"] if cell.hyperlink]


def test_the_roster_explains_and_checks_itself(book):
    checks = book["Roster"].data_validations.dataValidation

    def check_of(number, header):
        return next(check for check in checks if roster_cell(book, number, header).coordinate in check.sqref)

    assert all(check_of(2, header).prompt for header in FIELDS)
    for header in ("Family", "Vocation", "Level", "AWE", "Attack Type 2", "Extra Multiplier"):
        assert check_of(40, header).showErrorMessage == (check_of(40, header).type == "list")
    assert all(
        check_of(40, header).formula1 in book.defined_names for header in ("Weapon 1", "Armour", "Shield")
    )


def test_the_roster_leads_with_what_changes_and_leaves_room_for_typing(book):
    sheet = book["Roster"]
    worked = ["Worked Level", "Worked DEF", "Worked Move", "CR", "Roster Check"]
    assert [cell.value for cell in sheet[2][:8]] == ["Name", *worked, "EXPS", "HPS"]
    assert roster_cell(book, 1, "AWE").value == "Attributes"
    assert sheet.freeze_panes == "B3"
    assert [str(cells) for cells in sheet.merged_cells] == ["B1:F1"]  # Sheets cannot freeze part of one
    assert sheet.column_dimensions["A"].width <= 30  # 215 of a phone's 360 pixels
    assert sheet.auto_filter.ref is None


def test_unused_columns_are_folded_as_excel_expects():
    book = openpyxl.load_workbook(without_working(workbook([row(Move_Air=4)])))

    def column(header):
        return book["Roster"].column_dimensions[roster_cell(book, 2, header).column_letter]

    folded = {"Move Air": False, "Move Water": True, "Weapon 1": False, "Damage 1": True, "HPS": False}
    assert {header: column(header).hidden for header in folded} == folded
    assert (column("Move Water").outline_level, column("Weapon 1").collapsed) == (1, True)
    assert book["Roster"].sheet_format.outlineLevelCol == 1
