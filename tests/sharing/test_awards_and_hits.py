"""Each award under Gained, and each hit under Hits, counts once. Each test is on plain workbooks."""

import shutil

import pytest

from tests.sharing.editing import GROUPS, REFEREES
from tests.sharing.workbooks import cells, refusal, sync

HERS, HIS = "hers.xlsx", "his.xlsx"


def test_an_award_counts_once_however_often_its_copy_comes_back(plain):
    for gained, total in (([500], 3300), ([500], 3300), ([500, 500], 3800)):
        plain.type(HERS, "Ada", Gained=gained)
        sync(HERS)
        assert cells("EXPS")["Ada"] == total
    plain.type(HERS, "Ada", EXPS=3800, Gained=[100])
    sync(HERS)
    assert cells("EXPS")["Ada"] == 3900


@pytest.mark.parametrize(("gained", "totals"), [([], [3300, 2800]), ([700], [3300, 3500, 4000])])
def test_an_award_that_is_cleared_or_typed_over_is_asked_about(plain, gained, totals):
    plain.type(HERS, "Ada", Gained=[500], HPS=9)
    sync(HERS)
    plain.next_week()
    plain.type(HERS, "Ada", Gained=gained)
    [question] = sync(HERS, answers=[len(totals)]).asked
    assert all(f"{total:,}" in question for total in totals)
    assert cells("EXPS")["Ada"] == totals[-1]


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
    assert "3,370, with every award added" in sync(HERS, HIS, answers=[4]).asked[0]
    assert cells("EXPS")["Ada"] == 3370


def test_the_same_award_in_two_copies_of_one_handout_is_one_award(plain):
    plain.type(HERS, "Ada", Gained=[500])
    plain.type(HIS, "Ada", Gained=[500])
    sync(HERS, HIS)
    assert cells("EXPS")["Ada"] == 3300


@pytest.mark.parametrize(("answer", "total"), [(1, 3300), (3, 3800)])
@pytest.mark.parametrize("is_synced_first", [False, True])
def test_an_award_that_the_referee_has_typed_too_may_be_one_or_two(plain, is_synced_first, answer, total):
    plain.type(REFEREES, "Ada", EXPS=3300)
    if is_synced_first:
        sync()
    plain.type(HERS, "Ada", Gained=[500])
    assert "Did Ada gain 500 once, or twice?" in sync(HERS, answers=[answer]).asked[0]
    assert cells("EXPS")["Ada"] == total


def test_an_award_is_added_to_the_exps_that_a_blank_stands_for(plain):
    plain.type(REFEREES, "Bo", Level=3)
    sync()
    plain.type(REFEREES, "Bo", EXPS=9000)
    shutil.copy(GROUPS, HERS)
    sync()
    plain.type(REFEREES, "Bo", EXPS="")
    plain.type(GROUPS, "Bo", Gained=[100])
    assert "5,601" in sync(answers=[1]).asked[0]


@pytest.fixture
def whole(plain):
    """The same, where Ada has an HPM of 40."""
    plain.type(REFEREES, "Ada", HPM=40)
    sync()
    for copy in (HERS, HIS):
        shutil.copy(GROUPS, copy)
    return plain


def test_wounds_and_healing_in_a_copy_that_is_never_renewed_draw_no_question(whole):
    for hits, points in (([7], 33), ([7, 7], 26), ([7, 7, -14], 40), ([7, 7, -14, 50], -10)):
        whole.type(HERS, "Ada", Hits=hits)
        sync(HERS)
        assert cells("HPS")["Ada"] == points
    whole.type(HERS, "Ada", HPS=-10, Hits=[-15])
    sync(HERS)
    assert cells("HPS")["Ada"] == 5


def test_hits_that_are_erased_are_asked_about(whole):
    whole.type(HERS, "Ada", Hits=[7, 12], Gained=[500], Luck=4, Notes="limps")
    sync(HERS)
    whole.next_week()
    whole.type(HERS, "Ada", HPS="", Hits=[], Gained=[500, 70])
    assert "Has Ada healed? She had 21 HPS" in refusal(HERS)


def test_different_hits_in_two_files_can_all_be_taken_off(whole):
    whole.type(GROUPS, "Ada", Hits=[3])
    shutil.copy(GROUPS, HIS)
    whole.type(GROUPS, "Ada", Hits=[3, 7])
    whole.type(HIS, "Ada", Hits=[3, 12])
    sync()
    [question] = sync(HIS, answers=[3]).asked
    assert "30 in game.xlsx / 25 in his.xlsx / 18, which is 30 after a hit of 12" in question
    whole.type(HIS, "Ada", Hits=[3, 12, -2])
    sync(HIS)
    assert cells("HPS")["Ada"] == 20


@pytest.mark.parametrize(("answer", "points"), [(1, 20), (2, 28), (3, 8), (4, 15)])
def test_the_referees_number_may_allow_for_all_of_a_players_hits_or_some_or_none(whole, answer, points):
    whole.type(REFEREES, "Ada", HPS=20)
    whole.type(GROUPS, "Ada", Hits=[7, 5])
    assert "How many hit points has Ada now?" in sync(answers=[answer]).asked[0]
    assert cells("HPS")["Ada"] == points


def test_a_hit_after_the_referee_has_healed_her_counts_from_her_hpm(whole):
    whole.type(HERS, "Ada", Hits=[30])
    sync(HERS)
    whole.type(REFEREES, "Ada", HPS="")
    whole.type(HERS, "Ada", Hits=[30, 4])
    assert "36, which is 40 after a hit of 4" in sync(HERS, answers=[3]).asked[0]


def test_the_same_award_on_two_nights_is_asked_about_if_the_two_copies_differ_in_all_else(whole):
    whole.type(HERS, "Ada", Gained=[500], Hits=[7])
    sync(HERS)
    whole.next_week()
    whole.type(HIS, "Ada", Gained=[500], Hits=[3])
    report = sync(HIS, answers=[3, 3])
    assert any("Did Ada gain 500 once, or twice?" in question for question in report.asked)
    assert cells("EXPS")["Ada"] == 3800
    assert cells("HPS")["Ada"] == 30
