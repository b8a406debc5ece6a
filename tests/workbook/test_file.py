"""The workbook as a file: what Excel demands of it, and what makes it pleasant."""

import re

import openpyxl
import pytest

from sheetgen.workbook.layout import RESULT_TABS
from tests.support.engines import stored
from tests.support.rosters import awkward_rows, fullest_row, random_rows, roster_cell, row, workbook

EVERYWHERE = {
    "AND", "CHAR", "COUNT", "COUNTA", "FIND", "FIXED", "HYPERLINK", "IF", "IFERROR", "INDEX", "INT",
    "ISBLANK", "ISNUMBER", "LEN", "LOWER", "MATCH", "MAX", "MID", "MIN", "NOT", "OR", "REPT", "ROUND",
    "ROUNDUP", "ROW", "SMALL", "SUBSTITUTE", "SUM", "TRIM", "VALUE",
}  # fmt: skip
LITERAL = re.compile(r'"(?:[^"]|"")*"')


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("book"))
        more = [
            row(Name=name)
            for name in ("😀" * 20, "[]", "Her Most Serene and Interminable Twin", "any persona")
        ]
        return openpyxl.load_workbook(workbook([*awkward_rows(), fullest_row(), *more]))


def formulas(book):
    return {
        cell.value
        for sheet in book
        for cells in sheet.iter_rows(max_row=400)
        for cell in cells
        if cell.data_type == "f"
    }


def test_formulas_keep_to_excel_2010_and_its_limits(book):
    for formula in formulas(book):
        bare = LITERAL.sub("", formula)
        assert len(formula) <= 8192
        assert all(len(text) <= 257 for text in LITERAL.findall(formula))
        assert set(re.findall(r"([A-Z][A-Z.0-9]*)\(", bare)) <= EVERYWHERE
        depth = deepest = 0
        for bracket in re.findall(r"[()]", bare):
            depth += 1 if bracket == "(" else -1
            deepest = max(deepest, depth)
        assert deepest <= 64


def test_names_and_validations_keep_to_excels_limits(book):
    assert len({title.casefold() for title in book.sheetnames} - {"history"}) == len(book.sheetnames)
    for title in book.sheetnames:
        assert 0 < len(title.encode("utf-16-le")) <= 62
        assert not re.search(r"[\[\]:*?/\\]|^'|'$", title)
    assert len({name.lower() for name in book.defined_names}) == len(book.defined_names)
    assert all(re.fullmatch(r"[A-Za-z]+_\w+", name, re.ASCII) for name in book.defined_names)
    for check in (check for sheet in book for check in sheet.data_validations.dataValidation):
        assert max(len(check.formula1 or ""), len(check.prompt or ""), len(check.error or "")) <= 255
        assert len(check.promptTitle or "") <= 32


def test_every_figure_is_a_formula_with_its_stored_result():
    path = workbook([row()])
    book = openpyxl.load_workbook(path)
    assert {
        cell.data_type
        for tab in RESULT_TABS
        for cells in book[tab.title].iter_rows(min_row=3)
        for cell in cells
    } == {"f"}
    assert [stored(path)["Attack Tables", 3, at] for at in range(1, 6)] == ["Ada", 130, 33, 755, 5]


def test_users_text_stays_text(book):
    for number, each in enumerate(awkward_rows(), 3):
        for header in ("Name", "Notes") if each["Notes"] and "_x" not in each["Notes"] else ("Name",):
            cell = roster_cell(book, number, header)
            assert (cell.value, cell.data_type, cell.number_format) == (each[header], "s", "@")


def test_results_are_protected_and_inputs_are_not(book):
    assert [sheet.title for sheet in book if not sheet.protection.sheet] == [
        "Roster",
        "Rules",
        "Weapons",
        "Mutations",
    ]
    assert not any(sheet.protection.password for sheet in book)
    assert [
        book[tab][cell].protection.locked
        for tab, cell in (("007", "A1"), ("Encounter", "A13"), ("007", "B10"))
    ] == [False, False, True]
    assert book.active.title == "Start"
    assert all(sheet.print_area for sheet in book)


def test_the_roster_explains_and_checks_itself(book):
    sheet = book["Roster"]
    checks = sheet.data_validations.dataValidation
    inputs = [cell for cell in sheet[2] if cell.column == 1 or cell.column > 6]
    assert all(any(cell.coordinate in check.sqref and check.prompt for check in checks) for cell in inputs)
    for header in ("Family", "Vocation", "Level", "AWE", "Attack Type 2", "Extra Multiplier"):
        assert any(
            roster_cell(book, 40, header).coordinate in check.sqref and check.showErrorMessage
            for check in checks
        )
    assert sheet.freeze_panes == "G3"
    assert sheet["A3"].fill != sheet["B3"].fill


def test_rare_columns_fold_away_unless_used():
    book = openpyxl.load_workbook(workbook([row(Move_Air=4)]))
    hidden = [
        book["Roster"].column_dimensions[roster_cell(book, 2, header).column_letter].hidden
        for header in ("Move Air", "Weapon 4", "Weapon 1")
    ]
    assert hidden == [False, True, False]


def test_above_40_personas_only_players_get_pages():
    rows = [each | {"Player": "Pat" if at < 3 else ""} for at, each in enumerate(random_rows(41, seed=6))]
    titles = openpyxl.load_workbook(workbook(rows), read_only=True).sheetnames
    assert [title for title in titles if "Persona" in title] == [
        "Persona 0x",
        "Persona 1x",
        "Persona 2x",
        "Any Persona",
    ]
