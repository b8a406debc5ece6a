"""Where things stand on a sheet."""

import re
import time

import pytest

import sheetgen
from tests.support.pages import MM, PAPERS, bookmarks, ink, margin, off_centre, overlaps, pages, printed, text
from tests.support.rosters import awkward_rows, fullest_row, random_rows, row, write

WELL_EQUIPPED = row(
    "Player=Ana, Level=5, Armour=Plate Armour, Shield=Large Shield, Species=Manx, Age=37, Credits=140",
    Description="A grey courier who has never once used a front door.",
    Weapon_1="Full Auto Lazer Rifle (MP)",
    Weapon_2="Lite Sabre (solid)",
    Weapon_3="Fragmentation Grenade",
    Weapon_4="Boomerang",
    Interests="Covert-3; Social-2; Tactical",
    Expertise="Lockpicking-3; Disguise-2; Forgery; Climbing",
    Gifts="Hide in a crowd; Quick fix",
    Mutations="Pyrokinesis; Sonar; Absorption; Adaptation",
    Equipment="; ".join(f"Useful thing {at} (1 kg)" for at in range(12)),
    Notes="Owes the Ferryman a favour, and he has started to ask about it.",
)


def assert_tidy(page):
    assert margin(page) >= 5
    assert overlaps(page) == []


def test_figures_of_one_to_four_digits_stand_exactly_under_their_headings():
    robot = row("Family=Robot, Vocation=, HPM=5, AWE=0, DEX=99, SOC=1000, DEF=1200, Weapon 1=Sling, Level=9")
    other = row("Name=Bo, Vocation=Mercenary, Level=20, SOC=7, HPM=1234, Weapon 1=Sling")
    path = printed([robot, other])
    for page, each in zip(pages(path), sheetgen.load("roster.csv").personas, strict=True):
        rows, [attack] = each.attack_table.values(), each.attacks
        columns = {
            **{
                name: [score, f"+{each.rolls[name]}"]
                for name, score in each.attributes.items()
                if name != "SOC"
            },
            **{name: [getattr(line, name.lower()) for line in rows] for name in ("Skilled", "Raw", "Force")},
            "Max": [line.max or "none" for line in rows],
            "SOC": [each.attributes["SOC"]],
            "DEF": [each.defence],
            "Initiative": [f"+{each.initiative}"],
            "HPM": [each.hpm],
            "Damage": [attack.damage],
            "Trivial": [12],
        }
        under_the_hints = page.filter(lambda char: char.get("non_stroking_color") == (0, 0, 0))
        for heading, figures in columns.items():
            assert off_centre(under_the_hints, heading, map(str, figures)) < 0.1, heading


@pytest.mark.parametrize("paper", PAPERS)
def test_a_well_equipped_persona_and_the_blank_sheet_take_one_page(paper):
    for path in (printed([WELL_EQUIPPED], paper=paper), sheetgen.build_blank(paper=paper).files[0]):
        [page] = pages(path)
        assert (page.width, page.height) == pytest.approx(PAPERS[paper], abs=0.1)
        assert_tidy(page)


def test_random_personas_are_tidy_across_jobs(monkeypatch):
    monkeypatch.setattr("sheetgen.pdf.printer._PARTS_A_JOB", 2)
    path = printed(random_rows(4, seed=7))
    found = pages(path)
    assert [name for name, at in bookmarks(path) if name in text(found[at])] == [
        f"Persona {at}x" for at in range(4)
    ]
    for page in found:
        assert_tidy(page)


@pytest.mark.parametrize(("paper", "family"), [("letter", "Alien"), ("a4", "Robot")])
def test_nothing_is_cut_from_the_fullest_persona(paper, family):
    ranked = {
        header: "; ".join(f"{header}{at}-{at + 1}" for at in range(7))
        for header in ("Interests", "Expertise")
    }
    full = fullest_row(Family=family, Notes=" ".join(f"note{at}" for at in range(700)), **ranked)
    found = pages(printed([full], paper=paper))
    for page in found:
        assert full["Name"] in text(page)
        assert_tidy(page)
    whole = " ".join(map(text, found))
    for word, count in (("note", 700), ("item", 150), ("skill", 40), ("own", 12), ("Interests", 7)):
        assert set(re.findall(rf"\b{word}(\d+)", whole)) == {str(at) for at in range(count)}
    assert sum(map(len, re.findall("WW+", whole))) == 300
    assert all(name in whole for name in full["Mutations"].split("; "))


def test_users_text_stays_text():
    rows = [each | {"Player": "Ana"} for each in awkward_rows()[1:3] + awkward_rows()[-3:-1]]
    for page, each in zip(pages(printed(rows)), rows, strict=True):
        column = text(page.crop((0, 0, page.width / 2 + 20 * MM, page.height)))
        assert (each["Name"] in text(page), " ".join(each["Notes"].split()) in column) == (True, True)


def test_a_name_is_made_smaller_and_not_broken():
    name, weapon, interest = "W" * 26, "Donaudampfschifffahrtsharpunenwerfer", "Mechanicalness"
    spec = f"Name={name}, Weapon 1={weapon}, Attack Type 1=Fling, Damage 1=10d10+10d12+100"
    [page] = pages(printed([row(spec, Interests=f"{interest}-4; A-3; B-2; C")]))
    assert {name, weapon, interest, "10d10+10d12+103"} <= set(text(page).split())


def test_an_enormous_word_prints_about_as_quickly_as_short_ones():
    def seconds(word):
        roster = sheetgen.load(write([row(Notes=word * 4_000, Gifts=word * 1_125)]))
        start = time.process_time()
        sheetgen.build(roster, outputs=["sheets"], workers=0)
        return time.process_time() - start

    short = seconds("WWWWWWW ")
    assert seconds("WWWWWWWW") < 5 * short


def test_leftover_space_is_ruled():
    [page] = pages(printed([row()]))
    last_text = max(char["bottom"] for char in ink(page) if char["size"] > 7.1)
    rules = {round(each["bottom"]) for each in page.rects + page.curves if each["width"] > 100 * MM}
    assert len([at for at in rules if last_text < at < page.height - 14 * MM]) >= 10
