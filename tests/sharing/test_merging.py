"""The merge, case by case, on snapshots."""

from fractions import Fraction
from itertools import permutations

import pytest

import sheetgen
from sheetgen.fights.plans import FightPlan, Plans
from sheetgen.roster.snapshot import ID_HEADER
from tests.sharing.folders import CSV, GROUPS, REFEREES, Snapshots
from tests.support.rosters import row, write

HERS, HIS = "hers.xlsx", "his.xlsx"
BOTH = [REFEREES, GROUPS]
ZAP = {("Weapons", "Zap"): {"Attack Type": "Shoot", "Damage": "2d6"}}


@pytest.fixture
def folder():
    folder = Snapshots()
    folder.start(
        [
            row("Name=Ada, Player=Pat, Referee Notes=a spy", EXPS=100),
            row("Name=Bo, Player=Quinn, Vocation=Spie", AWE=1, CHA=2, CON=3, DEX=4, INT=5),
            row("Name=Foe", AWE=21, CHA=22, CON=23, DEX=24, INT=25, STR=26),
        ]
    )
    for copy in (HERS, HIS):
        folder.copy(GROUPS, copy)
    return folder


def cells(folder, names, header, prefer=None):
    """By name, having made sure that the order of the files plays no part."""
    results = [
        [(each.name, {**each.cells, **each.own}.get(header)) for each in folder.load(order, prefer).personas]
        for order in permutations(names)
    ]
    assert all(result == results[0] for result in results)
    return dict(results[0])


def conflict(folder, names, prefer=None):
    with pytest.raises(sheetgen.SheetgenError) as caught:
        folder.load(names, prefer)
    return str(caught.value)


def test_files_that_agree_draw_no_message_however_they_spell_it(folder):
    folder.type(CSV, "Ada", EXPS="14,000", Vocation="merc")
    folder.type(GROUPS, "Ada", EXPS=14000, Vocation="Mercenary")
    roster = folder.load([CSV, *BOTH, HERS], None)
    assert (roster.personas[0].level, [*roster.warnings, *roster.notices]) == (4, [])


def test_two_edits_of_one_cell_are_an_error_until_a_file_is_preferred(folder):
    folder.type(HERS, "Ada", EXPS=200)
    folder.type(HIS, "Ada", EXPS=300, Luck=1)
    assert 'Ada: EXPS is changed to "200" in hers.xlsx (row 3) and to "300" in his.xlsx' in conflict(
        folder, [HIS, HERS]
    )
    folder.sync([*BOTH, HERS, HIS], HERS)
    assert (cells(folder, [*BOTH, HIS], "EXPS")["Ada"], cells(folder, [GROUPS], "Luck")["Ada"]) == (200, 1)


@pytest.mark.parametrize(("prefer", "names"), [(REFEREES, ["Ada", "Bo", "Foe"]), (GROUPS, ["Bo", "Foe"])])
def test_a_deletion_against_an_edit(folder, prefer, names):
    folder.save(GROUPS, folder.rows(GROUPS)[1:])
    assert list(cells(folder, BOTH, "EXPS")) == ["Bo", "Foe"]  # her Referee Notes are no edit
    folder.type(REFEREES, "Ada", EXPS=5)
    assert 'Ada: deleted in game-players.xlsx, but EXPS is changed to "5" in game.xlsx' in conflict(
        folder, BOTH
    )
    folder.sync(BOTH, prefer)
    assert list(cells(folder, [*BOTH, CSV, HERS], "EXPS")) == names


def test_a_late_copy_never_undoes_a_later_edit_even_one_that_went_back(folder):
    folder.type(HERS, "Ada", EXPS=200)
    folder.sync([*BOTH, HERS], None)
    folder.type(GROUPS, "Ada", EXPS=100)
    folder.sync(BOTH, None)
    folder.copy(HERS, "again.xlsx")
    folder.type("again.xlsx", "Bo", EXPS=7)
    assert cells(folder, [GROUPS, "again.xlsx"], "EXPS") == {"Ada": 100, "Bo": 7}
    assert not folder.sync([*BOTH, HERS, HIS], None)


def test_a_player_may_go_on_editing_her_own_copy(folder):
    for points in (20, 30, 20):
        folder.type(HERS, "Ada", HPS=points, Notes="kept")
        folder.sync([*BOTH, HERS], None)
        assert cells(folder, [REFEREES], "HPS")["Ada"] == points
    folder.type(HIS, "Ada", HPS=1)
    assert "his.xlsx" in conflict(folder, [*BOTH, HIS])
    # Back where her copy began, it could as well be somebody else's copy under her file's name.
    folder.type(HERS, "Ada", HPS="")
    assert "blank in hers.xlsx" in conflict(folder, [*BOTH, HERS])
    assert cells(folder, [*BOTH, HERS], "HPS", prefer=HERS)["Ada"] is None


def test_each_players_copy_may_be_saved_over_the_groups_file_in_turn(folder):
    for copy, name in ((HERS, "Ada"), (HIS, "Bo")):
        folder.type(copy, name, EXPS=500)
        folder.copy(copy, GROUPS)
        folder.sync(BOTH, None)
    assert cells(folder, [GROUPS], "EXPS") == {"Ada": 500, "Bo": 500}


def test_the_group_may_go_on_with_its_first_workbook_and_only_the_news_is_listed(folder):
    for name, cell in (("Ada", "EXPS 100 to 500"), ("Bo", "EXPS blank to 500")):
        folder.type(HERS, name, EXPS=500)
        folder.type(REFEREES, name, Notes="well played")
        folder.copy(HERS, GROUPS)
        folder.sync(BOTH, None)
        assert sorted(folder.changes) == [
            f"{name}: {cell} (from {GROUPS})",
            f'{name}: Notes blank to "well played" (from {REFEREES})',
        ]


def swap_names(rows):
    rows[0]["Name"], rows[1]["Name"] = "Bo", "Ada"


def sort_without_ids(rows):
    rows[0], rows[1] = rows[1] | {ID_HEADER: rows[0][ID_HEADER]}, rows[0] | {ID_HEADER: rows[1][ID_HEADER]}


TRICKS = {
    "renamed": (lambda rows: rows[0].update(Name="Eve", Player="Sam"), {"Eve": "a spy", "Bo": None}),
    "swapped": (swap_names, {"Bo": "a spy", "Ada": None}),
    "sorted": (sort_without_ids, {"Ada": "a spy", "Bo": None}),
    "copied": (
        lambda rows: rows.insert(0, rows[0] | {"Name": "Eve"}),
        {"Ada": "a spy", "Bo": None, "Eve": None},
    ),
    "reused": (
        lambda rows: rows[0].update(Name="Eve", Player="Sam", AWE=7, CHA=7, CON=7, DEX=7, INT=7),
        {"Bo": None, "Eve": None},
    ),
}


@pytest.mark.parametrize("trick", TRICKS)
def test_the_referees_notes_stay_with_their_persona(folder, trick):
    change, expected = TRICKS[trick]
    rows = folder.rows(GROUPS)
    change(rows)
    folder.save(GROUPS, rows)
    assert cells(folder, BOTH, "Referee Notes") == expected | {"Foe": None}


def test_a_persona_who_is_a_foe_for_a_while_keeps_the_groups_edits(folder):
    folder.type(REFEREES, "Ada", Player="NPC")
    folder.type(GROUPS, "Ada", EXPS=200)
    folder.sync(BOTH, None)
    assert list(cells(folder, [GROUPS], "EXPS")) == ["Bo"]
    folder.type(HERS, "Ada", HPS=3)
    folder.type(REFEREES, "Ada", Player="Pat")
    folder.sync([*BOTH, HERS], None)
    ada = folder.load([GROUPS], None).personas[0]
    assert (ada.exps, ada.hps) == (200, 3)


def test_foes_can_stay_in_a_csv_that_goes_on_being_edited(folder):
    folder.type(GROUPS, "Ada", EXPS=200)
    for level in (2, 3, ""):
        folder.type(CSV, "Foe", Level=level)
        assert cells(folder, [CSV, GROUPS], "EXPS") == {"Ada": 200, "Bo": None, "Foe": None}
        folder.sync([*BOTH, CSV], None)
        assert cells(folder, [REFEREES], "Level")["Foe"] == (level or None)


def test_a_foe_with_a_player_personas_name_is_the_one_numbered_and_keeps_her_place_in_fights(folder):
    folder.change(REFEREES, plans=Plans((FightPlan("Ambush", (("foe", 2),)),)))
    folder.save(GROUPS, [*folder.rows(GROUPS), row("Name=Foe, Player=Sam")])
    folder.sync(BOTH, None)
    assert cells(folder, BOTH, "Player") == {"Ada": "Pat", "Bo": "Quinn", "Foe 2": None, "Foe": "Sam"}
    folder.type(CSV, "Foe", Name="Ogre")
    assert folder.load([CSV, *BOTH], None).plans.fights[0].foes == (("Ogre", 2),)


def test_the_referees_fights_come_before_the_groups(folder):
    folder.change(GROUPS, plans=Plans((FightPlan("Duel", (("Bo", 1),)),)))
    assert folder.load(BOTH, None).encounter().foes[0].persona.name == "Bo"
    folder.change(REFEREES, plans=Plans((FightPlan("Ambush", (("Foe", 2),)),)))
    roster = folder.load(BOTH[::-1], None)
    assert (roster.encounter().foes[0].persona.name, roster.notices[0].file) == ("Foe", GROUPS)
    assert roster.players().plans.fights[0].name == "Duel"


def test_a_weapon_is_the_referees_until_a_player_persona_uses_it(folder):
    folder.change(REFEREES, house_rules=ZAP)
    folder.type(REFEREES, "Foe", **{"Weapon 1": "Zap"})
    folder.change(GROUPS, house_rules={("Weapons", "Sling shot"): {"Attack Type": "Fling"}})
    folder.sync(BOTH, None)
    assert ("Zap" in folder.all_text(GROUPS), "Sling shot" in folder.all_text(GROUPS)) == (False, True)
    folder.type(GROUPS, "Ada", **{"Weapon 1": "Zap"})
    folder.sync(BOTH, None)
    assert folder.load([GROUPS], None).personas[0].attacks[0].damage.startswith("2d6")


def test_house_rules_merge_cell_by_cell(folder):
    folder.change(REFEREES, house_rules={("Weapons", "Axe"): {"Damage": "9d6"}})
    folder.change(GROUPS, house_rules={("Weapons", "Axe"): {"Wate": Fraction(1, 3)}})
    assert folder.load(BOTH, None).rulebook.differences == {
        ("Weapons", "Axe"): {"Damage": "9d6", "Wate": Fraction(1, 3)}
    }
    folder.change(HERS, house_rules={("Weapons", "Axe"): None})
    assert "Weapons, Axe: Damage" in conflict(folder, [REFEREES, HERS])
    folder.sync([*BOTH, HERS], HERS)
    assert folder.load([GROUPS, HIS], None).rulebook.differences == {("Weapons", "Axe"): None}


def test_a_typo_is_placed_in_the_file_where_it_was_made(folder):
    folder.type(HERS, "Bo", DEX="high")
    assert conflict(folder, [REFEREES, HERS]).startswith('hers.xlsx, row 4, DEX: "high"')


def test_of_unrelated_files_the_first_wins_and_the_cells_are_named():
    one = write([row("Player=Pat, Level=4"), row("Name=Guard")], "one.csv")
    two = write([row("Player=pat, Level=2"), row("Name=Guard, STR=18")], "two.csv")
    roster = sheetgen.load(one, two)
    assert [(each.name, each.level) for each in roster.personas] == [("Ada", 4), ("Guard", 1), ("Guard 2", 1)]
    assert 'Ada: Level is "4" in one.csv (row 2) but "2" in two.csv' in str(roster.warnings[0])
    assert sheetgen.load(one, two, prefer=two).personas[0].level == 2
    with pytest.raises(sheetgen.SheetgenError, match="must name one of the files"):
        sheetgen.load(one, prefer=two)
