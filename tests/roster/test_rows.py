"""Rows that are no personas, and rows that only look right."""

from pathlib import Path

import pytest

import sheetgen
from tests.support.rosters import errors

HEADER = "Name,Vocation,AWE,CON,DEX,INT,STR,Dead\n"
ADA, BO = "Ada,Spie,9,9,9,9,9,FALSE\n", "Bo,Nomad,8,8,8,8,8,TRUE\n"


def saved(*lines):
    Path("r.csv").write_text("".join(lines), encoding="utf-8")
    return "r.csv"


def names(roster):
    return [each.name for each in roster.personas]


def test_labels_comments_totals_and_tick_boxes_are_skipped_in_one_notice():
    units, label, comment = ",,pts,pts,pts,pts,pts,\n", "Foes,,,,,,,FALSE\n", "# later, maybe, or not\n"
    ends = ",,,,,,,FALSE\n---,---,-,-,-,-,n/a,\nParty total,,17,17,17,17,17,\nAverage,,8.5,8.5,8.5,8.5,8.5,\n"
    roster = sheetgen.load(saved(HEADER, units, ADA, label, comment, BO, ends))
    assert (names(roster), roster.warnings) == (["Ada", "Bo"], [])
    assert [number for number in range(12) if f"row {number} (" in roster.notices[0].message] == [
        *(2, 4, 5, 7, 8, 9, 10)
    ]


@pytest.mark.parametrize("name", ["Total", "Mean Jean", "#7"])
def test_a_persona_is_never_skipped_for_her_name(name):
    roster = sheetgen.load(saved(HEADER, ADA.replace("Ada", name)))
    assert (names(roster), roster.warnings) == ([name], [])


@pytest.mark.parametrize("line", ["Cy,Spie,,,,,,\n", ",Spie,,,,,,\n", "Cy,,9,9,9,9,9,\n"])
def test_half_a_persona_is_an_error(line):
    assert {each.row for each in errors(saved(HEADER, ADA, line, BO))} == {3}


@pytest.mark.parametrize("mark", ["#", "# ", "//"])
def test_a_row_that_is_commented_out_is_named(mark):
    [warning] = sheetgen.load(saved(HEADER, ADA, mark + BO)).warnings
    assert (warning.row, "commented out" in warning.message) == (3, True)


@pytest.mark.parametrize(("line", "cells"), [("Bo,Nomad,8,8,8,8,1", 7), ("Bo,Nomad,3,8,8,8,8,8,", 9)])
def test_a_short_or_long_row_among_full_ones_is_named(line, cells):
    [warning] = sheetgen.load(saved(HEADER, ADA, line)).warnings
    assert (warning.row, f"{cells} cells, and the header has 8" in warning.message) == (3, True)


def test_rows_that_all_leave_off_their_last_cell_are_not():
    assert not sheetgen.load(saved(HEADER, "Ada,Spie,9,9,9,9,9\nBo,Nomad,8,8,8,8,8\n")).warnings


@pytest.mark.parametrize("corner", ["", "Unnamed: 0"])
def test_row_numbers_are_skipped(corner):
    roster = sheetgen.load(saved(f"{corner},{HEADER}0,{ADA}1,{BO}2,,,,,,,,\n"))
    assert (names(roster), roster.own_columns) == (["Ada", "Bo"], ["Dead"])


@pytest.mark.parametrize("cell", ["Party", "3"])
def test_anything_else_before_the_first_header_is_an_error(cell):
    assert "no header above it" in errors(saved(f",{HEADER}{cell},{ADA}{cell},{BO}"))[0].message


def test_a_stray_quote_never_hides_a_foe_in_a_cell():
    [problem] = errors(saved(HEADER, 'Ada,Spie,9,9,9,9,9,"nearly\n', BO, 'Cy,Spie,7,7,7,7,7,short by 2"\n'))
    assert (problem.row, 'swallows the row "Bo,Nomad' in problem.message) == (2, True)


def test_lines_of_figures_in_a_quoted_cell_are_text():
    [ada] = sheetgen.load(saved(HEADER, 'Ada,Spie,9,9,9,9,9,"rolled\n3,4,5,6, then fell"\n')).personas
    assert ada.own == {"Dead": "rolled\n3,4,5,6, then fell"}
