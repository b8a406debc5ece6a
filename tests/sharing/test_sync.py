"""`sheetgen sync` on real files."""

import shutil
from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment

import sheetgen
from sheetgen.workbook.layout import SPARE_ROWS
from tests.sharing.editing import edit, editing, files
from tests.sharing.folders import GROUPS, REFEREES
from tests.support.pages import bookmarks
from tests.support.rosters import ROOT, rules_cell, run

SHEETS = "game-changed-sheets.pdf"
pytestmark = pytest.mark.usefixtures("campaign")


def printed():
    return [name for name, _ in bookmarks(SHEETS)]


def test_it_lists_the_changes_renews_both_workbooks_and_prints_who_changed():
    hers = edit(GROUPS, "Bo", "hers.xlsx", Name="Bolt")
    edit(GROUPS, "Ada", EXPS=14000)
    before = files()
    lines = [
        "Ada: EXPS 2,800 to 14,000, now level 5 (from game-players.xlsx)",
        'Bolt: Name "Bo" to "Bolt" (from hers.xlsx)',
    ]
    assert run("sync", REFEREES, hers, "--dry-run").stdout.splitlines()[:-1] == lines
    assert files() == before

    result = run("sync", REFEREES, hers)
    assert (result.stdout.splitlines()[:2], result.stderr, printed()) == (lines, "", ["Ada", "Bolt"])
    after = files()
    assert [data for name, data in after.items() if "backup" in name] == [before[GROUPS]]
    assert after[hers] == before[hers]
    for name in (REFEREES, GROUPS):
        assert [(each.name, each.level) for each in sheetgen.load(name).personas][:2] == [
            ("Ada", 5),
            ("Bolt", 1),
        ]

    assert "nothing to take in or hand on" in run("sync", REFEREES, hers).stdout
    assert files() == after


@pytest.mark.parametrize(
    ("foes", "is_renewed"), [(SPARE_ROWS - 1, False), (SPARE_ROWS, True), (SPARE_ROWS + 2, True)]
)
def test_foes_that_use_up_the_spare_rows_get_a_renewed_workbook(foes, is_renewed):
    with editing(REFEREES) as roster:
        first = roster.row(None)
        for at in range(foes):
            scores = {"AWE": 10, "CON": 10, "DEX": 10, "INT": 10, "STR": 10}
            roster.type_in(first + at, {"Name": f"Rat {at}", "Vocation": "Nomad", **scores})

    assert (Path(REFEREES) in sheetgen.sync(REFEREES).files) is is_renewed
    if is_renewed:
        names = [cell.value for cell in openpyxl.load_workbook(REFEREES, data_only=True)["Combat Ratio"]["A"]]
        assert f"Rat {foes - 1}" in names[:-SPARE_ROWS]
        assert sheetgen.sync(REFEREES).files == []


def test_each_workbook_keeps_its_own_tabs_and_what_is_left_is_named():
    for name, tab in ((REFEREES, "Secret Plot"), (GROUPS, "Loot")):
        with editing(name) as roster:
            roster.book.create_sheet(tab)["A1"] = f"=Roster!A{roster.row('Bo')}"
            if name == GROUPS:
                roster.sheet.delete_rows(roster.row("Ada"))
                roster.book[tab]["A1"] = f"=Roster!A{roster.row('Bo')}"
                roster.book["Bo"]["A2"].comment = Comment("owes me", "Quinn")
    report = sheetgen.sync(REFEREES)
    assert ([str(each) for each in report.changes], Path(SHEETS).exists()) == (
        ["Column Luck: leaves the group's workbook", "Ada: deleted (from game-players.xlsx)"],
        False,
    )
    for name, kept, other in ((REFEREES, "Secret Plot", "Loot"), (GROUPS, "Loot", "Secret Plot")):
        book = openpyxl.load_workbook(name, read_only=True)
        assert (book[kept]["A1"].value, other in book) == ("='Roster'!A3", False)
        book.close()
    [backup] = Path().glob("game-players.backup-*")
    assert [note for note in report.notes if "tab Bo" in note and backup.name in note]


def test_a_house_rule_reprints_only_those_whose_figures_it_changes():
    with editing(REFEREES) as roster:
        rules_cell(roster.book, "Level bonus and Raw", "Spie", "Level bonus").value = 77
        roster.type("Secret Foe", {"Level": 9})
    sheetgen.sync(REFEREES, workers=0)
    assert (printed(), len(sheetgen.load(GROUPS).house_rules)) == (["Bo"], 1)


def test_a_conflict_writes_nothing_and_a_preferred_file_settles_it():
    edit(REFEREES, "Ada", HPS=5)
    edit(GROUPS, "Ada", HPS=6)
    before = files()
    assert "--prefer" in run("sync", REFEREES, code=1).stderr
    assert files() == before
    assert (
        "Ada: HPS blank to 6" in run("sync", REFEREES, "--prefer", Path(GROUPS).resolve(), "--dry-run").stdout
    )


def test_a_save_while_it_runs_is_not_overwritten():
    edit(GROUPS, "Ada", HPS=6)
    newer = Path(GROUPS).read_bytes() + b" "
    with pytest.raises(sheetgen.SheetgenError, match="was saved while"):
        sheetgen.sync(REFEREES, workers=0, progress=lambda *_: Path(GROUPS).write_bytes(newer))
    assert Path(GROUPS).read_bytes() == newer


@pytest.mark.parametrize(("first", "advice"), [(GROUPS, "referee's first"), ("game.csv", "sheetgen build")])
def test_only_the_referees_workbook_can_be_synced(first, advice):
    assert advice in run("sync", first, code=1).stderr


def test_format_1_files_are_renewed_with_the_edits_of_the_one_that_was_saved():
    shutil.copy(next(ROOT.glob("tests/workbook/**/format-1.xlsx")), "old.xlsx")
    first = next(each for each in sheetgen.load("old.xlsx").personas if each.player)
    edit("old.xlsx", first.name, "old-players.xlsx", HPS=1)
    report = sheetgen.sync("old.xlsx", workers=0)
    assert [each.column for each in report.changes if each.subject == first.name] == ["HPS"]
    assert ["HPS" in each.message for each in report.warnings] == [True]
    assert len(list(Path().glob("old*.backup-*"))) == 2
    shared = sheetgen.load("old-players.xlsx").personas
    assert (all(each.player for each in shared), shared[0].hps) == (True, 1)
