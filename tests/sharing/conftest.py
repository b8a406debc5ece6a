import shutil
from contextlib import chdir

import pytest

from tests.sharing.workbooks import plain_workbooks, start
from tests.support.rosters import row

PARTY = [
    row("Name=Ada, Player=Pat, EXPS=2800, DEX=15, Weapon 1=Axe, Luck=3, Referee Notes=secret spy"),
    row("Name=Bo, Player=Quinn, Vocation=Spie, AWE=14, CON=12, INT=8, MND=7, STR=16, SOC=400"),
    row("Name=Cy, Player=Ro, Vocation=Mechanic, AWE=5, CHA=6, CON=17, DEX=9, INT=18, STR=7"),
    row("Name=Secret Foe, Level=3, Notes=secret plan, Tactics=secret charge"),
]


@pytest.fixture(scope="session")
def _built(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("campaign")):
        start(PARTY)
    return folder


@pytest.fixture
def campaign(_built):
    """game.csv, game.xlsx and game-players.xlsx in the current folder. Gives the rows of the first."""
    shutil.copytree(_built, ".", dirs_exist_ok=True)
    return [dict(persona) for persona in PARTY]


@pytest.fixture
def plain():
    """The same as plain workbooks, with hers.xlsx and his.xlsx as two players' copies."""
    with plain_workbooks() as workbooks:
        start(PARTY)
        for copy in ("hers.xlsx", "his.xlsx"):
            shutil.copy("game-players.xlsx", copy)
        yield workbooks
