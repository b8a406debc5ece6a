import re

import pytest

import sheetgen
from tests.support.pages import MM, PAPERS, bookmarks, card_boxes, cards, ink, margin, overlaps, pages, text
from tests.support.rosters import CAMPAIGN, awkward_rows, fullest_row, random_rows, row, write


def printed(source, **options):
    report = sheetgen.build(sheetgen.load(source), outputs=["cards"], **options)
    assert report.warnings == []
    return report.files[0]


def assert_tidy(path):
    for card in cards(path):
        assert (margin(card) >= 2, overlaps(card)) == (True, []), text(card)
    for page in pages(path):
        assert (margin(page) >= 5, min(char["size"] for char in ink(page)) >= 5.99) == (True, True)
    assert overlaps(page) == []


@pytest.mark.parametrize("paper", PAPERS)
def test_nine_poker_cards_a_page_with_cut_marks(paper):
    path = printed(CAMPAIGN, paper=paper)
    full, part, _summary = pages(path)
    assert (full.width, full.height) == pytest.approx(PAPERS[paper], abs=0.1)
    assert (len(card_boxes(full)), card_boxes(part)) == (9, card_boxes(full)[:7])
    for left, top, right, bottom in card_boxes(full):
        assert ((right - left) / MM, (bottom - top) / MM) == pytest.approx((63, 88), abs=0.02)
    assert {round(line["x0"], 1) for line in part.lines if not line["width"]} == {
        round(x, 1) for box in card_boxes(full) for x in box[::2]
    }
    assert_tidy(path)


def test_a_fight_can_be_run_from_each_card():
    path, personas = printed(CAMPAIGN), sheetgen.load(CAMPAIGN).personas
    assert bookmarks(path) == [*((each.name, at // 9) for at, each in enumerate(personas)), ("Summary", 2)]
    for card, each in zip(cards(path), personas, strict=True):
        found, ratio = text(card), each.combat_ratio
        table = each.tool_table if each.with_tools else each.attack_table
        wanted = [
            each.name,
            f"= CR {ratio.text}",
            ratio.fair_fight,
            f"{ratio.exps:,} EXPS",
            f"{each.defence} {each.hps}",
        ]
        wanted += [
            f"{name} {line.skilled} {line.raw} {line.max or 'none'} {line.force}"
            for name, line in table.items()
            if line
        ]
        wanted += [f"{attack.weapon} {attack.damage}".strip() for attack in each.attacks]
        assert [part for part in wanted if part not in found] == []
        working = re.findall(r"\+(\d+) ×([\d.]+)", found)
        assert (len(working), sum(int(pluses) for pluses, _ in working)) == (len(each.working), ratio.pluses)
        assert "".join(char["text"] for char in ink(card) if char["size"] > 13.5) == ratio.text


@pytest.mark.parametrize("family", ["Alien", "Robot"])
def test_what_does_not_fit_goes_on_further_cards(family):
    full = fullest_row(Family=family)
    path = printed(write([full, row()]))
    *hers, last = map(text, cards(path))
    assert (len(hers) > 1, last.startswith("Ada")) == (True, True)
    assert all(card.startswith("Wilhelmina") for card in hers)
    whole = " ".join(hers)
    assert all(part in whole for part in (full["Name"], "number4", *full["Mutations"].split("; ")))
    assert len(re.findall(r"\+\d+ ×", whole)) == len(sheetgen.load("roster.csv").personas[0].working)
    assert_tidy(path)


def test_random_and_awkward_personas_keep_inside_their_cards():
    path = printed(write(random_rows(34, seed=8) + awkward_rows()))
    assert_tidy(path)
    whole = " ".join(map(text, cards(path)))
    assert all(each["Name"] in whole for each in awkward_rows())


def test_a_card_without_a_cr_says_what_is_missing():
    [card] = cards(printed(write([row(Family="Alien")])))
    assert "fill in DEF, Move, HPM" in text(card)


def test_the_summary_is_sorted_by_cr_with_bars():
    rows = [
        row(Name="Middle"),
        row("Name=None, Family=Alien"),
        row(Name="Top", Level=9),
        row(Name="Low", Vocation="Nothing"),
    ]
    summary = pages(printed(write(rows)))[-1]
    assert re.findall("Top|Middle|Low|None", text(summary)) == ["Top", "Middle", "Low", "None"]
    bars = [
        each["width"]
        for each in sorted(summary.rects, key=lambda each: each["top"])
        if abs(each["height"] - 2.2 * MM) < 0.05
    ]
    assert (len(set(bars)), bars) == (3, sorted(bars, reverse=True))
