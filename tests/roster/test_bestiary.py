import csv
import re
from collections import Counter
from pathlib import Path

import pytest

import sheetgen
from sheetgen.parsing.catalogue import Catalogue
from sheetgen.rules.tables.catalogues import WEAPONS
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


def test_only_the_combot_rams_with_skill_and_without_a_control_roll(bestiary):
    robots = [foe for foe in sheetgen.load(bestiary).personas if foe.family == "Robot"]
    rams = {robot.name: robot.attacks[0] for robot in robots}
    assert rams.pop("Cola Combatant").skill == 1
    assert {ram.bonus for ram in rams.values()} == {0}
    assert {ram.weapon for ram in rams.values()} == {"Ram (on a control roll)"}


def test_no_weapon_of_the_catalogue_is_left_under_equipment(bestiary):
    weapons = Catalogue(WEAPONS.rows)
    gear = [item["name"] for foe in sheetgen.load(bestiary).personas for item in foe.gear["equipment"]]
    assert "Pin Grenade" in gear
    assert [name for name in gear if weapons.same_name(name)] == []


@pytest.mark.parametrize(
    ("name", "weapon", "damage"),
    [
        ("GI Jane", "Fragmentation Grenade", "5d10"),
        ("Virly Shortale", "Quills (all 11 at once)", "11d8+3"),
        ("Halligareum P'Ara-Tusminorium", "Martial Arts", "1d12"),
        ("Fernis Tarantula", "Strike", "1d4+1"),
    ],
)
def test_her_last_attack(bestiary, name, weapon, damage):
    [foe] = (foe for foe in sheetgen.load(bestiary).personas if foe.name == name)
    assert foe.attacks[-1].weapon == weapon
    assert foe.attacks[-1].damage == damage


def test_every_age_has_its_unit(bestiary):
    ages = {foe.name: foe.text("Age") for foe in sheetgen.load(bestiary).personas if foe.text("Age")}
    assert ages.pop("Fernis Tarantula") == "3 months"
    assert {age.split()[1] for age in ages.values()} == {"years"}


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
