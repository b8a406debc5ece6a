"""What `sheetgen sync` tells the referee."""

from pathlib import Path

import pytest

from tests.sharing.editing import GROUPS, REFEREES, edit
from tests.sharing.workbooks import sync
from tests.support.rosters import run


def lines():
    return [change.line for change in sync().changes]


def test_a_list_is_reported_by_item(plain):
    plain.type(REFEREES, "Ada", Equipment="Tent; Rations x5; Rope")
    sync()
    plain.type(GROUPS, "Ada", Equipment="Rations x3; Rope; Crowbar")
    [line] = lines()
    title, _, items = line.partition(": ")
    assert title == "Ada, Equipment"
    assert sorted(items.split(", ")) == ["+ Crowbar", "Rations x5 to x3", "\N{MINUS SIGN} Tent"]


def test_it_says_who_has_gone_down_got_up_or_died(plain):
    plain.type(REFEREES, "Ada", HPM=40)
    sync()
    told = []
    for hit_points in (12, 0, 5, -20):
        plain.type(GROUPS, "Ada", HPS=hit_points)
        told += lines()
    assert told == [
        "Ada: HPS 40 to 12",
        "Ada: HPS 12 to 0, and is down",
        "Ada: HPS 0 to 5, and is up again",
        "Ada: HPS 5 to -20, and has died",
    ]


def test_a_long_note_that_grows_shows_what_was_added(plain):
    note = "Owes the ferryman of the salt marsh forty credits, and a favour besides."
    plain.type(GROUPS, "Ada", Notes=note)
    sync()
    plain.type(GROUPS, "Ada", Notes=f"{note} Paid him.")
    assert lines() == ['Ada: Notes gains "Paid him."']


@pytest.mark.usefixtures("campaign")
def test_a_file_is_named_once_and_by_its_folder_only_if_another_has_its_name():
    Path("mail").mkdir()
    pats = edit(GROUPS, "Ada", Path("mail", "pats.xlsx"), DEX=16, Luck=4)
    quinns = edit(GROUPS, "Bo", Path("mail", GROUPS), STR=17)
    edit(GROUPS, "Cy", STR=8)
    assert run("sync", REFEREES, pats, quinns, "--dry-run").stdout.splitlines()[:-1] == [
        "From pats.xlsx:",
        "  Ada: DEX 15 to 16",
        "  Ada: Luck 3 to 4",
        f"From {quinns}:",
        "  Bo: STR 16 to 17",
        f"From {GROUPS}:",
        "  Cy: STR 7 to 8",
    ]
