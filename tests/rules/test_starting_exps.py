import pytest

import sheetgen
from sheetgen.roster.awards import starting_exps
from sheetgen.rules.rulebook import Rulebook
from tests.pages.typing_on import group_workbook, type_on_page
from tests.support.rosters import persona, row, workbook


@pytest.mark.parametrize(("level", "exps"), [(1, 0), (3, 5501), (11, 1_000_001), (13, 1_600_001)])
def test_a_player_persona_with_blank_exps_stands_at_the_start_of_her_level(level, exps):
    found = persona("Player=Ana, Vocation=Spie", Level=level)
    assert found.exps == exps
    assert found.level == level


@pytest.mark.parametrize("spec", ["Level=3", "Player=GM, Level=3", "Player=Ana"])
def test_other_blank_exps_stay_blank(spec):
    assert persona(spec).exps is None


def test_typed_exps_stand_even_below_her_level():
    assert persona("Player=Ana, Level=3, EXPS=0").exps == 0


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ({"Player": "Ana", "Vocation": "spie", "Level": "3rd", "EXPS": 9}, 5501),
        ({"Player": "Ana", "Family": "Robot", "Level": 3}, 4001),
        ({"Player": "NPC", "Vocation": "Spie", "Level": 3}, 0),
        ({"Player": "Ana", "Vocation": "Spie"}, 0),
        ({"Player": "Ana", "Vocation": "Spie", "Level": "soon"}, 0),
    ],
)
def test_where_an_award_counts_from(typed, start):
    assert starting_exps(typed, Rulebook()) == start


def test_an_award_counts_from_the_groups_own_table_of_levels():
    house_rules = Rulebook({("Levels", "Level 3"): {"Spie": 6000}})
    assert starting_exps({"Player": "Ana", "Vocation": "Spie", "Level": 3}, house_rules) == 6000


@pytest.fixture
def workbooks():
    """The referee's and the group's, for a level 3 Spie with blank EXPS."""
    rows = [row("Player=Ana, Vocation=Spie, Level=3")]
    return workbook(rows), group_workbook(rows)


@pytest.mark.parametrize("more_edits", [{}, {"Level": 4}], ids=["alone", "with her new level typed in"])
def test_sync_counts_an_award_from_the_level_that_she_had(workbooks, more_edits):
    referee_workbook, players_workbook = workbooks
    type_on_page(players_workbook, "Ada", {"Gained": [7000], **more_edits})
    sheetgen.sync(referee_workbook, workers=0)
    [ada] = sheetgen.load(referee_workbook).personas
    assert ada.exps == 12_501
    assert ada.level == 4


def test_awards_in_two_copies_count_the_start_of_her_level_once(workbooks):
    referee_workbook, players_workbook = workbooks
    type_on_page(players_workbook, "Ada", {"Gained": [7000]}, to="mailed.xlsx")
    type_on_page(players_workbook, "Ada", {"Gained": [500]})

    def both_awards(question):
        return next(answer for answer in question.answers if answer.file is None)

    sheetgen.sync(referee_workbook, "mailed.xlsx", ask=both_awards, workers=0)
    assert sheetgen.load(referee_workbook).personas[0].exps == 13_001
