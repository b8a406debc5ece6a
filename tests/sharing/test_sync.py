"""`sheetgen sync` on real files."""

import re
import shutil
import stat
from datetime import date
from pathlib import Path

import openpyxl
import pytest

import sheetgen
from sheetgen.files.reading import read
from sheetgen.formula.addresses import letter
from sheetgen.workbook.layout import SPARE_ROWS
from tests.sharing.editing import CSV, GROUPS, REFEREES, edit, editing, files
from tests.sharing.workbooks import cells, refusal, sync
from tests.support.engines import rewritten
from tests.support.links import link
from tests.support.pages import bookmarks, pages, texts
from tests.support.rosters import rules_cell, run

SHEETS = "game-changed-sheets.pdf"
pytestmark = pytest.mark.usefixtures("campaign")


def printed():
    return [name for name, _ in bookmarks(SHEETS)]


def test_it_lists_the_changes_renews_both_workbooks_and_prints_who_changed():
    hers = edit(GROUPS, "Bo", "hers.xlsx", Name="Bolt")
    edit(GROUPS, "Ada", EXPS=14000)
    before = files()
    lines = [
        "From game-players.xlsx:",
        "  Ada: EXPS 2,800 to 14,000, now level 5",
        "From hers.xlsx:",
        '  Bolt: Name "Bo" to "Bolt"',
    ]
    assert run("sync", REFEREES, hers, "--dry-run").stdout.splitlines()[:-1] == lines
    assert files() == before

    result = run("sync", REFEREES, hers)
    assert result.stdout.splitlines()[:4] == lines
    assert result.stderr == ""
    assert printed() == ["Ada", "Bolt"]
    after = files()
    kept = {data for name, data in after.items() if name.startswith("backups/")}
    assert kept == {before[REFEREES], before[GROUPS]}
    assert after[hers] == before[hers]
    for name in (REFEREES, GROUPS):
        assert [(persona.name, persona.level) for persona in sheetgen.load(name).personas][:2] == [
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


def test_each_workbook_keeps_its_own_tabs():
    for name, tab in ((REFEREES, "Secret Plot"), (GROUPS, "Loot")):
        book = openpyxl.load_workbook(name)
        book.create_sheet(tab)["A1"] = "=Roster!A4"
        if name == GROUPS:
            book.remove(book["Ada"])
        book.save(name)
    assert [str(change) for change in sync(answers=[2]).changes] == ["Ada: deleted (from game-players.xlsx)"]
    assert not Path(SHEETS).exists()
    for name, kept, other in ((REFEREES, "Secret Plot", "Loot"), (GROUPS, "Loot", "Secret Plot")):
        book = openpyxl.load_workbook(name, read_only=True)
        assert book[kept]["A1"].value.endswith("!A3")
        assert other not in book
        book.close()


def test_a_page_that_is_copied_or_filled_in_is_a_new_player_persona():
    scores = dict.fromkeys(["AWE", "CON", "DEX", "INT", "STR"], 9)
    edit(GROUPS, "New persona 1", Name="Eve", Vocation="Nomad", **scores)
    book = openpyxl.load_workbook(GROUPS)
    book.copy_worksheet(book["Bo"])["B1"] = "Bo's twin"
    book.save(GROUPS)
    sync()
    players = {"Ada": "Pat", "Bo": "Quinn", "Cy": "Ro", "Eve": "Unknown player", "Bo's twin": "Quinn"}
    assert cells("Player", GROUPS) == players


def test_no_paper_is_left_stale(monkeypatch):
    players = sheetgen.load(CSV).players()
    sheetgen.build(players, ".", outputs=["sheets", "cards"], workers=0)
    edit(GROUPS, "Ada", Name="Adela")
    sync(paper="a4")
    assert "Adela" in texts("game-players-sheets.pdf")[0]
    assert "Adela" in texts("game-players-cards.pdf")[0]
    assert not Path("game-cards.pdf").exists()
    for kind in ("sheets", "cards"):
        Path(f"game-players-{kind}.pdf").unlink()
    edit(GROUPS, "Cy", HPS=2)
    sync()
    assert printed() == ["Adela", "Cy"]
    assert round(pages(SHEETS)[0].width) == 595
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800600000")  # a week later
    edit(GROUPS, "Bo", HPS=2)
    sync()
    assert printed() == ["Bo"]


def test_her_templates_are_remembered_until_they_are_gone():
    Path("mine").mkdir()
    Path("mine/sheet.html").write_text("{{ persona.name }} in her own style", "utf-8")
    sheetgen.build(sheetgen.load(CSV), ".", outputs=["workbook"], templates="mine")
    for hit_points in (2, 3):
        edit(GROUPS, "Ada", HPS=hit_points)
        assert sync().warnings == []
        assert texts(SHEETS)[0].strip() == "Ada in her own style"
    assert "mine" not in read(Path(GROUPS)).memory
    shutil.rmtree("mine")
    edit(GROUPS, "Ada", HPS=4)
    [warning] = sync().warnings
    assert "your templates are gone" in str(warning)
    assert "Strike" in texts(SHEETS)[0]


def with_formula(header, result):
    """Ada's cell in the referee's workbook is twice her DEX, as a spreadsheet program would save it."""
    with editing(REFEREES) as roster:
        formula = f"{letter(roster.column('DEX'))}3*2"
        roster.type("Ada", {header: f"={formula}"})
    with_result = f"<f>{formula}</f><v>{result}</v>"
    saved = rewritten(
        REFEREES, lambda xml: re.sub(rf"<f>{re.escape(formula)}</f><v ?/?>(</v>)?", with_result, xml), "saved"
    )
    saved.replace(REFEREES)


def test_a_stale_result_in_an_own_column_is_left_blank_and_its_formula_stays():
    with_formula("Luck", 30)
    edit(GROUPS, "Ada", DEX=16)
    assert "Ada, Luck: its formula" in str(sync().warnings[0])
    assert cells("Luck", GROUPS)["Ada"] is None
    assert "Luck" not in texts(SHEETS)[0]
    with editing(REFEREES) as roster:
        assert roster.sheet.cell(3, roster.column("Luck")).value.endswith("3*2")


def test_a_stale_result_that_counts_is_used_only_if_she_says_so():
    with_formula("HPM", 30)
    edit(GROUPS, "Bo", DEX=16)
    assert len(sync(dry_run=True).changes) == 2
    edit(GROUPS, "Ada", DEX=16)
    assert "Ada, HPM: its formula in game.xlsx" in refusal()
    sync(answers=[1])
    assert cells("HPM", GROUPS)["Ada"] == 30


def test_a_date_is_listed_as_it_is_shown():
    edit(REFEREES, "Ada", Luck=date(2027, 1, 2))
    [change] = sync(dry_run=True).changes
    assert "2027" in str(change)


def test_a_note_is_not_repeated():
    notices = []
    for points in (1, 2):
        edit(REFEREES, "Ada", Debts=5, HPS=points)
        notices.append([notice.message for notice in sheetgen.sync(REFEREES, workers=0).notices])
    assert len(notices[0]) == 1
    assert notices[1] == []


def test_the_groups_workbook_may_live_in_a_shared_drive():
    shared = Path("drive", "Our game.xlsx")
    assert "must name a folder that exists" in refusal(group=shared)
    shared.parent.mkdir()
    edit(GROUPS, "Bo", HPS=2)
    run("sync", REFEREES, "--group", shared)
    edit(shared, "Ada", HPS=1)
    assert [change.subject for change in sync().changes] == ["Ada"]
    assert list(files("drive")) == [shared.name]
    assert cells("HPS", shared) == {"Ada": 1, "Bo": 2, "Cy": None}
    shared.unlink()
    assert "is gone from here" in refusal()
    shutil.copy(REFEREES, shared)
    assert "this is a referee's workbook" in refusal()


def test_another_table_that_plays_from_the_same_roster_file_is_not_merged_unasked(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800000001")
    for options in ([], ["--players"]):
        run("workbook", CSV, "-o", "other", *options)
    theirs = edit(Path("other", GROUPS), "Ada", HPS=1)
    assert all("may be of another campaign" in error for error in (refusal(theirs), refusal(group="other")))
    sync(theirs, answers=[1])
    assert len(sync(edit(theirs, "Ada", Luck=2), dry_run=True).changes) == 1


def test_it_writes_through_a_link_and_keeps_the_mode():
    target = Path(shutil.move(edit(GROUPS, "Ada", HPS=1), "in the drive.xlsx"))
    link(Path(GROUPS), target)
    target.chmod(0o660)
    mode, before = stat.S_IMODE(target.stat().st_mode), target.read_bytes()
    sync()
    assert Path(GROUPS).is_symlink()
    assert stat.S_IMODE(target.stat().st_mode) == mode
    assert target.read_bytes() != before


def test_a_house_rule_reprints_only_those_whose_figures_it_changes():
    with editing(REFEREES) as roster:
        rules_cell(roster.book, "Level bonus and Raw", "Spie", "Level bonus").value = 77
        roster.type("Secret Foe", {"Level": 9})
    sheetgen.sync(REFEREES, workers=0)
    assert printed() == ["Bo"]
    assert len(sheetgen.load(GROUPS).house_rules) == 1


def test_a_conflict_writes_nothing_and_a_preferred_file_settles_it():
    edit(REFEREES, "Ada", HPS=5)
    edit(GROUPS, "Ada", HPS=6)
    before = files()
    assert "--prefer" in run("sync", REFEREES, code=1).stderr
    assert files() == before
    assert "Ada: HPS 33 to 6" in run("sync", REFEREES, "--prefer", Path(GROUPS).resolve(), "--dry-run").stdout


def test_a_save_while_it_runs_is_not_overwritten():
    edit(GROUPS, "Ada", HPS=6)
    newer = Path(GROUPS).read_bytes() + b" "
    with pytest.raises(sheetgen.SheetgenError, match="saved after sheetgen read it"):
        sheetgen.sync(REFEREES, workers=0, progress=lambda *_: Path(GROUPS).write_bytes(newer))
    assert Path(GROUPS).read_bytes() == newer


@pytest.mark.parametrize(("first", "advice"), [(GROUPS, "referee's first"), ("game.csv", "sheetgen build")])
def test_only_the_referees_workbook_can_be_synced(first, advice):
    assert advice in run("sync", first, code=1).stderr
