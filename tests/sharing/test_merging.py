"""What is taken, and what is asked about. Most tests are on plain workbooks."""

from contextlib import chdir
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import pytest

import sheetgen
from sheetgen.fights.plans import FightPlan, Plans
from sheetgen.roster.snapshot import ID_HEADER
from tests.sharing.editing import CSV, GROUPS, REFEREES
from tests.sharing.workbooks import cells, refusal, rows_of, start, sync
from tests.support.rosters import errors, row, write

HERS, HIS = "hers.xlsx", "his.xlsx"
FOE = "Secret Foe"


def test_files_that_agree_draw_no_message_however_they_spell_it(plain):
    plain.type(CSV, "Ada", EXPS="14,000", Vocation="merc")
    plain.type(GROUPS, "Ada", EXPS=14000, Vocation="Mercenary")
    roster = sheetgen.load(CSV, REFEREES, GROUPS, HERS)
    assert roster.personas[0].exps == 14000
    assert list(roster.warnings) == []


def test_the_order_of_the_files_plays_no_part(plain):
    plain.type(HERS, "Ada", HPS=1, EXPS=3000, Luck=5)
    plain.type(HIS, "Bo", HPS=2)
    plain.type(HIS, "Ada", Notes="limps")
    plain.type(CSV, FOE, HPS=4)
    for order in permutations([CSV, REFEREES, HERS, HIS]):
        assert cells("HPS", *order) == {"Ada": 1, "Bo": 2, "Cy": None, FOE: 4}


def test_conflicts_are_all_listed_until_a_file_is_preferred_and_are_not_asked_twice(plain):
    plain.type(HERS, "Ada", EXPS=3200, HPS=1)
    plain.type(HERS, "Cy", EXPS=100)
    plain.type(HIS, "Ada", EXPS=3300, Luck=1)
    plain.type(REFEREES, "Ada", HPS=2)
    first, second = sorted(refusal(HIS, HERS).splitlines())
    assert first.startswith("Ada, EXPS")
    assert "3,200 in hers.xlsx or 3,300 in his.xlsx" in first
    assert "2 in game.xlsx or 1 in hers.xlsx" in second
    assert "--prefer FILE" in second
    sheetgen.sync(REFEREES, HIS, HERS, prefer=HERS)
    plain.type(HIS, "Ada", Luck=2)
    sync(HIS, HERS)
    assert [cells(header)["Ada"] for header in ("EXPS", "HPS", "Luck")] == [3200, 1, 2]


DOUBTFUL = {
    "fall to level 1": lambda plain: plain.type(HERS, "Ada", EXPS=685),
    "She is gone": lambda plain: plain.save(HERS, rows_of(HERS)[1:]),
    "become a referee persona": lambda plain: plain.type(HERS, "Ada", Player=""),
    "Weapons, Axe, Shots": lambda plain: plain.change(HERS, house_rules={("Weapons", "Axe"): {"Shots": "9"}}),
    "Weapons, Spear: ": lambda plain: plain.change(HERS, house_rules={("Weapons", "Spear"): None}),
    "Weapons, Zap: ": lambda plain: plain.change(
        HERS, house_rules={("Weapons", "Zap"): {"Attack Type": "Shoot", "Damage": "2d6"}}
    ),
    "Encounter": lambda plain: plain.change(HERS, plans=Plans((FightPlan("Duel", (("Bo", 1),)),))),
}


@pytest.mark.parametrize("answer", [1, 2])
@pytest.mark.parametrize("words", DOUBTFUL)
def test_what_a_player_seldom_means_is_a_question(plain, words, answer):
    def held():
        roster = sheetgen.load(REFEREES)
        return [persona.cells for persona in roster.personas], roster.house_rules, roster.plans

    before = held()
    DOUBTFUL[words](plain)
    assert words in refusal(HERS)
    sync(HERS, answers=[answer])
    assert (held() == before) is (answer == 1)
    plain.type(HERS, "Bo", HPS=3)
    assert [change.column for change in sync(HERS).changes] == ["HPS"]


def test_exps_may_be_corrected_within_a_level(plain):
    plain.type(GROUPS, "Ada", EXPS=2700)
    assert [str(change) for change in sync().changes] == ["Ada: EXPS 2,800 to 2,700 (from game-players.xlsx)"]


@pytest.mark.parametrize(("answer", "points"), [(1, {}), (2, {"Ada": 5})])
def test_an_edit_of_a_persona_whom_the_referee_has_deleted(plain, answer, points):
    plain.save(REFEREES, rows_of(REFEREES)[1:])
    sync(HIS)
    plain.type(HERS, "Ada", HPS=5)
    assert "Deleted in one file, but HPS is changed to 5" in sync(HERS, answers=[answer]).asked[0]
    assert cells("HPS", GROUPS) == {"Bo": None, "Cy": None} | points


def swap_names(rows):
    rows[0]["Name"], rows[1]["Name"] = "Bo", "Ada"


def sort_without_ids(rows):
    rows[0], rows[1] = rows[1] | {ID_HEADER: rows[0][ID_HEADER]}, rows[0] | {ID_HEADER: rows[1][ID_HEADER]}


TRICKS = {
    "renamed": (lambda rows: rows[0].update(Name="Eve", Player="Sam"), {"Eve": "secret spy", "Bo": None}),
    "swapped": (swap_names, {"Bo": "secret spy", "Ada": None}),
    "sorted": (sort_without_ids, {"Ada": "secret spy", "Bo": None}),
    "copied": (
        lambda rows: rows.insert(0, rows[0] | {"Name": "Eve"}),
        {"Ada": "secret spy", "Bo": None, "Eve": None},
    ),
    "reused": (
        lambda rows: rows[0].update(Name="Eve", Player="Sam", AWE=7, CHA=7, CON=7, DEX=7, INT=7, STR=7),
        {"Bo": None, "Eve": None},
    ),
}


@pytest.mark.parametrize("trick", TRICKS)
def test_the_referees_notes_stay_with_their_persona(plain, trick):
    change, expected = TRICKS[trick]
    rows = rows_of(GROUPS)
    change(rows)
    plain.save(GROUPS, rows)
    sync(prefer=GROUPS)
    assert cells("Referee Notes") == expected | {"Cy": None, FOE: None}


@pytest.mark.parametrize("name", ["Ada", "Ada the Bold"])
def test_a_foe_that_is_a_copy_of_a_players_row_does_not_take_her_edits(plain, name):
    ada, *others = rows_of(REFEREES)
    plain.save(REFEREES, [ada | {"Player": ""}, ada | {"Name": name, "STR": 18, "CON": 3}, *others])
    plain.type(GROUPS, "Ada", HPS=5)
    sync()
    personas = sheetgen.load(REFEREES).personas
    assert [(persona.player, persona.cells.get("HPS")) for persona in personas[:2]] == [
        (None, None),
        ("Pat", 5),
    ]


@pytest.mark.parametrize(("renamer", "editor"), [(REFEREES, HERS), (HERS, REFEREES)])
def test_a_column_is_renamed_in_one_file_and_edited_in_another(plain, renamer, editor):
    plain.save(renamer, [row | {"Luck": "", "Fate": row.get("Luck", "")} for row in rows_of(renamer)])
    plain.change(renamer, own_columns=["Fate", *(["Tactics"] if renamer == REFEREES else [])])
    plain.type(editor, "Ada", Luck=9)
    sync(HERS)
    plain.type(HERS, "Bo", **{"Fate" if renamer == HERS else "Luck": 1})
    sync(HERS)
    assert cells("Fate", GROUPS) == {"Ada": 9, "Bo": 1, "Cy": None}
    assert sheetgen.load(GROUPS).own_columns == ["Fate"]


def test_a_persona_who_is_a_foe_for_a_while_keeps_the_groups_edits(plain):
    plain.type(REFEREES, "Ada", Player="NPC")
    plain.type(GROUPS, "Ada", EXPS=3200)
    assert "Ada: leaves the group's workbook" in map(str, sync().changes)
    plain.type(HERS, "Ada", HPS=3)
    plain.type(REFEREES, "Ada", Player="Pat")
    sync(HERS)
    ada = sheetgen.load(GROUPS).personas[0]
    assert ada.exps == 3200
    assert ada.hps == 3


def test_foes_can_stay_in_a_csv_that_goes_on_being_edited(plain):
    plain.type(GROUPS, "Ada", EXPS=3200)
    for level in (2, 4, ""):
        plain.type(CSV, FOE, Level=level)
        assert cells("EXPS", CSV, GROUPS) == {"Ada": 3200, "Bo": None, "Cy": None, FOE: None}
        sync(CSV)
        assert cells("Level")[FOE] == (level or None)
    plain.type(CSV, "Ada", EXPS=1)
    assert "3,200 in game.xlsx or 1 in game.csv" in refusal(CSV)


def test_a_foe_with_a_player_personas_name_is_the_one_numbered_and_keeps_her_place_in_fights(plain):
    plain.change(REFEREES, plans=Plans((FightPlan("Ambush", (("secret foe", 2),), 30),)))
    plain.save(GROUPS, [*rows_of(GROUPS), row(Name=FOE, Player="Sam")])
    sync()
    assert [*cells("Player").items()][3:] == [(f"{FOE} 2", None), (FOE, "Sam")]
    plain.type(CSV, FOE, Name="Ogre")
    assert sheetgen.load(CSV, REFEREES).plans.fights == (FightPlan("Ambush", (("Ogre", 2),), 30),)


def test_house_rules_merge_cell_by_cell(plain):
    plain.change(REFEREES, house_rules={("Weapons", "Axe"): {"Damage": "9d6"}})
    plain.change(GROUPS, house_rules={("Weapons", "Axe"): {"Wate": Fraction(1, 3)}})
    sync(answers=[2])
    differences = sheetgen.load(GROUPS).rulebook.differences
    assert differences == {("Weapons", "Axe"): {"Damage": "9d6", "Wate": Fraction(1, 3)}}


def test_a_typo_is_placed_in_the_file_where_it_was_made(plain):
    plain.type(HERS, "Bo", DEX="high")
    assert str(errors(REFEREES, HERS)[0]).startswith('hers.xlsx, row 4, DEX: "high"')


def test_a_workbook_of_another_campaign_is_refused_even_under_the_same_name(plain):
    Path("other").mkdir()
    with chdir("other"):
        start([row("Name=Ada, Player=Pat"), *(row(Name=name, Player=name) for name in ("Xi", "Yo"))])
    assert "another campaign" in refusal(f"other/{GROUPS}")
    assert "another campaign" in refusal(group="other")
    assert len(sheetgen.load(REFEREES, f"other/{GROUPS}").personas) == 6


def test_of_unrelated_files_the_first_wins_and_the_cells_are_named():
    one = write([row("Player=Pat, Level=4"), row("Name=Guard")], "one.csv")
    two = write([row("Player=pat, Level=2"), row("Name=Guard, STR=18")], "two.csv")
    roster = sheetgen.load(one, two)
    levels = [(persona.name, persona.level) for persona in roster.personas]
    assert levels == [("Ada", 4), ("Guard", 1), ("Guard 2", 1)]
    assert "Ada: Level is 4 in one.csv (row 2) but 2 in two.csv" in str(roster.warnings[0])
    assert sheetgen.load(one, two, prefer=two).personas[0].level == 2
    with pytest.raises(sheetgen.SheetgenError, match="must name one of the files"):
        sheetgen.load(one, prefer=two)


def test_an_unrelated_file_wins_over_a_workbook_only_if_it_comes_first(plain):
    other = write([row(Name="Orc"), row("Player=Pat, EXPS=2800, DEX=3, Weapon 1=Axe")], "other.csv")
    assert [*cells("DEX", other, REFEREES).items()][:2] == [("Orc", 10), ("Ada", 3)]
    assert cells("DEX", REFEREES, other)["Ada"] == 15
    assert cells("Luck", other, REFEREES)["Ada"] == "3"
