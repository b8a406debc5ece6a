"""The formulas, run by real spreadsheet engines, give what Python gives."""

import random

import pytest

import sheetgen
from sheetgen.formula.values import exact, plain
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.rulebook import Rulebook
from sheetgen.workbook.layout import RESULT_TABS, ROSTER_RESULTS
from tests.rules.cases import CASES
from tests.support.engines import (
    ENGINES,
    alike,
    by_name,
    differences,
    pypi_engine,
    records,
    rewritten,
    stored,
)
from tests.support.rosters import (
    CAMPAIGN,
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

every_engine = pytest.mark.parametrize("engine", ENGINES)


@every_engine
def test_every_cell_of_300_random_personas(engine):
    path = workbook(random_rows(300, seed=1) + [cells(case[0]) for case in CASES])
    found = engine(path)
    assert differences(stored(path), found)[:5] == []
    ratios, tables = by_name(found, "Combat Ratio"), by_name(found, "Attack Tables")
    personas = shown("roster.csv")
    assert sum(each["combat_ratio"] is not None for each in personas) > 200
    for each in personas:
        ratio, strike = each["combat_ratio"] or {}, each["attack_table"]["strike"] or {}
        assert alike(ratios[each["name"]]["CR"], ratio.get("cr"))
        assert ratios[each["name"]]["EXPS"] == ratio.get("exps")
        assert tables[each["name"]]["Strike Raw"] == strike.get("raw")


@every_engine
def test_the_persona_pages(engine):
    path = workbook(random_rows(25, seed=2) + [cells(case[0]) for case in CASES])
    assert differences(stored(path), engine(path))[:5] == []


@pytest.mark.parametrize("engine", ENGINES[1:])
def test_names_that_look_like_wildcards_find_their_own_page(engine):
    path = workbook([each | {"Notes": ""} for each in awkward_rows()])
    assert differences(stored(path), engine(path))[:5] == []


@every_engine
def test_a_planted_wrong_result_is_caught(engine):
    path = rewritten(workbook([row()]), lambda xml: xml.replace("<v>755</v>", "<v>999</v>"), "planted.xlsx")
    assert (("Attack Tables", 3, 4), 999, 755) in differences(stored(path), engine(path))


JUNK = [
    "x", " ", "-", "n/a", "12", "1/2", "3rd", "*", "?", "~", "none", "highest",
    "TRUE", -1, 0, 2.5, 7, 160, 1e7, "merc", " SPIE ", "Alien", "robot", "yes", "NO", "cha", "Sotto (2)",
    "area fling", "Psionic", "2D8 + 1", "d8", "2d", "2d6 1", "1d6-1d4", "1e3", "1-2", "007", "+3", "1d6+0",
    "bow", "long sword", "lazer rifle", "Spear\u00a0", "Sp*", "Weapon", "Pack", "packs, herds;",
    "Combot, Heavy Offensive", "<packs>", "Haste, wings\nHASTE", "total carapace", "Carapace", "Wing?",
    ";" * 12,
]  # fmt: skip


@pytest.mark.parametrize("engine", ENGINES[1:])
def test_whatever_is_typed_is_read_alike_or_draws_the_message(engine):
    dice, rows = random.Random(3), random_rows(400, seed=3)
    computed = [header for header, field in FIELDS.items() if not field.kind.prose][1:]
    path = workbook(rows)
    typed = [dict(each.cells) for each in sheetgen.load(path).personas]

    def spoil(book):
        for at, each in enumerate(typed):
            header = dice.choice(computed + ["Weapon 1", "Damage 1", "Mutations", "Abilities"] * 6)
            junk = roster_cell(book, at + 3, header).value = dice.choice(JUNK)
            each[header] = junk if isinstance(junk, str) else exact(junk)

    found = engine(edited(path, spoil))
    assert not [value for value in found.values() if str(value).startswith("#")]
    program, roster = Rulebook().program, records(found, "Roster")
    quiet = 0
    for at, each in enumerate(typed):
        figures, on_roster = program.run(each), roster[at + 3]
        for header, rule in ROSTER_RESULTS.items():
            assert alike(on_roster[header], None if figures[rule] == "" else plain(figures[rule])), (
                header,
                each,
            )
        quiet += on_roster["Roster Check"] is None
    assert 20 < quiet < 380

    # Whichever rows sheetgen accepts, a figure that the workbook shows is the one that sheetgen gives.
    with pytest.raises(sheetgen.SheetgenError) as caught:
        sheetgen.load("edited.xlsx")
    refused = {problem.row for problem in caught.value.problems}
    assert all(roster[number]["Roster Check"] for number in refused)
    sound = edited(
        "edited.xlsx",
        lambda book: [book["Roster"].delete_rows(number) for number in sorted(refused, reverse=True)],
        "sound.xlsx",
    )
    ratios = by_name(found, "Combat Ratio")
    for each in shown(sound):
        cr = ratios[each["name"]]["CR"]
        assert cr is None or alike(cr, each["combat_ratio"]["cr"]), each["name"]


def test_a_typo_blanks_only_what_depends_on_it():
    def spoil(book):
        roster_cell(book, 3, "HPM").value = "lots"
        roster_cell(book, 4, "DEX").value = None
        roster_cell(book, 5, "Vocation").value = "Mercenery"

    found = by_name(pypi_engine(edited(workbook([row(Name=name) for name in "ABCD"]), spoil)), "Roster")
    assert [
        (each["Strike Skilled"], each["CR"] is not None, each["Roster Check"]) for each in found.values()
    ] == [
        (130, False, "HPM needs a whole number from 0 to 99,999. "),
        (None, False, "DEX needs a whole number from 0 to 99. "),
        (None, False, "Vocation needs a choice from its list. "),
        (130, True, None),
    ]


def test_a_typo_in_the_air_move_blanks_the_flying_factor():
    path = edited(workbook([row()]), lambda book: setattr(roster_cell(book, 3, "Move Air"), "value", "fast"))
    found = by_name(pypi_engine(path), "Combat Ratio")["Ada"]
    assert (found["Flying pluses"], found["Burrowing pluses"], found["CR"]) == (None, 0, None)


def test_spare_rows_and_the_picker_serve_a_persona_added_later():
    late = row("Name=Late, Vocation=Spie", EXPS=6000, Weapon_1="Fusion Pistol", Mutations="Wings")

    def add(book, number=23):
        for header, value in late.items():
            roster_cell(book, number, header).value = value
        book["Ada"]["A1"] = "Late"

    path = workbook([row()])
    found, [expected] = pypi_engine(edited(path, add)), shown(write([late], "late.csv"))
    assert by_name(found, "Roster")["Late"]["CR"] == expected["combat_ratio"]["cr"]
    assert (found["Ada", 3, 1], found["Ada", 10, 2]) == ("Level 3 Anthro Spie", 190)
    assert ("Roster", 1, 2) not in found

    past = edited(path, lambda book: add(book, 60))
    assert "below the last spare row" in pypi_engine(past)["Roster", 1, 2]
    assert shown(past)[1] == expected


def house_rules(book):
    rules_cell(book, "Switches", "First-level bonus", "Value").value = "no"
    rules_cell(book, "Constants", "EXPS base", "Value").value = 50
    rules_cell(book, "Level bonus and Raw", "Spie", "Level bonus").value = 33
    rules_cell(book, "CR: Defence", "601-625", "From").value = 580
    rules_cell(book, "CR: Aliens", "Packs", "Multiplier").value = 1.1
    rules_cell(book, "Attack types", "Area Fling", "Force added").value = "yes"
    book["Weapons"].append(["Frying Pan", "Strike", "9d6"])
    book["Mutations"].append(["Third Eyebrow", None, 7])
    roster_cell(book, 3, "Weapon 3").value = "frying pan"
    roster_cell(book, 4, "Mutations").value = "Third Eyebrow"
    for cell, value in {"B12": "Toll Raider", "C12": 4, "B14": "gutter maw"}.items():
        book["Encounter"][cell] = value


@every_engine
def test_house_rules_and_picks_are_live_and_carry_over(engine):
    original = workbook(CAMPAIGN)
    changed = edited(original, house_rules)
    found, rebuilt = engine(changed), stored(workbook(changed, "again"))
    results = [tab.title for tab in RESULT_TABS if tab.shown]
    assert [
        each
        for each in differences(found, rebuilt)
        if each[0][0] in results or (each[0][0] == "Encounter" and each[0][1] < 11 and each[0][2] < 14)
    ] == []
    assert len(differences(stored(original), rebuilt)) > 100
    assert len(sheetgen.load(changed).house_rules) == 8
    assert sheetgen.load("again/edited.xlsx").house_rules == sheetgen.load(changed).house_rules


@pytest.mark.parametrize(
    ("key", "label", "value"), [("3-4", "From", 99), ("3-4", "Pluses", "two"), ("3-4", "Multiplier", None)]
)
def test_a_spoilt_table_blanks_the_results_and_stops_sheetgen(key, label, value):
    path = edited(
        workbook([row()]), lambda book: setattr(rules_cell(book, "CR: Move", key, label), "value", value)
    )
    found = pypi_engine(path)
    ada = by_name(found, "Roster")["Ada"]
    assert (ada["CR"], "Rules tab" in ada["Roster Check"], found["Rules", 4, 3]) == (None, True, "CR: Move")
    with pytest.raises(sheetgen.SheetgenError, match=rf"Rules tab, row \d+, cell .*CR: Move, {label}"):
        sheetgen.load(path)
