"""A persona's page shows what her sheet shows, and nothing that is empty or the referee's."""

import pytest

from tests.support.engines import stored
from tests.support.rosters import row, workbook

ROWS = [
    row("Name=Full, Player=Pat, Vocation=Spie, EXPS=6200, DEX=14, STR=9, Armour=Chain, Age=37, Credits=140")
    | {
        "Weapon 1": "Lazer Pistol (HP)",
        "Weapon Skill 1": 2,
        "Interests": "Covert-3; Social",
        "Expertise": "Disguise-2",
        "Mutations": "Sonar; Kapnogenesis",
        "Equipment": "Rope (2 kg); Chalk",
        "Notes": "Owes a favour.",
        "Referee Notes": "Is the traitor",
        "GM plans": "Is a traitor too",
    },
    row(Name="Bare"),
    row("Name=Handy, Family=Alien, Vocation=, DEF=600, Move=5, HPM=30, Abilities=Packs", Weapon_1="Spear"),
]


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """Each page's lines of text and its numbers, hidden steps included."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("pages"))
        cells = stored(workbook(ROWS))
    found = {each["Name"]: set() for each in ROWS}
    for (tab, _, _), value in cells.items():
        if tab in found:
            found[tab].update(value.split("\n") if isinstance(value, str) else [value])
    return found


def test_a_full_page(pages):
    assert pages["Full"] >= {
        "Level 3 Anthro Spie · played by Pat · 6,200 EXPS, next level at 12,001",
        "Age 37",
        681,
        "Chain",
        "run 6, bolt 10",
        "Lazer Pistol (HP), skill 2",
        "80, then -50 a hex",
        "Interests: Covert +3 · Social +1",
        "Expertise: Disguise +6",
        "Rope (2 kg)",
        "Mutations · Notes",
        "Kapnogenesis · (STR+L)/3 hexes · (STR+L)/3 units · (CON+L)/2 a day",
        "Owes a favour.",
        "Credits: 140",
    }


def test_nothing_of_the_referees_is_on_a_page(pages):
    assert not [text for text in pages["Full"] if "traitor" in str(text)]


def test_sections_appear_only_when_she_has_something_for_them(pages):
    words = ("tool", "interests", "expertise", "mutations", "notes", "abilities")
    assert not [text for text in pages["Bare"] if any(word in str(text).lower() for word in words)]
    assert {"With tools (in use)", "Packs: hunts with a few of her kind"} <= pages["Handy"]
