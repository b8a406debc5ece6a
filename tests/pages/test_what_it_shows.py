"""A page has every input and all that her sheet shows, laid out for a player who has read nothing."""

import re
from zipfile import ZipFile

import openpyxl
import pytest

import sheetgen
from sheetgen.formula.addresses import letter
from sheetgen.formula.limits import Limits
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.kinds import ProseList
from sheetgen.rules.schema.number_kinds import Number
from sheetgen.workbook.page.description import describe
from sheetgen.workbook.page.lists import list_of
from sheetgen.workbook.page.parts.subject import Subject
from tests.pages.typing_on import cell_of, group_workbook, lines_under
from tests.support.engines import by_name, differences, gnumeric, iron_calc, libreoffice, pypi_engine, stored
from tests.support.rosters import CAMPAIGN, persona, random_rows, row, workbook

ROWS_OF_A_TABLE = ("Strike", "Fling", "Shoot")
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
        "Ammo": "",
        "Referee Notes": "Is the traitor",
        "GM plans": "Is a traitor too",
    },
    row("Name=Handy, Player=Sam, Family=Alien, Vocation=, DEF=600, Move=5, HPM=30, Abilities=Packs")
    | {"Weapon 1": "Spear", "Weapon 2": "Bite", "Attack Type 2": "Strike", "Damage 2": "1d6"},
    row(
        "Name=Bare, Player=Kim, Vocation=Spie, Level=1, EXPS=6200, Credits=3, Ammo=11/15, Interests=Covert-9"
    ),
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
    lines = (
        [tab.cell(corner.row + down, corner.column + across).value for across in range(columns)]
        for down in range(rows)
    )
    return [filled for line in lines if (filled := [value for value in line if value is not None])]


@pytest.mark.parametrize("whose", ["group", "referee"])
def test_a_page_shows_what_her_sheet_shows(books, whose):
    page = books[whose]["Full"]
    assert visible(page) >= {
        "Level 3: choose 2 ranks of interests, 1 rank of expertise, 1 gift.",
        "Level 3 Canine Spie, played by Pat",
        "Raw is for unskilled attacks. Damage includes Force.",
        "Weapon skills by now: 2 Strike, 1 Fling, 2 Shoot.",
        "level 4 at 12,001",
        681,
        "Chain",
        "run 6 · bolt 10",
        "Lazer Pistol (HP): Shoot · range 80, then −50 a hex · shots: 15",
        "Carrying 4.8 kg: normal",
        "Owes a favour.",
        "Credits",
        140,
    }
    assert block(page, "Her task bonus", 6, 8) == [
        ["Her task bonus", "No interest", "Covert", "Social"],
        ["No expertise", 3, 6, 4],
        ["Disguise, Forgery", 9, 12, 10],
        ["Climbing", 6, 9, 7],
    ]
    assert page["I24"].value == "Kapnogenesis"
    assert page["L24"].value.endswith(" · (STR+L)/3 hexes · (STR+L)/3 units · (CON+L)/2 a day")
    assert not [text for text in visible(page) if "traitor" in str(text) or text == "With tools"]
    assert ("CR" in visible(page)) == (whose == "referee")


@pytest.mark.parametrize("whose", ["group", "referee"])
def test_an_armed_alien_has_both_tables(books, whose):
    page = books[whose]["Handy"]
    table = block(page, "Attack table", 7, 7)
    assert [line[0] for line in table[1:]] == [
        *ROWS_OF_A_TABLE,
        *(f"Tool {name}" for name in ROWS_OF_A_TABLE),
    ]
    assert table[1][1] != table[4][1]
    assert "Level 1 Alien, played by Sam" in visible(page)


@pytest.mark.parametrize("whose", ["group", "referee"])
def test_a_spies_free_attack_is_shown_by_name(books, whose):
    [[name, to_hit, _, damage]] = block(books[whose]["Bare"], "Martial Arts", 1, 4)
    assert name == "Martial Arts"
    assert to_hit > 0
    assert damage.startswith("1d6")


def test_too_many_ranks_are_named_and_a_passed_level_is_no_error(books):
    top_line = books["group"]["Bare"]["A2"].value
    assert top_line.startswith("She has 9 ranks of interests, and her level gives 6. Level 3: choose")
    assert "typed" not in top_line


def test_a_long_item_has_room_and_a_free_line_grows_to_fit_one():
    long = "the lore of every toll house between the river and the hills"
    path = group_workbook([row(Player="Pat", Interests=long, Equipment=f"A map with {long} (1 kg)")])
    page = openpyxl.load_workbook(path).worksheets[0]
    interest, item, free = lines_under(page, "Interests")[0], *lines_under(page, "Equipment")[:2]
    assert interest.alignment.wrap_text
    assert page.row_dimensions[interest.row].height > 2 * 12
    assert free.row == item.row + 2
    assert free.alignment.wrap_text
    with ZipFile(path) as archive:
        [opening] = re.findall(
            f'<row r="{free.row}"[^>]*>', archive.read("xl/worksheets/sheet1.xml").decode()
        )
    assert "customHeight" not in opening


def test_a_line_is_on_her_page_if_she_or_most_of_the_party_have_a_value(books):
    def lines(title):
        return {header for header in ("Credits", "Ammo") if cell_of(books["group"][title], header)}

    assert lines("Bare") == {"Credits", "Ammo"}
    assert lines("Handy") == lines("New persona 1") == {"Credits"}
    assert cell_of(books["group"]["Bare"], "Ammo").number_format == "@"


def test_dropdowns_are_sorted_and_have_no_blanks(books):
    book = books["group"]
    checks = [check for check in book["Full"].data_validations.dataValidation if check.type == "list"]
    assert len(checks) > 10
    for check in checks:
        if check.formula1 in book.defined_names:
            [(title, cells)] = book.defined_names[check.formula1].destinations
            names = [cell.value for (cell,) in book[title][cells]]
        else:
            names = check.formula1.strip('"').split(",")
        assert all(names), check.formula1
        assert names == sorted(names, key=str.casefold), check.formula1


@pytest.mark.parametrize("whose", ["group", "referee"])
def test_no_cell_refuses_a_sum(books, whose):
    checks = [check for tab in books[whose] for check in tab.data_validations.dataValidation]
    assert not any(check.showErrorMessage for check in checks if check.type in ("whole", "decimal"))


def test_enter_after_a_hit_lands_on_a_cell_that_keeps_nothing(books):
    page = books["group"]["Full"]
    *hits, last = lines_under(page, "Hits")
    [check] = [check for check in page.data_validations.dataValidation if last.coordinate in check.sqref]
    assert len(hits) == 10
    # LibreOffice completes what is typed from any text in the same column, such as 2 to 2d6.
    assert last.column not in {cell_of(page, header).column for header in ("Damage 1", "Credits")}
    assert check.showErrorMessage
    assert f"{check.type} {check.operator} {check.formula1}" == "textLength equal 0"


@pytest.mark.parametrize("whose", ["group", "referee"])
def test_nothing_is_shrunk_past_reading(books, whose):
    for tab in (tab for tab in books[whose] if tab.sheet_state == "visible"):
        spans = {str(cells.start_cell.coordinate): cells.size["columns"] for cells in tab.merged_cells.ranges}
        for cell in (cell for line in tab.iter_rows() for cell in line if cell.data_type == "s"):
            if cell.value and cell.alignment.shrink_to_fit:
                columns = range(cell.column, cell.column + spans.get(cell.coordinate, 1))
                width = sum(tab.column_dimensions[letter(at)].width for at in columns)
                points = 12 * width / len(cell.value)  # the size at which it fits
                assert min(points, cell.font.size) >= 6, (tab.title, cell.coordinate, cell.value)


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
        page = describe(Subject([persona()], [], 7, typed))
        for header in ("Luck", "Debts"):
            assert page.cells[page.label_of(page.inputs[header][0][0])].content == header
        assert len(page.inputs["Luck"]) == 1
        assert len(page.inputs["Debts"]) == 3


def far_corner(cell):
    """In pixels, at the widest that a program draws a column."""
    page = cell.parent
    widths = (page.column_dimensions[letter(at)].width for at in range(1, cell.column + 1))
    heights = (page.row_dimensions[at].height for at in range(1, cell.row + 1))
    return 7.9 * sum(widths), 4 / 3 * sum(heights)


@pytest.mark.parametrize("title", ["Full", "Handy"])
def test_a_fight_is_on_a_phones_first_screen(books, title):
    page = books["group"][title]
    inputs = [cell_of(page, header) for header in ("Name", "STR", "Weapon 4", "Attack Type 4", "Damage 4")]
    inputs += [lines_under(page, "Hits")[-1], lines_under(page, "Gained")[0], cell_of(page, "Credits")]
    for cell in inputs:
        assert far_corner(cell)[0] <= 360, cell
        assert cell.row <= 28, cell
    assert lines_under(page, "Picked up")[0].column == 1
    assert page.freeze_panes == "A3"


def test_what_changes_each_night_is_on_a_laptops_first_screen(books):
    page = books["group"]["Full"]
    cells = [cell_of(page, header) for header in ("Credits", "Shield", "Range 4")]
    cells += [
        lines_under(page, "kg each")[0],
        lines_under(page, "Expertise")[6],
        lines_under(page, "Mutations")[1],
    ]
    for cell in cells:
        right, bottom = far_corner(cell)
        assert right <= 1280, cell
        assert bottom <= 585, cell
    assert page.page_setup.fitToWidth == page.page_setup.fitToHeight == 1


def test_the_referees_tabs_guide_her(books):
    book = books["referee"]
    bands = {header.value: band.value for band, header in zip(*book["Roster"][1:2], strict=True)}
    assert {header for header, band in bands.items() if band == "Secret"} == {"Referee Notes", "GM plans"}
    assert any("sheetgen sync" in str(text) for text in visible(book["Start"]))
    encounter = book["Encounter"]
    assert 7.9 * sum(encounter.column_dimensions[letter(at)].width for at in range(1, 14)) <= 1280


def test_text_that_looks_like_a_character_code_gets_its_figures():
    path = group_workbook([row(Name="_x0041_bc", Player="_x0042_", Notes="_x0043_")])
    found = by_name(libreoffice(path), "Roster")
    [record] = found.values()
    assert record["Worked Level"] == 1
    [her] = sheetgen.load("office/bare.xlsx").personas
    assert her.name == "_x0041_bc"


def test_the_group_sees_only_what_it_needs_and_types_only_on_pages(books, paths):
    book = books["group"]
    shown = [tab for tab in book if tab.sheet_state == "visible"]
    pages = ["Full", "Handy", "Bare", "New persona 1", "New persona 2"]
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
    pages = [tab for tab in book if tab["A1"].value == "Name" and tab["A3"].value == "Hit points"]
    assert [(tab.title, tab["B1"].value) for tab in pages] == [
        ("Full", "Full"),
        ("Handy", "Handy"),
        ("Bare", "Bare"),
        ("Any Persona", "Foe"),
    ]
    cream = [
        (tab.title, cell.coordinate)
        for tab in pages
        for line in tab.iter_rows()
        for cell in line
        if not cell.protection.locked
    ]
    assert cream[0] == ("Any Persona", "B1")
    assert all(title == "Any Persona" and cell[1:] == "1" for title, cell in cream)


def test_above_40_players_the_group_types_on_a_roster():
    rows = [row(Name=f"Player {at}x", Player="Pat") for at in range(41)]
    book = openpyxl.load_workbook(group_workbook(rows), read_only=True)
    assert not {"Encounter", "New persona 1"}.intersection(book.sheetnames)
    headers, first = book["Roster"].iter_rows(2, 3, values_only=True)
    assert first[0] == "Player 0x"
    assert "Referee Notes" not in headers


def test_the_examples_workbooks_are_light():
    path = group_workbook(CAMPAIGN)
    with ZipFile(path) as archive:
        formulas = sum(len(re.findall(b"<f[ >]", archive.read(name))) for name in archive.namelist())
    assert formulas < 11_000
    assert path.stat().st_size < 330_000
    assert workbook(CAMPAIGN).stat().st_size <= 550_000


@pytest.mark.parametrize("engine", [pypi_engine, gnumeric, iron_calc])
def test_other_engines_work_out_the_same_pages(engine):
    path = group_workbook([*ROWS, *(cells | {"Player": "Kim"} for cells in random_rows(4, seed=4))])
    assert differences(stored(path), engine(path))[:5] == []


def test_more_pages_than_choose_takes():
    path = group_workbook([row(Name=f"Persona {at}", Player="Pat", DEX=at) for at in range(1, 32)])
    found = libreoffice(path)
    assert differences(stored(path), found)[:5] == []
    assert by_name(found, "Roster")["Persona 31"]["DEX"] == 31
