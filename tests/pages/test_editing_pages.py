"""After any edit of a page in LibreOffice, it agrees with her printed sheet, or one of them says why not."""

import os
import random
from dataclasses import dataclass
from pathlib import Path

import openpyxl
import pytest

import sheetgen
from sheetgen.formula.addresses import letter
from tests.pages.typing_on import cell_of, group_workbook, lines_under
from tests.support.engines import differences, in_libreoffice, libreoffice, stored
from tests.support.rosters import row, workbook

ROWS = [
    row("Player=Pat, Vocation=Spie, EXPS=2900, HPM=30, DEX=14, STR=16, Armour=Leather, Credits=5")
    | {"Weapon 1": "Spear", "Weapon 2": "Sling", "Equipment": "Rope (2 kg); Torch x3 (1 kg); Chalk"}
    | {"Interests": "Covert-3; Social", "Mutations": "Sonar"},
    row(Name="Bo", Player="Sam"),
]
UNPROTECT = ("unprotect", "Ada")
MOVED = "added, moved or deleted"


def edits_of(page):
    def typed(tab="Ada", **cells):
        return [
            ("type", tab, cell_of(page, header.replace("_", " ")).coordinate, str(text))
            for header, text in cells.items()
        ]

    gift, interest = lines_under(page, "Gifts")[0], lines_under(page, "Interests")[1]
    return {
        "a night": [
            *typed(HPS=21, Weapon_3="Axe", Credits="=H5-1"),
            ("type", "Ada", "D5", "+685"),
            ("type", "Ada", "E5", "2500"),
            *(("type", "Ada", cell, text) for cell, text in (("J9", "Tent"), ("K9", "2"), ("L9", "10"))),
            ("type", "Ada", gift.coordinate, "Hide in a crowd"),
            ("type", "Ada", interest.offset(0, 1).coordinate, "2"),
        ],
        "an award under EXPS": typed(EXPS="+685"),
        "Gained is full": [("type", "Ada", f"{column}5", "100") for column in "DEF"],
        "a newcomer": typed("New persona 1", Name="Cy", Vocation="Knite", AWE=9, DEX=12, INT=9, STR=9),
        "cut and paste": [
            ("cut and paste", "J5:L5", "J12"),
            ("cut and paste", "A17:C17", "A20"),
            ("move", "B8", "C8"),
        ],
        "renamed": [("rename tab", "Mine")],
        "copied": [("copy tab", "Twin"), *typed("Twin", Name="Di", STR=5)],
        "deleted": [("delete tab",)],
        "a row above": [UNPROTECT, ("insert", 1), ("insert column", 9)],
        "a row in her gear": [UNPROTECT, ("insert", 8), ("type", "Ada", "J8", "Tent")],
        "a row deleted": [UNPROTECT, ("delete", 17)],
        "cells shifted": [UNPROTECT, ("move", "D7:D8", "R7")],
        "the Roster typed over": [("unprotect", "Roster"), ("type", "Roster", "G3", "90000")],
    } | RANDOM


def random_edit(dice):
    def cell():
        return f"{letter(dice.randint(1, 15))}{dice.randint(1, 22)}"

    top, left = dice.randint(1, 22), dice.randint(1, 15)
    block = f"{letter(left)}{top}:{letter(left + dice.randint(0, 2))}{top + dice.randint(0, 3)}"
    edits = [
        (dice.choice(["insert", "delete"]), top),
        (dice.choice(["insert column", "delete column"]), left),
        (dice.choice(["move", "copy"]), block, cell()),
        ("insert cells", block),
        ("type", "Ada", cell(), dice.choice(["", "7", "x", "=2+3"])),
    ]
    return [UNPROTECT, dice.choice(edits)]


# For a longer hunt: SHEETGEN_EDITS=200 pytest tests/pages/test_editing_pages.py
RANDOM = {
    f"random {seed}": random_edit(random.Random(seed))
    for seed in range(int(os.environ.get("SHEETGEN_EDITS", 3)))
}


@dataclass
class Outcome:
    path: Path

    def page(self, tab="Ada"):
        return {
            f"{letter(at)}{line}": value
            for (title, line, at), value in stored(self.path).items()
            if title == tab
        }

    def paper(self):
        roster = sheetgen.load(self.path)
        return {persona.name: persona for persona in roster.personas}, [str(one) for one in roster.warnings]


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edits")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        path = group_workbook(ROWS)
        edits = edits_of(openpyxl.load_workbook(path)["Ada"])
        steps = [
            [("reopen",), ("go to", "Ada"), *edit, ("save", f"{name}.xlsx")] for name, edit in edits.items()
        ]
        in_libreoffice(path, *(step for some in steps for step in some))
    return {name: Outcome(folder / f"{name}.xlsx") for name in edits}


def assert_agrees(page, persona):
    strike = persona.attack_table["Strike"]
    assert [page["H5"], page["B12"], page["E12"], page["F12"]] == [
        persona.level,
        strike.skilled,
        strike.force,
        persona.defence,
    ]
    assert [page[f"E{line}"] for line in range(17, 21) if f"E{line}" in page] == [
        one.bonus for one in persona.attacks
    ]
    assert (
        f"Carrying {float(persona.gear['carried']):g} kg. Load: {persona.gear['load'].lower()}"
        in page.values()
    )


def test_she_records_a_night_without_leaving_her_page(outcomes):
    page, (personas, warnings) = outcomes["a night"].page(), outcomes["a night"].paper()
    ada = personas["Ada"]
    assert (ada.exps, ada.level, ada.hps, ada.own, len(ada.attacks), warnings) == (
        6085,
        3,
        21,
        {"Credits": 2},
        3,
        [],
    )
    assert ada.text("Equipment") == "Rope (2 kg); Torch x3 (1 kg); Chalk; Tent x2 (10 kg)"
    assert page["A3"].startswith(
        "Level 3 leaves her to choose 1 rank of interests, 6 ranks of expertise, 1 gift."
    )
    assert_agrees(page, ada)


def test_the_page_leads_her_right_with_awards(outcomes):
    assert (
        "fallen from 2,900 to 685. An award goes under Gained" in outcomes["an award under EXPS"].page()["A3"]
    )
    assert (
        outcomes["Gained is full"].page()["C6"] == "Gained is full: type 3200 under EXPS, then clear Gained"
    )


def test_a_newcomer_has_figures_at_once_and_is_asked_for_her_own_name(outcomes):
    page, (personas, _) = outcomes["a newcomer"].page("New persona 1"), outcomes["a newcomer"].paper()
    assert page["A3"].startswith("Type your own name under Player")
    assert_agrees(page, personas["Cy"])


def test_a_cut_and_paste_moves_only_the_values(outcomes):
    page, (personas, warnings) = outcomes["cut and paste"].page(), outcomes["cut and paste"].paper()
    ada = personas["Ada"]
    assert [ada.text(header) for header in ("CHA", "CON", "Weapon 1", "Weapon 4")] == ["", "10", "", "Spear"]
    assert (ada.text("Equipment"), warnings) == ("Torch x3 (1 kg); Chalk; Rope (2 kg)", [])
    assert_agrees(page, ada)


def test_a_renamed_tab_is_still_her_page(outcomes):
    personas, warnings = outcomes["renamed"].paper()
    assert_agrees(outcomes["renamed"].page("Mine"), personas["Ada"])
    assert warnings == []


def test_a_copy_is_a_new_persona_and_never_shows_the_originals_figures(outcomes):
    twin, (personas, warnings) = outcomes["copied"].page("Twin"), outcomes["copied"].paper()
    assert (list(personas), personas["Di"].text("STR"), warnings) == (["Ada", "Bo", "Di"], "5", [])
    assert (twin["A3"].startswith("This page is a copy"), "B12" in twin) == (True, False)
    assert_agrees(outcomes["copied"].page(), personas["Ada"])


def test_a_deleted_page_leaves_the_others_right(outcomes):
    personas, warnings = outcomes["deleted"].paper()
    assert (list(personas), warnings) == (["Bo"], [])
    assert_agrees(outcomes["deleted"].page("Bo"), personas["Bo"])
    roster = outcomes["deleted"].page("Roster")
    assert ("deleted" in roster["B1"], "A3" in roster, roster["A4"]) == (True, False, "Bo")


def test_a_row_and_a_column_that_part_nothing_are_followed(outcomes):
    personas, warnings = outcomes["a row above"].paper()
    assert (outcomes["a row above"].page()["B13"], warnings) == (
        personas["Ada"].attack_table["Strike"].skilled,
        [],
    )


def test_a_row_in_a_list_is_read_though_the_page_cannot_follow_it(outcomes):
    page, (personas, _) = outcomes["a row in her gear"].page(), outcomes["a row in her gear"].paper()
    assert (MOVED in page["A3"], "B13" in page) == (True, False)
    assert (personas["Ada"].text("STR"), personas["Ada"].text("Equipment")) == (
        "16",
        ROWS[0]["Equipment"] + "; Tent",
    )


def test_a_deleted_row_loses_no_input_in_silence(outcomes):
    personas, [warning] = outcomes["a row deleted"].paper()
    assert (personas["Ada"].text("Weapon 1"), "Weapon 1 is read as it was handed out" in warning) == (
        "Spear",
        True,
    )
    assert MOVED in outcomes["a row deleted"].page()["A3"]


def test_a_label_that_was_moved_stops_sheetgen(outcomes):
    with pytest.raises(sheetgen.SheetgenError, match="Ada tab, cell D7: the label DEX belongs here"):
        outcomes["cells shifted"].paper()


def test_the_roster_typed_over_blanks_her_page(outcomes):
    page, (personas, warnings) = (
        outcomes["the Roster typed over"].page(),
        outcomes["the Roster typed over"].paper(),
    )
    assert ("Roster has been changed" in page["A3"], "B12" in page, personas["Ada"].exps) == (
        True,
        False,
        2900,
    )
    assert "Type it on her page" in warnings[0]


@pytest.mark.parametrize("name", RANDOM)
def test_random_edits_never_give_two_answers_in_silence(outcomes, name):
    try:
        personas, warnings = outcomes[name].paper()
    except sheetgen.SheetgenError:
        return  # then there is no paper to disagree with
    page = outcomes[name].page()
    carried = [text for text in page.values() if str(text).startswith("Carrying")]
    if carried and not warnings:
        ada = next(iter(personas.values()))
        assert f" {float(ada.gear['carried']):g} kg" in carried[0], RANDOM[name]
        assert {ada.attack_table["Strike"].skilled, ada.defence} <= set(page.values()), RANDOM[name]
    assert carried or warnings or any(MOVED in str(text) or "needs" in str(text) for text in page.values()), (
        RANDOM[name]
    )


def test_libreoffice_works_out_what_is_stored():
    path = group_workbook(ROWS)
    assert differences(stored(path), libreoffice(path))[:5] == []


def test_the_referees_pages_follow_her_roster():
    path = workbook([*ROWS, row(Name="Foe", STR=18), row(Name="Other foe", STR=3)])
    name, strength = "A2", "G8"
    read = in_libreoffice(
        path,
        ("type", "Roster", "A3", "Adalind"),
        ("sort down", "A3:CZ6", 0),
        ("type", "Any Persona", name, "other foe"),
        *(("read", tab, cell) for tab in ("Ada", "Any Persona") for cell in (name, strength)),
    )
    assert [value for [[value]] in read] == ["Adalind", 16, "other foe", 3]
