"""Nothing lost: which workbooks a build may replace."""

from pathlib import Path

import pytest
from openpyxl.comments import Comment

import sheetgen
from tests.sharing.editing import edit, editing, files
from tests.sharing.folders import CSV, GROUPS, REFEREES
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
    assert (files(), len(built)) == (built, 3)

    edit(GROUPS, "Ada", STR=4)
    roster = sheetgen.load(GROUPS, REFEREES)
    assert ([each.name for each in roster.personas], roster.warnings) == (
        ["Ada", "Bo", "Newt", "Secret Foe"],
        [],
    )
    assert (roster.personas[0].cells["DEX"], roster.personas[0].cells["STR"]) == (3, 4)
    assert 'sheetgen sync "game.xlsx"' in rebuild(CSV, "--players", code=1).stderr


def test_the_groups_file_alone_may_be_built_again_from_either_source(campaign):
    campaign[0]["DEX"] = 3
    del campaign[1]
    rebuild(write(campaign, CSV), "--players")
    assert [
        (each.name, each.cells["DEX"]) for each in sheetgen.load(REFEREES, GROUPS).players().personas
    ] == [("Ada", 3), ("Cy", 9)]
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


def test_deletions_tabs_and_comments_are_named_as_losses():
    with editing(REFEREES) as roster:
        roster.sheet["A3"].comment = Comment("mind her", "me")
        roster.book.save("only a comment.xlsx")
        roster.clear(roster.row("Bo"))
        roster.book.create_sheet("Plot").append(["twist"])
    assert 'the deletion of Bo; the tab "Plot"' in rebuild(CSV, code=1).stderr
    Path("only a comment.xlsx").replace(REFEREES)
    assert "a comment" in rebuild(CSV, code=1).stderr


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
    assert (part, len(sheetgen.load(*part, REFEREES).personas)) == ([Path("game-only-Ada.xlsx")], 4)


def test_the_groups_own_tabs_and_picks_survive_when_its_workbook_is_built_again():
    with editing(GROUPS) as roster:
        roster.book.create_sheet("Loot").append(["gold", 12])
        roster.book["Encounter"]["B12"] = "Bo"
    rebuild(CSV, "--players")
    shared = sheetgen.load(GROUPS)
    assert (shared.own_tabs, shared.encounter().foes[0].persona.name) == ([(Path(GROUPS), "Loot")], "Bo")
