"""Nothing lost: which workbooks a build may replace."""

from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment

import sheetgen
from tests.sharing.editing import CSV, GROUPS, REFEREES, edit, editing, files
from tests.sharing.workbooks import cells, refusal, sync
from tests.support.rosters import row, run, write

pytestmark = pytest.mark.usefixtures("campaign")


def rebuild(*arguments, code=0):
    return run("workbook", *arguments, "-o", ".", code=code)


def test_an_edited_csv_is_built_again_without_fuss_and_the_groups_file_follows(campaign):
    campaign[0]["DEX"] = 3
    write([*campaign[:2], row("Name=Newt, Player=Sam"), campaign[3]], CSV)
    assert "Warning" not in rebuild(CSV).stderr
    built = files()
    rebuild(CSV)
    assert files() == built
    assert len(built) == 3

    edit(GROUPS, "Ada", STR=4)
    roster = sheetgen.load(GROUPS, REFEREES)
    assert [persona.name for persona in roster.personas] == ["Ada", "Bo", "Newt", "Secret Foe"]
    assert roster.warnings == []
    assert roster.personas[0].cells["DEX"] == 3
    assert roster.personas[0].cells["STR"] == 4
    assert 'sheetgen sync "game.xlsx"' in rebuild(CSV, "--players", code=1).stderr


def test_the_groups_file_alone_may_be_built_again_from_either_source(campaign):
    campaign[0]["DEX"] = 3
    rebuild(write(campaign, CSV), "--players")
    assert "15 in game.xlsx or 3 in game-players.xlsx" in refusal()
    rebuild(CSV)
    assert cells("DEX", REFEREES, GROUPS)["Ada"] == 3
    for points in (5, 6):
        run("workbook", edit(REFEREES, "Ada", HPS=points), "--players")
    assert sheetgen.load("handouts/game-players.xlsx", REFEREES).personas[0].hps == 6


def test_an_edit_is_safe_however_many_renewals_ago_it_was_made(campaign):
    edit(REFEREES, "Ada", Level=6)
    rebuild(REFEREES, code=1)
    rebuild(REFEREES, "--force")
    rebuild(REFEREES)
    before = files()
    assert 'Ada, Level "6"' in run("build", CSV, "-o", ".", code=1).stderr
    assert files() == before
    campaign[0]["Level"] = "6th"
    rebuild(write(campaign, CSV))


def test_her_tabs_and_comments_stay_when_it_is_built_again_and_a_deletion_is_named_as_a_loss():
    with editing(REFEREES) as roster:
        roster.sheet["A3"].comment = Comment("mind her", "me")
        roster.book.create_sheet("Plot").append(["twist"])
    rebuild(CSV)
    with editing(REFEREES) as roster:
        assert roster.sheet["A3"].comment.text == "mind her"
        assert roster.book["Plot"]["A1"].value == "twist"
        roster.clear(roster.row("Bo"))
    assert "the deletion of Bo" in rebuild(CSV, code=1).stderr


def test_an_edit_in_the_groups_workbook_still_reaches_the_referee_after_that_is_renewed_by_itself():
    rebuild(edit(GROUPS, "Ada", HPS=4), "--force")
    rebuild(CSV, "--players", code=1)
    assert [change.column for change in sync().changes] == ["HPS"]


def test_a_workbook_that_was_only_saved_is_replaced_and_kept():
    saved = Path(edit(REFEREES, "Ada")).read_bytes()
    assert "is kept as" in rebuild(CSV).stdout
    assert saved in files().values()


def test_force_keeps_every_backup_of_files_that_are_not_ours():
    for text in ("first", "second"):
        Path(REFEREES).write_text(text)
        rebuild(CSV, code=1)
        rebuild(CSV, "--force")
    assert sorted(data for name, data in files().items() if "backup" in name) == [b"first", b"second"]


def test_the_groups_part_never_replaces_the_whole():
    assert "Secret Foe" in rebuild(GROUPS, write([row(Name="Orc")], "foes.csv"), code=1).stderr
    part = sheetgen.build(sheetgen.load(CSV).only("Ada"), ".", outputs=["workbook"]).files
    assert part == [Path("game-only-Ada.xlsx")]
    assert len(sheetgen.load(*part, REFEREES).personas) == 4


def test_the_groups_own_tabs_survive_when_its_workbook_is_built_again():
    book = openpyxl.load_workbook(GROUPS)
    book.create_sheet("Loot").append(["gold", 12])
    book.save(GROUPS)
    rebuild(CSV, "--players")
    assert sheetgen.load(GROUPS).own_tabs == [(Path(GROUPS), "Loot")]
