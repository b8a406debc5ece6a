"""Weapons, armour, ranks, ranges and the referee's marks, in the words that people use."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

import sheetgen
from sheetgen.parsing.referee_words import is_referees_header, names_a_player
from tests.support.engines import differences, saved_by_libreoffice, stored
from tests.support.rosters import errors, persona, row, workbook, write


def loaded(**cells):
    roster = sheetgen.load(write([row(**cells)]))
    return roster.personas[0], " ".join(warning.message for warning in roster.warnings)


@pytest.mark.parametrize(
    ("typed", "weapon", "note"),
    [
        ("Spears", "Spear", None),
        ("Throwing knives", "Point (dagger) (thrown)", None),
        ("shortbow", "Bow, small", None),
        ("Axe (throwing)", "Axe (thrown)", None),
        ("2 daggers", "Point (dagger)", "x2"),
        ("Laser rifle (9 shots)", "Lazer Rifle (MP)", "9 shots"),
        ("Lazer Rifle (HP, dented)", "Lazer Rifle (HP)", "dented"),
        ("Lazer Rifle (high power)", "Lazer Rifle (HP)", None),
    ],
)
def test_a_weapon_and_her_note(typed, weapon, note):
    found, warnings = loaded(Weapon_1=typed)
    assert (found.attacks[0].weapon, found.attacks[0].note, warnings) == (weapon, note, "")


def test_dice_beside_a_weapon_are_her_damage():
    assert persona(Weapon_1="Axe (2d4)").attacks == persona(Weapon_1="Axe", Damage_1="2d4").attacks


@pytest.mark.parametrize(("typed", "damage"), [("Axe +2", ""), ("+2 Axe", ""), ("Axe (2d4)", "1d6")])
def test_a_figure_beside_a_weapon_that_does_not_count_warns(typed, damage):
    found, warnings = loaded(Weapon_1=typed, Damage_1=damage)
    [plain] = persona(Weapon_1="Axe", Damage_1=damage).attacks
    assert (found.attacks[0].bonus, found.attacks[0].damage) == (plain.bonus, plain.damage)
    assert "Accuracy or Damage" in warnings


@pytest.mark.parametrize(
    ("column", "typed", "tidy"),
    [
        *(("Damage 1", text, "3d4") for text in ("3d4 piercing", "3d4 (fire)", "7 (3d4)", "3d4 (3-12)")),
        *(("Weapon Skill 1", text, 3) for text in ("Rank 3", "3 ranks", "III")),
        ("Weapon Skill 1", "untrained", 0),
        ("Range 1", "Touch", None),
        ("Range 1", "50 metres", 25),
        ("Armour", "Plate (dented)", "Plate"),
        *(("Armour", text, None) for text in ("No armor", "unarmoured")),
        ("Shield", "no shield", None),
    ],
)
def test_read_with_no_warning(column, typed, tidy):
    found, warnings = loaded(**{"Weapon 1": "Sling", column: typed})
    assert (found.cells.get(column), warnings) == (tidy, "")


@pytest.mark.parametrize("typed", ["Ring + large shield", "Large Shield, Ring", "Ring with a large shield"])
def test_a_shield_beside_her_suit_counts(typed):
    assert persona(Armour=typed).defence == persona(Armour="Ring", Shield="Large Shield").defence


@pytest.mark.parametrize(
    ("cells", "advice"),
    [
        ({"Armour": "Ring & shield"}, "In the Shield column, type which"),
        ({"Armour": "Ring, Small Shield", "Shield": "Large"}, "goes in the Shield column"),
        ({"Armour": "Ring (+2)"}, "Extra DEF"),
        ({"Weapon Skill 1": "65"}, "not a percentage"),
        ({"Range 1": "40 ft"}, "in hexes"),
    ],
)
def test_what_does_not_count_says_where_it_belongs(cells, advice):
    assert advice in loaded(Weapon_1="Sling", **cells)[1]


@pytest.mark.parametrize(
    ("headers", "cells", "damage"),
    [
        ("Melee Weapon,Ranged Weapon,Range", "Axe,Sling,7", [None, None]),
        ("Melee Weapon,Damage,Ranged Weapon,Damage,Range", "Axe,1d4,Sling,1d6,7", ["1d4", "1d6"]),
    ],
)
def test_an_unnumbered_column_finds_its_weapon(headers, cells, damage):
    path = Path("roster.csv")
    path.write_text(f"Name,Vocation,AWE,DEX,INT,STR,{headers}\nAda,Nomad,9,9,9,9,{cells}\n", encoding="utf-8")
    [ada] = sheetgen.load(path).personas
    assert [(attack.weapon, attack.range) for attack in ada.attacks] == [("Axe", None), ("Sling", 7)]
    assert [ada.cells.get(f"Damage {slot}") for slot in (1, 2)] == damage


def plain_workbook(move_format):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Name", "Vocation", "AWE", "DEX", "INT", "STR", "Move"])
    book.active.append(["Ada", "Spie", 9, 9, 9, 9, 25])
    book.active["G2"].number_format = move_format
    book.save(data)
    return data


def test_a_move_that_is_shown_in_feet_is_refused_as_if_typed_so():
    Path("roster.xlsx").write_bytes(plain_workbook('0" ft"').getvalue())
    [shown], [typed] = errors(Path("roster.xlsx")), errors(write([row(Move="25 ft")]))
    assert (shown.value, shown.message) == (typed.value, typed.message)


@pytest.mark.parametrize("rename", [str.upper, lambda name: name.replace("/", "\\"), "/{}".format])
def test_part_names_in_another_case_or_with_other_slashes(rename):
    with zipfile.ZipFile(plain_workbook('0" h/u"')) as old, zipfile.ZipFile("roster.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(rename(name), old.read(name))
    assert sheetgen.load("roster.xlsx").personas[0].moves == {"land": 25}


REFEREES = ["[npc]", "NPC2", "N.P.C.", "Sam (DM)", "the GM's", "Enemies", "Game-Master", "??", "💀", "«Foe»"]
REFEREES += ["Villain", "Minions", "the antagonist", "❌"]
PLAYERS = [
    "😀",
    "🦊🔥",
    "Oliver Twist",
    "Ana",
    "Refilwe",
    "Foerster",
    "Edmund",
    "James",
    "李",
    "7",
    "Mary-Jo (Tuesdays)",
]


def test_the_referees_marks_under_player():
    rows = [row(Name=f"P{at}", Player=text) for at, text in enumerate(REFEREES + PLAYERS)]
    assert [found.player for found in sheetgen.load(write(rows)).personas if found.player] == PLAYERS
    assert list(filter(names_a_player, REFEREES + PLAYERS)) == PLAYERS


def test_the_referees_marks_in_a_header():
    hers = ["Ref Notes", "Plot (GM)", "Private", "Her secrets", "DM_only", "GMNotes", "gmnotes", "G.M. plans"]
    hers += ["dmsecret", "secretidentity", "DMPLOT", "Gmail", "Spoilers", "plothook", "A twist", "mysecret"]
    others = ["Dmg", "Reflexes", "Preferred foe", "Admin", "Pilot", "Notes"]
    assert list(filter(is_referees_header, hers + others)) == hers


def test_a_workbook_made_from_these_words_agrees_with_paper_and_reads_back_unchanged():
    typed = {
        "Weapon 1": "Laser rifles (9 shots)",
        "Armour": "Ring + large shield",
        "Mutations": "Sonar (a; b) and Wings (red, torn)",
        "Expertise": "Guns (old, new) II / Route 66",
        "Level": "1",
        "EXPS": "9000",  # it raises the level of a player persona only
    }
    players = [*REFEREES, "Refilwe", "李"]
    path = workbook([row(Name=f"P{at}", Player=text, **typed) for at, text in enumerate(players)])
    saved = saved_by_libreoffice(path)
    assert differences(stored(path), stored(saved))[:5] == []
    paper, again = sheetgen.load("roster.csv"), sheetgen.load(saved)
    assert [found.level > 1 for found in again.personas if found.player] == [True, True]
    assert {found.name: found.cells for found in again.personas} == {
        found.name: found.cells for found in paper.personas
    }
    assert again.warnings == []
