"""A page has every input and all that her sheet shows, laid out for a player who has read nothing."""

import re
from zipfile import ZipFile

import openpyxl
import pytest

from sheetgen.formula.addresses import letter
from sheetgen.formula.limits import Limits
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.kinds import ProseList
from sheetgen.rules.schema.number_kinds import Number
from sheetgen.workbook.page.description import describe
from sheetgen.workbook.page.lists import list_of
from tests.pages.typing_on import cell_of, group_workbook, lines_under
from tests.support.engines import by_name, differences, libreoffice, pypi_engine, saved_by_gnumeric, stored
from tests.support.rosters import CAMPAIGN, persona, random_rows, row, workbook

ROWS = [
    row("Name=Full, Player=Pat, Vocation=Spie, EXPS=6200, DEX=14, STR=9, Armour=Chain, Age=37, Credits=140")
    | {
        "Genus": "Canine",
        "Weapon 1": "Lazer Pistol (HP)",
        "Weapon Skill 1": 2,
        "Interests": "Covert-3; Social",
        "Expertise": "Disguise-2; Forgery-2; Climbing",
        "Gifts": "Hide in a crowd",
        "Mutations": "Sonar; Kapnogenesis",
        "Equipment": "Rope (2 kg); Torch x3 (0.5 kg); Chalk",
        "Notes": "Owes a favour.",
        "Referee Notes": "Is the traitor",
        "GM plans": "Is a traitor too",
    },
    row("Name=Handy, Player=Sam, Family=Alien, Vocation=, DEF=600, Move=5, HPM=30, Abilities=Packs")
    | {"Weapon 1": "Spear", "Weapon 2": "Bite", "Attack Type 2": "Strike", "Damage 2": "1d6"},
    row(Name="Foe"),
]


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("pages"))
        return {"group": group_workbook(ROWS).resolve(), "referee": workbook(ROWS).resolve()}


@pytest.fixture(scope="module")
def books(paths):
    return {whose: openpyxl.load_workbook(path, data_only=True) for whose, path in paths.items()}


def visible(tab):
    """Its lines of text and its numbers."""
    cells = (cell for line in tab[tab.print_area.split("!")[1]] for cell in line if cell.value is not None)
    return {
        part for cell in cells for part in (cell.value.split("\n") if cell.data_type == "s" else [cell.value])
    }


def block(tab, label, rows, columns):
    corner = next(cell for line in tab.iter_rows() for cell in line if cell.value == label)
    lines = ([corner.offset(down, across).value for across in range(columns)] for down in range(rows))
    return [filled for line in lines if (filled := [value for value in line if value is not None])]


@pytest.mark.parametrize("whose", ["group", "referee"])
def test_a_page_shows_what_her_sheet_shows(books, whose):
    page = books[whose]["Full"]
    assert visible(page) >= {
        "Level 3 leaves her to choose 2 ranks of interests, 1 rank of expertise, 1 gift. "
        "Weapon skills by now: 2 Strike, 1 Fling, 2 Shoot.",
        "level 4 at 12,001",
        681,
        "Chain",
        "run 6, bolt 10",
        "Lazer Pistol (HP): range 80, then −50 a hex · shots: 15",
        "Carrying 4.8 kg. Load: normal",
        "Kapnogenesis · (STR+L)/3 hexes · (STR+L)/3 units · (CON+L)/2 a day",
        "Owes a favour.",
        "Credits",
        140,
    }
    assert block(page, "Her task bonus", 7, 8) == [
        ["Her task bonus", "No interest", "Covert", "Social"],
        ["No expertise", 3, 6, 4],
        ["Disguise, Forgery", 9, 12, 10],
        ["Climbing", 6, 9, 7],
    ]
    assert not [text for text in visible(page) if "traitor" in str(text) or text == "With tools"]
    assert ("CR" in visible(page)) == (whose == "referee")


@pytest.mark.parametrize("whose", ["group", "referee"])
def test_an_armed_alien_has_both_tables(books, whose):
    page = books[whose]["Handy"]
    assert [line[0] for line in block(page, "With tools", 4, 5) if len(line) == 5][1:] == [
        "Strike",
        "Fling",
        "Shoot",
    ]
    assert page["A11"].value == "Alien"
    assert page["B12"].value not in (None, block(page, "With tools", 2, 2)[1][1])


def test_every_input_has_a_cream_cell_with_its_help(books):
    page = books["group"]["New persona 1"]
    checks = page.data_validations.dataValidation
    for header, field in FIELDS.items():
        if field.secret:
            assert header not in visible(page)
            continue
        cell = lines_under(page, header)[0] if list_of(field) else cell_of(page, header)
        [check] = [check for check in checks if cell.coordinate in check.sqref]
        assert check.prompt, header
        assert bool(check.formula1) >= bool(field.kind.accepts), header


def test_a_new_field_is_on_the_page_with_no_other_edit(monkeypatch):
    monkeypatch.setitem(FIELDS, "Luck", Field("Luck", Number(Limits(0, 20)), "How lucky she is."))
    monkeypatch.setitem(FIELDS, "Debts", Field("Debts", ProseList(), "What she owes."))
    for typed in (True, False):
        page = describe([persona()], [], 7, typed)
        for header in ("Luck", "Debts"):
            assert [page.cells[label].content for label in page.labels_of(header)] == [header]
        assert (len(page.inputs["Luck"]), len(page.inputs["Debts"])) == (1, 5)


def test_what_changes_each_night_is_on_the_first_screen(books):
    page = books["group"]["Full"]

    def far_corner(cell):
        """In pixels, with the row numbers."""
        widths = (page.column_dimensions[letter(at)].width for at in range(1, cell.column + 1))
        heights = (page.row_dimensions[at].height for at in range(1, cell.row + 1))
        return 36 + 7.9 * sum(widths), 4 / 3 * sum(heights)

    assert all(far_corner(cell_of(page, header))[0] <= 360 for header in ("Name", "HPS", "EXPS"))
    last_cells = cell_of(page, "Weapon 4"), cell_of(page, "Credits"), lines_under(page, "kg each")[-1]
    assert all(right <= 1300 and bottom <= 470 for right, bottom in map(far_corner, last_cells))
    assert (page.freeze_panes, page.page_setup.fitToWidth, page.page_setup.fitToHeight) == (None, 1, 1)


def test_the_group_sees_only_what_it_needs_and_types_only_on_pages(books, paths):
    book = books["group"]
    shown = [tab for tab in book if tab.sheet_state == "visible"]
    pages = ["Full", "Handy", "New persona 1", "New persona 2"]
    assert [tab.title for tab in shown] == [
        *pages,
        "Roster",
        "Attack Tables",
        "Rules",
        "Armour",
        "Weapons",
        "Mutations",
    ]
    assert book.active.title == "Full"
    assert all(tab.protection.sheet for tab in book)
    assert all(
        cell.protection.locked for tab in shown[len(pages) :] for line in tab.iter_rows() for cell in line
    )
    with ZipFile(paths["group"]) as archive:
        assert not re.search(
            b"Referee Notes|Encounter|run: |traitor", b"".join(map(archive.read, archive.namelist()))
        )


def test_the_groups_roster_has_the_referees_columns(books):
    theirs, hers = ({cell.column: cell.value for cell in book["Roster"][2]} for book in books.values())
    assert {hers[at] for at in theirs if theirs[at] != hers[at]} == {"Referee Notes"}
    line = {theirs[cell.column]: cell.value for cell in books["group"]["Roster"][3]}
    assert (
        line.items()
        >= {"EXPS": 6200, "Credits": 140, "Interests": "Covert-3; Social", "Worked DEF": 681}.items()
    )
    assert line["Equipment"] == ROWS[0]["Equipment"]


def test_the_referee_has_a_page_for_each_player_and_one_for_everybody_else(books):
    book = books["referee"]
    pages = [tab for tab in book if tab["D1"].value == "Player"]
    assert [(tab.title, tab["A2"].value) for tab in pages] == [
        ("Full", "Full"),
        ("Handy", "Handy"),
        ("Any Persona", "Foe"),
    ]
    cream = [
        (tab.title, cell.coordinate)
        for tab in pages
        for line in tab.iter_rows()
        for cell in line
        if not cell.protection.locked
    ]
    assert {place for place in cream if place[1] not in ("B2", "C2")} == {("Any Persona", "A2")}


def test_above_40_players_the_group_types_on_a_roster():
    rows = [row(Name=f"Player {at}x", Player="Pat") for at in range(41)]
    book = openpyxl.load_workbook(group_workbook(rows), read_only=True)
    assert not {"Encounter", "New persona 1"}.intersection(book.sheetnames)
    headers, first = book["Roster"].iter_rows(2, 3, values_only=True)
    assert (first[0], "Referee Notes" in headers) == ("Player 0x", False)


def test_the_examples_workbooks_are_light():
    path = group_workbook(CAMPAIGN)
    with ZipFile(path) as archive:
        formulas = sum(len(re.findall(b"<f[ >]", archive.read(name))) for name in archive.namelist())
    assert formulas <= 11_000
    assert path.stat().st_size <= 300_000
    assert workbook(CAMPAIGN).stat().st_size <= 550_000


@pytest.mark.parametrize("engine", [pypi_engine, lambda path: stored(saved_by_gnumeric(path))])
def test_other_engines_work_out_the_same_pages(engine):
    path = group_workbook([*ROWS, *(cells | {"Player": "Kim"} for cells in random_rows(4, seed=4))])
    assert differences(stored(path), engine(path))[:5] == []


def test_more_pages_than_choose_takes():
    path = group_workbook([row(Name=f"Persona {at}", Player="Pat", DEX=at) for at in range(1, 32)])
    found = libreoffice(path)
    assert differences(stored(path), found)[:5] == []
    assert by_name(found, "Roster")["Persona 31"]["DEX"] == 31
