"""The record files of EXP_Game_Tools."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import sheetgen
from tests.support.rosters import errors, row, run, shown, workbook, write

SCORES = {"AWE": 11, "CHA": 7, "CON": 12, "DEX": 14, "INT": 9, "MSTR": 13, "PSTR": 16, "SOC": 300, "HPM": 40}
COMMON = {
    **{"Player_Name": "Pat", "RP": False, "Bin": False, "File_Name": "a.jsonl", "Level": 1, "EXPS": 42},
    **{"AR": 655, "Move": 17, "WA": 99, "Wate": 70, "Wate_Suffix": "kgs", "Mutations": {}, **SCORES},
}
ANTHRO = COMMON | {"Persona_Name": "Ivy", "FAMILY": "Anthro", "FAMILY_TYPE": "Canine", "Vocation": "Spie"}
ALIEN = COMMON | {
    **{"Persona_Name": "Gulp", "FAMILY": "Alien", "Vocation": "Alien", "Move_Land": 3, "Move_Air": 8},
    "Attacks": ["Fling", "Strike", "Strike"],
    "Attack_Desc": "One fling attack (3d12), two strike attacks (1d20) every unit.",
}
ROBOT = COMMON | {"Persona_Name": "Tin", "FAMILY": "Robot", "Vocation": "Robot", "MSTR": 0, "PSTR_Prime": 1}


def saved(*lines, name="a.jsonl"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(
        "".join(f"{each if isinstance(each, str) else json.dumps(each)}\n" for each in lines)
    )
    return name


def one(*lines):
    [persona] = sheetgen.load(saved(*lines)).personas
    return persona


def attacks_of(persona):
    return [(each.type, persona.cells[f"Damage {slot}"]) for slot, each in enumerate(persona.attacks, 1)]


def test_an_anthro_has_the_figures_of_the_same_persona_typed_in():
    ivy = ANTHRO | {"Interests": ["Deception", "Career", "Deception"], "Skills": ["Rifle, sotto"]}
    typed = row(
        "Name=Ivy, Player=Pat, Genus=Canine, Vocation=Spie, Level=1, EXPS=42, MND=13, STR=16, Wate=70 kgs",
        **{key: figure for key, figure in SCORES.items() if "STR" not in key},
        Interests="Deception-2; Career",
        Expertise="Rifle (sotto)",
    )
    assert shown(saved(ivy)) == shown(write([typed]))


def test_the_last_line_counts_and_other_families_keys_do_not():
    again = ANTHRO | {"Level": 3, "DEX_Prime": 1, "Locomotion": "Treads", "Attacks": [], "Society": {}}
    ivy = one(ANTHRO, "", again)
    assert (ivy.level, ivy.row, ivy.own, "DEX Prime" in ivy.cells) == (3, 3, {}, False)


def test_the_family_decides_however_it_is_spelt():
    assert "DEF" not in one(ANTHRO | {"FAMILY": "anthro"}).cells


def test_a_referee_persona_has_no_player():
    ivy = one(ANTHRO | {"RP": True, "RP_Fun": ["Arc: lost", "Odor: ink"]})
    assert (ivy.player, ivy.cells["Referee Notes"]) == (None, "Arc: lost\nOdor: ink")


def test_an_alien():
    gulp = one(ALIEN | {"Society": {"Tools": "Tech"}, "Life_Stages": {"Child": [0, 9]}, "Armour": "hide"})
    assert attacks_of(gulp) == [("Fling", "3d12"), ("Strike", "1d20")]
    assert [gulp.cells[each] for each in ("Attacks", "Move", "Move Air", "DEF")] == [3, 3, 8, 655]
    assert gulp.own == {"Society": "Tools: Tech", "Life Stages": "Child: 0 to 9", "Armour (record)": "hide"}
    assert (gulp.vocation, gulp.tool_table) == (None, None)
    assert one(ALIEN | {"Attacks": ["Strike"], "Alternating": True}).cells["Attacks"] == Fraction(1, 2)


def test_a_robot_keeps_the_attacks_that_have_no_place_in_her_notes():
    attacks = [
        "Nausea Attack",
        "Fling Vibro : Dart (1d4); +20 DMG",
        *["Ram: Edge (1d8)"] * 3,
        "Ram: Tip (1d6)",
    ]
    roster = sheetgen.load(saved(ROBOT | {"Attacks": attacks, "Sensors": ["Audio", "Video"]}))
    [tin] = roster.personas
    assert attacks_of(tin) == [("Fling", "1d4"), *[("Strike", "1d8")] * 3]
    assert tin.cells["Notes"].splitlines() == [attacks[0], attacks[1], attacks[-1]]
    assert (tin.cells["STR Prime"], tin.cells["Move"], "MND" in tin.cells) == (1, 17, False)
    assert (tin.own, "Nausea Attack" in roster.notices[0].message) == ({"Sensors": "Audio; Video"}, True)


@pytest.mark.parametrize(
    ("name", "variant", "read"),
    [
        ("Smoke Screen", None, "Kapnogenesis"),
        ("Carapace", "Slight", "Carapace (slight)"),
        ("Heightened Attribute", "PSTR: stronger.", "Heightened Attribute (strength)"),
        ("New Organ", "Ink Producing Gland: writes.", "New Organ (ink producing)"),
        ("Launchable Quills", "7: stabby", "Launchable Quills (plain) (7: stabby)"),
        ("Detections", "Gold; Lies, (some)", "Detections (Gold Lies some)"),
    ],
)
def test_mutations(name, variant, read):
    roster = sheetgen.load(saved(ANTHRO | {"Mutations": {name: variant}}))
    assert (roster.personas[0].cells["Mutations"], roster.warnings) == (read, [])


def test_a_folder_beside_a_csv_and_through_a_workbook():
    saved(ALIEN, name="Records/Referee/gulp.jsonl")
    saved(ROBOT, name="Records/tin.jsonl")
    saved(ANTHRO | {"Bin": True}, name="Records/Bin/ivy.jsonl")
    saved({"FAMILY": "Toy"}, name="Records/Toys/gun.jsonl")
    saved("\0\5junk", name="Records/._tin.jsonl")
    assert [each["name"] for each in shown(write([row()]), "Records")] == ["Ada", "Gulp", "Tin"]
    assert "ivy.jsonl, gun.jsonl" in run("show", "Records").stderr
    assert shown(workbook("Records")) == shown("Records")
    assert len(shown("Records/Toys", "roster.csv")) == 1
    assert "no persona" in errors("Records/Toys")[0].message


@pytest.mark.parametrize("line", ['{"FAMILY": "Anth', "[1, 2]", '{"AWE": 9}', "[" * 5000, "x" * 40_000])
def test_a_bad_line_is_an_error_with_its_file_and_line(line):
    [problem] = errors(saved(ANTHRO, line, ANTHRO))
    assert str(problem).startswith("a.jsonl, line 2: this line is not a record")


@pytest.mark.parametrize("value", [160, "strong", [], None, {"a": 1}, True])
def test_a_bad_value_is_named_by_its_key(value):
    [problem] = errors(saved(ANTHRO | {"PSTR": value}))
    assert (problem.row, problem.column) == (1, "PSTR")


def test_another_persona_in_the_same_file_is_not_dropped_in_silence():
    roster = sheetgen.load(saved(ANTHRO | {"File_Name": "b.jsonl"}, ALIEN))
    assert (roster.personas[0].name, roster.warnings[0].row) == ("Gulp", 1)
