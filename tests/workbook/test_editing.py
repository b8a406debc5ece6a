"""After any edit in LibreOffice, the workbook agrees with sheetgen, or is blank and says what to undo."""

import os
import random
from dataclasses import dataclass
from pathlib import Path

import openpyxl
import pytest

import sheetgen
from sheetgen.fights.sides import PARTY_SIZE
from sheetgen.formula.addresses import letter
from sheetgen.workbook import layout
from sheetgen.workbook.layout import ROSTER_HEADERS
from sheetgen.workbook.tabs import encounter_layout
from tests.support.engines import in_libreoffice
from tests.support.rosters import roster_column as column
from tests.support.rosters import row, rules_cell, workbook

ROWS = [
    row(Name="Zed", Player="Pat", DEX=17, Armour="Chain", Weapon_1="Spear", Mutations="Wings"),
    row(Name="Ada", Player="Sam", Vocation="Spie", STR=16, EXPS=6000),
    row(Name="Cog", Family="Robot", Vocation="", HPM=60, Weapon_1="Axe"),
]
LAST, END = 8, letter(len(ROSTER_HEADERS))  # with three spare rows
AWE, DEX, STR, MUTATIONS = map(column, ("AWE", "DEX", "STR", "Mutations"))


def place(header):
    return ROSTER_HEADERS.index(header) + 1


def typed(number, **cells):
    return [("type", "Roster", f"{column(header)}{number}", str(text)) for header, text in cells.items()]


def newcomer(number, **more):
    return typed(number, Name="New", Vocation="Spie", AWE=9, CON=9, DEX=9, INT=9, STR=9, **more)


def followed_edits(book):
    constant = rules_cell(book, "Constants", "EXPS base", "Value")
    return {
        "rows": [
            ("sort", f"A3:{END}{LAST}", 0),
            ("delete", 4),
            ("insert", 4),
            *newcomer(4, Player="Kim", Attacks="1/2", Level="=3+1"),
            ("move", f"A3:{END}3", "A7"),
            ("delete", 1),
        ],
        "columns and constants": [
            ("insert", 2),
            ("type", "Roster", "A2", "Pizza at eight"),
            ("insert column", place("AWE")),
            ("move", f"{letter(place('STR') + 1)}1:{letter(place('STR') + 1)}1048576", f"{AWE}1"),
            ("go to", "Rules"),
            ("move", constant.coordinate, f"D{constant.row}"),
            ("type", "Rules", constant.coordinate, "150"),
            ("insert", 5),
        ],
    }


# Each with some words of what the workbook should then say.
UNFOLLOWED = {
    "headers swapped": (typed(2, DEX="STR", STR="DEX"), "column DEX has been moved"),
    "cells cut": ([("move", f"{STR}2:{STR}{LAST}", f"{letter(len(ROSTER_HEADERS) + 1)}2")], "column STR"),
    "header sorted": ([("sort", f"A2:{END}{LAST}", 0)], "sorted or moved among the personas"),
    "bands moved": ([("move", f"G1:{END}1", "G7")], "sorted or moved among the personas"),
    "column deleted": ([("delete column", place("Mutations"))], "column Mutations"),
    "catalogue sorted": ([("go to", "Weapons"), ("sort", "A1:M300", 0)], "Weapons tab"),
    "player past the end": (newcomer(LAST + 2, Player="Kim"), "below the last spare row"),
    "result row deleted": ([("unprotect", "Inputs"), ("go to", "Inputs"), ("delete", 3)], "Inputs tab"),
}


def random_edit(dice):
    """One of the things that people do to a sheet, at a place where it matters."""
    tab, rows, columns = dice.choice(
        [("Roster", LAST, len(ROSTER_HEADERS))] * 3
        + [("Rules", 120, 6), ("Weapons", 12, 13), ("Armour", 12, 6)]
    )

    def cell():
        return f"{letter(dice.randint(1, columns))}{dice.randint(1, rows)}"

    top, left = dice.randint(1, rows), dice.randint(1, columns)
    block = f"{letter(left)}{top}:{letter(left + dice.randint(0, 2))}{top + dice.randint(0, 6)}"
    edits = [
        (dice.choice(["insert", "delete"]), top),
        (dice.choice(["insert column", "delete column"]), left),
        (dice.choice(["move", "copy"]), block, cell()),
        (dice.choice(["sort", "sort down"]), f"A{top}:{letter(columns)}{rows}", left - 1),
        ("type", tab, cell(), dice.choice(["", "7", "x", "=2+3"])),
    ]
    # LibreOffice does not always notice that the edit before this one was undone.
    return [("recalculate",), ("go to", tab), dice.choice(edits)]


# For a longer hunt: SHEETGEN_EDITS=200 pytest tests/workbook/test_editing.py
RANDOM = {
    f"random {seed}": random_edit(random.Random(seed))
    for seed in range(int(os.environ.get("SHEETGEN_EDITS", 5)))
}
TYPED_OVER = [
    ("unprotect", "Attack Tables"),
    ("type", "Attack Tables", "B3", "=400+1"),
    ("type", "Roster", f"{column('Worked DEF')}4", "999"),
]
RATIOS = "Combat Ratio", f"B3:C{LAST}"


@dataclass
class Outcome:
    """What the workbook shows after an edit. It is saved at `path` unless its results are blank."""

    path: Path
    alert: str
    ratios: dict[str, list[float]]  # CR and EXPS by name
    party: float


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    """Each edit starts from the same workbook, so this also tests that undoing one restores it."""
    folder = tmp_path_factory.mktemp("edits")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr(layout, "SPARE_ROWS", LAST - 2 - len(ROWS))
        path = workbook(ROWS)
        edits = {name: edit for name, (edit, _) in UNFOLLOWED.items()}
        edits["headers swapped"] = [*edits["headers swapped"], ("save", "headers swapped.xlsx")]
        edits |= {"typed over": TYPED_OVER} | followed_edits(openpyxl.load_workbook(path)) | RANDOM
        size_row, size_column = encounter_layout.HOMES[PARTY_SIZE]
        reads = (
            ("Start", "A2"),
            ("Combat Ratio", f"A3:C{LAST}"),
            ("Encounter", f"{letter(size_column)}{size_row}"),
        )
        steps = []
        for name, edit in edits.items():
            steps += [("go to", "Roster"), *edit, *(("read", *cells) for cells in reads)]
            steps += [("save unless blank", f"{name}.xlsx", *RATIOS), ("undo all",)]
        read = in_libreoffice(path, *steps)
    return {
        name: Outcome(
            folder / f"{name}.xlsx",
            alert,
            {who: rest for who, *rest in ratios if rest[0] not in ("", None)},
            party,
        )
        for name, [[alert]], ratios, [[party]] in zip(edits, read[::3], read[1::3], read[2::3], strict=True)
    }


def assert_agrees(outcome, roster):
    rated = [each for each in roster.personas if each.combat_ratio]
    ours = {each.name: [float(each.combat_ratio.cr), each.combat_ratio.exps] for each in rated}
    assert outcome.ratios == {name: pytest.approx(ours[name]) for name in outcome.ratios}
    assert outcome.party in ("", sum(bool(each.player) for each in roster.personas))


@pytest.mark.parametrize(("name", "house_rules"), [("rows", 0), ("columns and constants", 1)])
def test_edits_that_the_workbook_follows(outcomes, name, house_rules):
    outcome = outcomes[name]
    roster = sheetgen.load(outcome.path)
    assert (outcome.alert, list(roster.warnings), len(roster.house_rules)) == ("", [], house_rules)
    assert list(outcome.ratios) == [each.name for each in roster.personas]
    assert outcome.party > 1
    assert_agrees(outcome, roster)


@pytest.mark.parametrize("name", UNFOLLOWED)
def test_other_edits_blank_the_results_and_say_what_to_undo(outcomes, name):
    assert UNFOLLOWED[name][1] in outcomes[name].alert
    assert outcomes[name].ratios == {}


def test_sheetgen_reads_by_the_headers_and_passes_the_alert_on(outcomes):
    roster = sheetgen.load(outcomes["headers swapped"].path)
    assert roster.personas[0].cells["STR"] == 17
    assert ["column DEX has been moved" in each.message for each in roster.warnings] == [True]


def test_a_formula_or_a_number_over_a_result_is_reported_once(outcomes):
    warnings = sheetgen.load(outcomes["typed over"].path).warnings
    assert [(each.file.split(", ")[1], each.column, each.value) for each in warnings] == [
        ("Attack Tables tab", "cell B3", "401"),
        ("Roster tab", "cell C4", "999"),
    ]
    assert 'For Ada, sheetgen works out "680". Change DEF, ' in warnings[1].message


@pytest.mark.parametrize("name", RANDOM)
def test_random_edits_never_give_two_answers(outcomes, name):
    outcome = outcomes[name]
    if not outcome.ratios:
        assert outcome.alert or outcome.party, RANDOM[name]  # with a party, each row has its own message
        return
    try:
        roster = sheetgen.load(outcome.path)
    except sheetgen.SheetgenError:
        return  # then there is no paper to disagree with
    assert_agrees(outcome, roster)
