"""Plays and syncs some nights of a campaign, and leaves one more night's award in the group's workbook.

nights.py WORKBOOK NIGHTS
"""

import sys
from pathlib import Path

import openpyxl

import sheetgen

sys.path.insert(0, str(Path(__file__).parents[1]))  # typing on a page lives with the tests

from tests.pages.typing_on import type_on

referees, nights = Path(sys.argv[1]), int(sys.argv[2])
groups = referees.with_stem(f"{referees.stem}-players")
for night in range(nights + 1):
    if night:
        sheetgen.sync(referees, workers=0)
    book = openpyxl.load_workbook(groups)
    if "New persona 1" in book.sheetnames:
        type_on(book["Persona 0"], {"Gained": [100 + night], "HPS": 1 + night % 7})
    else:  # above 40 players, the group types on a Roster
        tab = book["Roster"]
        exps = sheetgen.load(groups).personas[0].exps
        tab.cell(3, [cell.value for cell in tab[2]].index("EXPS") + 1, exps + 100 + night)
    book.save(groups)
