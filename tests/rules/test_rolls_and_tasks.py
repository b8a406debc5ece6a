import pytest

from tests.support.rosters import persona


def test_the_books_examples():
    assert persona("DEX=11, Level=3").rolls["DEX"] == 25 - 11
    assert persona("DEX=12, Level=4").initiative == 31 - 15
    assert persona("Family=Robot, INT=15, Level=3").control_factor == 24
    found = persona("Level=6, Interests=Repair-4, Expertise=Engines-2")
    assert (found.task_bonus, found.interests[0]["bonus"], found.expertise[0]["bonus"]) == (12, 4, 12)


def test_saves():
    spec = "Level=2, AWE=5, CON=7, MND=9"
    assert persona(spec).saves == {"poison": 9, "psionic": 11, "ambush": 7}
    assert persona(spec, Family="Robot").saves == {"poison": None, "psionic": None, "ambush": 7}
    assert (persona(MND="").saves["psionic"], persona().control_factor) == (None, None)


@pytest.mark.parametrize(("level", "bonus"), [(1, 1), (4, 4), (5, 10), (8, 16), (9, 27), (12, 36), (13, 52)])
def test_the_level_bonus_to_tasks(level, bonus):
    assert persona(Level=level).task_bonus == bonus


@pytest.mark.parametrize(
    "typed", ["Repair-2; X-ray", "Repair 2, X-ray", "Repair\nX-ray\nrepair", "Repair - 2; X-ray-1"]
)
def test_ranks_as_they_are_typed(typed):
    assert persona(Level=3, Expertise=typed).expertise == [
        {"name": "Repair", "rank": 2, "bonus": 6},
        {"name": "X-ray", "rank": 1, "bonus": 3},
    ]


@pytest.mark.parametrize(
    ("spec", "left"),
    [
        ("INT=10", (4, 4, 1)),
        ("INT=12, Level=6, Interests=Covert-3; Social, Expertise=Locks-20, Gifts=Hide", (5, 0, 2)),
        ("Vocation=Nothing, INT=18, CHA=13, SOC=900", (5, 5, 1)),
    ],
)
def test_choices_left(spec, left):
    assert tuple(persona(spec).choices_left.values()) == left


def test_a_veteran_with_24_kinds_of_expertise_has_them_all():
    names = [f"Art{letter}" for letter in "abcdefghijklmnopqrstuvwx"]
    assert [each["name"] for each in persona(Level=20, Expertise="; ".join(names)).expertise] == names


def test_without_a_vocation_there_is_nothing_to_choose():
    assert persona("Family=Robot, Vocation=").choices_left is None
