"""Stories in which a file looks like one that it is not. Each is played on real .xlsx files."""

import os
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import sheetgen
from tests.sharing.editing import GROUPS, REFEREES, edit
from tests.sharing.workbooks import Real, cells, sync, sync_choosing

pytestmark = pytest.mark.usefixtures("campaign")

NIGHT = datetime(2027, 2, 1, 12, tzinfo=UTC)  # which is 1 February nearly everywhere
BO_WHOLE = 39
WOUNDS = [pytest.param({"HPS": 3}, id="typed over"), pytest.param({"Hits": [BO_WHOLE - 3]}, id="hits")]


def play(path, name, days=0, minutes=0, **typed):
    """Types on her page, and saves the file so long after the first night began."""
    edit(path, name, **typed)
    Real().date(Path(path), NIGHT + timedelta(days=days, minutes=minutes))


def copy_of(path, name):
    """In a folder of downloads."""
    Path("downloads").mkdir(exist_ok=True)
    return shutil.copyfile(path, Path("downloads", name))


def test_a_late_copy_and_the_next_weeks_each_hold_an_award_of_500():
    late = copy_of(GROUPS, "late.xlsx")
    play(late, "Bo", Gained=[500])
    play(GROUPS, "Ada", Luck=4)
    sync()
    renewed = copy_of(GROUPS, "renewed.xlsx")
    play(renewed, "Bo", days=7, Gained=[500])
    question = sync_choosing("1,000, with every award added", late, renewed)
    assert question.reason.startswith("Did Bo gain 500 once, or twice?")
    assert cells("EXPS")["Bo"] == 1000


@pytest.mark.parametrize("wound", WOUNDS)
def test_bo_is_wounded_after_ana_has_taken_the_file_home(wound):
    play(GROUPS, "Ada", Gained=[500])
    play(GROUPS, "Bo", minutes=5, Gained=[500])
    anas = copy_of(GROUPS, "anas-copy.xlsx")
    play(GROUPS, "Bo", minutes=90, **wound)
    sync()
    play(anas, "Ada", days=2, Notes="limps")
    question = sync_choosing("3 in game.xlsx", anas)
    assert question.reason == "Has Bo healed? She had 3 HPS on 1 February, and anas-copy.xlsx shows no wound."

    play(anas, "Ada", days=3, Luck=9)
    sync(anas)  # it is not asked again
    assert cells("HPS")["Bo"] == 3
    assert cells("EXPS")["Ada"] == 3300
    assert cells("Notes")["Ada"] == "limps"


@pytest.mark.parametrize("wound", WOUNDS)
def test_a_conflicted_copy_is_the_older_file_and_alone_holds_a_wound(wound):
    play(GROUPS, "Ada", Gained=[500])
    conflicted = copy_of(GROUPS, "game-players (conflicted copy).xlsx")
    play(conflicted, "Bo", minutes=5, **wound)
    play(GROUPS, "Cy", minutes=10, Luck=4)
    sync()
    if "Hits" in wound:
        sync(conflicted)
    else:  # she may have healed in the later file
        sync_choosing("3 in game-players (conflicted copy).xlsx", conflicted)
    assert cells("HPS")["Bo"] == 3
    assert cells("EXPS")["Ada"] == 3300
    assert cells("Luck")["Cy"] == 4


@pytest.mark.parametrize(
    ("wound", "healing"), [({"HPS": 3}, {"HPS": None}), ({"Hits": [36]}, {"Hits": [36, -36]})]
)
def test_the_save_in_which_she_has_healed_comes_before_last_weeks(wound, healing):
    hers = copy_of(GROUPS, "hers.xlsx")
    play(hers, "Bo", **wound)
    wounded = copy_of(hers, "last week.xlsx")
    play(hers, "Bo", days=7, **healing)
    sync(hers)
    if "Hits" in wound:
        sync(wounded)
    else:  # nothing shows that the two are one copy
        sync_choosing("no wound in game.xlsx", wounded)
    assert sheetgen.load(REFEREES).personas[1].hps == BO_WHOLE


def restore_a_backup():
    backup = copy_of(REFEREES, "backup.xlsx")
    sync()
    shutil.copyfile(backup, REFEREES)


def kill_a_sync():
    """Between the saving of the group's workbook and of the referee's."""
    replace = os.replace

    def replace_all_but_hers(source, target):
        if Path(target).name == REFEREES:
            shutil.copyfile(GROUPS, "downloads/as it was left.xlsx")
            raise KeyboardInterrupt
        replace(source, target)

    Path("downloads").mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", replace_all_but_hers)
        sync()
    shutil.copyfile("downloads/as it was left.xlsx", GROUPS)  # a killed run puts nothing back


@pytest.mark.parametrize("mishap", [restore_a_backup, kill_a_sync])
def test_no_answer_with_an_award_added_loses_one_that_only_the_group_still_has(mishap):
    late = copy_of(GROUPS, "late.xlsx")
    play(GROUPS, "Ada", Gained=[500])
    mishap()
    assert cells("EXPS")["Ada"] == 2800
    play(GROUPS, "Ada", days=7, Gained=[300])

    def added(*copies):
        asked = []
        sheetgen.sync(REFEREES, *copies, dry_run=True, ask=lambda it: asked.append(it) or it.answers[0])
        return [answer.value for question in asked for answer in question.answers if "added" in str(answer)]

    assert added() == []  # the group's own 3,600 has them both
    edit(REFEREES, "Ada", EXPS=2810)
    assert added() == ["3610"]
    play(late, "Ada", days=8, Gained=[70])
    sync_choosing("3,680, with every award added", late)
    assert cells("EXPS", GROUPS)["Ada"] == 3680
