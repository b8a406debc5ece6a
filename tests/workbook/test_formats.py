"""Old workbooks open whole. The samples are as 0.1.0 and LibreOffice left them: never remake them."""

import json
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import sheetgen
from scripts.record_format import as_record, current_record
from sheetgen.fights.plans import FightPlan
from sheetgen.workbook.formats.migrations import format_of
from sheetgen.workbook.formats.record import record_path, recorded
from sheetgen.workbook.layout import FORMAT
from tests.support.engines import without_working
from tests.support.rosters import ROOT, edited, roster_cell, workbook

UNTOUCHED, EDITED = (Path(__file__).with_name(f"format-1{end}.xlsx") for end in ("", "-edited"))


def layout_of(record):
    """Without the book's figures, which may be corrected within a format."""
    tables = [
        table | {"rows": None if table["catalogue"] else len(table["rows"])} for table in record["tables"]
    ]
    return record | {"tables": tables}


def test_the_layout_is_that_of_the_format():
    """If this format is released, raise FORMAT. Then: python scripts/record_format.py"""
    assert layout_of(current_record()) == layout_of(json.loads(record_path(FORMAT).read_text("utf-8")))


def test_a_record_gives_back_its_format():
    assert layout_of(as_record(recorded(FORMAT))) == layout_of(as_record(format_of(FORMAT)))


@pytest.mark.parametrize("number", range(1, 5))
def test_a_released_record_cannot_be_written_again(number):
    script = (
        "import dataclasses, runpy, sys; from sheetgen.workbook.formats import current, record; "
        f"current.CURRENT = dataclasses.replace(current.CURRENT, number={number}); "
        "record.record_path = None; runpy.run_path(sys.argv[1], run_name='__main__')"
    )
    command = [sys.executable, "-c", script, ROOT / "scripts" / "record_format.py"]
    assert f"Format {number} is released" in subprocess.run(command, capture_output=True, text=True).stderr


def test_an_untouched_format_1_workbook():
    roster = sheetgen.load(UNTOUCHED)
    [ada, foe] = roster.personas
    assert (ada.cells["Weapon 1"], ada.own) == ("Frying Pan", {"Credits": 12})
    assert ada.attack_table["Strike"].skilled == 141
    assert (len(roster.house_rules), list(roster.warnings)) == (2, [])
    assert roster.encounter().foes[0].persona is foe


@pytest.fixture(scope="module")
def renewed(tmp_path_factory):
    return workbook(EDITED, tmp_path_factory.mktemp("renewed"))


@pytest.mark.parametrize("after_renewal", [False, True])
def test_an_edited_format_1_workbook(renewed, after_renewal):
    roster = sheetgen.load(renewed if after_renewal else EDITED)
    ivy, thug = roster.personas
    # The figures are 0.1.0's, although Chain is now a suit of armour and the Axe's Accuracy would count.
    assert (ivy.level, ivy.defence, ivy.combat_ratio.exps, thug.combat_ratio.exps) == (4, 604, 3753, 1794)
    assert [(each.bonus, each.damage) for each in thug.attacks] == [(171, "2d6+8"), (171, "1d5+8")]
    assert ivy.own == {
        "Armor (own)": "Chain",
        "Size (own)": "short",
        "Wate (own)": "sixty stone",
        "Range (own)": "far",
        "Init": "+2",
    }
    assert (ivy.text("Age"), ivy.text("Referee Notes")) == ("31", "Is the heir")
    assert list(roster.hidden_columns) == ["Wate (own)"]
    assert len(roster.house_rules) == 3  # and none for the weapons that the book has gained since
    assert roster.plans.fights == (FightPlan("Fight 1", (("Thug", 3),)),)
    assert list(roster.warnings) == []


def test_an_own_tab_and_a_catalogues_own_column_keep_clear_of_new_ones(renewed):
    book = openpyxl.load_workbook(renewed, read_only=True)
    assert list(book["Armour (own)"].values) == [("For sale", "Price"), ("Bin lid", 4)]
    axe = dict(zip(*book["Weapons"].iter_rows(max_row=2, values_only=True), strict=True))
    assert (axe["Weapon"], axe["Accuracy"], axe["Accuracy (own)"]) == ("Axe", None, 300)
    book.close()


def test_rows_that_the_group_and_the_new_book_both_have():
    def change(book):
        weapons = {cells[0].value: cells for cells in book["Weapons"].iter_rows()}
        weapons["Slug Thrower"][4].value = 0.25  # as the book now has it
        weapons["Spear"][0].value = "SPEAR"
        book["Weapons"].append(["comm blaster", "Strike", "1d2"])
        roster_cell(book, 3, "Weapon 1").value = "comm blaster"
        book["Attack Tables"]["B3"] = 500

    roster = sheetgen.load(edited(without_working(UNTOUCHED), change))
    attack = roster.personas[0].attacks[0]
    assert attack.type == "Strike"
    assert attack.damage == "1d2+5"
    assert attack.range is None
    assert not [each for each in roster.house_rules if "Slug" in each or "spear" in each.lower()]
    assert [(each.column, "typed over" in each.message) for each in roster.warnings] == [("cell B3", True)]
