"""Every kind of page can be read in poor light, from a home printer."""

import pytest

import sheetgen
from tests.support.pages import MM, PAPERS, ink, pages, printed, text
from tests.support.rosters import CAMPAIGN, awkward_rows, fullest_row, random_rows, row, run, write

CARD_CREDIT = "EXP by Hugh MacLeod, CC BY-SA 4.0 · unofficial"
TEAL, PLUM, RUST = "0f5c63", "6b2d7b", "9a4310"


def small_print(path):
    """All that is under 7 pt, apart from the cards' credit line."""
    letters = "".join(char["text"] for page in pages(path) for char in page.chars if char["size"] < 6.99)
    return letters.replace(CARD_CREDIT, "")


def hex_colour(thing):
    return "".join(f"{round(255 * part):02x}" for part in thing["non_stroking_color"])


@pytest.mark.parametrize("output", ["sheets", "cards"])
def test_the_campaign_and_the_bestiary_have_no_small_print(output):
    run("init", "--bestiary")
    roster = sheetgen.load(CAMPAIGN, "bestiary.csv")
    assert small_print(sheetgen.build(roster, outputs=[output]).files[0]) == ""


@pytest.mark.parametrize("output", ["sheets", "cards"])
def test_long_texts_and_huge_figures_make_no_small_print(output):
    fullest = [fullest_row(Name=family, Family=family, Player="", Notes="") for family in ("Anthro", "Robot")]
    wide = row(Name="W" * 20, Equipment="W" * 32, Weapon_1="W" * 28, Attack_Type_1="Strike", Damage_1="1d4")
    rows = [fullest_row(Notes=""), *fullest, wide, awkward_rows()[-1], *random_rows(6, seed=3)]
    assert small_print(sheetgen.build(sheetgen.load(write(rows)), outputs=[output]).files[0]) == ""


@pytest.mark.parametrize("family", ["anthro", "alien", "robot"])
def test_a_blank_sheet_has_no_small_print(family):
    assert small_print(sheetgen.build_blank(family=family).files[0]) == ""


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("kinds_of_foe", [1, 3, 10])
def test_a_fight_of_any_size_has_no_small_print(paper, kinds_of_foe):
    roster = sheetgen.load(CAMPAIGN)
    foes = [(each.name, 2) for each in roster.personas[-kinds_of_foe:]]
    report = sheetgen.build_encounter(roster, roster.encounter(foes, apart=1), paper=paper)
    assert small_print(report.files[0]) == ""


@pytest.mark.parametrize("output", ["sheets", "cards"])
@pytest.mark.parametrize(("family", "colour"), [("Anthro", TEAL), ("Alien", PLUM), ("Robot", RUST)])
def test_her_name_has_her_familys_colour_and_nothing_large_is_filled_with_it(output, family, colour):
    page = pages(printed([row(Family=family, DEF=600, HPM=9, Move=3)], output))[0]
    coloured = page.filter(lambda each: each["object_type"] == "char" and hex_colour(each) == colour)
    assert text(coloured).startswith("Ada")
    assert {hex_colour(char) for char in ink(page)} & {TEAL, PLUM, RUST} == {colour}
    image = page.to_image(resolution=50).original.convert("RGB")
    pixels = sum(count for count, rgb in image.getcolors(1 << 20) if bytes(rgb).hex() == colour)
    assert pixels * (72 / 50 / MM) ** 2 < 1500  # square millimetres, which is a fortieth of the page
