"""What a sheet says."""

import pytest

import sheetgen
from sheetgen.rules.wording.abilities import EFFECTS
from tests.support.pages import MM, bookmarks, overlaps, pages, printed, text
from tests.support.rosters import CAMPAIGN, row, run

SPIE = row(
    "Vocation=Spie, Level=3, AWE=13, CON=12, DEX=15, INT=12, STR=11, HPM=38, Armour=Chain, Genus=Feline",
    Player="Ana",
    Weapon_1="Lazer Pistol (HP)",
    Weapon_Skill_1=2,
    Weapon_2="Fragmentation Grenade",
    Weapon_Skill_2=0,
    Weapon_3="Full Auto Lazer Rifle (MP)",
    Interests="Covert-3; Social",
    Expertise="Lockpicking-2; Disguise; Forgery",
    Gifts="Hide in a crowd",
    Mutations="Pyrokinesis",
    Equipment="Rope (2 kg); Chalk",
    Referee_Notes="A traitor",
    Credits=140,
    Home="Lowmarket",
)


def sheet(persona):
    """The text of her one page: all of it line by line, then each column by itself."""
    [page] = pages(printed([persona]))
    edge = page.width / 2 + 20 * MM
    halves = (page.crop((0, 0, edge, page.height)), page.crop((edge, 0, page.width, page.height)))
    return " ".join(text(each, y_tolerance=4) for each in (page, *halves))


def missing(found, *wanted):
    return [part for part in wanted if part not in found]


def test_a_player_adds_only_the_die_to_any_roll():
    found = sheet(SPIE)
    assert (
        missing(
            found,
            "roll 1d20 + the shaded figure · Normal 18, Hard 24",
            "+16 +13 +15 +18 +15 +13 +14 ambush +16 poison save +15 psionic save +13",
            "685 7 +18",
            "run 11, bolt 16",
            "unconscious at 0, dead at −19",
            "a natural 990+ always hits",
            "Lazer Pistol (HP) skill 2 Shoot +363 936 3d10 1 80, then −50 a hex 15",
            "Fragmentation Grenade unskilled Area Fling +50 847 5d10 1 11, radius 1 aim at the hex, DEF 542",
            "each hit lands 1d4-1 rounds",
            "a unit spends 15 shots",
            "Difficulty 12 24 42 84 126 168 In armour, +20 32 44 62 104 146 188",
            "None Covert 3 Social 1 None +3 +6 +4 Lockpicking 2 +9 +12 +10 Disguise 1, Forgery 1 +6 +9 +7",
            "Left to choose: 2 ranks of interests, 2 ranks of expertise, 1 gift",
            "Pyrokinesis 26 hexes · 65 units · 7 a day Burns",
            "Carrying 8.15 kg · Load: normal",
            "Burdened under 40 kg Move 4, initiative +14",
            "Rope 2 Chalk",
            "Credits: 140 · Home: Lowmarket",
        )
        == []
    )
    assert "traitor" not in found


@pytest.mark.parametrize(
    ("ranks", "lines"),
    [
        ({"Expertise": ""}, "Covert 3: 1d100 +6 Social 1: 1d100 +4 Any other task: 1d100 +3"),
        (
            {"Interests": "Aa-4; Bb-3; Cc-2; Dd", "Expertise": "Ee"},
            "None Ee 1 None +3 +6 Aa 4 +7 +10 Bb 3 +6 +9",
        ),
    ],
)
def test_task_bonuses_take_the_shape_of_her_lists(ranks, lines):
    assert lines in sheet(SPIE | ranks)


def test_a_foe_has_her_referee_notes_and_no_criticals_or_choices():
    found = sheet(SPIE | {"Player": "GM"})
    assert ("Referee notes: A traitor" in found, "990" in found, "to choose" in found) == (True, False, False)


def test_a_typed_value_shows_beside_what_it_overrides_and_an_uncounted_one_prints():
    found = sheet(
        SPIE | {"DEF": 600, "Damage 1": "9d10", "Shield": "a dustbin lid", "Mutations": "Third Eye Lid"}
    )
    assert (
        missing(
            found,
            "DEF is typed as 600; with Chain it would be 685.",
            "9d10 in place of its own 3d10",
            "Shield: a dustbin lid (not counted)",
            "Third Eye Lid (not counted)",
        )
        == []
    )


@pytest.mark.parametrize(
    ("spec", "hers"),
    [
        ("Family=Alien, Size=Large, DEF=600, Move Air=9", ["dead at 0", "by air", "wate allowance 30 kg"]),
        (
            "Family=Robot, Level=3, MND=",
            ["restarts with 99", "Control factor: 1d100 +16", "prime 2", "ignores poison"],
        ),
    ],
)
def test_aliens_and_robots_get_what_is_theirs_and_no_empty_section(spec, hers):
    found = sheet(row(spec, Vocation="", HPM=110))
    assert missing(found, "Any task: 1d100 +", *hers) == []
    absent = [
        "Expertise",
        "Gifts",
        "Abilities",
        "Mutations",
        "Gear",
        "Notes",
        "unconscious",
        "tools",
        "SOC",
    ]
    assert missing(found, *absent) == absent
    assert ("psionic save" in found) == ("MND" in found) == ("Alien" in spec)


def test_each_persona_of_the_campaign_has_her_figures_on_one_page():
    path, personas = printed(CAMPAIGN), sheetgen.load(CAMPAIGN).personas
    assert bookmarks(path) == [(each.name, at) for at, each in enumerate(personas)]
    for page, each in zip(pages(path), personas, strict=True):
        edge = page.width / 2 + 9 * MM
        halves = (page.crop((0, 0, edge, page.height)), page.crop((edge, 0, page.width, page.height)))
        found = " ".join([text(page, y_tolerance=4), *(text(half, y_tolerance=8) for half in halves)])
        lines = [*each.attack_table.items(), *(each.tool_table or {}).items()]
        assert (
            missing(
                found,
                each.name,
                f"CR {each.combat_ratio.text}",
                f"Level {each.level} · Printed 2027-01-15 · EXP, the Game of Technological Chaos",
                *(
                    f"{name} {line.skilled} {line.raw} {line.max or 'none'} {line.force}"
                    if line
                    else f"{name} – –"
                    for name, line in lines
                ),
                *(f"{attack.type} +{attack.bonus}" for attack in each.attacks if attack.bonus),
                *(f"{name}: {EFFECTS[name][:15]}" for name in each.abilities),
            )
            == []
        )
        assert ("estimated" in found) == each.hpm_estimated


def test_the_blank_sheet_has_the_same_sections_and_reminders():
    assert run("blank").stderr == ""
    [page] = pages("handouts/blank-sheet.pdf")
    assert (
        missing(
            text(page),
            "Armour Shield",
            "Gifts, mutations and notes",
            "poison save",
            "DEF Move Initiative",
            "Weapon Type To hit Max Damage",
            "Difficulty 12 24 42",
            "under 1.5 WA",
            "1.5 AWE + 2 DEX + 1.5 INT + 5 STR",
        )
        == []
    )
    assert "0" not in text(page).split()


def test_her_genus_and_her_mutations_show_in_her_saves_and_beside_her_figures():
    found = sheet(SPIE | {"Genus": "Avarian", "Armour": "", "Mutations": "Psychopenia; Dermatofortia"})
    wanted = [
        "Avarian: Triple AWE against ambush",
        "ambush +42 poison save +15 psionic save +3",
        "DEF includes 120 for martial arts, while she is unarmoured. Dermatofortia: the 30 to 210",
        "Weapon skills by now: 2 Strike, 1 Fling, 2 Shoot",
        "bolt 14, initiative +20",
    ]
    assert missing(found, *wanted) == []


@pytest.mark.parametrize(
    ("spec", "boxes"),
    [
        ("Weapon 1=Semi Auto Rifle, Weapon 2=Derringer, Weapon 3=Axe", 50),
        ("Weapon 1=Rocket Launcher", 4),
        ("Weapon 1=Own gun, Attack Type 1=Sotto-2, Damage 1=2d6", 20),
    ],
)
def test_each_gun_has_a_box_for_each_shot(spec, boxes):
    [page] = pages(printed([row(spec)]))
    assert text(page).count("☐") == boxes


@pytest.mark.parametrize(
    ("family", "hers", "absent"),
    [
        (
            "alien",
            ["Skilled = 10 × (STR + level)", "dead at 0", "With tools", "Gigantic 5"],
            ["SOC", "Armour"],
        ),
        (
            "robot",
            [
                "5 DEX + 5 INT + (STR Prime + level) × STR",
                "Control factor",
                "restarts with",
                "STR 11, 16, 20",
            ],
            ["MND", "SOC", "Armour", "bolt"],
        ),
    ],
)
def test_aliens_and_robots_have_blank_sheets_of_their_own(family, hers, absent):
    [page] = pages(sheetgen.build_blank(family=family).files[0])
    assert (missing(text(page), *hers), missing(text(page), *absent), overlaps(page)) == ([], absent, [])


def test_a_sheet_explains_raw_and_force_and_shows_where_her_skilled_comes_from():
    found = sheet(row("Vocation=Spie, Level=2, AWE=12, DEX=10, INT=12, STR=16"))  # the book's example
    assert "Raw is for a weapon that she has no skill with. Force is already in Damage below." in found
    assert "Skilled = 136, 96, 130 from her attributes, + 60 for her level." in found


@pytest.mark.parametrize(
    ("kilos", "figures"), [(30, "560 3 +7"), (40, "560 0 +5")], ids=["burdened", "lift only"]
)
def test_under_a_load_the_large_figures_are_slowed_with_the_plain_ones_beside_them(kilos, figures):
    found = sheet(row(Move=6, Equipment=f"Anvil ({kilos} kg)"))
    assert figures in found
    assert "6 unburdened +11 unburdened" in found
    assert "bolt 14, initiative +13" in found  # the table of loads is as ever


def test_a_burdened_flier_cannot_fly():
    found = sheet(row("Family=Alien, DEF=600, Move Air=9", Equipment="Anvil (30 kg)"))
    assert "600 0 +7" in found
    assert "she has Move air 9 and initiative +11" in found
