import pytest

from sheetgen.roster.awards import starting_exps
from sheetgen.rules.rulebook import Rulebook
from tests.support.rosters import persona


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
