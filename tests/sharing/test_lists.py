"""Lists merge by item, and two texts can be kept together. Each test is on plain workbooks."""

import shutil

import pytest

from sheetgen.sharing.merge.lists import differences
from tests.sharing.editing import CSV, GROUPS, REFEREES
from tests.sharing.workbooks import cells, refusal, sync

HERS = "hers.xlsx"


def hand_out(plain, **typed):
    plain.type(REFEREES, "Ada", **typed)
    sync()
    shutil.copy(GROUPS, HERS)


@pytest.mark.parametrize(
    ("header", "base", "referees", "players", "merged"),
    [
        ("Equipment", "Rope; Tent", "Rope; Tent; Key", "Rope; Crowbar", "Rope; Key; Crowbar"),
        ("Equipment", "Rope, Rations x5", "Rations x5", "Rope; Rations x3; Map", "Rations x3; Map"),
        ("Equipment", "Torch; Torch; Torch", "Torch; Torch; Torch; Key", "Torch", "Torch; Key"),
        ("Equipment", "", "Key", "Flint, steel and tinder;", "Key; Flint, steel and tinder"),
        ("Equipment", "Key; Tent", "Key", "Key; Rope", "Key; Rope"),
        ("Interests", "Repair; Maps", "Repair-2; Maps", "Repair; Cooking", "Repair-2; Cooking"),
        ("Expertise", "Knives", "Knives; Locks", "Knives 2", "Knives-2; Locks"),
        ("Gifts", "Luck", "Luck; Charm", "Song", "Charm; Song"),
        ("Mutations", "Sonar", "Sonar; Wings", "sonar (clicks)", "Sonar (clicks); Wings"),
        ("Abilities", "", "Flying", "burrowing", "Flying; Burrowing"),
    ],
)
def test_what_either_added_stays_and_what_either_removed_goes(plain, header, base, referees, players, merged):
    hand_out(plain, **{header: base})
    plain.type(REFEREES, "Ada", **{header: referees})
    plain.type(GROUPS, "Ada", **{header: players})
    sync()
    assert cells(header, GROUPS)["Ada"] == merged


@pytest.mark.parametrize(
    ("players", "answers", "merged"),
    [
        ("Rations x3; Map", '"Rations x4" in game.xlsx / "Rations x3" in hers.xlsx', "Rations x3; Key; Map"),
        ("Map", '"Rations x4" in game.xlsx / not listed in hers.xlsx', "Key; Map"),
    ],
)
def test_only_an_item_that_both_changed_differently_is_a_question(plain, players, answers, merged):
    hand_out(plain, Equipment="Rations x5")
    plain.type(REFEREES, "Ada", Equipment="Rations x4; Key")
    plain.type(HERS, "Ada", Equipment=players)
    [question] = sync(HERS, answers=[2]).asked
    assert question.startswith("Ada, Equipment: What has become of Ada's Rations?")
    assert question.endswith(answers)
    assert cells("Equipment")["Ada"] == merged


def test_an_item_that_both_added_differently_may_be_kept_twice(plain):
    plain.type(REFEREES, "Ada", Equipment="Torch x2")
    plain.type(HERS, "Ada", Equipment="Torch x3")
    sync(HERS, answers=[3])
    assert cells("Equipment")["Ada"] == "Torch x2; Torch x3"


def test_a_copy_that_is_never_renewed_does_not_bring_back_what_the_referee_took_away(plain):
    plain.type(HERS, "Ada", Equipment="Crowbar")
    sync(HERS)
    plain.type(REFEREES, "Ada", Equipment="Key")
    plain.type(HERS, "Ada", Equipment="Crowbar; Rope")
    sync(HERS)
    assert cells("Equipment")["Ada"] == "Key; Rope"


def test_a_list_that_one_file_alone_changed_keeps_its_order_and_punctuation(plain):
    hand_out(plain, Equipment="Rope; Tent")
    for typed in ("Tent; Rope", "Key\nTent\nRope"):
        plain.type(GROUPS, "Ada", Equipment=typed)
        sync()
        assert cells("Equipment")["Ada"] == typed


def test_a_roster_files_list_merges_by_item_too(plain):
    plain.type(GROUPS, "Ada", Equipment="Crowbar")
    sync()
    plain.type(CSV, "Ada", Equipment="Key")
    sync(CSV)
    assert cells("Equipment")["Ada"] == "Crowbar; Key"


def test_a_question_about_prose_shows_both_texts_in_full_and_can_keep_both(plain):
    story = "She was raised by wolves in the hills above the old reactor, and never learnt to read. " * 2
    plain.type(REFEREES, "Ada", Notes=f"{story}Owes Bo.")
    plain.type(HERS, "Ada", Notes=f"{story}Hates Cy.")
    assert f'"{story}Owes Bo." in game.xlsx or "{story}Hates Cy." in hers.xlsx' in refusal(HERS)
    assert sync(HERS, answers=[3]).asked[0].endswith("both together")
    assert cells("Notes")["Ada"] == f"{story}Owes Bo.\n{story}Hates Cy."


def test_differences_are_worded_by_item():
    changes = differences("Equipment", "Tent; Rations x5; Rope", "Rope; Rations x3; Crowbar")
    assert [str(change) for change in changes] == ["+ Crowbar", "− Tent", "Rations x5 to x3"]
