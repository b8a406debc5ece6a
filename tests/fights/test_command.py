import json
from pathlib import Path

import pytest

import sheetgen
from tests.fights.planned import planned
from tests.support.pages import bookmarks, texts
from tests.support.rosters import CAMPAIGN, ROOT, row, run, workbook, write

SMALL = [row(Player="Pat"), row(Name="Rat", HPM=5), row(Name="Bear", HPM=60)]


def written():
    return sorted(path.name for path in Path("handouts").glob("*.pdf"))


def figures(*arguments):
    return json.loads(run("encounter", *arguments, "--format", "json").stdout)


def test_the_terminal_json_and_python_give_the_same_forecast():
    forecast = sheetgen.load(CAMPAIGN).encounter([("Toll Raider", 13)]).forecast
    found = figures(CAMPAIGN, "--foe", "Toll Raider:13")
    assert found["forecast"] == vars(forecast)
    assert found["foes"][0]["attacks"][0]["rolls_needed"]["Brakka"] == 680 - 138 + 1
    assert "foes_over_party" not in found
    said = " ".join(run("encounter", CAMPAIGN, "--foe", "Toll Raider:13").stdout.split())
    assert said.startswith(f"The party wins {forecast.party_wins:.0%} of 10,000 fights played, face to face.")
    assert f"{forecast.units:.1f} units, and {forecast.down:.1f} of 6 go down" in said
    assert f"Brakka {forecast.risks['Brakka']:.0%}" in said


def test_a_range_gives_a_row_for_each_count_and_writes_nothing():
    path = write(SMALL)
    found = figures(path, "--foe", "Bear", "--foe", "rat:2-4")
    assert [[foe["count"] for foe in each["foes"]] for each in found] == [[1, 2], [1, 3], [1, 4]]
    lines = run("encounter", path, "--foe", "Rat:1-3").stdout.splitlines()
    chances = [sheetgen.load(path).encounter([("Rat", count)]).forecast.party_wins for count in (2, 3)]
    assert [line.split()[:2] for line in lines[2:4]] == [
        ["2", f"{chances[0]:.0%}"],
        ["3", f"{chances[1]:.0%}"],
    ]
    assert len(figures(path, "--foe", "Rat:1-2", "--foe", "Bear:1-2")) == 4
    assert isinstance(figures(path, "--foe", "Rat:2-2"), list)
    assert not Path("handouts").exists()


@pytest.mark.parametrize("count", ["0", "100", "two", "0-3", "2-100", "2-", "-2", "1.5"])
def test_a_wrong_count_is_a_wrong_call(count):
    assert "from 1 to 99" in run("encounter", write(SMALL), "--foe", f"Rat:{count}", code=2).stderr


def test_the_distance_is_set_or_else_three_are_given():
    path = write([row(Player="Pat", Weapon_1="Revolver"), row(Name="Bear", HPM=60, Weapon_1="Axe")])
    near, ten, thirty = (
        f"{sheetgen.load(path).encounter([('Bear', 1)], apart=hexes).forecast.party_wins:.0%}"
        for hexes in (1, 10, 30)
    )
    assert len({near, ten, thirty}) == 3
    farther = f"From 10 hexes apart it wins {ten}. From 30 hexes apart it wins {thirty}."
    assert farther in run("encounter", path, "--foe", "Bear").stdout
    assert f"That is face to face. {farther}" in texts("handouts/roster-encounter.pdf")[0]
    assert run("encounter", path, "--foe", "Bear:1-1").stdout.splitlines()[1].split()[1:4] == [
        near,
        ten,
        thirty,
    ]

    said = run("encounter", path, "--foe", "Bear", "--apart", 30).stdout
    assert f"wins {thirty} of 10,000 fights played, from 30 hexes apart." in said
    assert "10 hexes" not in said
    assert "That is from 30 hexes apart. Foes" in texts("handouts/roster-encounter.pdf")[0]
    [found] = figures(path, "--foe", "Bear:1-1", "--apart", 30)
    assert found["forecast"]["apart"] == 30
    assert found["farther"] == []


@pytest.mark.parametrize("hexes", ["0", "1000", "far"])
def test_a_wrong_distance_is_a_wrong_call(hexes):
    assert "--apart" in run("encounter", write(SMALL), "--foe", "Rat", "--apart", hexes, code=2).stderr


def test_other_mistakes_are_explained():
    path = write(SMALL)
    assert 'Did you mean "Bear"' in run("encounter", path, "--foe", "Baer:2-3", code=1).stderr
    assert "--foe NAME:COUNT" in run("encounter", path, code=1).stderr
    assert "--foe NAME:COUNT" in run("encounter", path, "--name", "Den", code=1).stderr
    assert "400 fights" in run("encounter", path, "--foe", "Rat:1-20", "--foe", "Bear:1-20", code=2).stderr
    assert "Nobody is in the party" in run("encounter", write(SMALL[1:]), "--foe", "Rat:1-2").stdout


def test_a_stalemate_is_not_passed_off_as_a_defeat():
    path = write([row(Player="Pat", DEF=2000), row(Name="Wall", DEF=2000)])
    sentence = "In >99% of the fights, neither side has won after 100 units."
    assert sentence in run("encounter", path, "--foe", "Wall").stdout
    assert sentence in texts("handouts/roster-encounter.pdf")[0]
    heading, first, *_ = run("encounter", path, "--foe", "Wall:1-2").stdout.splitlines()
    assert (heading.split()[-1], first.split()[-1]) == ("Undecided", ">99%")


def test_a_name_may_end_like_a_count():
    path = write([row(Name="Unit:7"), row(Name="Mk:1-2")])
    found = figures(path, "--foe", "Unit:7", "--foe", "Unit:7:2", "--foe", "Mk:1-2")
    assert [each["count"] for each in found["foes"]] == [1, 2, 1]


def test_each_named_fight_has_a_file_of_its_own_and_none_says_players():
    path = write(SMALL, "game-players.csv")
    for name in ("Den", "R2 D2", "R2-D2", "../???", "players"):
        run("encounter", path, "--foe", "Rat", "--name", name)
    assert len(written()) == 5
    assert all(name.startswith("game-encounter") and "-players" not in name for name in written())
    assert texts("handouts/game-encounter-Den.pdf")[0].startswith("Den ")


def test_a_workbooks_fights_print_together_or_by_name():
    rows = [("Cellar", "Rat", 3), ("Later",), ("Den", "Bear"), ("", "Rat", " 2", "12")]
    path = planned(workbook(SMALL), rows, picked="Den")
    found = [(fight["name"], len(fight["foes"]), fight["forecast"]["apart"]) for fight in figures(path)]
    assert found == [("Cellar", 1, 1), ("Den", 2, 12)]
    assert figures(path, "--name", "den", "--party", "Bear")["party"][0]["name"] == "Bear"
    assert written() == ["edited-encounter-Den.pdf", "edited-encounter.pdf"]
    assert bookmarks("handouts/edited-encounter.pdf") == [("Cellar", 0), ("Den", 1)]
    assert (
        'The workbook has "Cellar", "Later", "Den"' in run("encounter", path, "--name", "Dun", code=1).stderr
    )
    assert "has no foes" in run("encounter", path, "--name", "Later", code=1).stderr

    roster = sheetgen.load(path)
    assert [fight.apart for fight in roster.encounters(apart=5)] == [5, 5]
    assert sheetgen.build_encounter(roster, roster.encounter()).files[0].name == "edited-encounter-Den.pdf"


def test_every_mistake_on_the_tab_is_named_and_spoils_only_its_own_fight():
    path = planned(workbook(SMALL), [("Cellar", "Rta", 1, 5), ("", "Rat", 0, 8), ("Den", "Bear")])
    said = run("encounter", path, code=1).stderr
    assert ('Encounter tab, Cellar: "Rta"' in said, "the count of Rat must be" in said) == (True, True)
    assert '"5 and 8": Apart must be a whole number from 1 to 999. A fight has only one.' in said
    assert sheetgen.load(path).encounter(name="Den").foes[0].count == 1


def test_the_manuals_first_example_is_what_the_command_prints():
    manual = (ROOT / "docs" / "fights.md").read_text("utf-8")
    table = run("encounter", CAMPAIGN, "--foe", "Toll Raider:12-15").stdout.split("\n\n")[0]
    assert f"```text\n{table}\n```" in manual
