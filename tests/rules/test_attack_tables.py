import pytest

import sheetgen
from tests.rules.cases import CASES
from tests.support.rosters import cells, persona, row, shown, write


def figures(table):
    return table and tuple(each and tuple(each.values()) for each in table.values())


@pytest.mark.parametrize(
    ("spec", "own", "tools", "ratio"), CASES, ids=[cells(case[0])["Name"] for case in CASES]
)
def test_worked_cases(spec, own, tools, ratio):
    [result] = shown(write([cells(spec)]))
    assert figures(result["attack_table"]) == own
    assert figures(result["tool_table"]) == tools
    found = result["combat_ratio"]
    assert (found and (found["pluses"], found["multiplier"], found["cr"], found["exps"])) == ratio


@pytest.mark.parametrize(
    ("vocation", "bonus", "raws"),
    [
        ("Biologist", 20, (12, 10, 35)),
        ("Knite", 30, (33, 22, 45)),
        ("Anti-Knite", 30, (33, 22, 45)),
        ("Mechanic", 20, (12, 10, 35)),
        ("Mercenary", 50, (150, 130, 170)),
        ("Nomad", 30, (33, 28, 38)),
        ("Nothing", 20, (0, 0, 0)),
        ("Spie", 30, (33, 28, 38)),
        ("Veterinarian", 20, (12, 10, 35)),
    ],
)
def test_every_vocation(vocation, bonus, raws):
    rows = persona(Vocation=vocation).attack_table.values()
    assert [each.skilled for each in rows] == [100 + bonus, 80 + bonus, 120 + bonus]
    assert tuple(each.raw for each in rows) == raws


def test_the_first_level_house_rule_changes_level_one_only():
    rows = [row(), row("Name=Bo, Level=2"), row("Name=Cy, Family=Alien")]
    ada, bo, cy = sheetgen.load(write(rows), first_level_bonus=False).personas
    assert [each.attack_table["Strike"].skilled for each in (ada, bo, cy)] == [100, 160, 110]
    assert cy.tool_table["Strike"].skilled == 100


@pytest.mark.parametrize(
    ("spec", "with_tools"),
    [
        ("Family=Alien, Weapon 1=Spear", True),
        ("Family=Alien, Weapon 1=fist", False),
        ("Family=Alien, Weapon 1=Spear, With Tools=no", False),
        ("Family=Alien, Weapon 1=Claw, Attack Type 1=Strike, Damage 1=1d4", False),
        ("Family=Robot, Weapon 1=Spear", False),
        ("Family=Robot, With Tools=yes", True),
        ("With Tools=yes", False),
    ],
)
def test_who_fights_with_tools(spec, with_tools):
    found = persona(spec, Vocation="" if "Family" in spec else "Spie")
    assert (found.with_tools, found.tool_table is not None) == (with_tools, with_tools)


@pytest.mark.parametrize(
    ("kind", "damage", "line"),
    [
        ("Strike", "1d4-2", (130, 755, "1d4+3", 1)),
        ("Strike", "1d4-5", (130, 755, "1d4", 1)),
        ("Strike", "12", (130, 755, "17", 1)),
        ("Fling", "1d6+1d4", (110, 760, "1d6+1d4+3", 1)),
        ("Flotto", "d8", (150, 825, "1d8", 5)),
        ("Area Strike", "2d6", (130, 755, "2d6", 1)),
        ("Chrono", "", (None, None, "", 1)),
    ],
)
def test_an_attack_is_a_ready_line(kind, damage, line):
    [attack] = persona(Attack_Type_3=kind, Damage_3=damage).attacks
    assert (attack.skilled, attack.max, attack.damage, attack.per_unit) == line
