"""A workbook that was written before a rule or a figure was corrected."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sheetgen
from sheetgen.workbook.layout import STAMP
from tests.support.engines import by_name, rewritten, stored
from tests.support.pages import texts
from tests.support.rosters import edited, row, rules_cell, workbook, write

ROWS = [row(Player="Pat", Weapon_1="Spear", STR=11)]
# Each makes a sheetgen with one mistake, which today's has corrected.
MISTAKES = {
    "formula": """
from sheetgen.formula.functions import round_down, round_up
vars(round_up).update(vars(round_down))
""",
    "figure": """
from sheetgen.rules.tables.catalogues import WEAPONS
WEAPONS.rows = tuple((*r[:2], "9d6", *r[3:]) if r[0] == "Spear" else r for r in WEAPONS.rows)
""",
}
WRITE = """
import sheetgen
roster = sheetgen.load("roster.csv")
for part in (roster, roster.players()):
    sheetgen.build(part, "old", outputs=["workbook"])
"""


@pytest.fixture(scope="module", params=MISTAKES)
def made_earlier(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    write(ROWS, folder / "roster.csv")
    subprocess.run([sys.executable, "-c", MISTAKES[request.param] + WRITE], cwd=folder, check=True)
    return folder / "old"


@pytest.fixture
def old(made_earlier):
    return Path(shutil.copytree(made_earlier, "old"), "roster.xlsx")


def ratios(path):
    return by_name(stored(path), "Combat Ratio")


@pytest.mark.parametrize("saved", [False, True])
def test_it_gives_todays_figures_with_no_warning_and_no_house_rule(old, saved):
    roster = sheetgen.load(rewritten(old, str, "saved.xlsx") if saved else old)
    assert (list(roster.warnings), roster.house_rules) == ([], [])
    assert roster.personas[0].results == sheetgen.load(write(ROWS)).personas[0].results


def test_its_real_house_rules_hold(old):
    def change(book):
        rules_cell(book, "Constants", "EXPS base", "Value").value = 50

    [rule] = sheetgen.load(edited(old, change)).house_rules
    assert "EXPS base is 50" in rule


def test_sync_renews_it_once_although_nobody_has_touched_it(old):
    right = ratios(workbook(ROWS))
    assert ratios(old) != right
    report = sheetgen.sync(old, workers=0)
    assert (report.changes, report.warnings) == ([], [])
    assert ratios(old) == ratios(old.with_name("roster-players.xlsx")) == right
    assert "Ada" in texts("old/roster-changed-sheets.pdf")[0]
    assert sheetgen.sync(old, workers=0).files == []


def test_a_workbook_without_its_stamp_is_read_by_its_formats_record():
    path = edited(workbook(ROWS), lambda book: book.remove(book[STAMP]))
    roster = sheetgen.load(rewritten(path, str, "saved.xlsx"))
    assert ([persona.name for persona in roster.personas], roster.house_rules) == (["Ada"], [])
