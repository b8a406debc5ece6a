import re
from pathlib import Path

import pytest

import sheetgen
from benchmarks.rosters import write_roster
from sheetgen.pdf.views.fitting import shortened
from tests.support.pages import MM, PAPERS, margin, overlaps, pages, text
from tests.support.rosters import CAMPAIGN, fullest_row, row, write


def printed(rows, foes, **options):
    roster = sheetgen.load(write(rows) if isinstance(rows, list) else rows)
    report = sheetgen.build_encounter(roster, roster.encounter(foes), **options)
    found = pages(report.files[0])
    assert all(margin(page) >= 5 and not overlaps(page) for page in found)
    return found


def test_the_page_has_all_that_it_takes_to_run_the_fight():
    rows = [
        row("Player=Pat, EXPS=1200, HPM=41, HPS=30, Weapon 1=Axe, Weapon 2=Pipe Bomb, Attack Type 3=Psionic"),
        row("Name=Wall, Armour=Plastix, DEF=760, HPM=77, HPS=70, Weapon 1=Full Auto Lazer Pistol (HP)"),
        row(
            "Name=Rat, Family=Alien, DEF=600, HPM=12, Move=3, Level=2, Abilities=Ambusher",
            Mutations="Time Stop",
        ),
        row("Name=Blob, Family=Alien", Referee_Notes="Only wants a hug."),
    ]
    both_sides = printed(rows, [("Wall", 1), ("Rat", 3), ("Blob", 1)])
    found = " ".join(text(page, y_tolerance=4) for page in both_sides)
    for expected in (
        "Axe Strike 1d10+7 +130/755 cannot hit 471+ 53% no DEF",
        "2d12 +110/760 433+ 56.8% 433+ 56.8% 433+ 56.8%",
        "no roll no roll no roll",
        "Ada DEF 560 Move 4 Init +11 Poison +11 Psionic +11 Ambush +11 30 dead at −21",
        "5 a unit · range 80, then −60 a hex · 30 shots",
        "a hit lands 1d4-1 rounds",
        "spends 15 shots",
        "Plastix: attack rolls -114 while helmeted.",
        "Psionic intensity 12",
        "• Rat's Time Stop and Ambusher",
        "that Ada's Pipe Bomb hits an area",
        "2-6 units 40%",
        "20 EXPS",
        "radius 1",
        "wounded: 70 of 77",
        "1 12 2 12 3 12",
        "Time Stop: Acts alone while the world freezes",
        "Ambusher: whoever fails an ambush roll",
        "Referee Notes: Only wants a hug.",
        "33% −80 · 50% −125 · 66% −175 · 75% −220 · 90% −450",
        "behind +90, rear flank +60",
        "natural 990+",
        "Fair fight, by the book",
        "Blob has no CR: left out of the totals.",
    ):
        assert expected in found
    assert found.count("wounded") == found.count("intensity") == 1
    ratio = sheetgen.load("roster.csv").personas[2].combat_ratio
    assert f"Rat {ratio.text} {ratio.exps:,} {ratio.exps:,}" in found
    assert re.search(r"Ada 1,200 [\d,]+ [\d,]+ level \d+ 80%", found)


def test_the_forecast_leads_and_each_bar_is_as_long_as_its_risk():
    forecast = sheetgen.load(CAMPAIGN).encounter([("Toll Raider", 13)]).forecast
    page, back = printed(CAMPAIGN, [("Toll Raider", 13)])
    top = page.crop((0, 0, page.width, 42 * MM))
    largest = max(char["size"] for char in page.chars)
    assert (
        "".join(char["text"] for char in top.chars if char["size"] == largest) == f"{forecast.party_wins:.0%}"
    )
    assert "It played this fight 10,000 times." in text(back)
    bars = {
        (box["top"], box["x0"], box["width"]) for box in top.rects if abs(box["height"] - 1.6 * MM) < 0.02
    }
    whole = max(width for *_, width in bars)  # the inside of a bar's frame
    filled = [width for *_, width in sorted(bars) if width < whole - 0.01]
    assert [width / whole for width in filled] == pytest.approx(list(forecast.risks.values()), abs=0.01)


def rolls_on(page):
    return len(re.findall(r"\b\d+\+ ", text(page)))


def test_the_example_party_faces_four_kinds_of_foe_on_the_first_page_and_the_rest_is_on_the_back():
    foes = [("Toll Raider", 5), ("The Pale Abbot", 1), ("Captain Vesk", 1), ("Gate Warden Mk II", 1)]
    fight, back = map(text, printed(CAMPAIGN, foes))
    assert "destroyed:" in fight
    assert "Steam jet" in fight  # the last member's last attack
    assert "Initiative, 1d20" in fight
    assert "Rewards:" in back
    assert "What the forecast leaves out" in back


def test_a_small_fight_has_larger_print():
    def size_of_a_weapons_name(foes):
        words = printed(CAMPAIGN, foes)[0].extract_words(extra_attrs=["size"])
        return next(word["size"] for word in words if word["text"] == "Hammer")

    raiders = [("Toll Raider", 2)]
    more = [*raiders, ("Captain Vesk", 1), ("Gate Warden Mk II", 1)]
    assert size_of_a_weapons_name(raiders) == pytest.approx(9.5, abs=0.01)
    assert size_of_a_weapons_name(more) == pytest.approx(8.5, abs=0.01)


@pytest.mark.parametrize("paper", PAPERS)
def test_a_fully_armed_fight_has_all_its_rolls_on_the_first_page(paper):
    weapons = ["Semi Auto Lazer Rifle (XHP)", "Fragmentation Grenade", "long sword", "Sling"]
    armed = {f"Weapon {slot}": name for slot, name in enumerate(weapons, 1)}
    rows = [row(Name=f"Persona Number{at}", Player="Pat" if at < 6 else "") | armed for at in range(10)]
    fight, _back = printed(rows, [(f"Persona Number{at}", 6) for at in range(6, 10)], paper=paper)
    assert rolls_on(fight) == 24 * 4 + 16 * 6


def test_a_crowded_fight_has_its_mutations_on_the_back():
    write_roster(Path("armed.csv"), 10, seed=1, equipped=True, players=6)
    foes = [(f"Persona {at}", count) for at, count in zip(range(6, 10), (6, 3, 2, 1), strict=True)]
    fight, *later = map(text, printed("armed.csv", foes))
    assert fight.count(" Init ") == 10
    for foe in sheetgen.load("armed.csv").personas[6:]:
        assert f"{foe.mutation_details[0]['name']}: " in " ".join(later)


def test_no_name_or_figure_wraps_in_its_middle():
    names = ["Wrenchwilli", "Unit Rr2-Dd2", "Maximiliana", "Gate Warden Mk II", "Bartholomew", "Montgomery"]
    party = [row("Family=Robot, HPM=50, Player=Pat, Level=9", Name=name) for name in names]
    foe = row(Name="شبح", Weapon_1="سيف", Attack_Type_1="Strike", Damage_1="2d6+1d4")
    both_sides = printed([*party, foe], [("شبح", 12)])
    words = [word["text"] for page in both_sides for word in page.extract_words(x_tolerance=1.2)]
    # Each is in the risks, over a column, on her own line, by her initiative and in the rewards.
    counts = {word: words.count(word) for name in names for word in name.split() if word != "Unit"}
    assert counts == dict.fromkeys(counts, 5)
    assert words.count("+200/none") == 6
    assert words.count("2d6+1d4+5") == 1


def test_a_long_name_keeps_its_start_and_its_end():
    assert shortened("Second Guard of the Northern Gate 12", 14) == "Second Guard of the … 12"
    assert shortened("Al Wolfeschlegelsteinhausen", 14) == "Al Wolfeschl…sen"


def test_a_crowd_flows_onto_further_pages():
    full = fullest_row(Player="")
    party = [row(Name=f"Member{at}", Player="Pat") for at in range(7)]
    found = " ".join(map(text, printed([full, *party], [(full["Name"], 99)])))
    assert len(re.findall(r"\d+ 88888", found)) == 99
    assert found.count("against further targets") == 1


def test_a_robots_track_is_her_demolition_table():
    rows = [row(Player="Pat"), row("Name=Bot, Family=Robot, HPM=130")]
    tables = sheetgen.load(write(rows)).encounter([("Bot", 2)]).foes[0].demolition_tables
    found = text(printed(rows, [("Bot", 2)])[0], y_tolerance=5).replace("\N{NO-BREAK SPACE}", " ")
    for *lines, last in tables:
        assert [line.damage for line in lines[:2]] == [130, 247]
        assert all(f"{line.damage:,} {line.system}" in found for line in lines)
        assert re.search(rf"{last.damage:,} destroyed: [A-Z]{{3}} 0", found)


@pytest.mark.parametrize(("hps", "boxes"), [(5, 15), (20, 35), (60, 105)])
def test_initiative_has_a_box_for_each_unit_of_the_fight(hps, boxes):
    rows = [row("Player=Pat, Attack Type 1=Psionic, Damage 1=1"), row(Name="Post", HPM=hps, Attacks=0)]
    page = printed(rows, [("Post", 1)])[0]
    numbers = " ".join(re.findall(r"in unit ([\d ]+)", text(page))).split()
    assert max(map(int, numbers)) == boxes


def test_many_robots_keep_both_sides_on_one_page():
    armed = {"Weapon 1": "Semi Auto Lazer Rifle (XHP)", "Weapon 2": "long sword"}
    party = [row(Name=f"Member{at}", Player="Pat") | armed for at in range(6)]
    robots = [row(Name=f"Bot{at}", Family="Robot", HPM=99) | armed for at in range(4)]
    first, *later = printed(party + robots, [(f"Bot{at}", 4) for at in range(4)])
    assert text(first).count("destroyed at") == 16
    assert rolls_on(first) == 96
    assert " ".join(map(text, later)).count("destroyed:") == 16


def test_each_of_a_robots_breakdowns_stands_in_a_box_of_its_own():
    page = printed([row(Player="Pat"), row("Name=Bot, Family=Robot, HPM=130")], [("Bot", 1)])[0]
    boxes = [box for box in page.curves if 3 * MM < box["height"] < 5 * MM and box["width"] < 40 * MM]
    boxed = {text(page.within_bbox((b["x0"], b["top"] - 1, b["x1"], b["bottom"] + 1))) for b in boxes}
    [table] = sheetgen.load("roster.csv").encounter([("Bot", 1)]).foes[0].demolition_tables
    assert {f"{line.damage:,} {line.system}" for line in table[:-1]} <= boxed


def test_a_ram_says_what_its_second_dice_do():
    rammer = row("Name=Bot, Family=Robot, HPM=9, Weapon 1=Ram, Attack Type 1=Strike, Damage 1=1d6+1d4")
    found = " ".join(map(text, printed([row(Player="Pat"), rammer], [("Bot", 1)])))
    assert "the second dice count again for each 3 h/u" in found
    assert "that Bot's Ram does more damage above 3 h/u" in found
