import csv
import re
from collections import Counter
from pathlib import Path

import pytest

import sheetgen
from tests.support.rosters import row, write


@pytest.fixture
def bestiary():
    [path] = sheetgen.init(bestiary=True).files
    return path


def test_every_published_persona_is_a_foe_with_a_cr_and_no_message(bestiary):
    roster = sheetgen.load(bestiary)
    assert (bestiary, roster.warnings, roster.notices) == (Path("bestiary.csv"), [], [])
    assert Counter(foe.family for foe in roster.personas) == {"Anthro": 18, "Alien": 8, "Robot": 7}
    for foe in roster.personas:
        assert foe.combat_ratio.cr > 0
        assert not foe.player
        assert "Hugh MacLeod" in foe.cells["Notes"]


@pytest.mark.parametrize(
    ("name", "hpm", "defence"),
    [
        ("Cola Combatant", 460, 950),
        ("Tubius Dumbus", 86, 852),
        ("GI Jane", 30, 625),
        ("Sandy Hed", 43, 686),
        ("Halligareum P'Ara-Tusminorium", 49, 1026),
    ],
)
def test_figures_are_as_published(bestiary, name, hpm, defence):
    [foe] = (foe for foe in sheetgen.load(bestiary).personas if foe.name == name)
    assert (foe.hpm, foe.defence) == (hpm, defence)


def test_it_adds_no_column_or_warning_to_another_roster(bestiary):
    roster = sheetgen.load(write([row(Player="Pat")]), bestiary)
    assert (len(roster.personas), roster.warnings) == (34, [])
    assert not any(persona.own for persona in roster.personas)


def test_a_spreadsheet_turns_no_cell_into_a_date_or_a_formula(bestiary):
    text = bestiary.read_text(encoding="utf-8")
    cells = [cell for line in csv.reader(text.splitlines()) for cell in line]
    assert text[0] == "\N{BYTE ORDER MARK}"
    assert not [cell for cell in cells if re.match(r"[=+@]|-\D|\d+[-/:e]\d|0\d", cell)]


def test_it_is_never_overwritten(bestiary):
    bestiary.write_text("mine", encoding="utf-8")
    with pytest.raises(sheetgen.SheetgenError):
        sheetgen.init(bestiary=True)
    assert bestiary.read_text(encoding="utf-8") == "mine"
