"""A referee's workbook and the group's, in the current folder, and a sync of the two."""

import re
from contextlib import contextmanager
from pathlib import Path

import openpyxl

import sheetgen
from tests.support.rosters import ATTRIBUTES, write

REFEREES, GROUPS = Path("game.xlsx"), Path("game-players.xlsx")
NEWCOMER = {"Name": "Di", "Player": "Sam", "Vocation": "Nomad"} | dict.fromkeys(ATTRIBUTES, 10)


def start(rows):
    roster = sheetgen.load(write(rows, "game.csv"))
    sheetgen.build(roster, ".", outputs=["workbook"])
    sheetgen.build(roster.players(), ".", outputs=["workbook"])


@contextmanager
def editing(path):
    book = openpyxl.load_workbook(path)
    yield book
    book.save(path)


def sync():
    """By workbook, each thing that is said not to be carried into it."""
    lost = {REFEREES: [], GROUPS: []}
    for note in sheetgen.sync(REFEREES, workers=0).notes:
        found = re.fullmatch(r"Not carried into (.+?\.xlsx): (.+)\. It is still in .+", note)
        if found:
            lost[Path(Path(found[1]).name)].append(found[2])
    return lost
