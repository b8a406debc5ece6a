"""The formulas, run by real spreadsheet engines, give what Python gives."""

import random
import re
from dataclasses import replace
from datetime import datetime
from itertools import product
from pathlib import Path

import pytest

import sheetgen
from sheetgen.formula.values import exact
from sheetgen.roster.checking import PersonaReader
from sheetgen.roster.snapshot import Record
from sheetgen.rules.roster_check import MISTAKES
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.topics.attacks import ATTACK_LINES
from sheetgen.steps import Steps
from sheetgen.workbook.file import package
from sheetgen.workbook.layout import COUNTED, RESULT_TABS
from sheetgen.workbook.writing import lay_out
from tests.rules.cases import CASES
from tests.support.engines import (
    by_name,
    differences,
    pypi_engine,
    rewritten,
    saved_by_gnumeric,
    saved_by_libreoffice,
    stored,
)
from tests.support.rosters import (
    awkward_rows,
    cells,
    edited,
    random_rows,
    roster_cell,
    row,
    rules_cell,
    shown,
    workbook,
    write,
)

JUNK = [
    "x", "-", "n/a", "12", "1/2", "3rd", "*", "?", "~", "none", "highest",
    "TRUE", -1, 0, 2.5, 7, 160, 1e7, "merc", " SPIE ", "Alien", "robot", "yes", "NO", "cha", "Sotto (2)",
    "area fling", "Psionic", "2D8 + 1", "d8", "2d", "2d6 1", "1d6-1d4", "1e3", "1-2", "007", "+3", "1d6+0",
    "bow", "long sword", "lazer rifle", "Spear\u00a0", "Sp*", "Weapon", "Pack", "packs, herds;",
    "Combot, Heavy Offensive", "<packs>", "Haste, wings\nHASTE", "total carapace", "Carapace", "Wing?",
    ";" * 12, "chain", "Small Shield", "chain mail", "rank 2", "+2", "12 hexes", "large.",
    "Felines", "game master",
]  # fmt: skip


def sound_rows(count, seed):
    awkward = [each | {"Player": "Pat" * (at % 3 == 1)} for at, each in enumerate(awkward_rows())]
    return random_rows(count, seed) + [each for each in awkward if "_x" not in each["Notes"]]


def test_every_cell_of_the_worked_cases_and_of_random_personas():
    path = workbook(random_rows(40, seed=1) + [cells(case[0]) for case in CASES])
    expected = stored(path)
    planted = rewritten(path, lambda xml: xml.replace("<v>755</v>", "<v>999</v>"), "planted.xlsx")
    assert differences(expected, pypi_engine(planted))[:5] == []
    assert 755 in expected.values()  # so the engine did work out, and did not echo, the planted results
    ratios = by_name(expected, "Combat Ratio")
    for each in shown("roster.csv"):
        assert ratios[each["name"]]["EXPS"] == (each["combat_ratio"] or {}).get("exps")
        assert ratios[each["name"]]["Even match"] == each["even_match"]


@pytest.mark.parametrize(("save", "seed"), [(saved_by_libreoffice, 2), (saved_by_gnumeric, 3)])
def test_whatever_is_typed_is_read_alike(save, seed):
    """Half of the random personas have junk in a cell. Without them, the saved file reads back unchanged."""
    dice, roster = random.Random(seed), sheetgen.load(write(sound_rows(40, seed)))
    headers = COUNTED[1:] + ["Weapon 1", "Damage 1", "Mutations", "Abilities", "Armour", "Interests"] * 4

    def spoilt(persona):
        junk = dice.choice(JUNK)
        return persona.changed({dice.choice(headers): junk if isinstance(junk, str) else exact(junk)})

    personas = [*roster.personas[20:], *map(spoilt, roster.personas[:20])]
    path = Path("junk.xlsx")
    path.write_bytes(package.save(lay_out(replace(roster, personas=personas)), datetime(2027, 1, 1), Steps()))
    saved = save(path)
    found = stored(saved)
    assert [each for each in differences(stored(path), found) if each[0][0] != "Roster" or each[0][2] < 7][
        :5
    ] == []
    assert (
        sum(
            "needs" in each.get("Roster Check")
            for each in by_name(found, "Roster").values()
            if each["Roster Check"]
        )
        > 5
    )

    sound_rows_only = rewritten(saved, lambda xml: _without_rows(xml, 33), "sound.xlsx")
    again = sheetgen.load(sound_rows_only)
    assert [each.cells for each in again.personas] == [each.cells for each in roster.personas[20:]]
    assert (again.house_rules, list(again.own_tabs)) == ([], [])
    assert not [each for each in again.warnings if "sheetgen works out" in each.message]


def test_sheetgen_never_counts_in_silence_a_cell_that_the_formulas_do_not():
    """Wherever it accepts a workbook's row, it gives the figures that the workbook shows."""
    [persona] = sheetgen.load(write([row(Weapon_1="Spear", Armour="Leather")])).personas
    figures = [
        *(rule for tab in RESULT_TABS if tab.shown for rule in tab.rules),
        *(each.bonus for each in ATTACK_LINES),
    ]
    reader, accepted, wrong = PersonaReader(Rulebook()), 0, []
    for header, junk in product((each for each in COUNTED if each[-1] not in "234"), JUNK):
        as_formulas = persona.changed({header: junk if isinstance(junk, str) else exact(junk)})
        reader.errors.clear()
        [ours] = reader.read([Record(Path(), 3, dict(as_formulas.cells), live=True)])
        if not reader.errors and ours.cells != as_formulas.cells and not as_formulas.figures[MISTAKES]:
            accepted += 1
            shown_there = (rule for rule in figures if not isinstance(as_formulas.figures[rule], str))
            wrong += [
                (header, junk) for rule in shown_there if as_formulas.figures[rule] != ours.figures[rule]
            ]
    assert (set(wrong), accepted > 50) == (set(), True)


def _without_rows(xml, first):
    """The Roster's XML, cut off from this row on."""
    is_roster = "Roster_shift+0*" in xml
    return re.sub(rf'<row r="{first}".*</row>', "", xml, flags=re.DOTALL) if is_roster else xml


def test_typos_newcomers_and_house_rules_are_live():
    late = row("Name=Late, Vocation=Spie", EXPS=6000, Weapon_1="Pan", Armour="Bin", Mutations="Third Eyebrow")

    def change(book):
        roster_cell(book, 4, "HPM").value = "lots"
        roster_cell(book, 5, "DEX").value = None
        for header, value in late.items():
            roster_cell(book, 23, header).value = value
        book["Any Persona"]["B1"] = "Late"
        rules_cell(book, "Switches", "First-level bonus", "Value").value = "no"
        rules_cell(book, "Constants", "EXPS base", "Value").value = 50
        rules_cell(book, "Level bonus and Raw", "Spie", "Level bonus").value = 33
        rules_cell(book, "CR: Defence", "601-625", "From").value = 580
        book["Weapons"].append(["Pan", "Strike", "9d6"])
        book["Armour"].append(["Bin", "Armour", 77, 1])
        book["Mutations"].append(["Third Eyebrow", None, 7])

    found = pypi_engine(edited(workbook([row(Name=name) for name in "ABC"]), change))
    assert [
        (each["Worked DEF"], each["CR"] is not None, each["Roster Check"])
        for each in by_name(found, "Roster").values()
    ] == [
        (560, True, None),
        (560, False, "HPM needs a whole number from 0 to 99,999. "),
        (None, False, "DEX needs a whole number from 0 to 99. "),
        (637, True, None),
    ]
    assert found["Any Persona", 1, 9] == "Level 3 Spie"
    suits, shields = (
        [value for (tab, _, at), value in found.items() if (tab, at) == ("Dropdowns", column)]
        for column in (2, 4)
    )
    assert ("Bin" in suits, "Bin" in shields, "Small Shield" in suits, "Small Shield" in shields) == (
        True,
        False,
        False,
        True,
    )

    def mend(book):
        roster_cell(book, 4, "HPM").value, roster_cell(book, 5, "DEX").value = None, 10

    renewed = workbook(edited("edited.xlsx", mend, "mended.xlsx"), "again")
    assert len(sheetgen.load(renewed).house_rules) == 7
    rebuilt = stored(renewed)
    for title in (tab.title for tab in RESULT_TABS if tab.shown):
        assert by_name(found, title)["Late"] == pytest.approx(by_name(rebuilt, title)["Late"])


def test_a_spoilt_table_blanks_the_results_and_stops_sheetgen():
    def spoil(book):
        rules_cell(book, "CR: Move", "3-4", "From").value = 99
        rules_cell(book, "CR: Move", "3-4", "Pluses").value = "two"

    path = edited(workbook([row()]), spoil)
    ada = by_name(pypi_engine(path), "Roster")["Ada"]
    assert (ada["CR"], "CR: Move" in ada["Roster Check"]) == (None, True)
    with pytest.raises(sheetgen.SheetgenError, match=r"Rules tab, row \d+, cell .*CR: Move, Pluses"):
        sheetgen.load(path)


def test_a_grid_that_ends_at_its_last_row():
    """As in Numbers, after some of the Roster's spare rows are deleted."""
    path = workbook([row(Player="Pat")])
    short = rewritten(
        path, lambda xml: re.sub(r"('Roster'!)\$([A-Z]+):\$\2", r"\1$\2$1:$\2$9", xml), "short.xlsx"
    )
    assert differences(stored(path), pypi_engine(short)) == [(("Checks", 7, 2), 33, 9)]
