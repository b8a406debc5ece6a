"""Sync finds the group's workbook wherever the referee has taken hers, and names what it leaves behind."""

import json
import shutil
from contextlib import chdir
from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment

import sheetgen
from sheetgen.workbook.file.packed_text import pack, unpack
from sheetgen.workbook.layout import MEMORY
from tests.sharing.editing import CSV, GROUPS, REFEREES, edit, files
from tests.sharing.workbooks import cells, refusal, sync

pytestmark = pytest.mark.usefixtures("campaign")
CONFLICTED = "game-players (Pat's conflicted copy).xlsx"


def share_in(folder):
    Path(folder).mkdir()
    sync(group=folder)
    return Path(folder, GROUPS)


def move_into(folder):
    Path(folder).mkdir(parents=True)
    for name in (CSV, REFEREES, GROUPS):
        shutil.move(name, folder)


def add_tab(path, title, text):
    book = openpyxl.load_workbook(path)
    tab = book[title] if title in book else book.create_sheet(title)
    tab.append([text])
    book.save(path)


def test_another_copy_beside_the_shared_one_is_named_until_it_is_taken():
    shared = share_in("drive")
    shutil.copy(shared, "drive/untouched.xlsx")
    openpyxl.Workbook().save("drive/Shopping.xlsx")
    Path("drive/broken.xlsx").write_bytes(b"PK\x03\x04 and no more")
    stray = edit(shared, "Ada", Path("drive", CONFLICTED).absolute(), DEX=17)
    edit(shared, "Bo", STR=17)

    [warning] = sync().warnings
    assert warning.file == str(stray)
    assert f'sheetgen sync "{REFEREES}" "{stray}"' in warning.message
    assert cells("DEX")["Ada"] == 15

    assert sync(stray).warnings == []
    assert cells("DEX")["Ada"] == 17
    assert sync().warnings == []


def test_a_copy_is_named_even_when_there_is_nothing_else_to_take():
    edit(GROUPS, "Ada", CONFLICTED, Gained=[500])
    report = sync()
    assert report.files == []
    assert [warning.file for warning in report.warnings] == [CONFLICTED]


def test_the_groups_workbook_is_still_found_after_the_referee_renames_hers():
    shutil.move(REFEREES, "Wastelands.xlsx")
    for score in (16, 17):
        edit(GROUPS, "Ada", DEX=score)
        sheetgen.sync("Wastelands.xlsx", workers=0)
        assert cells("DEX", "Wastelands.xlsx")["Ada"] == score
    assert not Path("Wastelands-players.xlsx").exists()

    shutil.move(edit(GROUPS, "Ada", DEX=18), "Wastelands-players.xlsx")
    sheetgen.sync("Wastelands.xlsx", workers=0)
    assert cells("DEX", "Wastelands.xlsx")["Ada"] == 18


def test_sync_stops_if_she_has_renamed_hers_and_the_groups_is_not_to_be_seen():
    Path("elsewhere").mkdir()
    renamed = shutil.move(REFEREES, "elsewhere/Wastelands.xlsx")
    edit(GROUPS, "Ada", DEX=16)
    with pytest.raises(sheetgen.SheetgenError, match=r"has been renamed.*--group"):
        sheetgen.sync(renamed)
    assert list(files("elsewhere")) == ["Wastelands.xlsx"]

    sheetgen.sync(renamed, group=".", workers=0)
    assert cells("DEX", renamed)["Ada"] == 16


@pytest.mark.parametrize(("home", "drive"), [(".", "drive"), ("handouts", "../drive")])
def test_a_copied_campaign_uses_its_own_group_workbook(home, drive):
    move_into(Path("spring", home))
    with chdir(Path("spring", home)):
        share_in(drive)
    shutil.copytree("spring", "summer")
    before = files("spring")

    with chdir(Path("summer", home)):
        for score in (16, 17):
            edit(Path(drive, GROUPS), "Ada", DEX=score)
            sync()
            assert cells("DEX")["Ada"] == score
    assert files("spring") == before


def test_a_copy_of_her_workbook_does_not_write_to_a_drive_that_the_original_uses():
    move_into("spring")
    with chdir("spring"):
        shared = share_in("../drive").absolute()
    shutil.copytree("spring", "summer")
    edit(shared, "Ada", DEX=16)
    with chdir("summer"):
        assert "this is a copy of" in refusal()

    shutil.rmtree("spring")  # so it has only been moved
    with chdir("summer"):
        sync()
        assert cells("DEX")["Ada"] == 16


def test_a_copied_campaign_of_format_3_asks_which_group_workbook_is_meant():
    move_into("spring")
    with chdir("spring"):
        share_in("drive")
        book = openpyxl.load_workbook(REFEREES)
        packed = [cell for (cell,) in book[MEMORY].iter_rows(min_row=2)]
        memory = json.loads(unpack(cell.value for cell in packed))
        del memory["own_path"]
        for cell, text in zip(packed, pack(json.dumps(memory)), strict=True):
            cell.value = text
        book.save(REFEREES)
    shutil.copytree("spring", "summer")
    before = files("spring")

    with chdir("summer"):
        assert "could be" in refusal()
        edit(Path("drive", GROUPS), "Ada", DEX=16)
        sync(group="drive")
        assert cells("DEX")["Ada"] == 16
    assert files("spring") == before


@pytest.mark.parametrize("is_copied_first", [False, True])
def test_after_group_no_stale_workbook_stays_beside_hers(is_copied_first):
    add_tab(GROUPS, "Loot", "a golden idol")
    shared = Path("drive", GROUPS)
    shared.parent.mkdir()
    if is_copied_first:
        shutil.copy(GROUPS, shared)
    edit(GROUPS, "Ada", DEX=16)
    stale = Path(GROUPS).read_bytes()

    report = sync(group="drive")
    assert not Path(GROUPS).exists()
    assert stale in files("backups").values()
    assert any(f"{GROUPS} is moved to backups" in note for note in report.notes)
    assert cells("DEX", shared)["Ada"] == 16
    assert openpyxl.load_workbook(shared)["Loot"]["A1"].value == "a golden idol"


def test_the_group_may_move_from_one_drive_to_another_with_its_edits():
    old = share_in("old drive")
    edit(old, "Ada", DEX=16)
    new = share_in("new drive")
    assert cells("DEX", new)["Ada"] == 16


def test_a_mailed_copys_own_tabs_and_comments_are_named_as_not_taken():
    add_tab(GROUPS, "Loot", "a golden idol")
    add_tab(GROUPS, "Map", "north")
    mailed = edit(GROUPS, "Ada", "mailed.xlsx", DEX=16)
    add_tab(mailed, "Loot", "a second idol")
    add_tab(mailed, "Diary", "Day one")
    book = openpyxl.load_workbook(mailed)
    book["Ada"]["B1"].comment = Comment("Can I retrain?", "Pat")
    book.save(mailed)

    [note] = [note for note in sync(mailed).notes if note.startswith("Not taken")]
    assert note == (
        'Not taken from mailed.xlsx, and left in that file: what was typed on the tab "Loot", '
        'the tab "Diary", the comment "Can I retrain?" (Ada tab, B1).'
    )
    assert cells("DEX")["Ada"] == 16
