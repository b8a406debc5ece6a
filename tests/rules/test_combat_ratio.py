import re
from fractions import Fraction

import pytest

import sheetgen
from sheetgen.formula.evaluate import Program
from sheetgen.formula.nodes import Input
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.tables import ratio_tables
from sheetgen.rules.wording.ratio import fair_fight, ratio_text
from tests.rules.printed_tables import PRINTED
from tests.support.rosters import persona, row, write

# A persona whose factor has just this value.
BANDS = {
    "Attacks": ("Attacks", lambda value: {"Attacks": value}),
    "Damage": ("Damage", lambda value: {"Family": "Alien", "Attack Type 1": "Psionic", "Damage 1": value}),
    "Move": ("Move", lambda value: {"Move": value}),
    "Hit Points": ("Hit points", lambda value: {"HPM": value}),
    "Attribute": ("Attribute", lambda value: {"MND": value}),
    "Defence": ("Defence", lambda value: {"DEF": value}),
}
OVERLAPS = {("401-500", 500), ("751-775", 775), ("951-1000", 1000)}


def ends(label):
    numbers = [int(each) for each in re.findall(r"\d+", label)]
    if label.startswith(("<", "less")):
        return [0, numbers[0] - 1]
    return [numbers[0] + 1, numbers[0] * 2] if label.startswith("Above") else numbers


def line(found, factor):
    [match] = [each for each in found.working if each.factor == factor]
    return match.row, match.pluses, float(match.multiplier)


def rated(**cells):
    return persona("HPM=30, DEF=600, Move=6", **cells)


@pytest.mark.parametrize("table", BANDS)
def test_both_ends_of_every_band(table):
    factor, cells = BANDS[table]
    cases = [
        (each, value)
        for each in PRINTED[table]
        for value in ends(each[0])
        if (each[0], value) not in OVERLAPS
    ]
    rows = [
        row("HPM=30, DEF=600, Move=6", Name=f"P{at}", **cells(value)) for at, (_, value) in enumerate(cases)
    ]
    assert [line(each, factor) for each in sheetgen.load(write(rows)).personas] == [
        printed for printed, _ in cases
    ]


def test_both_ends_of_every_skilled_band():
    looked_up = [
        ratio_tables.SKILLED.banded(Input("Skilled"), label) for label in ("Row", "Pluses", "Multiplier")
    ]
    program = Program(Rulebook().columns)
    for printed in PRINTED["Skilled"]:
        for value in ends(printed[0]):
            assert tuple(program.run({"Skilled": value})[each] for each in looked_up) == printed
    assert program.run({"Skilled": 25})[looked_up[0]] == "<25"


@pytest.mark.parametrize(
    ("column", "value", "factor", "printed"),
    [
        ("Move", 2, "Move", "less than 2"),
        ("Move", 15, "Move", "13-14"),
        ("Attacks", 7, "Attacks", "6"),
        ("DEF", 400, "Defence", "less than 400"),
        ("DEF", 500, "Defence", "500-600"),
        ("DEF", 775, "Defence", "775-800"),
        ("DEF", 1000, "Defence", "1000-1100"),
        ("HPM", 0, "Hit points", "less than 10"),
    ],
)
def test_gaps_and_overlaps(column, value, factor, printed):
    assert line(persona(**{column: value}), factor)[0] == printed


@pytest.mark.parametrize(("name", "pluses", "multiplier"), PRINTED["Attack Type"])
def test_attack_types(name, pluses, multiplier):
    assert line(rated(Attack_Type_1=name, Damage_1="1d6"), "Attack type")[1:] == (pluses, multiplier)


@pytest.mark.parametrize(("name", "per_level", "multiplier"), [*PRINTED["Vocation"], ("Nomad", 0, 1)])
def test_vocations(name, per_level, multiplier):
    assert line(rated(Vocation=name, Level=3), "Vocation")[1:] == (3 * per_level, multiplier)


@pytest.mark.parametrize(("at", "printed"), list(enumerate(PRINTED["Ability"])))
def test_abilities_count_for_their_own_family_only(at, printed):
    name, pluses, multiplier = printed
    family, other = ("Alien", "Robot") if at < 8 else ("Robot", "Alien")
    plain, able = (
        rated(Family=family).combat_ratio,
        rated(Family=family, Abilities=f"{name}; {name}").combat_ratio,
    )
    assert (able.pluses - plain.pluses, able.multiplier / Fraction(plain.multiplier)) == (pluses, multiplier)
    assert rated(Family=other, Abilities=name).combat_ratio == rated(Family=other).combat_ratio
    assert "Another family" in str(sheetgen.load(write([row(Abilities=name)])).warnings[0])


def test_flying_and_burrowing_add_rows_of_their_own():
    found = rated(Move_Air=9, Abilities="Burrowing; Flying")
    assert [line(found, name)[1:] for name in ("Move", "Flying", "Burrowing")] == [(3, 1), (2, 2), (2, 3)]


def test_alien_abilities_are_set_aside_with_tools_and_the_working_says_so():
    assert line(rated(Family="Alien", With_Tools="yes", Abilities="Swarms"), "Ability") == (
        "not counted: with tools",
        0,
        1,
    )


def test_the_most_dangerous_type_depends_on_the_other_pluses():
    both = {"Attack_Type_1": "Flotto", "Damage_1": "1", "Attack_Type_2": "Psionic", "Attacks": 1}
    assert line(rated(**both), "Attack type")[0] == "Flotto"
    assert line(rated(**both, Extra_Pluses=90), "Attack type")[0] == "Psionic"
    assert line(rated(Attack_Type_1="Invisible", Attack_Type_2="Psionic"), "Attack type")[0] == "Invisible"


def test_a_nothing_with_a_fusion_pistol_beats_a_nomad_with_a_bow():
    nothing, nomad = persona(Vocation="Nothing", Weapon_1="fusion pistol"), persona(Weapon_1="large bow")
    assert nothing.combat_ratio.cr > nomad.combat_ratio.cr


def test_each_mutation_is_a_line_once():
    found = persona(Level=3, Mutations="life leech, Wings; Third Eyebrow; wings")
    lines = [
        (each.value, each.pluses, each.multiplier) for each in found.working if each.factor == "Mutation"
    ]
    assert lines == [("Life Leech", 8, 1), ("Wings", 0, 3)]
    plain = persona(Level=3).combat_ratio
    assert found.combat_ratio.cr == (plain.pluses + 8) * plain.multiplier * 3


@pytest.mark.parametrize(
    ("spec", "needs"),
    [
        ("Family=Alien", "DEF, Move, HPM"),
        ("Family=Robot", "HPM"),
        ("CON=", "HPM or CON"),
        ("Attack Type 2=Shoot", "Damage 2"),
    ],
)
def test_no_cr_is_guessed(spec, needs):
    found = persona(spec)
    assert (found.combat_ratio, found.cr_needs, found.working) == (None, needs, [])
    assert found.attack_table["Strike"].skilled > 0


@pytest.mark.parametrize(
    ("cr", "text", "fight"),
    [
        ("0", "0", "no threat"),
        ("1/4", "1/4", "4 of these to 1 level-one persona"),
        ("3/8", "3/8", "3 of these to 1 level-one persona"),
        ("2/5", "2/5", "3 of these to 1 level-one persona"),
        ("3/1024", "<0.01", "341 of these to 1 level-one persona"),
        ("25/32", "0.78", "1 level-one persona"),
        ("3/2", "1.5", "2 level-one personas"),
        ("5/2", "2.5", "3 level-one personas"),
        ("51/8", "6.38", "6 level-one personas"),
        ("20", "20", "20 level-one personas"),
    ],
)
def test_cr_in_words(cr, text, fight):
    figures = Program({}).run({"CR": Fraction(cr)})
    assert (figures[ratio_text(Input("CR"))], figures[fair_fight(Input("CR"))]) == (text, fight)
