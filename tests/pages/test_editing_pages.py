"""After any edit of a page in LibreOffice, it agrees with her printed sheet, or one of them says why not."""

import os
import random
from dataclasses import dataclass
from pathlib import Path

import openpyxl
import pytest

import sheetgen
from sheetgen.formula.addresses import letter
from sheetgen.workbook.reading.reader import read_workbook
from tests.pages.typing_on import beside, cell_of, group_workbook, lines_under
from tests.support.engines import differences, in_libreoffice, libreoffice, stored
from tests.support.rosters import row, workbook

ROWS = [
    row("Player=Pat, Vocation=Spie, EXPS=2900, HPM=30, DEX=14, STR=16, Armour=Leather, Credits=5")
    | {"Weapon 1": "Spear", "Weapon 2": "Sling", "Equipment": "Rope (2 kg); Torch x3 (1 kg); Chalk"}
    | {"Interests": "Covert-3; Social", "Mutations": "Sonar"},
    row(Name="Bo", Player="Sam"),
]
NEWCOMER = {"Name": "Cy", "Vocation": "Knite", "AWE": 9, "DEX": 12, "INT": 9, "STR": 9}
UNPROTECT = ("unprotect", "Ada")
TOP_LINE, HIT_POINTS, STRIKE = "A2", "A4", "C10"
MOVED = "added, moved or deleted"


def edits_of(page):
    def typed(tab="Ada", **cells):
        return [
            ("type", tab, cell_of(page, header.replace("_", " ")).coordinate, str(text))
            for header, text in cells.items()
        ]

    gift, interest = lines_under(page, "Gifts")[0], lines_under(page, "Interests")[1]
    found = lines_under(page, "Picked up")[0].row

    def at(**cells):
        return [("type", "Ada", cell, str(text)) for cell, text in cells.items()]

    return {
        "a night": [
            *typed(Weapon_3="Axe", Credits="=5-3"),
            *at(G4=7, G5="=9-3", G6=-4, A26="+685", B26=2500, R10="Tent", S10=2, T10=10),
            *at(**{gift.coordinate: "Hide in a crowd", beside(interest).coordinate: 2}),
        ],
        "a heavy find": at(**{f"A{found}": "Flour, 5 kg bag", f"E{found}": 7, f"G{found}": 5}),
        "a homemade weapon": at(A18="Arc welder", F18="2d6", G18="Strike"),
        "ammunition": at(D27="Cell", F27="11/15", D28="Darts", F28="=48-17"),
        "down": at(G4=32),
        "dead": at(G4=30, G5=15),
        "healed too far": at(G4=-3),
        "a word under Hits": at(G4="ouch"),
        "hits from an estimate": [*typed(HPM=""), *at(G4=5)],
        "an award at a typed level": [*typed(EXPS="", Level=3), *at(A26=7000)],
        "a gap among her mutations": at(I22="", I26="Sonar"),
        "an award under EXPS": typed(EXPS="+685"),
        "Gained is full": at(A26=100, B26=100, C26=100),
        "a newcomer": [
            ("type", "New persona 1", cell_of(page.parent["New persona 1"], header).coordinate, str(text))
            for header, text in NEWCOMER.items()
        ],
        "cut and paste": [
            ("cut and paste", "R7:T7", "R14"),
            ("cut and paste", "A16:B16", "A19"),
            ("move", "B22", "C22"),
        ],
        "renamed": [("rename tab", "Mine")],
        "copied": [("copy tab", "Twin"), *typed("Twin", Name="Di", STR=5)],
        "deleted": [("delete tab",)],
        "a row above": [UNPROTECT, ("insert", 1), ("insert column", 8)],
        "a row in her gear": [UNPROTECT, ("insert", 11), ("type", "Ada", "R11", "Tent")],
        "a row deleted": [UNPROTECT, ("delete", 16)],
        "cells shifted": [UNPROTECT, ("move", "D21:D22", "DA21")],
        "the Roster typed over": [("unprotect", "Roster"), ("type", "Roster", "G3", "90000")],
    } | RANDOM


def random_edit(dice):
    def cell():
        return f"{letter(dice.randint(1, 20))}{dice.randint(1, 28)}"

    top, left = dice.randint(1, 28), dice.randint(1, 20)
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
    strike, gear = persona.attack_table["Strike"], persona.gear
    assert page["A27"] == persona.level
    assert page.get(HIT_POINTS) == persona.hps
    assert page[STRIKE] == strike.skilled
    assert page["F10"] == strike.force
    assert page["D4"] == persona.defence
    assert page["F4"] == (gear["slowed"]["initiative"] if gear["slowed"] else persona.initiative)
    to_hit = [page[f"C{line}"] for line in range(16, 21) if f"C{line}" in page]
    assert to_hit == [attack.bonus for attack in persona.attacks]
    assert page["R4"] == f"Carrying {float(gear['carried']):g} kg: {gear['load'].lower()}"


def agreed(outcome, name="Ada", tab="Ada"):
    """Her page and her persona, which agree and draw no warning."""
    page, (personas, warnings) = outcome.page(tab), outcome.paper()
    assert warnings == []
    assert_agrees(page, personas[name])
    return page, personas[name]


def test_she_records_a_night_without_leaving_her_page(outcomes):
    page, ada = agreed(outcomes["a night"])
    assert ada.exps == 6085
    assert ada.level == 3
    assert ada.hps == 30 - 7 - 6 + 4
    assert ada.own == {"Credits": 2}
    assert len(ada.attacks) == 3
    assert ada.text("Equipment") == "Rope (2 kg); Torch x3 (1 kg); Chalk; Tent x2 (10 kg)"
    assert page[TOP_LINE] == "Level 3: choose 1 rank of interests, 6 ranks of expertise, 1 gift."


def test_a_heavy_find_slows_her_and_the_plain_figures_stand_beside(outcomes):
    page, ada = agreed(outcomes["a heavy find"])
    assert ada.gear["load"] == "Burdened"
    assert page["E4"] == ada.gear["slowed"]["moves"]["land"] < ada.moves["land"]
    assert page["D7"] == f"Burdened (plain {ada.moves['land']} and +{ada.initiative})"


def test_a_homemade_weapon_is_typed_in_its_own_row(outcomes):
    page, ada = agreed(outcomes["a homemade weapon"])
    assert page["E18"] == ada.attacks[2].damage
    assert page["E18"].startswith("2d6")


def test_a_count_stays_as_typed_and_a_sum_is_worked_out(outcomes):
    _, ada = agreed(outcomes["ammunition"])
    assert ada.own == {"Credits": 5, "Cell": "11/15", "Darts": 31}


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ("down", "Down, at -2 hit points. She dies at -15."),
        ("dead", "Dead, at -15 hit points."),
        ("healed too far", "Her 33 hit points are above her HPM of 30. Level 2: choose"),
        ("an award under EXPS", "EXPS have fallen from 2,900 to 685. An award goes under Gained"),
    ],
)
def test_the_top_line_starts_with_what_matters_most(outcomes, edit, words):
    page, _ = agreed(outcomes[edit])
    assert page[TOP_LINE].startswith(words)


def test_a_word_under_hits_gives_no_hit_points(outcomes):
    page = outcomes["a word under Hits"].page()
    assert page[TOP_LINE] == "Hits takes only whole numbers."
    assert HIT_POINTS not in page


def test_hits_count_from_an_estimated_hpm(outcomes):
    _, ada = agreed(outcomes["hits from an estimate"])
    assert ada.hps == ada.hpm - 5


def test_an_award_counts_from_the_start_of_a_typed_level(outcomes):
    page, ada = agreed(outcomes["an award at a typed level"])
    assert ada.exps == page["B27"] == 12_501
    assert page[TOP_LINE].startswith("Level 4: choose")


def test_what_a_mutation_does_stands_beside_it(outcomes):
    page, _ = agreed(outcomes["a gap among her mutations"])
    assert "L22" not in page
    assert page["L26"].startswith("Senses solids")


def test_she_is_told_when_gained_is_full(outcomes):
    assert outcomes["Gained is full"].page()["A29"].startswith("Full?")


def test_a_newcomer_has_figures_at_once_and_is_asked_for_her_own_name(outcomes):
    page, (personas, _) = outcomes["a newcomer"].page("New persona 1"), outcomes["a newcomer"].paper()
    assert page[TOP_LINE].startswith("Type your own name under Player")
    assert_agrees(page, personas["Cy"])


def test_a_cut_and_paste_moves_only_the_values(outcomes):
    _, ada = agreed(outcomes["cut and paste"])
    assert [ada.text(header) for header in ("CHA", "CON", "Weapon 1", "Weapon 4")] == ["", "10", "", "Spear"]
    assert ada.text("Equipment") == "Torch x3 (1 kg); Chalk; Rope (2 kg)"


def test_a_renamed_tab_is_still_her_page(outcomes):
    agreed(outcomes["renamed"], tab="Mine")


def test_a_copy_is_a_new_persona_and_never_shows_the_originals_figures(outcomes):
    twin, (personas, _) = outcomes["copied"].page("Twin"), outcomes["copied"].paper()
    assert list(personas) == ["Ada", "Bo", "Di"]
    assert personas["Di"].text("STR") == "5"
    assert twin[TOP_LINE].startswith("This page is a copy")
    assert STRIKE not in twin
    agreed(outcomes["copied"])


def test_a_deleted_page_leaves_the_others_right(outcomes):
    agreed(outcomes["deleted"], "Bo", "Bo")
    assert list(outcomes["deleted"].paper()[0]) == ["Bo"]
    roster = outcomes["deleted"].page("Roster")
    assert "deleted" in roster["B1"]
    assert "A3" not in roster
    assert roster["A4"] == "Bo"


def test_a_row_and_a_column_that_part_nothing_are_followed(outcomes):
    personas, warnings = outcomes["a row above"].paper()
    assert outcomes["a row above"].page()["C11"] == personas["Ada"].attack_table["Strike"].skilled
    assert warnings == []


def test_a_row_in_a_list_is_read_though_the_page_cannot_follow_it(outcomes):
    page, (personas, _) = outcomes["a row in her gear"].page(), outcomes["a row in her gear"].paper()
    assert MOVED in page[TOP_LINE]
    assert STRIKE not in page
    assert personas["Ada"].text("STR") == "16"
    assert personas["Ada"].text("Equipment") == ROWS[0]["Equipment"] + "; Tent"


def test_a_deleted_row_loses_no_input_in_silence(outcomes):
    personas, [warning] = outcomes["a row deleted"].paper()
    assert personas["Ada"].text("Weapon 1") == "Spear"
    assert "Weapon 1 is read as it was handed out" in warning
    assert MOVED in outcomes["a row deleted"].page()[TOP_LINE]


def test_a_label_that_was_moved_is_an_error_of_that_page_alone(outcomes):
    path = outcomes["cells shifted"].path
    snapshot = read_workbook(path, path.read_bytes())
    ada, bo = snapshot.records
    assert "Ada tab, cell D21: the label DEX belongs here" in str(ada.errors[0])
    assert ada.cells["DEX"] == 14
    assert not bo.errors
    assert not snapshot.errors


def test_the_roster_typed_over_blanks_her_page(outcomes):
    outcome = outcomes["the Roster typed over"]
    page, (personas, warnings) = outcome.page(), outcome.paper()
    assert "Roster has been changed" in page[TOP_LINE]
    assert STRIKE not in page
    assert personas["Ada"].exps == 2900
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
    says_why = any(MOVED in str(text) or "needs" in str(text) for text in page.values())
    assert carried or warnings or says_why, RANDOM[name]


def test_libreoffice_works_out_what_is_stored():
    path = group_workbook(ROWS)
    assert differences(stored(path), libreoffice(path))[:5] == []


def test_the_referees_pages_follow_her_roster():
    path = workbook([*ROWS, row(Name="Foe", STR=18), row(Name="Other foe", STR=3)])
    name, strength = "B1", "G22"
    read = in_libreoffice(
        path,
        ("type", "Roster", "A3", "Adalind"),
        ("sort down", "A3:CZ6", 0),
        ("type", "Any Persona", name, "other foe"),
        *(("read", tab, cell) for tab in ("Ada", "Any Persona") for cell in (name, strength)),
    )
    assert [value for [[value]] in read] == ["Adalind", 16, "other foe", 3]
