"""Which copy a file is, and so which of its edits are new. Each test is on plain workbooks."""

import os
import shutil
from itertools import count

import pytest

from tests.sharing.editing import GROUPS, REFEREES
from tests.sharing.workbooks import cells, refusal, rows_of, sync
from tests.support.rosters import row

HERS, HIS = "hers.xlsx", "his.xlsx"
_numbers = count(1)


def mailed(path):
    return shutil.copyfile(path, f"game-players ({next(_numbers)}).xlsx")


def test_a_copy_that_is_never_renewed_gives_only_its_new_edits_under_any_name(plain):
    plain.type(HERS, "Ada", EXPS=3000, HPS=20)
    sync(mailed(HERS))
    plain.type(REFEREES, "Ada", EXPS=3100)
    plain.type(HERS, "Ada", HPS=10, Notes="limps")
    assert sorted(change.column for change in sync(mailed(HERS)).changes) == ["EXPS", "HPS", "Notes"]
    plain.type(HERS, "Ada", HPS="")
    sync(mailed(HERS))
    assert [cells(header)["Ada"] for header in ("EXPS", "HPS", "Notes")] == [3100, None, "limps"]


def test_the_same_save_again_and_an_older_one_change_nothing_and_say_why(plain):
    plain.type(HERS, "Ada", EXPS=5000, HPS=3)
    older = mailed(HERS)
    plain.type(HERS, "Ada", EXPS=6000, HPS="")
    sync(HERS)
    report = sync(older, mailed(HERS))
    assert (report.files, len(report.notes)) == ([], 3)
    assert ("is older than" in report.notes[0], "taken in before" in report.notes[1]) == (True, True)
    shutil.copy(older, GROUPS)
    sync()
    assert (cells("EXPS", GROUPS)["Ada"], cells("HPS")["Ada"]) == (6000, None)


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
    assert (cells("EXPS")["Ada"], cells("EXPS")["Bo"]) == (3000, 700)


def test_a_value_that_the_cell_once_had_is_not_dropped_when_it_is_typed_anew(plain):
    plain.type(HERS, "Ada", Luck=7)
    sync(HERS)
    plain.type(GROUPS, "Ada", Luck=9)
    sync()
    plain.type(HIS, "Ada", Luck=7)
    sync(HIS, answers=[2])
    assert cells("Luck")["Ada"] == 7
    plain.type(GROUPS, "Ada", Luck=3)
    sync()
    assert cells("Luck")["Ada"] == 3


@pytest.mark.parametrize(("answer", "points"), [(1, 20), (2, None)])
def test_hit_points_alone_may_have_healed_or_be_in_another_copy(plain, answer, points):
    plain.type(HERS, "Ada", HPS=20)
    sync(HERS)
    plain.type(HIS, "Bo", HPS=5)
    assert "cannot tell whether this went back" in sync(HIS, answers=[answer]).asked[0]
    plain.type(HIS, "Bo", HPS=6)
    sync(HIS)  # the answer is remembered
    assert (cells("HPS")["Ada"], cells("HPS")["Bo"]) == (points, 6)


def test_hit_points_that_heal_are_not_missed_when_her_last_save_comes_again_with_the_new_one(plain):
    plain.type(HERS, "Ada", HPS=6)
    sync(last := mailed(HERS))
    plain.type(HERS, "Ada", HPS="", Gained=[391])
    assert "Ada, HPS" in sync(HERS, last, answers=[2]).asked[0]
    assert (cells("HPS")["Ada"], cells("EXPS")["Ada"]) == (None, 3191)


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


def test_a_copy_with_none_of_the_edits_of_another_leaves_them_alone_unless_it_has_no_edit_at_all(plain):
    plain.type(HERS, "Ada", Luck=4, Notes="limps")
    sync(HERS)
    plain.type(HIS, "Ada", EXPS=3000)
    assert [change.column for change in sync(HIS).changes] == ["EXPS"]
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
    assert "blank in game.xlsx or 10 in hers.xlsx" in refusal(HERS)


def test_another_cell_that_goes_back_is_asked_about_unless_a_later_edit_shows_it_to_be_the_same_copy(plain):
    plain.type(HERS, "Ada", Notes="limps", Skills="cooks", EXPS=3000)
    sync(HERS)
    plain.type(HERS, "Ada", Notes="", EXPS=3200)
    assert "Ada, Notes" in sync(HERS, answers=[2]).asked[0]
    plain.type(HERS, "Ada", Skills="")
    sync(HERS)
    assert [cells(header)["Ada"] for header in ("Notes", "Skills", "EXPS")] == [None, None, 3200]


def test_each_players_copy_may_be_saved_over_the_groups_file_in_turn(plain):
    for copy, name in ((HERS, "Ada"), (HIS, "Bo")):
        plain.type(copy, name, EXPS=5000)
        shutil.copy(copy, GROUPS)
        assert [change.subject for change in sync().changes] == [name]
    assert cells("EXPS", GROUPS) == {"Ada": 5000, "Bo": 5000, "Cy": None}


def test_a_persona_who_was_added_in_a_copy_may_be_edited_and_renamed_there(plain):
    plain.save(HERS, [*rows_of(HERS), row("Name=Eve, AWE=3")])
    assert "Fill in who plays her" in str(sync(HERS).warnings[0])
    assert cells("Player", GROUPS)["Eve"] == "Unknown player"
    plain.type(REFEREES, "Eve", Referee_Notes="secret heir")
    plain.type(HERS, "Eve", Player="Sam")
    sync(HERS)
    plain.type(HERS, "Eve", Name="Eva", HPS=4)
    assert sync(HERS).warnings == []
    assert (cells("Referee Notes")["Eva"], cells("HPS")["Eva"], "Eve" in cells("HPS")) == (
        "secret heir",
        4,
        False,
    )


def test_an_award_counts_once_however_often_its_copy_comes_back(plain):
    for gained, total in (([500], 3300), ([500], 3300), ([500, 500], 3800)):
        plain.type(HERS, "Ada", Gained=gained)
        sync(mailed(HERS))
        assert cells("EXPS")["Ada"] == total
    plain.type(HERS, "Ada", EXPS=3800, Gained=[100])
    sync(HERS)
    assert cells("EXPS")["Ada"] == 3900


@pytest.mark.parametrize(("gained", "totals"), [([], [3300, 2800]), ([700], [3300, 3500, 4000])])
def test_an_award_that_is_cleared_or_typed_over_is_asked_about(plain, gained, totals):
    plain.type(HERS, "Ada", Gained=[500], HPS=9)
    sync(HERS)
    plain.type(HERS, "Ada", Gained=gained)
    [question] = sync(HERS, answers=[len(totals)]).asked
    assert (all(f"{total:,}" in question for total in totals), cells("EXPS")["Ada"]) == (True, totals[-1])


def test_the_referees_award_on_the_same_night_is_asked_about_once(plain):
    plain.type(REFEREES, "Ada", EXPS=3100)
    plain.type(HERS, "Ada", Gained=[500])
    assert "3,600, with the award added" in sync(HERS, answers=[3]).asked[0]
    plain.type(HERS, "Ada", Gained=[500, 50])
    sync(HERS)
    assert cells("EXPS")["Ada"] == 3650


def test_awards_in_two_copies_can_both_be_added(plain):
    plain.type(HERS, "Ada", Gained=[500])
    plain.type(HIS, "Ada", Gained=[70])
    assert "3,370, with every award added" in sync(HERS, HIS, answers=[3]).asked[0]
    assert cells("EXPS")["Ada"] == 3370


def test_an_award_that_both_have_typed_counts_once_with_a_note(plain):
    plain.type(REFEREES, "Ada", EXPS=3300)
    plain.type(GROUPS, "Ada", Gained=[500])
    assert ("counted once" in str(sync().notices[0]), cells("EXPS")["Ada"]) == (True, 3300)


def test_an_award_that_the_referee_gave_on_an_earlier_night_may_be_typed_again_or_be_another(plain):
    plain.type(REFEREES, "Ada", EXPS=3300)
    sync()
    plain.type(HERS, "Ada", Gained=[500])
    assert "counted before" in sync(HERS, answers=[3]).asked[0]
    assert cells("EXPS")["Ada"] == 3800


def test_a_file_with_no_memory_asks_about_each_cell_that_differs_and_only_once(plain):
    plain.type(REFEREES, "Bo", STR=3)
    plain.type(HERS, "Ada", HPS=5)
    plain.change(HERS, memory="")
    assert refusal(HERS).count("lost its hidden memory") == 2
    sync(HERS, answers=[2, 1])
    plain.type(HERS, "Ada", HPS=6)
    sync(HERS, answers=[2])
    assert (cells("HPS")["Ada"], cells("STR")["Bo"], len(cells("STR"))) == (6, 3, 4)


def test_what_was_taken_in_is_not_lost_when_the_referee_goes_back_to_a_backup(plain):
    backup = shutil.copy(REFEREES, "backup.xlsx")
    plain.type(GROUPS, "Ada", EXPS=3000)
    sync()
    shutil.copy(backup, REFEREES)
    assert "Ada, EXPS" in sync(answers=[2]).asked[0]
    assert cells("EXPS")["Ada"] == 3000
