from fractions import Fraction

import pytest

from sheetgen.parsing.braces import work_out_braces
from sheetgen.rules.tables.catalogues import MUTATIONS
from tests.support.rosters import persona


def test_weapons_and_shield_are_carried_and_armour_is_free():
    gear = persona("Weapon 1=Axe, Shield=Small Shield, Armour=Chain, Equipment=Rope (2 kg); Map").gear
    assert (gear["carried"], [each["name"] for each in gear["arms"]]) == (
        Fraction("6.8"),
        ["Axe", "Small Shield"],
    )


@pytest.mark.parametrize(
    ("kilos", "load"),
    [
        (0, "Free"),
        (3, "Light"),
        (3.75, "Normal"),
        (22.5, "Burdened"),
        (37.5, "Lift only"),
        (45, "Lift only"),
        (46, "Too heavy"),
    ],
)
def test_a_load_is_named_and_changes_no_figure(kilos, load):
    found = persona(Equipment=f"Rocks ({kilos} kg)")
    assert found.gear["load"] == load
    assert found.moves == {"land": 4}
    assert found.initiative == 11
    assert found.combat_ratio == persona().combat_ratio
    assert found.burdened == {"move": 2, "initiative": 7}


@pytest.mark.parametrize(
    ("kilos", "slowed"),
    [
        (0, None),
        (22, None),
        (30, {"moves": {"land": 5, "water": 0}, "initiative": 7}),
        (40, {"moves": {"land": 0, "water": 0}, "initiative": 5}),
        (99, {"moves": {"land": 0, "water": 0}, "initiative": 5}),
    ],
)
def test_a_heavy_load_gives_slower_figures_beside_the_plain_ones(kilos, slowed):
    found = persona("Move=9, Move Water=4", Equipment=f"Rocks ({kilos} kg)")
    assert found.gear["slowed"] == slowed


@pytest.mark.parametrize(
    ("spec", "kilos"),
    [
        ("Family=Alien, Size=large", 30),
        ("Family=Alien, Size=Nano", 1.5),
        ("Family=Alien", 15),
        ("Size=Large", 15),
    ],
)
def test_size_scales_only_an_aliens_allowance(spec, kilos):
    assert persona(spec).wate_allowance == kilos


def test_a_mutation_has_her_own_figures_and_note():
    found = persona(
        MND=14, Level=3, Mutations="aisthoclasis (eyes, mostly); Third Eyebrow; Carapace (slight) (red)"
    )
    known, unknown, variant = found.mutation_details
    assert [known[key] for key in ("name", "note", "range", "duration", "frequency")] == [
        "Aisthoclasis",
        "eyes, mostly",
        "17 hexes",
        "5 units",
        "3 a day",
    ]
    assert (unknown["known"], unknown["effect"], variant["name"], variant["note"]) == (
        False,
        None,
        "Carapace (slight)",
        "red",
    )
    assert [each.pluses for each in found.working if each.factor == "Mutation"] == [6, 1]


@pytest.mark.parametrize(
    ("text", "worked"),
    [
        ("{L/7} aliens", "1 aliens"),
        ("{L-9}", "1"),
        ("{MND+L} hexes", "MND+L hexes"),
        ("{1/0} {9**9} {L(}", "1/0 9**9 L("),
    ],
)
def test_sums_in_braces(text, worked):
    assert work_out_braces(text, {"L": 2, "MND": None}) == worked


def test_every_sum_in_the_catalogue_can_be_worked_out():
    scores = dict.fromkeys(["AWE", "CHA", "CON", "MND", "STR", "L"], 9)
    sums = [text for row in MUTATIONS.rows for text in row if "{" in str(text)]
    assert len(sums) > 100
    assert [
        text for text in sums if work_out_braces(text, scores) == text.replace("{", "").replace("}", "")
    ] == []
