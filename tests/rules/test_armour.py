import pytest

import sheetgen
from tests.support.rosters import persona, row, write


@pytest.mark.parametrize(
    ("spec", "defence", "move", "penalty"),
    [
        ("Armour=Chain, DEX=14, STR=9", 681, 4, 20),
        ("Armour=Plate Armour, DEX=12, STR=11", 700 + 3 * 12, 3, 25),  # STR 11 takes 5 to 3
        ("Armour=Padded, DEX=12, STR=8", 550 + 6 * 12, 5, 10),  # and STR 8 takes 2 to 0
        ("Armour=Industrial Vac Suit, DEX=20, STR=2", 600, 4, 40),  # the DEX term stops at 0
        ("Armour=Industrial Vac Suit, DEX=9, STR=2", 600, 0, 40),  # and so does Move
        ("Armour=leather, Shield=shield large, Extra DEF=-15", 500 + 50 + 50 + 60 - 15, 4, 5),
        ("Mutations=Carapace (total); Static Quills", 560 + 199 + 101, 4, 0),
        ("Genus=Equine", 560, 7, 0),
        ("Genus=equine (moose)", 560, 7, 0),
        ("Genus=Rodent", 560, 5, 0),
        ("Genus=feline, DEX=15, Armour=Chain", 500 + 125 + 4 * 15, 7, 20),
        ("Genus=Rodentia, DEX=12", 572, 6, 0),
        ("Family=Robot, Genus=Equine, Armour=Chain, Extra DEF=30", 730, 8, 0),
        ("Family=Alien, Genus=Equine, Armour=Chain, DEF=510, Move=9", 510, 9, 20),
    ],
)
def test_def_move_and_task_difficulty(spec, defence, move, penalty):
    found = persona(spec)
    assert (found.defence, found.moves["land"], found.task_penalty) == (defence, move, penalty)


def test_typed_figures_are_final_and_both_are_shown():
    roster = sheetgen.load(write([row("Armour=Chain, DEX=14, STR=9, DEF=600, Move=6")]))
    [found] = roster.personas
    both = [
        "DEF is typed as 600; with Chain it would be 681.",
        "Move is typed as 6; with Chain it would be 4.",
    ]
    assert (found.defence, found.moves, found.overrides) == (600, {"land": 6}, both)
    assert ([each.message for each in roster.notices], list(roster.warnings)) == (both, [])


@pytest.mark.parametrize("spec", ["DEF=600, Move=9", "Armour=Chain, DEX=14, STR=9, DEF=681, Move=4"])
def test_a_typed_figure_that_hides_nothing_draws_no_note(spec):
    assert persona(spec).overrides == []


@pytest.mark.parametrize(
    ("header", "text"),
    [
        ("Armour", "an old coat"),
        ("Shield", "Chain"),
        ("Extra DEF", "helmet"),
        ("Size", "tall"),
        ("Weapon Skill 1", "good"),
        ("Range 1", "far"),
    ],
)
def test_a_misfit_in_a_newer_column_is_kept_and_not_counted(header, text):
    roster = sheetgen.load(write([row(**{header: text}), row(Name="Plain")]))
    found, plain = roster.personas
    assert (found.uncounted, [each.column for each in roster.warnings]) == ([(header, text)], [header])
    assert found.results | {"name": "Plain"} == plain.results
