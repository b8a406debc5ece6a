"""What reads or marks a page of 0.3.0 follows to the new page, or is named."""

import openpyxl
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill
from openpyxl.utils import get_column_letter

from tests.pages.typing_on import cell_of, lines_under, type_on
from tests.renewing.workbooks import format_3, renewed
from tests.support.engines import libreoffice, stored
from tests.support.rosters import edited

# Her name, inputs, hit points, level, an attribute roll, DEF, Move, initiative and attack table, and a label.
FOLLOWED = ["A2", "G2", "C5", "G8", "A5", "H5", "A9", "F12", "G12", "H12", "B12", "D13", "E14", "H7"]
FIST = ["E17", "F17", "G17"]  # it had the first weapon's row, which is now blank


def with_sums(formulas):
    return edited(format_3(players=True), lambda book: book.create_sheet("Sums").append(formulas))


def test_each_formula_that_reads_a_page_gives_what_it_gave_or_is_named():
    old = stored(format_3(players=True))
    cells = [(row, column) for title, row, column in old if title == "Cy" and row < 70 and column < 16]
    addresses = [f"{get_column_letter(column)}{row}" for row, column in cells]
    new, said = renewed(with_sums([f"=Cy!{address}" for address in addresses]), players=True)
    found = libreoffice(new)
    now = {address: found.get(("Sums", 1, at)) for at, address in enumerate(addresses, 1)}
    before = {address: old["Cy", *cell] for address, cell in zip(addresses, cells, strict=True)}
    changed = {address for address in addresses if now[address] not in (before[address], "#REF!")}
    assert changed == {"A3", *FIST}  # the top line is worded anew
    assert [address for address in FOLLOWED if now.get(address) == "#REF!"] == []
    fist = ", ".join(f"{get_column_letter(addresses.index(address) + 1)}1" for address in FIST)
    assert said[1:] == [f"Check a formula on the tab Sums ({fist}): the cells that it counts on have moved."]
    assert said[0].endswith("whose cells are gone or no longer lie together")


def test_a_formula_that_read_her_hit_points_counts_her_hits():
    new, _ = renewed(with_sums(["=Bo!A5"]), players=True)
    wounded = edited(new, lambda book: type_on(book["Bo"], {"HPS": 20, "Hits": [3, 4]}))
    assert libreoffice(wounded)["Sums", 1, 1] == 13


def test_a_range_on_an_old_page_is_never_moved_in_silence():
    _, said = renewed(with_sums(["=SUM(Bo!A8:G8)", "=SUM(Bo!K:K)"]), players=True)
    assert said == [
        "a formula on the tab Sums (B1), whose cells are gone or no longer lie together",
        "Check a formula on the tab Sums (A1): the cells that it counts on have moved.",
    ]


def test_marks_follow_to_the_new_page_or_are_named():
    def add(book):
        page = book["Bo"]
        for address in ("G8", "J5", "I30"):  # STR, the first line of Equipment, and a gap between the panels
            page[address].fill = PatternFill("solid", "FFFFFF00")
        page["A5"].comment = Comment("Poisoned", "Pat")
        page["A120"] = "Owes Cy money"

    new, said = renewed(edited(format_3(players=True), add), players=True)
    page = openpyxl.load_workbook(new)["Bo"]
    yellow = {cell.coordinate for cell in page._cells.values() if cell.fill.fgColor.rgb == "FFFFFF00"}
    assert yellow == {cell_of(page, "STR").coordinate, lines_under(page, "Equipment")[0].coordinate}
    assert cell_of(page, "HPS").comment.text == "Poisoned"
    assert "Owes Cy money" in [cell.value for cell in page["A"]]
    assert said == ["a mark on the tab Bo (I30)"]
