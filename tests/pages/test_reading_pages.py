"""What is written on a page reads back as it was, and what is typed there reads as the player meant it."""

import random
from datetime import datetime
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

import sheetgen
from sheetgen.formula.values import as_text
from sheetgen.workbook.reading.reader import read_workbook
from tests.pages.typing_on import beside, cell_of, group_workbook, lines_under, spare_lines, type_on
from tests.support.engines import rewritten, without_working
from tests.support.rosters import awkward_rows, edited, errors, fullest_row, random_rows, row

GEAR = [
    "Rope (2 kg)", "Climbing line, 20 hexes (2 kg)", "3 x Torch (500 g each)", "Arrows x20 (1 kg total)",
    "24 rounds (0.5 kg)", "Flint and steel", "=1+1", "007", "1/2", "Shield", "Notes", "Sack (holds 20 kg)",
    "Żelazo 1,5 kg", "Box (a; b)", "x3", "Nails x3 (1 kg total)", "-", "Anvil [40 lb]", "_x0041_",
]  # fmt: skip
OWN = ["", 140, "007", "1.50", "=A1", "Type", "Two\nlines", "A long story. " * 30, "-5", "TRUE"]
ADA = row(Player="Pat", EXPS=2900, HPM=30, Credits=5, Interests="Covert-3; Social", Weapon_1="Spear") | {
    "Equipment": "2 x Torch (500 g each), Flint and steel, Rope 2kg"
}


def read(path):
    return read_workbook(Path(path), Path(path).read_bytes())


def inputs(personas):
    return [(dict(one.cells), {key: as_text(value) for key, value in one.own.items()}) for one in personas]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_page_reads_back_as_it_was_written(seed):
    dice = random.Random(seed)
    rows = [
        persona
        | {"Name": awkward["Name"], "Notes": awkward["Notes"], "Player": "Pat", "Age": dice.choice(OWN)}
        | {
            "Equipment": dice.choice(["; ", ", ", "\n"]).join(
                dice.choices(GEAR, k=dice.choice([0, 1, 6, 150]))
            )
        }
        | {
            header: dice.choice(OWN)
            for header in ("Credits", "Gained", "Skilled", "A rather long header " * 2 + "!")
        }
        for persona, awkward in zip(random_rows(11, seed), awkward_rows(), strict=True)
    ]
    path = group_workbook([*rows, fullest_row()])
    written = sheetgen.load("roster.csv").personas
    assert {persona.family for persona in written} == {"Anthro", "Alien", "Robot"}
    snapshot = read(rewritten(path, str, "unsealed.xlsx"))
    assert inputs(snapshot.records) == inputs(written)
    assert not snapshot.warnings
    assert not any(record.errors for record in snapshot.records)
    assert not snapshot.own_tabs


@pytest.fixture(scope="module")
def handed_out(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("pages"))
        return without_working(group_workbook([ADA])).resolve()


@pytest.fixture
def after(handed_out):
    """The workbook's snapshot after typing on her page, or after any other change to it."""

    def snapshot(edits=None, change=lambda page: None, tab="Ada"):
        def both(book):
            type_on(book[tab], edits or {})
            change(book[tab])

        return read(edited(handed_out, both))

    return snapshot


def test_only_the_line_that_she_changes_is_reworded(after):
    def buy(page):
        lines = lines_under(page, "Equipment")
        lines[2].offset(0, 1).value = 2
        lines[6].value, lines[6].offset(0, 2).value = "Pot, iron", 1.25

    [record] = after(change=buy).records
    assert (
        record.cells["Equipment"]
        == "2 x Torch (500 g each); Flint and steel; Rope x2 (2 kg); Pot, iron (1.25 kg)"
    )
    assert sheetgen.load("edited.xlsx").personas[0].gear["carried"] == Fraction("8.75")  # with her spear


def test_a_gap_in_a_list_is_no_edit_and_an_empty_list_is_one(after):
    [record] = after({"Interests": [None, ("Covert", 3), None, ("Social", 1)], "Equipment": []}).records
    assert record.cells["Interests"] == ADA["Interests"]
    assert "Equipment" not in record.cells


def test_each_line_is_one_item(after):
    [record] = after(
        {"Interests": [("Guns, big; small", 2), ("Area 5", 1), "Repair"], "Gifts": ["Hide, then strike"]}
    ).records
    assert record.cells["Interests"] == "Guns / big / small-2; Area 5-1; Repair"
    assert sheetgen.load("edited.xlsx").personas[0].gifts == ["Hide, then strike"]


def test_what_is_picked_up_is_part_of_her_equipment(after):
    [record] = after({"Equipment": ["Rope"], "Picked up": [("Flour, 5 kg bag", 2, 5)]}).records
    assert record.cells["Equipment"] == "Rope; Flour, 5 kg bag x2 (5 kg)"
    assert not sheetgen.load("edited.xlsx").warnings


@pytest.mark.parametrize(("hit_points", "left"), [(None, 15), (20, 5)])
def test_hits_are_taken_from_her_hps_or_else_her_hpm(after, hit_points, left):
    [record] = after({"HPS": hit_points, "Hits": [7, None, 12, -4]}).records
    assert record.cells["HPS"] == left
    assert record.hits == (7, 12, -4)


def test_a_renewed_page_has_her_hit_points_under_hps_and_no_hits(after):
    after({"Hits": [7]})
    page = openpyxl.load_workbook(group_workbook("edited.xlsx", "again"))["Ada"]
    assert cell_of(page, "HPS").value == 23
    assert not any(cell.value for cell in lines_under(page, "Hits"))


def test_awards_are_added_to_her_exps(after):
    [record] = after({"Gained": [685, None, 15]}).records
    assert record.cells["EXPS"] == 3600
    assert record.gained == (685, 15)
    assert record.id == after().records[0].id
    assert record.id


@pytest.mark.parametrize(
    ("edits", "column", "words"),
    [
        ({"Gained": ["685 + loot"]}, "cell A26", "one award"),
        ({"Gained": [685], "EXPS": "2,900 xp"}, "cell O49", "plain number"),
        ({"Hits": [7, "a bite"]}, "cell G5", "one wound"),
        ({"Hits": [7], "Family": "Robot", "HPM": None}, "cell I4", "type her HPM"),
        ({"STR": "strong"}, "STR (cell G22)", "whole number"),
        ({"Equipment": [("Rope", "=1+1")]}, "cell S7", "no stored result"),
    ],
)
def test_a_mistake_is_told_by_its_tab_and_cell(after, edits, column, words):
    after(edits)
    [problem] = errors("edited.xlsx")
    assert problem.file == "edited.xlsx, Ada tab"
    assert problem.column == column
    assert words in problem.message


@pytest.mark.parametrize("line", [("Rope (2 kg)",), ("Rope", 2.5, 1), ("Rope", None, "2 kg"), (None, 2, 1)])
def test_a_wate_that_the_page_and_the_sheet_could_count_differently_is_told(after, line):
    [warning] = after({"Equipment": [line]}).warnings
    assert warning.column in ("cell R7", "cell S7")


@pytest.mark.parametrize("rank", ["two", 0, -1, 1.5, 21])
def test_a_mistyped_rank_is_told_at_its_cell(after, rank):
    [warning] = after({"Interests": [("Cooking", rank), ("Repair", 20)]}).warnings
    assert "a Rank is a whole number" in warning.message
    assert warning.value == str(rank)
    assert warning.column.startswith("cell ")


def test_spare_lines_start_columns_of_her_own(after):
    def more(page):
        label = spare_lines(page)[2]
        label.value, beside(label).value = "credits", 9
        cell_of(page, "Born").number_format = "yyyy-mm-dd"

    snapshot = after({"Born": datetime(1999, 12, 31), "armor": "dented"}, more)
    assert snapshot.records[0].own == {
        "Credits": 5,
        "Born": "1999-12-31",
        "armor (own)": "dented",
        "credits 2": 9,
    }
    page = openpyxl.load_workbook(group_workbook("edited.xlsx", "again"))["Ada"]
    assert cell_of(page, "Born").value == datetime(1999, 12, 31)


def test_a_blank_page_makes_a_persona(after):
    snapshot = after(row(Name="Bo", Player="Kim", Gained=[100]), tab="New persona 2")
    assert [(one.page, one.cells["Name"], one.cells["EXPS"], bool(one.id)) for one in snapshot.records] == [
        ("Ada", "Ada", 2900, True),
        ("New persona 2", "Bo", 100, False),
    ]


def test_a_copied_page_with_a_new_name_is_a_new_persona(after):
    def copy(page):
        book = page.parent
        book.copy_worksheet(page).title = "Z"
        cell_of(page, "Name").value = "Bo"  # on the original tab, so only her name tells which is hers

    records = after(change=copy).records
    assert [(one.cells["Name"], one.id) for one in records] == [("Ada", after().records[0].id), ("Bo", "")]
    assert len({record.row for record in records}) == 2


def test_what_is_typed_outside_the_cream_cells_is_told(after):
    def scribble(page):
        page["C10"], page["CZ9"] = 999, "Buy rope"
        page.parent["Roster"]["G3"] = 9000

    snapshot = after(change=scribble)
    assert snapshot.records[0].cells["EXPS"] == 2900
    assert {(one.file.split(", ")[1], one.column, one.value) for one in snapshot.warnings} == {
        ("Ada tab", "cell C10", "999"),
        ("Ada tab", "cell CZ9", "Buy rope"),
        ("Roster tab", "cell G3", "9000"),
    }


def test_pages_are_read_without_the_roster_and_under_a_title_row(after):
    def as_numbers_exports_it(page):
        book = page.parent
        book.remove(book["Roster"])
        for tab in book:
            tab.insert_rows(1)
            tab["A1"], tab.title = "Table 1", f"{tab.title} - Table 1"[:31]

    snapshot = after(change=as_numbers_exports_it)
    assert inputs(snapshot.records) == inputs(after().records)
    assert not snapshot.warnings


def test_a_page_without_its_hidden_rows_is_refused(after):
    with pytest.raises(sheetgen.SheetgenError, match=r"Ada tab: .*hidden rows"):
        after(change=lambda page: page.delete_rows(page.max_row - 1, 3))


def test_a_players_tab_may_have_a_title_that_only_the_referees_workbook_uses():
    titles = ["Start - ideas", "Encounter", "Dropdowns"]

    def add(book):
        for title in titles:
            book.create_sheet(title).append([title, "Ambush at the ford"])

    assert list(read(edited(without_working(group_workbook([ADA])), add)).own_tabs) == titles


def test_a_line_with_a_semicolon_stays_one_item():
    def buy(book):
        type_on(book["Ada"], {"Equipment": [("Potion; red", 2, 0.5)]})

    [ada] = sheetgen.load(edited(without_working(group_workbook([ADA])), buy)).personas
    assert ada.gear["equipment"] == [{"name": "Potion, red ×2", "wate": 1}]


def test_an_award_with_a_fraction_is_refused_at_its_cell():
    def share(book):
        type_on(book["Ada"], {"Gained": [1000 / 3]})

    [problem] = errors(edited(without_working(group_workbook([ADA])), share))
    assert problem.column == "cell A26"
    assert "whole number" in problem.message
