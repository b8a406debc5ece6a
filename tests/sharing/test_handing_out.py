"""Which columns the group is given, and that nothing of the referee's folders goes with them."""

from pathlib import Path

import pytest
from PIL import Image

import sheetgen
from sheetgen.cli import roster_options
from sheetgen.cli.questions import Questioner
from tests.sharing.editing import CSV, GROUPS, REFEREES, edit, editing
from tests.sharing.workbooks import all_text, cells, refusal, start, sync
from tests.support.pages import texts
from tests.support.rosters import row, run, write

PARTY = [row("Name=Ada, Player=Pat, Credits=40, Curse=werewolf, Plot of land=Greenacre"), row(Name="Foe")]


def group_columns():
    return sheetgen.load(GROUPS).own_columns


def build_for_players(*options):
    return run("workbook", CSV, "--players", "-o", ".", *options)


def answering(**answers):
    """An `ask` that shares the columns that are True, and expects a question on each and on no other."""

    def ask(question):
        is_shared = answers.pop(question.subject.removeprefix("Column "))
        return next(answer for answer in question.answers if (answer.value == "yes") is is_shared)

    ask.left = answers
    return ask


def test_headers_and_players_that_sound_like_the_referees_stay_back():
    secrets = dict.fromkeys(["gmplans", "secretlover", "DMHOOK", "Spoiler", "Big twist"], "hush")
    foes = [row(Name=f"Hush {word}", Player=word) for word in ("Villain", "Minion", "Antagonist")]
    start([row("Name=Ada, Player=🦊, Coins=7") | secrets, *foes])
    assert cells("Coins", GROUPS) == {"Ada": 7}
    assert "hush" not in all_text(GROUPS).lower()


def test_a_column_that_an_earlier_release_handed_out_is_taken_back(monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("sheetgen.roster.secrets.is_referees_header", lambda _: False)
        start([row("Name=Ada, Player=Pat, dmplans=hush")])
    assert "hush" in all_text(GROUPS)
    assert "Column dmplans: leaves the group's workbook" in map(str, sync().changes)
    assert "hush" not in all_text(GROUPS)


def test_share_with_players_undoes_a_secret_word_for_good():
    run("workbook", write(PARTY, CSV), "-o", ".")
    build_for_players("--share", "plot of land")
    edit(GROUPS, "Ada", Plot_of_land="Blackacre")
    sync()
    assert cells("Plot of land")["Ada"] == "Blackacre"
    assert cells("Plot of land", GROUPS)["Ada"] == "Blackacre"
    assert "Blackacre" in texts("game-changed-sheets.pdf")[0]
    assert "Plot of land" in sheetgen.load(REFEREES).players().own_columns


def test_share_with_sync_undoes_a_secret_word_until_the_header_changes():
    start(PARTY)
    sync(share=["Plot of land"])
    edit(GROUPS, "Ada", DEX=16)
    sync()
    assert "Plot of land" in group_columns()

    with editing(REFEREES) as roster:
        roster.sheet.cell(2, roster.column("Plot of land")).value = "Plot (GM)"
    sync()
    assert "Greenacre" not in all_text(GROUPS)


@pytest.mark.usefixtures("campaign")
def test_share_takes_neither_a_hidden_column_nor_referee_notes():
    with editing(REFEREES) as roster:
        roster.hide("Luck")
    for header in ("Luck", "Referee Notes"):
        assert "no column of your own" in refusal(share=[header])
        assert "no column of your own" in run("show", REFEREES, "--players", "--share", header, code=1).stderr
    assert "goes with --players" in run("show", REFEREES, "--share", "Luck", code=2).stderr


def test_the_first_group_workbook_asks_once_which_columns_they_may_see():
    roster = sheetgen.load(write(PARTY, CSV))
    sheetgen.build(roster, ".", outputs=["workbook"], ask=answering())
    ask = answering(Credits=True, Curse=False)
    report = sheetgen.build(roster.players(), ".", ask=ask, workers=0)
    assert ask.left == {}
    assert group_columns() == ["Credits"]
    assert "werewolf" not in texts("game-players-sheets.pdf")[0]
    assert "the column Curse" in report.notes[-1]
    assert "curse" not in all_text(GROUPS).lower()

    sheetgen.build(roster.players(), ".", ask=answering(), workers=0)
    run("sheets", CSV, "--players", "-o", ".")
    assert "werewolf" not in texts("game-players-sheets.pdf")[0]
    edit(GROUPS, "Ada", DEX=16)
    sync()
    assert group_columns() == ["Credits"]

    run("workbook", REFEREES, "--players", "-o", ".", "--share", "Curse")
    edit(GROUPS, "Ada", DEX=17)
    sync()
    assert group_columns() == ["Credits", "Curse"]


def test_the_command_asks_only_at_a_terminal(monkeypatch):
    write(PARTY, CSV)
    build_for_players()
    assert group_columns() == ["Credits", "Curse"]

    Path(GROUPS).unlink()
    monkeypatch.setattr(roster_options, "is_at_a_terminal", lambda: True)
    monkeypatch.setattr(Questioner, "__call__", staticmethod(answering(Credits=True, Curse=False)))
    build_for_players()
    assert group_columns() == ["Credits"]


@pytest.mark.usefixtures("campaign")
def test_a_players_own_line_is_the_groups_whatever_it_is_called():
    online = edit(GROUPS, "Ada", "online.xlsx", Secret_stash=12)
    assert sheetgen.load(online).stem == "online"
    sync(online)
    assert cells("Secret stash", GROUPS)["Ada"] == 12

    edit(GROUPS, "Ada", Secret_stash=13)
    assert sync().notices == []
    assert cells("Secret stash")["Ada"] == 13
    assert "Secret stash" in texts("game-changed-sheets.pdf")[0]
    assert sheetgen.load(GROUPS).stem == "game-players"


@pytest.mark.parametrize("header", ["Notes (GM)", "Debts"])
def test_a_line_with_the_name_of_a_column_of_the_referees_is_kept_apart_from_it(plain, header):
    plain.type(REFEREES, "Bo", **{header: "secret heir"})
    plain.type("hers.xlsx", "Ada", **{header: "mine"})
    sheetgen.sync(REFEREES, "hers.xlsx")
    plain.type("hers.xlsx", "Ada", DEX=16)
    sheetgen.sync(REFEREES, "hers.xlsx")
    assert cells(f"{header} (player's)", GROUPS)["Ada"] == "mine"
    assert cells(header)["Ada"] is None
    assert b"secret" not in Path(GROUPS).read_bytes()


def test_a_secret_column_that_her_csv_gains_is_not_shared_through_a_players_line(campaign):
    edit(GROUPS, "Ada", Secrets="mine")
    sync()
    campaign[1]["Secrets"] = "hush"
    sync(write(campaign, CSV))
    edit(GROUPS, "Cy", DEX=10)
    sync()
    assert "hush" not in all_text(GROUPS)


@pytest.mark.parametrize(
    ("typed", "handed_out"),
    [
        ("{here}/art/ada.png", "art/ada.png"),
        ("{here}/Hush plans/missing.png", "missing.png"),
        ("C:\\Users\\Hush\\ada.png", "ada.png"),
        ("../Hush/ada.png", "ada.png"),
        ("\\\\Hush\\pictures\\ada.png", "ada.png"),
    ],
)
@pytest.mark.parametrize("by", ["build", "sync"])
def test_a_portrait_brings_none_of_her_folders(typed, handed_out, by):
    Path("art").mkdir()
    Image.new("RGB", (9, 9), "red").save("art/ada.png")
    typed = typed.format(here=Path.cwd())
    start([row("Name=Ada, Player=Pat") | ({"Portrait": typed} if by == "build" else {})])
    if by == "sync":
        edit(REFEREES, "Ada", Portrait=typed)
        sync()
    assert cells("Portrait", GROUPS)["Ada"] == handed_out
    assert "Hush" not in all_text(GROUPS)
    assert Path.cwd().name not in all_text(GROUPS)
    assert sync().files == []


@pytest.mark.usefixtures("campaign")
def test_her_templates_and_her_drive_are_not_in_the_groups_workbook():
    for folder in ("Hush templates", "Hush drive"):
        Path(folder).mkdir()
    sync(group="Hush drive", templates="Hush templates")
    run("workbook", REFEREES, "--players")
    for path in (Path("Hush drive", GROUPS), Path("handouts", GROUPS)):
        assert "Hush" not in all_text(path)


def test_a_roster_file_with_players_in_its_name_is_the_referees():
    write([row("Name=Ada, Player=Pat")], "game-players.csv")
    for options in ([], ["--players"]):
        run("workbook", "game-players.csv", "-o", ".", *options)
    edit(REFEREES, "Ada", Referee_Notes="hush")
    edit(GROUPS, "Ada", DEX=16)
    sync("game-players.csv")
    assert cells("DEX")["Ada"] == 16
    assert "hush" not in all_text(GROUPS)
