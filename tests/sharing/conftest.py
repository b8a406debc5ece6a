import shutil

import pytest

import sheetgen
from tests.support.rosters import row, write

PARTY = [
    row("Name=Ada, Player=Pat, EXPS=2800, DEX=15, Weapon 1=Axe, Luck=3"),
    row("Name=Bo, Player=Quinn, Vocation=Spie, AWE=14, CON=12, INT=8, MND=7, STR=16, SOC=400"),
    row("Name=Cy, Player=Ro, Vocation=Mechanic, AWE=5, CHA=6, CON=17, DEX=9, INT=18, STR=7"),
    row("Name=Secret Foe, Level=3, Notes=secret plan, Tactics=secret charge"),
]


@pytest.fixture(scope="session")
def _built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("campaign")
    roster = sheetgen.load(write(PARTY, folder / "game.csv"))
    for part in (roster, roster.players()):
        sheetgen.build(part, folder, outputs=["workbook"])
    return folder


@pytest.fixture
def campaign(_built):
    """game.csv, game.xlsx and game-players.xlsx in the current folder. Gives the rows of the first."""
    shutil.copytree(_built, ".", dirs_exist_ok=True)
    return [dict(each) for each in PARTY]
