import json
import re

import pytest

from tests.support.pages import PAPERS, margin, overlaps, pages, text
from tests.support.rosters import CAMPAIGN, fullest_row, row, run, write


def test_the_page_has_the_figures_the_tracks_and_the_chances():
    rows = [
        row("Player=Pat, Weapon 1=Axe, Weapon 2=Pipe Bomb, Attack Type 3=Psionic"),
        row("Name=Wall, DEF=760, HPM=77"),
        row("Name=Rat, DEF=600, HPM=12"),
        row("Name=Blob, Family=Alien"),
    ]
    result = run(
        "encounter", write(rows), "--foe", "Wall", "--foe", "rat:3", "--foe", "Blob", "--format", "json"
    )
    figures, [page] = json.loads(result.stdout), pages("handouts/roster-encounter.pdf")
    found = text(page)
    assert "Axe 1d10+7 Strike +130/755 cannot hit 53% no DEF" in found
    assert "Pipe Bomb 2d12 Area Fling +110/760 56.8% 56.8% 56.8%" in found
    assert "Psionic no roll no roll no roll" in found
    assert "1 12 2 12 3 12" in found
    assert "Blob has no CR: left out of the totals." in found
    assert f"{figures['total_exps']:,}" in found
    assert figures["party"][0]["attacks"][0]["chances"] == {"Wall": 0, "Rat": 0.53, "Blob": None}


@pytest.mark.parametrize("paper", PAPERS)
def test_six_personas_against_four_kinds_of_foe_fit_on_one_page(paper):
    armed = (
        "Weapon 1=Semi Auto Lazer Rifle (XHP), Weapon 2=Fragmentation Grenade, Weapon 3=long sword, "
        "Weapon 4=Sling"
    )
    rows = [row(armed, Name=f"Persona Number{at}", Player="Pat" if at < 6 else "") for at in range(10)]
    foes = [part for at in range(6, 10) for part in ("--foe", f"Persona Number{at}:6")]
    assert run("encounter", write(rows), *foes, "--paper", paper).stderr == ""
    [page] = pages("handouts/roster-encounter.pdf")
    assert (len(re.findall(r"\d\d(?:\.\d)?%", text(page))), margin(page) >= 5, overlaps(page)) == (
        24 * 4 + 16 * 6 + 6,
        True,
        [],
    )


def test_a_crowd_flows_onto_further_pages():
    full = fullest_row(Player="")
    party = [row(Name=f"Member{at}", Player="Pat") for at in range(9)]
    run("encounter", write([full, *party]), "--foe", f"{full['Name']}:99")
    found = pages("handouts/roster-encounter.pdf")
    assert " ".join(map(text, found)).count("88888") == 99
    assert all(margin(page) >= 5 and not overlaps(page) for page in found)


def test_wrong_foes_are_explained():
    assert 'Did you mean "Gutter Maw"' in run("encounter", CAMPAIGN, "--foe", "Guter Maw:2", code=1).stderr
    assert "--foe NAME:COUNT" in run("encounter", CAMPAIGN, code=1).stderr
    assert "1 to 99" in run("encounter", CAMPAIGN, "--foe", "Gutter Maw:0", code=2).stderr


def test_a_name_may_end_like_a_count():
    result = run(
        "encounter", write([row(Name="Unit:7")]), "--foe", "Unit:7", "--foe", "Unit:7:2", "--format", "json"
    )
    assert [each["count"] for each in json.loads(result.stdout)["foes"]] == [1, 2]
