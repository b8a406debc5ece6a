import math
import re
from pathlib import Path

import pytest

import sheetgen
from tests.support.pages import (
    MM,
    PAPERS,
    bookmarks,
    card_boxes,
    cards,
    ink,
    margin,
    off_centre,
    overlaps,
    pages,
    printed,
    text,
)
from tests.support.rosters import CAMPAIGN, awkward_rows, fullest_row, random_rows, row, run, write


def assert_tidy(path):
    for page in pages(path):
        for card in map(page.crop, card_boxes(page)):
            assert margin(card) >= 2, text(card)
            assert overlaps(card) == [], text(card)
        assert margin(page) >= 5
    assert overlaps(page) == []


def card_text(spec="", **more):
    """The text of her one card."""
    [card] = cards(printed([row(spec, **more)], "cards"))
    return text(card)


def working(found):
    """The text from her CR's sum on."""
    return found[found.index("= CR") : found.rindex("EXP by")]


@pytest.mark.parametrize("paper", PAPERS)
def test_nine_poker_cards_a_page_with_cut_marks(paper):
    path = printed([row(Name=f"Ada {at}") for at in range(10)], "cards", paper=paper)
    full, part, _summary = pages(path)
    assert (full.width, full.height) == pytest.approx(PAPERS[paper], abs=0.1)
    assert len(card_boxes(full)) == 9
    assert card_boxes(part) == card_boxes(full)[:1]
    for left, top, right, bottom in card_boxes(full):
        assert ((right - left) / MM, (bottom - top) / MM) == pytest.approx((63, 88), abs=0.02)
    assert {round(line["x0"], 1) for line in part.lines if not line["width"]} == {
        round(x, 1) for box in card_boxes(full) for x in box[::2]
    }
    assert margin(full) >= 5


def test_a_fight_can_be_run_from_each_card():
    path, personas = printed(CAMPAIGN, "cards"), sheetgen.load(CAMPAIGN).personas
    assert bookmarks(path) == [*((each.name, at // 9) for at, each in enumerate(personas)), ("Summary", 2)]
    for card, each in zip(cards(path), personas, strict=True):
        found, ratio = text(card), each.combat_ratio
        table = each.tool_table if each.with_tools else each.attack_table
        wanted = [
            each.name,
            f"= CR {ratio.text}",
            f"{ratio.exps:,} EXPS",
            f"{each.defence} {each.hps}",
            f"+{each.initiative} ",
            *(mutation["name"] for mutation in each.mutation_details),
            *each.abilities,
        ]
        wanted += [
            f"{name} {line.skilled} {line.raw} {line.max or 'none'} {line.force}"
            for name, line in table.items()
            if line
        ]
        wanted += [f"{one.weapon} +{one.bonus}, {one.damage}" for one in each.attacks if one.bonus]
        assert [part for part in wanted if part not in found] == []
        assert "".join(char["text"] for char in ink(card) if char["size"] > 13.5) == ratio.text


@pytest.mark.parametrize("paper", PAPERS)
def test_each_of_the_bestiary_has_one_card_whose_working_gives_her_cr(paper):
    run("init", "--bestiary")
    path = printed(Path("bestiary.csv"), "cards", paper=paper)
    for card, each in zip(cards(path), sheetgen.load("bestiary.csv").personas, strict=True):
        found = text(card)
        assert found.startswith(each.name)
        assert "Skilled Raw Max Force" in found
        pluses = sum(map(int, re.findall(r"\+(\d+)", working(found))))
        multiplier = math.prod(map(float, re.findall(r"×([\d.]+)", working(found))))
        assert pluses * multiplier == pytest.approx(float(each.combat_ratio.cr))
    assert_tidy(path)


@pytest.mark.parametrize(
    ("spec", "sentence"),
    [
        ("Level=9", "A fair fight for 12 level-one personas by the book, but for 0.7 when it is played out"),
        (
            "Family=Alien, Vocation=, DEF=500, HPM=5, Move=2, Attack Type 1=Strike, Damage 1=1d4, STR=3",
            "A fair fight for 1/64 of a level-one persona by the book, but for 0.1 when it is played out",
        ),
        ("Attacks=0, Level=9", "by the book, but no threat when it is played out"),
        (
            "Family=Alien, DEF=560, HPM=33, Attack Type 1=Strike, Damage 1=3d6",
            "level-one personas when it is played out",
        ),
    ],
)
def test_the_fair_fight_and_the_even_match_are_one_sentence(spec, sentence):
    assert sentence in card_text(spec)


def test_without_an_even_match_a_card_speaks_only_of_the_typical_persona():
    found = card_text("DEF=900")
    assert "A typical level-one persona cannot hit her" in found
    assert "personas" not in found


def test_the_working_has_only_what_changes_her_cr():
    found = working(card_text("HPM=30, DEF=566, Move=5, Weapon 1=Axe"))
    assert "DEF 566 +1" in found
    assert "Move" not in found
    assert not re.search(r"\+0|×1\b(?!\.)", found)


@pytest.mark.parametrize(
    ("spec", "factor"),
    [("MND=19, CHA=19", "MND 19 +6"), ("AWE=19, CHA=19, CR Attribute=CHA", "CHA 19 +6")],
)
def test_the_working_says_which_attribute_counts(spec, factor):
    assert factor in working(card_text(spec))


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("Weapon 1=Fragmentation Grenade", "Fragmentation Grenade +110, 5d10, range 10, radius 1"),
        ("Weapon 1=Stun Pistol", "stuns 3d10 units"),
        ("Weapon 1=Full Auto Lazer Pistol (HP)", "a hit lands 1d4-1 rounds; a unit spends 15 shots"),
        (
            "Family=Robot, HPM=9, Weapon 1=Ram, Attack Type 1=Strike, Damage 1=1d6+1d4",
            "the second dice count again for each 3 h/u (CR and forecast take 3 h/u)",
        ),
        ("Weapon 1=Spit, Attack Type 1=Fling, Damage 1=1d4", "Spit +110, 1d4+3, Fling"),
        ("Armour=Chain, Shield=Small Shield", "Armour Chain, Small Shield"),
        ("Mutations=Time Stop", "Time Stop Acts alone while the world freezes"),
        ("Family=Alien, Abilities=Poisonous", "Poisonous Targets save against poison"),
        ("Family=Robot, Genus=Veterinarian, Vocation=Veterinarian", "Level 1 Veterinarian Robot –"),
        (
            "Family=Alien, Vocation=, DEF=400, HPM=5, Move=2, AWE=3, CON=3, DEX=3, INT=3, MND=3, STR=3",
            "1 plus ×",
        ),
    ],
)
def test_a_card_says_what_matters_in_the_right_words(spec, words):
    assert words in card_text(spec)


def test_on_a_full_card_the_effects_give_way_then_the_columns_and_then_the_attack_table():
    def armed_with(*names):
        weapons = {f"Weapon {slot}": name for slot, name in enumerate(names, 1)}
        return card_text(Mutations="Time Stop; Absorption", Level=3, **weapons)

    light = armed_with()
    full = armed_with("Stun Pistol", "Axe")
    fuller = armed_with("Stun Pistol", "Stun Pistol")
    fullest = armed_with(*["Stun Pistol"] * 4)
    assert "when it resumes" in light
    assert "when it resumes" not in full
    assert "·" not in working(full)
    assert "·" in working(fuller)
    assert "Skilled Raw" in fuller
    assert "Skilled Raw" not in fullest
    assert fullest.count("Max 885") == 4


def test_what_does_not_fit_goes_on_further_cards():
    full = fullest_row()
    path = printed([full, row()], "cards")
    *hers, last = map(text, cards(path))
    assert len(hers) > 1
    assert last.startswith("Ada")
    assert all(card.startswith("Wilhelmina") for card in hers)
    whole = " ".join(hers)
    assert all(part in whole for part in (full["Name"], "number4", *full["Mutations"].split("; ")))
    assert "Referee's call +9999 ×999.75" in whole
    assert_tidy(path)


def test_random_and_awkward_personas_keep_inside_their_cards():
    path = printed(random_rows(5, seed=8) + awkward_rows()[::3], "cards")
    assert_tidy(path)
    whole = " ".join(map(text, cards(path)))
    assert all(each["Name"] in whole for each in awkward_rows()[::3])


def test_a_card_without_a_cr_says_what_is_missing():
    [card] = cards(printed([row(Family="Alien")], "cards"))
    assert "fill in DEF, Move, HPM" in text(card)


def test_the_summary_is_sorted_by_cr_with_bars():
    rows = [
        row(Name="Middle"),
        row("Name=None, Family=Alien"),
        row(Name="Top", Level=9),
        row(Name="Low", Vocation="Nothing"),
    ]
    summary = pages(printed(rows, "cards"))[-1]
    assert re.findall("Top|Middle|Low|None", text(summary)) == ["Top", "Middle", "Low", "None"]
    assert "Top Level 9 Nomad 560 ≈33 0.7 12 1,580 11.88" in text(summary)
    bars = [
        each["width"]
        for each in sorted(summary.rects, key=lambda each: each["top"])
        if abs(each["height"] - 1.6 * MM) < 0.05
    ]
    assert len(set(bars)) == 3
    assert bars == sorted(bars, reverse=True)


def test_figures_stand_under_their_headings():
    [card] = cards(printed([row("Family=Robot, HPM=7, DEF=1200, Move=3")], "cards"))
    columns = {"DEF": ["1200"], "HPS": ["7"], "Initiative": ["+11"], "Raw": ["0"] * 3, "Max": ["none"] * 3}
    assert max(off_centre(card, *column) for column in columns.items()) < 0.1


def test_dice_stay_whole_beside_a_right_to_left_name_and_a_long_word_stays_whole():
    name = "Wolfeschlegelsteinhausenbergerdorff"
    roster = write([row("Attack Type 1=Strike, Damage 1=2d6+1", Name=f"{name} the Third", Weapon_1="חרב")])
    [card] = cards(sheetgen.build(sheetgen.load(roster), outputs=["cards"]).files[0])
    assert "+130, 2d6+6" in text(card)
    assert name in text(card)


def test_a_well_equipped_persona_takes_one_card():
    weapons = ["Semi Auto Lazer Rifle (XHP)", "Full Auto Lazer Pistol (XLP)", "Chemical Explosive Grenade"]
    armed = {f"Weapon {slot}": name for slot, name in enumerate(weapons, 1)}
    persona = row(Armour="Chain", Mutations="Extrasensory Perception; Sonar") | armed
    assert len(cards(printed([persona], "cards"))) == 1
