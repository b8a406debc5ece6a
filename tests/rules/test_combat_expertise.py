"""What a Mercenary's expertise adds to an attack."""

import pytest

from tests.support.engines import differences, pypi_engine, saved_by_gnumeric, saved_by_libreoffice, stored
from tests.support.rosters import persona, row, workbook

FLOTTO_PISTOL = "Full Auto Lazer Pistol (HP)"
CASES = [
    ("Rifles-3", "Semi Auto Rifle", 60),
    ("Rifles-3; Sotto; Pistols-4", "Semi Auto Rifle", 80),
    ("rifle 2; Bolt Action; Rifles", "Bolt Action Rifle", 80),
    ("Semi-Auto-12", "Semi Auto Pistol", 240),
    ("Swords", "Sword, long", 20),
    ("Grenades-2", "Axe", 0),
    ("Colt 45", "Colt 45", 20),
    ("Colt 45-2", "Colt 45", 40),
    ("s", "Sling", 0),
    ("; ".join([*(f"Lore{letter}" for letter in "abcdefghijklmnopqrstuvw"), "Axes-2"]), "Axe", 40),
    ("Pistols: Flotto", FLOTTO_PISTOL, 20),
    ("Tactics; pistol:flotto-2; Pistols", FLOTTO_PISTOL, 60),
    ("Flotto : Pistols", FLOTTO_PISTOL, 20),
    ("Pistols: Lazer: Flotto", FLOTTO_PISTOL, 20),
    ("Pistols: Sotto", FLOTTO_PISTOL, 0),
    ("Rifles: Flotto", FLOTTO_PISTOL, 0),
    ("Pistols:", FLOTTO_PISTOL, 20),
    (":", FLOTTO_PISTOL, 0),
    ("P*l; P?stol; ~", FLOTTO_PISTOL, 0),
    ("Colt*", "Colt*", 20),
]


def mercenary(weapon):
    homemade = {"Attack Type 1": "Shoot", "Damage 1": "2d6"} if "Colt" in weapon else {}
    return {"Vocation": "Mercenary", "Weapon 1": weapon, **homemade}


@pytest.mark.parametrize(("expertise", "weapon", "bonus"), CASES)
def test_a_mercenarys_expertise_adds_to_hit_and_to_max(expertise, weapon, bonus):
    [plain] = persona(**mercenary(weapon)).attacks
    [expert] = persona(**mercenary(weapon), Expertise=expertise).attacks
    assert expert.expertise == bonus
    assert expert.bonus == plain.bonus + bonus
    assert expert.max == plain.max + bonus


def test_nobody_elses_expertise_adds_to_hit():
    assert persona("Vocation=Spie, Weapon 1=Axe, Expertise=Axes-3").attacks[0].expertise == 0


@pytest.mark.parametrize(
    "recalculated",
    [
        pypi_engine,
        lambda path: stored(saved_by_libreoffice(path)),
        lambda path: stored(saved_by_gnumeric(path)),
    ],
    ids=["formualizer", "LibreOffice", "Gnumeric"],
)
def test_spreadsheets_agree_on_expertise_and_on_a_spies_free_attack(recalculated):
    experts = [mercenary(weapon) | {"Expertise": expertise} for expertise, weapon, _ in CASES]
    spies = [
        {"Vocation": "Spie", "Level": 7, "Player": "Ana"} | more
        for more in ({}, {"Weapon 1": "Axe"}, {"Weapon 2": "Martial Arts", "Armour": "Leather"})
    ]
    path = workbook([row(Name=f"Fighter {at}x", **cells) for at, cells in enumerate(experts + spies)])
    assert differences(stored(path), recalculated(path)) == []
