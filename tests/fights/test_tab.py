"""The Encounter tab, recalculated in real engines and read back."""

import re
from contextlib import closing
from dataclasses import replace

import openpyxl
import pytest

import sheetgen
from sheetgen.fights.plans import FightPlan, Plans
from sheetgen.workbook.tabs.encounter_layout import FIRST_ROW
from tests.fights.planned import planned
from tests.support.engines import differences, gnumeric, in_libreoffice, pypi_engine, rewritten
from tests.support.rosters import ROOT, edited, random_rows, roster_column, row, workbook, write

TAB = "Encounter"
GUIDE = "Live guide: party's strength over the foes'"
CAST = [
    row(Name="Ada", Player="Pat"),
    row("Name=Bo, Player=Pat, Vocation=Spie, DEF=700, Weapon 1=Axe"),
    row("Name=Rat, HPM=9"),
    row("Name=Bear, Family=Robot, HPM=90, Weapon 1=Pipe Bomb"),
    row("Name=Cy, Player=Pat, HPM=10, HPS=-5"),
    row("Name=Di, Player=Pat, In Party=no"),
]
NIGHT = Plans(
    (
        FightPlan("Bridge", (("Rat", 4), ("Bear", "")), 12),
        FightPlan("K* 2?", (("Bear", 3), ("Rat", 2), ("Rat", 9))),
        FightPlan("Later", ()),
    )
)


def built(source, plans, out="out"):
    roster = replace(sheetgen.load(source), plans=plans)
    return sheetgen.build(roster, out, outputs=["workbook"]).files[0]


def saved(path):
    """Only this tab, since reading them all is slow."""
    with closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book:
        rows = book[TAB].iter_rows(min_row=1, min_col=1, max_row=200, values_only=True)
        cells = {(row, at): value for row, values in enumerate(rows, 1) for at, value in enumerate(values, 1)}
    return {place: value for place, value in cells.items() if value not in (None, "")}


def on_the_tab(values):
    return {place[1:]: value for place, value in values.items() if place[0] == TAB}


def totals(cells):
    """Each label above the lists, with the figure beside it."""
    labels = [(row, at) for row, at in cells if 3 < row < 8 and at in (1, 8)]
    return {cells[row, at]: cells.get((row, at + 2)) for row, at in labels} | {"alert": cells.get((3, 1))}


def shares(cells):
    return [
        (cells[row, 9], cells.get((row, 10))) for row, at in sorted(cells) if at == 9 and row >= FIRST_ROW
    ]


@pytest.mark.parametrize("engine", [pypi_engine, gnumeric])
def test_every_formula_gives_what_sheetgen_stored(engine):
    rows = [each | {"Player": "Pat" if at % 2 else ""} for at, each in enumerate(random_rows(10, seed=8))]
    foes = tuple((each["Name"], at) for at, each in enumerate(rows[::2], 1))
    path = built(write(rows), Plans((FightPlan("One", foes[:1]), FightPlan("Two*", foes)), picked="two*"))
    found = on_the_tab(engine(path))
    assert differences(found, saved(path)) == []
    assert totals(found)[GUIDE] == pytest.approx(sheetgen.load(path).encounter().live_guide)


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    """The workbook as LibreOffice saves it after each of a referee's edits."""
    folder = tmp_path_factory.mktemp("session")
    path = built(write(CAST, folder / "cast.csv"), NIGHT, folder)
    bear_joins = ["type", "Roster", f"{roster_column('Player')}6", "Gus"]
    picks = [["type", TAB, f"H{at}", name] for at, name in ((13, "Rat"), (14, "Bo"), (16, "bo"), (17, "Cy"))]
    edits = {
        "picked": [["type", TAB, "C4", "k* 2?"], bear_joins],
        "continued": [["type", TAB, "B71", "Rat"], ["type", TAB, "C4", "Later"], *picks],
        "mistaken": [["type", TAB, "B12", "Nobody"], ["type", TAB, "C4", "Bridge"]],
        "moved": [["move", "B13:C13", "B12"], ["unprotect", TAB], ["delete", 15]],
        "inserted": [["insert", 13], ["type", TAB, "B13", "Rat"]],
    }
    saves = {name: folder / f"{name}.xlsx" for name in edits}
    steps = [step for name in edits for step in (*edits[name], ["save", str(saves[name])])]
    in_libreoffice(path, ["go to", TAB], *steps)
    return saves


@pytest.mark.parametrize(
    ("edit", "name", "kinds", "party"),
    [
        ("picked", "K* 2?", 3, 3),
        ("continued", "Later", 1, 2),
        ("moved", "Bridge", 1, 2),
    ],
)
def test_the_totals_follow_an_edit_and_equal_sheetgens(session, edit, name, kinds, party):
    roster, cells = sheetgen.load(session[edit]), saved(session[edit])
    fight, found = roster.encounter(), totals(cells)
    assert (fight.name, len(fight.foes), len(fight.party), list(roster.warnings)) == (name, kinds, party, [])
    assert (found["Totals are for"], found["Total EXPS"], found["alert"]) == (name, fight.exps, None)
    assert (found["Total CR"], found[GUIDE]) == pytest.approx((fight.cr, fight.live_guide))
    assert found["The guide favours"].startswith("the party" if fight.live_guide > 1 else "the foes")
    assert shares(cells) == [(each.persona.name, each.share) for each in fight.party]


@pytest.mark.parametrize(
    ("edit", "alert"), [("mistaken", "row that has a note"), ("inserted", "was inserted")]
)
def test_an_edit_that_it_cannot_follow_blanks_the_totals_and_says_why(session, edit, alert):
    found = totals(saved(session[edit]))
    assert (alert in found["alert"], found["Total CR"], found[GUIDE]) == (True, None, None)


def test_a_foe_in_an_inserted_row_is_still_read(session):
    assert sheetgen.load(session["inserted"]).plans.fights[0].foes == (
        ("Bear", ""),
        ("Rat", ""),
    )


def test_a_formula_typed_over_a_total_is_reported():
    def type_over(xml):
        is_the_tab = "Encounter_Pick," in xml
        return (
            re.sub(r'(<c r="J6"[^>]*>)<f>.*?</v>', r"\1<f>2*500</f><v>1000</v>", xml) if is_the_tab else xml
        )

    path = built(write(CAST), NIGHT)
    [warning] = sheetgen.load(rewritten(path, type_over, "typed.xlsx")).warnings
    assert (warning.column, warning.value) == ("cell J6", "1000")
    assert f'"{sheetgen.load(path).encounter().exps}"' in warning.message


def test_any_number_of_fights_come_back_as_they_were():
    fights = tuple(FightPlan(f"={at}", (("Ada", at + 1), ("Ada", "")), at or "") for at in range(50))
    plans = Plans((*fights, FightPlan("Empty", (), 7)), picked="=49", party=("Ada",))
    path = built(write([row()]), plans)
    assert sheetgen.load(path).plans == plans
    assert totals(saved(path))["Total CR"] == 51 * sheetgen.load(path).personas[0].combat_ratio.cr


def test_rows_are_gathered_into_fights_by_name():
    rows = [("", "Ada"), ("Den", "Ada", 2), (), ("", "Ada", 3), ("Pit", "Ada", 4), (" den ", "Ada", 5)]
    path = planned(workbook([row()]), rows, then=lambda book: book[TAB].insert_rows(1))
    fights = sheetgen.load(path).plans.fights
    assert [(each.name, [count for _, count in each.foes]) for each in fights] == [
        ("Fight 1", [""]),
        ("Den", [2, 3, 5]),
        ("Pit", [4]),
    ]


@pytest.mark.parametrize("cell", ["A11", "B11"])
def test_a_changed_header_is_reported(cell):
    path = planned(workbook([row()]), [("Den", "Ada")], then=lambda book: book[TAB].__setitem__(cell, "x"))
    [warning] = sheetgen.load(path).warnings
    assert "its fights are not read" in warning.message


def test_format_1_picks_become_one_fight():
    def pick(book):
        for cell, value in {"A13": "Ada", "B13": 4, "A24": "Bo", "A29": "Cy"}.items():
            book[TAB][cell] = value

    plans = sheetgen.load(edited(ROOT / "tests" / "workbook" / "format-1.xlsx", pick)).plans
    assert (plans.fights[0].name, plans.fights[0].foes[-1], plans.party[0]) == ("Fight 1", ("Bo", ""), "Cy")


def test_a_tab_with_no_apart_column_is_read_as_format_2_has_it():
    rows = [("Den", "Ada", 4), ("", "Bo"), ("Pit", "Bo", 2)]
    old = planned(workbook([row()]), rows, "Pit", ["Cy"], then=lambda book: book[TAB].delete_cols(4))
    fights = FightPlan("Den", (("Ada", 4), ("Bo", ""))), FightPlan("Pit", (("Bo", 2),))
    assert sheetgen.load(old).plans == Plans(fights, "Pit", ("Cy",))
