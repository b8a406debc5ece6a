"""A workbook remembers its paper and its templates for every command."""

from pathlib import Path

import pytest

import sheetgen
from tests.support.pages import pages, texts
from tests.support.rosters import row, run, write

A4, LETTER = 595, 612
WORKBOOK = "handouts/game.xlsx"


def width(name):
    return round(pages(Path("handouts", name))[0].width)


@pytest.fixture
def game():
    return write([row("Name=Ada, Player=Pat, HPM=30"), row("Name=Rat, HPM=9")], "game.csv")


def test_every_command_keeps_to_the_workbooks_paper_unless_another_is_given(game):
    run("build", game, "--paper", "a4")
    run("workbook", game)  # which prints nothing, and so changes nothing
    run("encounter", WORKBOOK, "--foe", "Rat")
    run("build", WORKBOOK, "--players")
    run("cards", WORKBOOK)
    run("sheets", "handouts/game-players.xlsx")
    for name in ("encounter", "players-cards", "cards", "players-sheets"):
        assert width(f"game-{name}.pdf") == A4
    run("sheets", WORKBOOK, "--paper", "letter")
    assert width("game-sheets.pdf") == LETTER


def test_a_workbook_of_foes_alone_remembers_too():
    sheetgen.build(sheetgen.load(write([row()], "game.csv")), outputs=["workbook"], paper="a4")
    sheetgen.build(sheetgen.load(WORKBOOK), outputs=["cards"], workers=0)
    assert width("game-cards.pdf") == A4


def test_python_keeps_to_the_workbooks_templates(game):
    Path("mine").mkdir()
    Path("mine/sheet.html").write_text("{{ persona.name }} in her own style", "utf-8")
    Path("mine/encounter.html").write_text("Her own fight", "utf-8")
    sheetgen.build(sheetgen.load(game), outputs=["workbook"], templates="mine")

    roster = sheetgen.load(WORKBOOK)
    [sheets] = sheetgen.build(roster.players(), outputs=["sheets"], workers=0).files
    assert texts(sheets)[0].strip() == "Ada in her own style"
    [fight] = sheetgen.build_encounter(roster, roster.encounter([("Rat", 1)])).files
    assert texts(fight)[0].strip() == "Her own fight"
