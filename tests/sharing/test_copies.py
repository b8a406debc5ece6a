"""Which copy a file is, and so which of its edits are new. Each test is on plain workbooks."""

import os
import shutil
from itertools import count

import pytest

from tests.sharing.editing import GROUPS, REFEREES
from tests.sharing.workbooks import cells, refusal, rows_of, sync, sync_choosing
from tests.support.rosters import row

HERS, HIS = "hers.xlsx", "his.xlsx"
_numbers = count(1)


def mailed(path):
    return shutil.copyfile(path, f"game-players ({next(_numbers)}).xlsx")


def test_a_copy_that_is_never_renewed_gives_only_its_new_edits_under_any_name(plain):
    plain.type(HERS, "Ada", EXPS=3000, HPS=20)
    sync(mailed(HERS))
    plain.next_week()
    plain.type(REFEREES, "Ada", EXPS=3100)
    plain.type(HERS, "Ada", HPS=10, Notes="limps")
    assert sorted(change.column for change in sync(mailed(HERS)).changes) == ["EXPS", "HPS", "Notes"]
    plain.next_week()
    plain.type(HERS, "Ada", HPS="", Luck=4)
    sync(mailed(HERS))
    assert cells("EXPS")["Ada"] == 3100
    assert cells("HPS")["Ada"] is None
    assert cells("Notes")["Ada"] == "limps"


def test_the_same_save_again_and_an_older_one_change_nothing_and_say_why(plain):
    plain.type(HERS, "Ada", Gained=[500], HPS=3)
    older = mailed(HERS)
    plain.next_week()
    plain.type(HERS, "Ada", Gained=[500, 70], HPS="")
    sync(HERS)
    report = sync(older, mailed(HERS))
    assert report.files == []
    assert any("is older than" in note for note in report.notes)
    assert any("taken in before" in note for note in report.notes)
    assert cells("EXPS")["Ada"] == 3370
    assert cells("HPS")["Ada"] is None


def test_two_saves_of_one_copy_may_come_in_together(plain):
    plain.type(HERS, "Ada", Gained=[500], HPS=3, Luck=4)
    older = mailed(HERS)
    plain.type(HERS, "Ada", Gained=[500, 70], HPS=9)
    sync(HERS, older)
    assert cells("EXPS")["Ada"] == 3370
    assert cells("HPS")["Ada"] == 9
    assert cells("Luck")["Ada"] == 4


def test_an_older_download_under_a_new_time_is_asked_about(plain):
    downloads = []
    for exps in (5000, 6000):
        plain.type(HERS, "Ada", EXPS=exps)
        plain.date(HERS, None)
        downloads.append(mailed(HERS))
    os.utime(downloads[1], (1000, 1000))
    sync(downloads[1])
    assert "6,000 in game.xlsx or 5,000" in refusal(downloads[0])


def test_a_late_copy_with_edits_of_its_own_is_not_taken_for_an_older_save(plain):
    plain.type(HIS, "Bo", EXPS=700)
    plain.type(HERS, "Ada", EXPS=3000)
    sync(HERS)
    sync(HIS)
    assert cells("EXPS") == {"Ada": 3000, "Bo": 700, "Cy": None, "Secret Foe": None}


def test_a_value_that_the_cell_once_had_is_not_dropped_when_it_is_typed_anew(plain):
    plain.type(HERS, "Ada", Luck=7, EXPS=3000)
    sync(HERS)
    plain.type(GROUPS, "Ada", Luck=9)
    sync()
    plain.type(HIS, "Ada", Luck=7)
    sync(HIS, answers=[2, 1])
    assert cells("Luck")["Ada"] == 7


@pytest.mark.parametrize(("answer", "points"), [(1, 20), (2, None)])
def test_hit_points_alone_may_have_healed_or_be_in_another_copy(plain, answer, points):
    plain.type(HERS, "Ada", HPS=20)
    sync(HERS)
    plain.type(HIS, "Bo", HPS=5)
    [question] = sync(HIS, answers=[answer]).asked
    assert "Has Ada healed? She had 20 HPS on 15 January, and his.xlsx shows no wound." in question
    plain.next_week()
    plain.type(HIS, "Bo", HPS=6)
    sync(HIS)  # the answer is remembered
    assert cells("HPS")["Ada"] == points
    assert cells("HPS")["Bo"] == 6


@pytest.mark.parametrize("answer", [1, 2])
def test_a_heal_is_asked_about_once_however_often_that_copy_is_saved(plain, answer):
    plain.type(HERS, "Ada", Gained=[500])
    plain.type(HERS, "Bo", HPS=5)
    sync(HERS)
    plain.type(HERS, "Bo", HPS="")
    sync(HERS, answers=[answer])
    plain.type(HERS, "Ada")
    sync(HERS)
    plain.type(HERS, "Ada", Luck=9)
    sync(HERS)
    assert cells("HPS")["Bo"] == (5 if answer == 1 else None)


def test_hit_points_that_heal_are_not_missed_when_her_last_save_comes_again_with_the_new_one(plain):
    plain.type(HERS, "Ada", HPS=6)
    last = mailed(HERS)
    sync(last)
    plain.type(HERS, "Ada", HPS="", Gained=[391])
    assert "Has Ada healed?" in sync(HERS, last, answers=[2]).asked[0]
    assert cells("HPS")["Ada"] is None
    assert cells("EXPS")["Ada"] == 3191


def test_another_copy_of_the_same_night_that_changes_the_same_cell_does_not_heal_her(plain):
    plain.type(HERS, "Ada", HPS=6, Luck=9)
    plain.type(HIS, "Ada", Luck=4)
    sync(HERS)
    assert "Ada, HPS" in refusal(HIS)


def test_hit_points_that_heal_are_not_missed_when_her_player_edits_another_persona_too(plain):
    plain.type(HERS, "Ada", HPS=20)
    plain.type(HIS, "Bo", HPS=5, EXPS=100)
    sync(HERS, HIS)
    plain.type(HERS, "Ada", HPS="", EXPS=3000)
    plain.type(HERS, "Bo", HPS=4)
    assert "Ada, HPS" in refusal(HERS)


def test_a_copy_that_lacks_anothers_award_and_all_its_edits_leaves_them_alone(plain):
    plain.type(HERS, "Ada", Gained=[500], Notes="limps")
    sync(HERS)
    plain.type(HIS, "Ada", HPS=4)
    assert [change.column for change in sync(HIS).changes] == ["HPS"]


def test_a_copy_in_which_every_edit_was_undone_is_asked_about(plain):
    plain.type(HERS, "Ada", Luck=4, Notes="limps")
    sync(HERS)
    plain.type(HERS, "Ada", Luck="3", Notes="")
    sync(HERS, answers=[2, 2])
    assert cells("Notes")["Ada"] is None


@pytest.mark.parametrize("is_synced_first", [False, True])
def test_a_later_edit_of_the_referees_is_a_conflict_even_if_it_restores_the_value(plain, is_synced_first):
    plain.type(REFEREES, "Ada", HPS=31)
    sync()
    plain.type(HERS, "Ada", HPS=10)
    plain.type(REFEREES, "Ada", HPS="")
    if is_synced_first:
        sync()
    assert "no wound in game.xlsx or 10 in hers.xlsx" in refusal(HERS)


def test_a_cell_that_goes_back_is_asked_about_unless_the_file_holds_something_typed_after_it(plain):
    plain.type(HERS, "Ada", Notes="limps", Skills="cooks", Gained=[500])
    sync(HERS)
    plain.type(HERS, "Ada", Notes="", Gained=[500, 70])
    assert "Ada, Notes" in sync(HERS, answers=[2]).asked[0]
    plain.type(HERS, "Ada", Skills="")
    sync(HERS)
    assert cells("Notes")["Ada"] is None
    assert cells("Skills")["Ada"] is None


def test_each_players_copy_may_be_saved_over_the_groups_file_in_turn(plain):
    for copy, name in ((HERS, "Ada"), (HIS, "Bo")):
        plain.type(copy, name, EXPS=5000)
        shutil.copy(copy, GROUPS)
        assert [change.subject for change in sync().changes] == [name]
    assert cells("EXPS", GROUPS) == {"Ada": 5000, "Bo": 5000, "Cy": None}


def test_a_copy_from_the_middle_of_the_night_does_not_bring_back_an_earlier_number(plain):
    plain.type(GROUPS, "Ada", Gained=[500], Luck=4)
    plain.type(GROUPS, "Bo", HPS=20)
    shutil.copy(GROUPS, HERS)
    plain.type(GROUPS, "Bo", HPS=12)
    sync()
    plain.next_week()
    plain.type(HERS, "Ada", Notes="limps")
    assert "12 in game.xlsx or 20 in hers.xlsx" in refusal(HERS)


def test_a_persona_who_was_added_in_a_copy_may_be_edited_and_renamed_there(plain):
    plain.save(HERS, [*rows_of(HERS), row("Name=Eve, AWE=3")])
    assert "Fill in who plays her" in str(sync(HERS).warnings[0])
    assert cells("Player", GROUPS)["Eve"] == "Unknown player"
    plain.type(REFEREES, "Eve", Referee_Notes="secret heir")
    plain.type(HERS, "Eve", Player="Sam")
    sync(HERS)
    plain.next_week()
    plain.type(HERS, "Eve", Name="Eva", HPS=4)
    assert sync(HERS).warnings == []
    assert cells("Referee Notes")["Eva"] == "secret heir"
    assert cells("HPS")["Eva"] == 4
    assert "Eve" not in cells("HPS")


def test_a_file_with_no_memory_asks_about_each_cell_that_differs_and_only_once(plain):
    plain.type(REFEREES, "Bo", STR=3)
    plain.type(HERS, "Ada", HPS=5)
    plain.change(HERS, memory="")
    assert refusal(HERS).count("lost its hidden memory") == 2
    sync(HERS, answers=[2, 1])
    plain.type(HERS, "Ada", HPS=6)
    sync(HERS, answers=[2])
    assert cells("HPS")["Ada"] == 6
    assert cells("STR") == {"Ada": 10, "Bo": 3, "Cy": 7, "Secret Foe": 10}


def test_what_was_taken_in_is_not_lost_when_the_referee_goes_back_to_a_backup(plain):
    backup = shutil.copy(REFEREES, "backup.xlsx")
    plain.type(GROUPS, "Ada", EXPS=3000)
    sync()
    shutil.copy(backup, REFEREES)
    assert "Ada, EXPS" in sync(answers=[2]).asked[0]
    assert cells("EXPS")["Ada"] == 3000


@pytest.mark.parametrize("undoer", [GROUPS, HERS])
@pytest.mark.parametrize("come_together", [False, True])
def test_one_of_two_conflicted_copies_may_have_undone_what_both_once_had(plain, undoer, come_together):
    plain.type(GROUPS, "Ada", Gained=[500], Equipment="Crowbar")
    shutil.copy(GROUPS, HERS)
    plain.type(undoer, "Ada", Equipment="")
    plain.type(HERS, "Cy", Gained=[70])
    plain.type(GROUPS, "Bo", Gained=[90])
    if not come_together:
        sync()
    assert sync_choosing("not listed", HERS).item == "Crowbar"
    assert cells("Equipment")["Ada"] is None
    assert cells("EXPS") == {"Ada": 3300, "Bo": 90, "Cy": 70, "Secret Foe": None}


def test_a_copy_and_the_groups_workbook_may_each_add_to_one_list(plain):
    plain.type(HERS, "Ada", Equipment="Key")
    plain.type(GROUPS, "Ada", Equipment="Crowbar")
    sync(HERS)
    assert cells("Equipment")["Ada"] == "Key; Crowbar"


def test_a_conflicted_copy_that_is_saved_again_is_not_asked_about_again(plain):
    plain.type(GROUPS, "Ada", Gained=[500])
    shutil.copy(GROUPS, HERS)
    plain.type(HERS, "Bo", Luck=2)
    plain.type(GROUPS, "Ada", Equipment="Crowbar")
    sync()
    sync_choosing("in game.xlsx", HERS)
    plain.type(HERS, "Bo", Notes="limps")
    sync(HERS)
    assert cells("Equipment")["Ada"] == "Crowbar"
    assert cells("Notes")["Bo"] == "limps"


def test_the_groups_workbook_may_be_left_open_and_saved_again_after_the_sync(plain):
    plain.type(GROUPS, "Ada", Gained=[500], Equipment="Crowbar")
    shutil.copy(GROUPS, HERS)
    sync()
    plain.type(HERS, "Ada", Gained=[500, 70], Equipment="Crowbar; Key", HPS=5)
    shutil.copy(HERS, GROUPS)
    assert sorted(change.column for change in sync().changes) == ["EXPS", "Equipment", "HPS"]
    assert cells("EXPS")["Ada"] == 3370


def test_a_cell_that_was_changed_and_put_back_is_not_changed_again_by_a_conflicted_copy(plain):
    plain.type(GROUPS, "Ada", Gained=[500], Luck=1)
    shutil.copy(GROUPS, HERS)
    plain.type(GROUPS, "Ada", Luck="3")
    plain.type(GROUPS, "Cy", Gained=[90])
    plain.type(HERS, "Bo", Gained=[70])
    sync()
    assert "3 in game.xlsx or 1 in hers.xlsx" in refusal(HERS)
