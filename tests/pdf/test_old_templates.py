"""Templates that a referee copied from an earlier release."""

import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.pages import overlaps, pages, text, texts
from tests.support.rosters import CAMPAIGN, ROOT, row, run, write

LAST_RELEASE = ROOT / "tests/pdf/templates-0.3.0.zip"
# An Avarian's ambush save is not her AWE roll, and 30 kg burden her: Move 5 falls to 3, and +16 to +12.
HERON = row("Player=Ana, Genus=Avarian, AWE=13, DEX=15, Move=5, Weapon 1=Axe, Equipment=Anvil (30 kg)")
RAMMER = row("Name=Bo, Family=Robot, HPM=20, Weapon 1=Ram, Attack Type 1=Strike, Damage 1=1d6+1d4")


def printed_with_mine(*command):
    """The text of the one file that the command writes, which must be tidy and draw no warning."""
    assert run(*command, "--templates", "mine", "-o", command[0]).stderr == ""
    [path] = Path(command[0]).iterdir()
    found = pages(path)
    assert [pair for page in found for pair in overlaps(page)] == []
    return " ".join(text(page, y_tolerance=4) for page in found)


def assert_sheets_are_right():
    found = printed_with_mine("sheets", write([HERON, RAMMER]))
    assert "ambush +40" in found
    assert "590 3 +12" in found
    assert "If she drops it, she has Move 5 and initiative +16." in found
    assert not re.search(r"run \d+, bolt", found)
    assert "the second dice count again for each 3 h/u" in found
    assert "DEF without armour = 500 + 6 × DEX" in printed_with_mine("blank")


def assert_cards_are_right():
    found = printed_with_mine("cards", write([HERON]))
    assert re.search(r"590 .*5 \+16", found)  # a card is plain, since a pack can be dropped
    assert "Strike 145 37 770 5" in found
    assert re.search(r"= CR \d", found)


def assert_the_fight_is_right():
    found = printed_with_mine("encounter", write([HERON, RAMMER]), "--foe", "Bo:2")
    assert "Move 5 Init +16" in found
    assert "Ambush +40" in found
    assert "3 h/u" in found


CHECKS = {
    ("sheet", "blank"): [assert_sheets_are_right],
    ("card", "summary"): [assert_cards_are_right],
    ("encounter",): [assert_the_fight_is_right],
    ("parts", "page", "common"): [assert_sheets_are_right, assert_cards_are_right, assert_the_fight_is_right],
}


def test_a_whole_copy_from_the_last_release_prints_right_figures():
    shutil.unpack_archive(LAST_RELEASE, "mine")
    assert_sheets_are_right()
    assert_cards_are_right()
    assert_the_fight_is_right()


def test_a_whole_copy_from_the_last_release_prints_the_example_campaign():
    """The campaign takes most of the templates' branches."""
    shutil.unpack_archive(LAST_RELEASE, "mine")
    for command in (["sheets"], ["cards"], ["encounter", "--foe", "Gate Warden Mk II", "--foe", "Ferryman"]):
        assert "Warning" not in run(*command, CAMPAIGN, "--templates", "mine").stderr
    assert len(texts("handouts/campaign-sheets.pdf")) == 16


@pytest.mark.parametrize("name", [name for name in ZipFile(LAST_RELEASE).namelist() if name != "custom.css"])
def test_any_one_file_from_the_last_release_prints_right_figures_among_the_new_ones(name):
    with ZipFile(LAST_RELEASE) as archive:
        archive.extract(name, "mine")
    [checks] = [checks for starts, checks in CHECKS.items() if name.startswith(starts)]
    for check in checks:
        check()


def test_the_sheet_from_before_that_is_refused_with_the_upgrade_step():
    """It prints her AWE roll as her ambush save."""
    shutil.unpack_archive(ROOT / "tests/pdf/templates-0.2.0.zip", "mine")
    error = " ".join(run("sheets", write([HERON]), "--templates", "mine", code=1).stderr.split())
    assert "sheet.html: this template is from sheetgen 0.2.0" in error
    assert "sheetgen templates NEW" in error
    assert not Path("handouts").exists()


def test_the_encounter_page_from_before_that_prints_the_right_ambush_save():
    shutil.unpack_archive(ROOT / "tests/pdf/templates-0.2.0.zip", "mine")
    assert "Ambush +40" in printed_with_mine("encounter", write([HERON, RAMMER]), "--foe", "Bo")
