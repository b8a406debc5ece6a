"""Nothing leaked."""

from pathlib import Path

import pytest
from PIL import Image

import sheetgen
from sheetgen.roster.secrets import is_secret
from tests.sharing.editing import editing, files
from tests.sharing.folders import CSV, GROUPS, REFEREES, Files
from tests.support.pages import texts
from tests.support.rosters import row, run, write


def test_the_players_files_are_the_same_bytes_as_if_the_referee_had_nothing():
    for name, colour in (("ada.png", "red"), ("secret.png", "blue")):
        Image.new("RGB", (9, 9), colour).save(name)
    ada = row("Player=Pat, Portrait=ada.png")
    foes = [row("Name=Ada, Player=GM, Tactics=x, Portrait=secret.png"), row(Name="Ada 2")]
    secrets = {"Referee Notes": "a spy", "DM only": "cursed", "secrets": "many"}
    for rows, folder in (([*foes, ada | secrets], "with"), ([ada], "without")):
        sheetgen.build(sheetgen.load(write(rows)).players(), folder, workers=0)
    assert (files("with"), len(files("with"))) == (files("without"), 4)


def test_what_the_referee_adds_to_her_workbook_stays_there(campaign):
    with editing(REFEREES) as roster:
        roster.type("Ada", {"Referee Notes": "secret note", "Debts": "secret debt", "HPS": 4})
        roster.hide("Debts")
        roster.hide("Luck")
        roster.type("Secret Foe", {"Weapon 1": "Secret Ray"})
        roster.book["Weapons"].append(["Secret Ray", "Shoot", "2d6"])
        roster.book["Encounter"]["B12"] = "Secret Foe"
        roster.book.create_sheet("Secret Plot").append(["secret twist"])
    sheetgen.sync(REFEREES, workers=0)
    shared = (Files().all_text(GROUPS) + "".join(texts("game-changed-sheets.pdf"))).lower()
    assert [word for word in ("secret", "debts", "+luck", "tactics") if word in shared] == []

    roster = sheetgen.load(GROUPS, REFEREES)
    assert (roster.stem, roster.hidden_columns, roster.warnings) == ("game", ["Luck", "Debts"], [])
    assert roster.encounter().foes[0].persona.attacks[0].weapon == "Secret Ray"
    [ada, *_, foe] = texts(sheetgen.build(roster, outputs=["sheets"], workers=0).files[0])
    assert ("secret" in ada.lower(), "secret charge" in foe) == (False, True)


@pytest.mark.usefixtures("campaign")
def test_a_name_says_players_only_while_the_file_holds_nothing_of_the_referees():
    Path("all-players.xlsx").write_bytes(Path(REFEREES).read_bytes())
    inputs = [[GROUPS], [GROUPS, CSV], ["all-players.xlsx"], [write([row()], "my-Players-2.csv")]]
    assert [sheetgen.load(*each).stem for each in inputs] == ["game-players", "game", "all", "my-2"]
    assert sheetgen.load(GROUPS).players().stem == "game-players"


def test_a_referees_mark_under_player_draws_a_note():
    result = run("show", write([row(Player="Pat"), row("Name=Foe, Player=npc")]), "--players")
    assert ("Foe" in result.stdout, result.stderr) == (False, "")
    assert run("show", "roster.csv").stderr.startswith("Note: ")


def test_which_headers_are_secret():
    headers = [
        "Referee Notes",
        "referee's eyes",
        "GM",
        "(DM) info",
        "Secrets",
        "Debt",
        "Dmg Bonus",
        "Notes",
        "Luck",
    ]
    assert [is_secret(header, hidden=["Debt"]) for header in headers] == [True] * 6 + [False] * 3
