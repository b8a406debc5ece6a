"""Nothing leaked."""

from pathlib import Path

import openpyxl
import pytest
from PIL import Image

import sheetgen
from tests.sharing.editing import CSV, GROUPS, REFEREES, edit, editing, files
from tests.sharing.workbooks import all_text, cells, refusal, rows_of, sync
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
    assert files("with") == files("without")
    assert len(files("with")) == 4


def test_what_the_referee_adds_to_her_workbook_stays_there(campaign):
    with editing(REFEREES) as roster:
        roster.type("Ada", {"Referee Notes": "secret note", "Debts": "secret debt", "HPS": 4})
        roster.hide("Debts")
        roster.hide("Luck")
        roster.type("Secret Foe", {"Weapon 1": "Secret Ray"})
        roster.book["Weapons"].append(["Secret Ray", "Shoot", "2d6"])
        roster.book.create_sheet("Secret Plot").append(["secret twist"])
    sheetgen.sync(REFEREES, workers=0)
    shared = (all_text(GROUPS) + "".join(texts("game-changed-sheets.pdf"))).lower()
    assert [word for word in ("secret", "debts", "luck", "tactics") if word in shared] == []

    roster = sheetgen.load(GROUPS, REFEREES)
    assert roster.stem == "game"
    assert roster.hidden_columns == ["Luck", "Debts"]
    assert roster.warnings == []
    assert roster.personas[-1].attacks[0].weapon == "Secret Ray"
    [ada, *_, foe] = texts(sheetgen.build(roster, outputs=["sheets"], workers=0).files[0])
    assert "secret" not in ada.lower()
    assert "secret charge" in foe


@pytest.mark.usefixtures("campaign")
def test_a_name_says_players_only_while_the_file_holds_nothing_of_the_referees():
    Path("all-players.xlsx").write_bytes(Path(REFEREES).read_bytes())
    inputs = [[GROUPS], [GROUPS, CSV], ["all-players.xlsx"], [write([row()], "my-Players-2.csv")]]
    assert [sheetgen.load(*paths).stem for paths in inputs] == ["game-players", "game", "all", "my-2"]
    assert sheetgen.load(GROUPS).players().stem == "game-players"


def test_a_referees_mark_under_player_draws_a_note():
    result = run("show", write([row(Player="Pat"), row("Name=Foe, Player=npc")]), "--players")
    assert "Foe" not in result.stdout
    assert result.stderr == ""
    assert run("show", "roster.csv").stderr.startswith("Note: ")


def test_players_says_what_it_hands_out_and_what_it_keeps_back(campaign):
    assert run("workbook", CSV, "--players").stdout.splitlines()[1:] == [
        "Handed out: Ada, Bo, Cy, the column Luck.",
        "Kept back: Secret Foe, the column Referee Notes, the column Tactics.",
    ]


def test_what_the_group_types_under_referee_notes_is_shown_and_never_taken(plain):
    header = "Referee Notes"
    plain.type(REFEREES, "Ada", **{header: "secret heir"})
    plain.type(GROUPS, "Ada", **{header: "what goes here?"})
    [notice] = sync(prefer=GROUPS).notices
    assert "what goes here?" in notice.message
    assert cells(header)["Ada"] == "secret heir"


def test_a_column_of_hers_goes_to_the_group_only_when_she_says_so(plain):
    plain.type(REFEREES, "Ada", Debts=5, Fame=6, Oaths=7)
    assert len(sheetgen.sync(REFEREES).notices) == 3
    assert sheetgen.load(GROUPS).own_columns == sheetgen.load(REFEREES).players().own_columns == ["Luck"]
    sync(share=["debts"], answers=[2, 1])
    assert sheetgen.load(GROUPS).own_columns == ["Luck", "Debts", "Fame"]
    assert sync().files == []
    assert sheetgen.load(REFEREES).players().own_columns == ["Luck", "Debts", "Fame"]
    assert 'Did you mean "Oaths"' in refusal(share=["Oath"])


def test_unhiding_a_column_leaks_nothing_even_if_an_old_copy_still_has_it(plain):
    plain.change(REFEREES, hidden_columns=["Luck"])
    assert "Column Luck: leaves the group's workbook" in map(str, sync().changes)
    plain.change(REFEREES, hidden_columns=[])
    plain.type(REFEREES, "Ada", Luck="secret curse")
    plain.type("hers.xlsx", "Ada", HPS=1)
    sheetgen.sync(REFEREES, "hers.xlsx")
    assert cells("HPS", GROUPS)["Ada"] == 1
    assert b"secret" not in Path(GROUPS).read_bytes()


def test_the_memory_does_not_give_away_what_a_cell_held_before_the_group_saw_it(plain):
    plain.type(REFEREES, "Secret Foe", Name="Ally", Player="Sam", Notes="friendly", Tactics="")
    sync()
    assert rows_of(GROUPS)[-1]["Name"] == "Ally"
    assert b"secret" not in Path(GROUPS).read_bytes().lower()


def test_a_weapon_is_the_referees_until_a_player_persona_uses_it(plain):
    plain.change(REFEREES, house_rules={("Weapons", "Zap"): {"Attack Type": "Shoot", "Damage": "2d6"}})
    plain.change(GROUPS, house_rules={("Weapons", "Sling shot"): {"Attack Type": "Fling"}})
    sync(answers=[2])
    assert b"Zap" not in Path(GROUPS).read_bytes()
    assert b"Sling shot" in Path(GROUPS).read_bytes()
    plain.type(GROUPS, "Ada", Weapon_1="Zap")
    sync()
    assert sheetgen.load(GROUPS).personas[0].attacks[0].damage.startswith("2d6")


def test_a_note_that_she_has_kept_back_stays_out_of_later_builds_too(plain):
    plain.change(REFEREES, house_rules={("Weapons", "Axe"): {"Damage": "2d6", "Note": "secret curse"}})
    sync(answers=[1])
    for roster in (sheetgen.load(GROUPS), sheetgen.load(REFEREES).players()):
        assert roster.rulebook.differences == {("Weapons", "Axe"): {"Damage": "2d6"}}
        assert "secret" not in str(roster.personas[0].results)


def test_her_notes_and_columns_in_a_catalogue_stay_back_until_she_shares_them(campaign):
    book = openpyxl.load_workbook(REFEREES)
    weapons = book["Weapons"]
    axe = next(line for line in weapons.iter_rows() if line[0].value == "Axe")
    axe[[cell.value for cell in weapons[1]].index("Note")].value = "secret curse"
    weapons.cell(1, len(axe) + 1, "Price")
    weapons.cell(axe[0].row, len(axe) + 1, "secret price")
    book.save(REFEREES)
    edit(GROUPS, "Ada", HPS=1)
    assert len(sheetgen.sync(REFEREES, workers=0).notices) == 2
    assert "secret" not in (all_text(GROUPS) + texts("game-changed-sheets.pdf")[0]).lower()
    sync(share=["Price"], answers=[2])
    assert "secret curse" in all_text(GROUPS)
    assert "secret price" in all_text(GROUPS)
