"""One player never stops the others: her page waits, and goes back to her as she typed it."""

import shutil
from pathlib import Path

import openpyxl
import pytest

from sheetgen.files.reading import read
from sheetgen.workbook.page.page_list import MOST_PAGES
from tests.pages.typing_on import cell_of, page_of
from tests.sharing.editing import GROUPS, REFEREES, edit, editing
from tests.sharing.test_upgrading import unpack
from tests.sharing.workbooks import all_text, cells, refusal, start, sync
from tests.support.engines import in_libreoffice
from tests.support.pages import bookmarks
from tests.support.rosters import row, run

NEW_PAGE = "New persona 1"
SCORES = dict.fromkeys(["AWE", "CON", "DEX", "INT", "STR"], 9)


def page(name, path=GROUPS):
    """What is typed on the page with this name, or on this tab."""
    records = read(Path(path)).records
    return next(record for record in records if name in (record.page, record.cells.get("Name")))


def top_line(name):
    """What her page tells her to mend, if it waits."""
    tab = page_of(openpyxl.load_workbook(GROUPS, data_only=True), name)
    line = tab["A2"].value or ""
    return line if line.startswith("Not taken in") else ""


def waiting(report):
    return [str(warning) for warning in report.warnings if "waits until" in warning.message]


def play_a_night(path=GROUPS, save_as=None):
    """Ada gains 500 EXPS, loses 7 hit points, raises her DEX and misspells a weapon."""
    return edit(path, "Ada", save_as, Gained=[500], Hits=[10, -3], DEX=16, Weapon_2="Speer")


def assert_the_night_counts_once(exps=3300):
    assert cells("EXPS")["Ada"] == exps
    assert cells("HPS")["Ada"] == 26
    assert cells("DEX")["Ada"] == 16
    assert cells("Weapon 2")["Ada"] == "Spear"
    assert cells("EXPS", GROUPS)["Ada"] == exps
    assert page("Ada").gained == ()


@pytest.mark.usefixtures("campaign")
def test_a_misspelt_weapon_waits_while_all_else_is_taken():
    play_a_night()
    edit(GROUPS, "Bo", Gained=[700])
    cell = page("Ada").places["Weapon 2"]

    result = run("sync", REFEREES)
    assert f"Warning: {GROUPS}, Ada tab: Pat's page for Ada waits" in result.stderr
    assert f'Weapon 2 (cell {cell}): "Speer"' in result.stderr
    assert cells("EXPS") == {"Ada": 2800, "Bo": 700, "Cy": None, "Secret Foe": None}
    assert cells("DEX")["Ada"] == 15
    assert [name for name, _ in bookmarks("game-changed-sheets.pdf")] == ["Bo"]
    assert page("Ada").cells["Weapon 2"] == "Speer"
    assert page("Ada").gained == (500,)
    assert page("Ada").hits == (10, -3)
    assert 'Did you mean "Spear"' in top_line("Ada")

    edit(GROUPS, "Ada", Weapon_2="Spear")
    assert sync().warnings == []
    assert_the_night_counts_once()
    assert top_line("Ada") == ""


@pytest.mark.usefixtures("campaign")
@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ({"STR": "strong"}, {"STR": 12}),
        ({"STR": 400}, {"STR": 12}),
        ({"Vocation": None}, {"Vocation": "Nomad"}),
        ({"Gained": [500, "lots"]}, {"Gained": [500]}),
        ({"Hits": ["ouch"]}, {"Hits": [2]}),
        ({"EXPS": "many"}, {"EXPS": 2800}),
    ],
)
def test_any_kind_of_error_waits_however_often_she_syncs(typed, mended):
    edit(GROUPS, "Ada", **{"Gained": [500]} | typed)
    as_typed = page("Ada")
    assert len(waiting(sync())) == 1
    assert page("Ada").cells == as_typed.cells
    assert top_line("Ada")

    again = sync()
    assert len(waiting(again)) == 1
    assert again.files == []

    edit(GROUPS, "Ada", **mended)
    assert waiting(sync()) == []
    assert cells("EXPS")["Ada"] == 3300


@pytest.mark.usefixtures("campaign")
def test_in_libreoffice_the_top_line_says_what_to_mend_until_it_is_mended():
    def type_and_save(name, header, text):
        cell = cell_of(page_of(openpyxl.load_workbook(GROUPS), name), header).coordinate
        in_libreoffice(Path(GROUPS), ("type", name, cell, text), ("save", "saved.xlsx"))
        shutil.move("saved.xlsx", GROUPS)

    play_a_night()
    sync()
    type_and_save("Bo", "STR", "17")
    assert "Speer" in top_line("Ada")
    assert len(sync().warnings) == 1
    type_and_save("Ada", "Weapon 2", "Spear")
    assert top_line("Ada") == ""
    assert sync().warnings == []
    assert_the_night_counts_once()


@pytest.mark.usefixtures("campaign")
def test_a_page_whose_label_was_moved_waits_until_its_player_has_been_back_to_it():
    edit(GROUPS, "Ada", Gained=[500])
    book = openpyxl.load_workbook(GROUPS)
    tab = page_of(book, "Ada")
    cell = cell_of(tab, "STR")
    label = next(label for label in (cell.offset(-1, 0), cell.offset(0, -1)) if label.value == "STR")
    label.value = "DEX"
    book.save(GROUPS)

    for _ in range(2):
        assert len(waiting(sync())) == 1
        assert cells("EXPS")["Ada"] == 2800
    assert "STR" in top_line("Ada")
    edit(GROUPS, "Ada", Hits=[1])
    assert waiting(sync()) == []
    assert cells("EXPS")["Ada"] == 3300


@pytest.mark.usefixtures("campaign")
@pytest.mark.parametrize("begun", [{"Name": "Eve", "AWE": 9}, {"AWE": 9}])
def test_a_half_filled_new_persona_waits_until_she_is_finished(begun):
    edit(GROUPS, NEW_PAGE, Player="Sam", Secret_stash=5, **begun)
    edit(GROUPS, "Bo", STR=17)
    [warning] = waiting(sync())
    assert f"{NEW_PAGE} tab: Sam's page" in warning
    assert cells("STR") == {"Ada": 10, "Bo": 17, "Cy": 7, "Secret Foe": 10}
    tab = begun.get("Name", "Unnamed")
    assert "Fill in" in top_line(tab)

    edit(GROUPS, "Bo", STR=18)
    assert len(waiting(sync())) == 1
    edit(GROUPS, tab, Name="Evelyn", Vocation="Nomad", Gained=[100], **SCORES)
    assert waiting(sync()) == []
    assert cells("Player", GROUPS) == {"Ada": "Pat", "Bo": "Quinn", "Cy": "Ro", "Evelyn": "Sam"}
    assert cells("EXPS")["Evelyn"] == 100
    assert cells("Secret stash", GROUPS)["Evelyn"] == 5


@pytest.mark.usefixtures("campaign")
def test_she_plays_on_while_her_page_waits_and_the_referee_edits_her_too():
    play_a_night()
    sync()
    edit(REFEREES, "Ada", STR=14, DEX=12)
    edit(GROUPS, "Ada", Gained=[500, 200])
    assert len(waiting(sync())) == 1

    edit(GROUPS, "Ada", Weapon_2="Spear")
    [question] = sync(answers=[2]).asked
    assert "DEX" in question
    assert_the_night_counts_once(exps=3500)
    assert cells("STR", GROUPS)["Ada"] == 14


@pytest.mark.usefixtures("campaign")
@pytest.mark.parametrize("mended_in", [["mailed.xlsx"], [GROUPS], [GROUPS, "mailed.xlsx"]])
def test_a_mailed_page_may_be_mended_in_her_copy_in_the_new_workbook_or_in_both(mended_in):
    mailed = play_a_night(save_as="mailed.xlsx")
    assert len(waiting(sync(mailed))) == 1
    assert page("Ada").gained == (500,)
    assert len(waiting(sync(mailed))) == 1

    for path in mended_in:
        edit(path, "Ada", Weapon_2="Spear")
        sync(mailed)
        assert_the_night_counts_once()
    assert waiting(sync(mailed)) == []
    assert top_line("Ada") == ""


@pytest.mark.usefixtures("campaign")
def test_an_online_sheet_that_is_never_renewed_counts_each_award_once():
    online = edit(GROUPS, "Ada", "online.xlsx", Gained=[100])
    sync(online)
    edit(online, "Ada", Gained=[100, 400], Hits=[10, -3], DEX=16, Weapon_2="Speer")
    edit(online, NEW_PAGE, Name="Eve", AWE=9)
    assert len(waiting(sync(online))) == 2
    assert cells("EXPS")["Ada"] == 2900

    edit(online, NEW_PAGE, Name="Evelyn", DEX=9)
    assert len(waiting(sync(online))) == 2
    edit(online, "Ada", Weapon_2="Spear")
    edit(online, NEW_PAGE, Player="Sam", Vocation="Nomad", **SCORES)
    assert waiting(sync(online)) == []
    assert_the_night_counts_once()
    assert list(cells("Name", GROUPS)) == ["Ada", "Bo", "Cy", "Evelyn"]


@pytest.mark.usefixtures("campaign")
def test_another_players_copy_neither_ends_the_wait_nor_brings_it_back():
    earlier = edit(GROUPS, "Cy", "cys.xlsx", STR=8)
    play_a_night()
    sync()
    later = edit(GROUPS, "Bo", "bos.xlsx", STR=17)
    assert len(waiting(sync(earlier))) == 1
    assert page("Ada").gained == (500,)

    edit(GROUPS, "Ada", Weapon_2="Spear")
    sync()
    assert waiting(sync(later)) == []
    assert_the_night_counts_once()
    assert cells("STR")["Bo"] == 17


@pytest.mark.usefixtures("campaign")
def test_the_referee_mends_an_unknown_weapon_by_adding_it_and_her_others_are_not_suggested():
    with editing(REFEREES) as roster:
        roster.book["Weapons"].append(["Hushbringer", "Shoot", "2d6"])
    edit(GROUPS, "Ada", Weapon_2="Hushbrinker")
    assert len(waiting(sync())) == 1
    assert "Hushbringer" not in all_text(GROUPS)

    with editing(REFEREES) as roster:
        roster.book["Weapons"].append(["Hushbrinker", "Strike", "1d6"])
    assert waiting(sync()) == []
    assert cells("Weapon 2", GROUPS)["Ada"] == "Hushbrinker"


def test_a_page_that_is_wrong_only_beside_the_referees_edits_waits_and_nothing_is_asked_twice(plain):
    plain.change(REFEREES, house_rules={("Weapons", "Spear"): None})
    plain.type(REFEREES, "Bo", STR=12)
    plain.type(GROUPS, "Bo", STR=13)
    plain.type(GROUPS, "Ada", Weapon_2="Spear")
    [warning] = waiting(sync(answers=[2]))
    assert "does not go with" in warning
    assert cells("STR")["Bo"] == 13
    assert cells("Weapon 2")["Ada"] is None


def test_the_referees_own_error_still_stops_the_sync(plain):
    plain.type(REFEREES, "Ada", STR="strong")
    plain.type(GROUPS, "Ada", DEX=16)
    assert f"{REFEREES}, row 3, STR" in refusal()


@pytest.mark.usefixtures("campaign")
def test_a_waiting_page_takes_nothing_back_that_the_referee_has_withdrawn():
    play_a_night()
    edit(GROUPS, "Bo", STR="strong")
    with editing(REFEREES) as roster:
        roster.hide("Luck")
        roster.type("Bo", {"Player": None})
    warnings = waiting(sync())
    assert "no longer a player persona" in warnings[1]
    assert [record.page for record in read(Path(GROUPS)).records] == ["Ada", "Cy"]
    assert "Luck" not in all_text(GROUPS)


@pytest.mark.usefixtures("campaign")
def test_a_build_does_not_replace_a_waiting_page():
    play_a_night()
    sync()
    shutil.copy(GROUPS, "before.xlsx")
    assert "would lack" in run("workbook", REFEREES, "--players", "-o", ".", code=1).stderr
    assert Path(GROUPS).read_bytes() == Path("before.xlsx").read_bytes()


def test_a_page_of_format_3_waits_in_the_new_layout():
    unpack("format-3.tar.xz")
    book = openpyxl.load_workbook(GROUPS)
    book["Bo"][page("Bo").places["STR"]] = "strong"
    book.save(GROUPS)
    assert len(waiting(sync("hers.xlsx"))) == 1
    assert cells("EXPS")["Ada"] == 3600
    assert len(waiting(sync())) == 1

    edit(GROUPS, "Bo", STR=16)
    assert waiting(sync()) == []
    assert cells("EXPS")["Bo"] == 700
    assert cells("HPS")["Bo"] == 9
    assert cells("Equipment")["Bo"] == "Rope x2 (1.5 kg)"


def test_a_row_waits_where_a_large_group_types_on_its_roster():
    start([row(Name=f"P{number}", Player=f"Player {number}") for number in range(MOST_PAGES + 1)])
    with editing(GROUPS) as roster:
        roster.type("P0", {"STR": "strong", "EXPS": 500})
        roster.type("P1", {"STR": 17})
        roster.type(None, {"Name": "Eve", "Player": "Sam", "AWE": 9})
    first, second = waiting(sync())
    assert f"{GROUPS}, row 3: Player 0's row for P0 waits" in first
    assert "Sam's row for Eve waits" in second
    assert cells("STR")["P1"] == 17
    assert cells("EXPS")["P0"] is None
    assert page("P0").cells["STR"] == "strong"

    with editing(GROUPS) as roster:
        roster.type("P0", {"STR": 11})
        roster.type("Eve", {"Vocation": "Nomad", **SCORES})
    assert waiting(sync()) == []
    assert cells("EXPS")["P0"] == 500
    assert cells("Player")["Eve"] == "Sam"
