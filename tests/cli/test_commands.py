import codecs
import csv
import io
from pathlib import Path

import sheetgen
from sheetgen.cli import main
from tests.support.rosters import CAMPAIGN, row, run, shown, write


def test_init_writes_a_roster_that_builds_and_never_overwrites():
    run("init")
    assert run("build", "roster.csv").stderr == ""
    Path("roster.csv").write_text("mine")
    run("init", code=1)
    assert Path("roster.csv").read_text() == "mine"


def test_the_starter_roster_is_marked_as_utf_8_and_overrides_nothing():
    run("init")
    assert Path("roster.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"Name,")
    anthros = [each for each in sheetgen.load("roster.csv").personas if each.family == "Anthro"]
    assert [each.cells.keys() & {"Level", "DEF", "Move", "Damage 1"} for each in anthros] == [set(), set()]


def test_version_help_and_wrong_calls():
    assert sheetgen.__version__ in run("--version").stdout
    assert all(
        f"  sheetgen {name}" in run(name, "--help").stdout.partition("Example")[2] for name in main.commands
    )
    run("build", code=2)
    run("sheets", CAMPAIGN, "--paper", "a3", code=2)


def test_show_prints_a_table_and_writes_nothing():
    lines = run("show", write([row(), row("Name=Blob, Family=Alien")])).stdout.splitlines()
    assert lines[1].split() == [
        "Ada",
        "Nomad",
        "1",
        "130/33/755/5",
        "110/28/760/3",
        "150/38/825/0",
        "560",
        "33*",
        "1.5",
        "200",
    ]
    assert "needs DEF, Move, HPM" in lines[2]
    assert [path.name for path in Path().iterdir()] == ["roster.csv"]


def test_json_has_the_documented_shape():
    [found] = shown(write([row("Vocation=Spie, Level=2, AWE=12, CON=12, INT=12, MND=14, STR=16")]))
    assert [found[key] for key in ("name", "family", "vocation", "level", "tool_table")] == [
        "Ada",
        "Anthro",
        "Spie",
        2,
        None,
    ]
    assert found["combat_ratio"]["factors"][0] == {
        "factor": "Skilled",
        "value": 196,
        "row": "151-200",
        "pluses": 6,
        "multiplier": 1,
    }


def test_csv_output_keeps_text_from_running():
    output = run("show", write([row(Name="=1+1", Player="@a", HPS=-3)]), "--format", "csv").stdout
    [found] = csv.DictReader(io.StringIO(output))
    assert [found[key] for key in ("Name", "Player", "HPS", "Shoot Raw", "Tool Shoot Raw")] == [
        "'=1+1",
        "'@a",
        "-3",
        "38",
        "",
    ]


def test_control_codes_do_not_reach_the_terminal():
    output = run("show", write([row(Name="A\x1b]0;x\x07", Mutations="\x07B")], "r\x9b.csv")).output
    assert not {"\x07", "\x9b"} & set(output)


def test_lookup_searches_every_catalogue():
    assert all(
        name in run("lookup", "chain").stdout for name in ("Chain Shielding", "Restrictiveness", "1d6+1")
    )
    assert "Effect: Flies at her move" in run("lookup", "wings").stdout
    assert "Lazer Rifle (XHP)" in run("lookup", "laser", "rifle").stdout
    assert all(name in run("lookup", "light").stdout for name in ("Lite Sabre (clear)", "Light Generation"))
    assert 'Did you mean "Boomerang"' in run("lookup", "boomerung").stdout
