"""Campaigns that began under an earlier sheetgen.

format-2.tar.xz has one of 0.2.0's, after two syncs. The first took a house rule, a fight, and Ada's EXPS and
HPS from hers.xlsx. The second took the referee's correction of those HPS. "In Party" was a column of their
own.

format-3.tar.xz has one of 0.3.0's, saved by LibreOffice. One sync took an award of 500 and Ada's HPS from
hers.xlsx, which has since gained 300 more. The group's workbook has Bo's award, wound and rope, and the
referee's has Cy's STR.
"""

import shutil
import tarfile
from pathlib import Path

import pytest

import sheetgen
from sheetgen.files.reading import read
from sheetgen.workbook.file.seal import seal
from tests.sharing.editing import CSV, GROUPS, REFEREES, edit
from tests.sharing.workbooks import all_text, cells, sync
from tests.support.pages import bookmarks
from tests.support.rosters import ROOT, run

HERS = "hers.xlsx"


def unpack(name, untouched=()):
    with tarfile.open(Path(__file__).with_name(name)) as archive:
        for member in archive:
            data = archive.extractfile(member).read()
            Path(member.name).write_bytes(seal(data) if member.name in untouched else data)


@pytest.fixture
def _format_2():
    unpack("format-2.tar.xz", untouched=(REFEREES, GROUPS))


@pytest.mark.parametrize("comes_late", [False, True])
def test_a_format_3_campaign_counts_each_award_once(comes_late):
    unpack("format-3.tar.xz")
    if comes_late:
        sync()
        assert cells("EXPS")["Ada"] == 3300
    sync(HERS)
    for path in (REFEREES, GROUPS):
        ada, bo, cy, *_ = sheetgen.load(path).personas
        assert not read(Path(path)).outdated
        assert ada.exps == 3600
        assert ada.hps == 20
        assert bo.exps == 700
        assert bo.hps == 9
        assert bo.cells["Equipment"] == "Rope x2 (1.5 kg)"
        assert cy.cells["STR"] == 8
    assert sync(HERS).files == []


def test_a_format_3_copy_goes_on_being_played_from():
    unpack("format-3.tar.xz")
    sync(HERS)
    edit(HERS, "Ada", Gained=[500, 300, 40])
    sync(HERS)
    assert cells("EXPS")["Ada"] == 3640


@pytest.mark.usefixtures("_format_2")
def test_an_untouched_pair_is_renewed_once_and_an_old_copy_still_merges():
    report = sync()
    assert report.changes == []
    assert report.notices == []
    assert [warning.file for warning in report.warnings] == [HERS]  # it is named as not taken
    assert [read(Path(name)).outdated for name in (REFEREES, GROUPS)] == [False, False]
    assert [name for name, _ in bookmarks("game-changed-sheets.pdf")] == ["Ada", "Bo"]
    assert sync().files == []
    assert "secret" not in all_text(GROUPS).lower()
    roster = sheetgen.load(REFEREES, GROUPS)
    assert len(roster.house_rules) == 2
    assert roster.plans.fights[0].foes[0][0] == "Secret Foe"

    edit(HERS, "Ada", EXPS=5500, In_Party="since June")
    assert [str(change) for change in sync(HERS).changes] == [
        "Ada: EXPS 5,000 to 5,500, now level 4 (from hers.xlsx)",
        'Ada: In Party (own) "since May" to "since June" (from hers.xlsx)',
    ]
    assert cells("HPS", GROUPS)["Ada"] == 20
    assert cells("In Party (own)", GROUPS)["Ada"] == "since June"


@pytest.mark.usefixtures("_format_2")
def test_edits_in_mid_play_come_through_and_earlier_ones_are_still_protected():
    assert 'Ada, EXPS "5000"' in run("workbook", CSV, "-o", ".", code=1).stderr
    edit(GROUPS, "Ada", EXPS=5100, Luck=4)
    edit(REFEREES, "Bo", STR=17)
    report = sync()
    assert sorted(change.column for change in report.changes) == ["EXPS", "Luck", "STR"]
    assert [warning.file for warning in report.warnings] == [HERS]


def test_format_1_files_are_renewed_with_the_edits_of_the_one_that_was_saved():
    shutil.copy(next(ROOT.glob("tests/workbook/**/format-1.xlsx")), "old.xlsx")
    first = next(persona for persona in sheetgen.load("old.xlsx").personas if persona.player)
    edit("old.xlsx", first.name, "old-players.xlsx", HPS=1)
    report = sheetgen.sync("old.xlsx", workers=0)
    assert [change.column for change in report.changes if change.subject == first.name] == ["HPS"]
    assert ["HPS" in warning.message for warning in report.warnings] == [True]
    assert len(list(Path("backups").iterdir())) == 2
    shared = sheetgen.load("old-players.xlsx").personas
    assert all(persona.player for persona in shared)
    assert shared[0].hps == 1
