"""Every function gives the same in Python and in real spreadsheet engines."""

from fractions import Fraction
from itertools import product
from pathlib import Path

import openpyxl
import pytest

from sheetgen.formula import functions as f
from sheetgen.formula import nodes
from sheetgen.formula.blanks import guarded, named
from sheetgen.formula.evaluate import Program
from sheetgen.formula.nodes import Call, Column, Function, Input, lift, nodes_behind
from sheetgen.formula.spreadsheet import formula
from sheetgen.formula.values import exact, plain
from tests.support.engines import alike, gnumeric, libreoffice

A, B = (named(name, Input(name)) for name in "AB")
NUMBERS, NAMES, OPEN = (
    Column("Lists!$A$1:$A$4"),
    Column("Lists!$B$1:$B$4"),
    Column("Lists!$C:$C", header_rows=1),
)
COLUMNS = {
    NUMBERS: f.Values([-3, Fraction(-1, 2), 0, 7]),
    NAMES: f.Values(["Axe", "K*", "Kay", "axe"]),
    OPEN: f.Values(["Kay", "K*", "~?"]),
}

SOME_NUMBERS = [-12345678, -5, -2.5, -1.005, -0.5, -0.05, 0, 0.07, 0.29, 0.5, 1.005, 2.5, 7, 12345678.5]
ON_NUMBERS = [
    *(A + B, A - B, A * B, f.when(~B.equals(0), A / B), 2 * A, 10 - A, 1 + A, -A, -(A - B), A - -2),
    *(
        A < B,
        A <= B,
        A > B,
        A >= B,
        A.holds(B),
        (A > 0) & (B > 0),
        (A > 0) | (B > 0),
        f.false_on_error(A > 0),
    ),
    *(f.total(A, B, -1), f.product(A, B, -0.5), f.highest(A, B), f.lowest(A, B), f.square_root(A + 0)),
    *(
        each(A * times)
        for each in (f.round_up, f.round_down, f.round_up_large, f.is_whole)
        for times in (1, 100)
    ),
    *(f.when(A > 0, f.round_to(call, 6)) for call in (f.power(A, -0.5), f.logarithm(A, 0.9))),
    *(f.round_to(A, places) for places in (0, 1, 2)),
    *(f.settled(A), f.decimal_text(A), f.typed_value(A), f.to_text(f.round_up(A)), f.is_number(A)),
    *(
        f.band(A, NUMBERS),
        f.pick(NUMBERS, 2),
        f.nth_lowest(NUMBERS, 2),
        f.count_filled(OPEN),
        f.pick(OPEN, 2),
    ),
    *(each(NUMBERS) for each in (f.column_sum, f.column_low, f.column_high, f.count_numbers)),
]

SOME_TEXTS = [
    "",
    "kay",
    "K*",
    "~?",
    " a\N{NO-BREAK SPACE} b\nc, d ",
    "Wings (left) (torn)",
    "-12",
    "0",
    "x; y;",
]
ON_TEXTS = [
    f.trimmed(f.join(" ", f.typed_text(A), "  x ")),
    *(f.typed_text(A), f.typed_list(A), f.join(A, "-", B), f.lower(A), f.length(A), f.replace(A, "K", "Q")),
    *(
        f.contains(A, "K*"),
        f.occurrences(A, ";"),
        f.text_from(A, 3),
        f.text_before(A, " ("),
        f.whole_number(A),
    ),
    *(f.text_after(A, " ("), f.text_part(A, 2, 3), f.text_part(A, 99, 3), f.nth_of(2, A, f.to_text(B))),
    *(f.number_or(OPEN, at, 5) for at in (lift(0), lift(1), lift(""))),
    *(f.text_up_to(A, end) for end in (-1, 0, 2)),
    *(f.item(A, ";", at) for at in (2, 3, 9)),
    *(f.is_blank(A), f.is_filled(A), f.is_number(A), f.is_empty_cell(A), A.equals(B), A.holds(B)),
    *(f.search(A, NAMES), f.search(A, OPEN), f.position(f.to_text("Kay"), NAMES), f.count_of(NAMES, "AXE")),
]


def test_no_function_is_left_out():
    tried = {node.function for node in nodes_behind(ON_NUMBERS + ON_TEXTS) if isinstance(node, Call)}
    defined = {
        name: each
        for module in (f, nodes)
        for name, each in vars(module).items()
        if isinstance(each, Function)
    }
    assert [name for name, each in defined.items() if each not in tried] == []


@pytest.mark.parametrize("engine", [libreoffice, gnumeric])
def test_with_negatives_zero_halves_and_awkward_text(engine):
    book, program, expected = openpyxl.Workbook(), Program(COLUMNS), {}
    book.active.title = "Lists"
    for row in zip(map(plain, COLUMNS[NUMBERS]), COLUMNS[NAMES], ["Header", *COLUMNS[OPEN]], strict=True):
        book.active.append(row)
    for tab, values, exprs in (("Numbers", SOME_NUMBERS, ON_NUMBERS), ("Texts", SOME_TEXTS, ON_TEXTS)):
        sheet = book.create_sheet(tab)
        for row, pair in enumerate(product(values, values), 1):

            def locate(node, row=row):
                return node.name if isinstance(node, Column) else f"{node.name}{row}"

            texts = [formula(guarded(expr), locate) for expr in exprs]
            sheet.append([*(None if each == "" else each for each in pair), *(f"={text}" for text in texts)])
            figures = program.run(
                {name: each if tab == "Texts" else exact(each) for name, each in zip("AB", pair, strict=True)}
            )
            for at, (expr, text) in enumerate(zip(exprs, texts, strict=True), 3):
                expected[tab, row, at] = text, pair, plain(figures[expr])
    book.save("functions.xlsx")

    found = engine(Path("functions.xlsx"))
    wrong = [
        (*case, found.get(place, ""))
        for place, case in expected.items()
        if not alike(found.get(place, ""), case[-1])
    ]
    assert not wrong, "\n".join(map(str, wrong[:20]))
