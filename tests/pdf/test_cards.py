import re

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
from tests.support.rosters import CAMPAIGN, awkward_rows, fullest_row, random_rows, row, write


def assert_tidy(path):
    for page in pages(path):
        for card in map(page.crop, card_boxes(page)):
            assert (margin(card) >= 2, overlaps(card)) == (True, []), text(card)
        assert (margin(page) >= 5, min(char["size"] for char in ink(page)) >= 5.99) == (True, True)
    assert overlaps(page) == []


@pytest.mark.parametrize("paper", PAPERS)
def test_nine_poker_cards_a_page_with_cut_marks(paper):
    path = printed([row(Name=f"Ada {at}") for at in range(10)], "cards", paper=paper)
    full, part, _summary = pages(path)
    assert (full.width, full.height) == pytest.approx(PAPERS[paper], abs=0.1)
    assert (len(card_boxes(full)), card_boxes(part)) == (9, card_boxes(full)[:1])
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
            f"the book: {ratio.fair_fight}",
            f"Even match: {each.even_match_text}",
            f"{ratio.exps:,} EXPS",
            f"{each.defence} {each.hps}",
            f"+{each.initiative} ",
            *(worn["name"] for worn in (each.armour, each.shield) if worn),
        ]
        wanted += [
            f"{name} {line.skilled} {line.raw} {line.max or 'none'} {line.force}"
            for name, line in table.items()
            if line
        ]
        wanted += [f"{attack.weapon} {attack.damage}".strip() for attack in each.attacks]
        wanted += [f"{attack.type} +{attack.bonus}" for attack in each.attacks if attack.bonus]
        assert [part for part in wanted if part not in found] == []
        working = re.findall(r"\+(\d+) ×([\d.]+)", found)
        assert (len(working), sum(int(pluses) for pluses, _ in working)) == (len(each.working), ratio.pluses)
        assert "".join(char["text"] for char in ink(card) if char["size"] > 13.5) == ratio.text


def test_what_does_not_fit_goes_on_further_cards():
    full = fullest_row()
    path = printed([full, row()], "cards")
    *hers, last = map(text, cards(path))
    assert (len(hers) > 1, last.startswith("Ada")) == (True, True)
    assert all(card.startswith("Wilhelmina") for card in hers)
    whole = " ".join(hers)
    assert all(part in whole for part in (full["Name"], "number4", *full["Mutations"].split("; ")))
    assert len(re.findall(r"\+\d+ ×", whole)) == len(sheetgen.load("roster.csv").personas[0].working)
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
        if abs(each["height"] - 2.2 * MM) < 0.05
    ]
    assert (len(set(bars)), bars) == (3, sorted(bars, reverse=True))


def test_figures_stand_under_their_headings():
    [card] = cards(printed([row("Family=Robot, HPM=7, DEF=1200, Move=3")], "cards"))
    columns = {"DEF": ["1200"], "HPS": ["7"], "Initiative": ["+11"], "Raw": ["0"] * 3, "Max": ["none"] * 3}
    assert max(off_centre(card, *column) for column in columns.items()) < 0.1


def test_dice_stay_whole_beside_a_right_to_left_name_and_a_long_word_stays_whole():
    name = "Wolfeschlegelsteinhausenbergerdorff"
    roster = write([row("Attack Type 1=Strike, Damage 1=2d6+1", Name=f"{name} the Third", Weapon_1="חרב")])
    [card] = cards(sheetgen.build(sheetgen.load(roster), outputs=["cards"]).files[0])
    assert ("2d6+6 Strike +130" in text(card), name in text(card)) == (True, True), text(card)


def test_a_well_equipped_persona_takes_one_card():
    weapons = ["Semi Auto Lazer Rifle (XHP)", "Full Auto Lazer Pistol (XLP)", "Chemical Explosive Grenade"]
    armed = {f"Weapon {slot}": name for slot, name in enumerate(weapons, 1)}
    persona = row(Armour="Chain", Mutations="Extrasensory Perception; Sonar") | armed
    assert len(cards(printed([persona], "cards"))) == 1
