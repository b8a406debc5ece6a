"""The Windows launcher's choices. `make windows-check` drives the real one."""

import io
import sys
from pathlib import Path

import pytest

import sheetgen
from sheetgen.cli import drop, roster_options
from tests.pages.typing_on import type_on_page
from tests.support.pages import texts
from tests.support.rosters import row, write

HERS, GROUPS = Path("handouts/party.xlsx"), Path("handouts/party-players.xlsx")


@pytest.fixture
def dropping(monkeypatch, capsys):
    def dropping(*paths, typed=""):
        monkeypatch.setattr(sys, "argv", ["Drop files here", *map(str, paths)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        drop.main()
        shown = capsys.readouterr().out
        assert shown.endswith("Press Enter to close this window.")
        return shown

    return dropping


def hit_points():
    return sheetgen.load(HERS).personas[0].hps


def test_nothing_dropped_says_what_to_drop(dropping):
    assert "your roster" in dropping()


def test_a_roster_without_players_makes_no_files_for_a_group(dropping):
    dropping(write([row()], "foes.csv"))
    assert sorted(path.name for path in Path("handouts").iterdir()) == [
        "foes-cards.pdf",
        "foes-sheets.pdf",
        "foes.xlsx",
    ]


def test_rosters_are_built_and_then_copies_find_her_workbook(dropping):
    dropping(write([row(Name="Ogre")], "bestiary.csv"), write([row(Player="Ana", HPM=30)], "party.csv"))
    assert [len(texts(f"handouts/{stem}-sheets.pdf")) for stem in ("party", "party-players")] == [2, 1]

    type_on_page(GROUPS, "Ada", {"HPS": 20})
    dropping(GROUPS)
    assert hit_points() == 20

    type_on_page(GROUPS, "Ada", {"HPS": 10}, to="mailed.xlsx")
    shown = dropping("mailed.xlsx", typed=f'party.csv\n"{HERS}"\n')
    assert "party.csv is not a referee's workbook" in shown
    assert hit_points() == 10

    type_on_page(GROUPS, "Ada", {"HPS": 5}, to="late.xlsx")
    dropping("late.xlsx", HERS)
    assert hit_points() == 5

    write([row(Player="Ana", HPM=30), row(Name="Troll")], "party.csv")
    assert "Take this roster into party.xlsx instead" in dropping("party.csv", typed="\n")
    assert hit_points() == 5
    assert "Troll" in [persona.name for persona in sheetgen.load(HERS).personas]


def test_the_window_asks_once_which_columns_the_group_may_see(dropping, monkeypatch):
    monkeypatch.setattr(roster_options, "is_at_a_terminal", lambda: True)
    party = write([row(Player="Ana", Curse="werewolf", Credits=40)], "party-players.csv")
    dropping(party, typed="1\n2\n")
    assert sheetgen.load(GROUPS).own_columns == ["Credits"]
    dropping(party)
    assert sheetgen.load(GROUPS).own_columns == ["Credits"]
    assert sheetgen.load(HERS).own_columns == ["Curse", "Credits"]


def test_a_failure_keeps_the_window_open(dropping, capsys):
    with pytest.raises(SystemExit, match="1"):
        dropping("missing.csv")
    shown = capsys.readouterr()
    assert "Error: " in shown.err
    assert "Press Enter" in shown.out
