from fractions import Fraction

import pytest

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, named
from sheetgen.formula.evaluate import Program
from sheetgen.formula.nodes import Expr, Input
from sheetgen.formula.spreadsheet import formula
from sheetgen.formula.values import exact

A, B, C = (named(name, Input(name), "") for name in "abc")


def printed(expr):
    return formula(expr, lambda node: node.name)


def value(expr, **inputs):
    return Program({}).run(inputs)[expr]


@pytest.mark.parametrize(
    ("expr", "text"),
    [
        ((A + B) * C, "(a+b)*c"),
        (A - (B - C), "a-(b-c)"),
        (A / (B * C), "a/(b*c)"),
        (A * B + C, "a*b+c"),
        (2 * A + (10 - B) * -C, "2*a+(10-b)*(0-c)"),
        (1 + A - -(B + 1), "1+a-(0-(b+1))"),
        (f.join(A + 1, 'say "hi"'), 'a+1&"say ""hi"""'),
        ((A > 1) & (B > 1) & ~(C > 1), "AND(a>1,b>1,NOT(c>1))"),
    ],
)
def test_brackets_only_where_needed(expr, text):
    assert printed(expr) == text


def test_a_blank_input_makes_a_blank_result_in_both_back_ends():
    total = named("total", A + B, "")
    assert printed(total.body) == 'IF(OR(a="",b=""),"",a+b)'
    assert (value(total, a=1, b=2), value(total, a=1)) == (3, "")


def test_a_branch_not_taken_may_be_blank():
    choice = named("choice", f.when(A > 0, B * 2, C * 2), "")
    assert (value(choice, a=1, b=4), value(choice, a=0, b=4), value(choice, b=4, c=4)) == (8, "", "")


def test_a_guard_that_another_implies_is_left_out():
    double = named("double", A * 2, "")
    assert printed(named("sum", double + A, "").body) == 'IF(double="","",double+a)'


def test_arithmetic_is_exact():
    assert value(f.round_up(A * 0.07), a=100) == 7
    assert (exact(4.2), exact(0.333333333333333), exact(1e-7)) == (
        Fraction(21, 5),
        Fraction(1, 3),
        Fraction(1, 10**7),
    )


def test_python_logic_cannot_slip_into_a_rule():
    with pytest.raises(TypeError):
        bool(A > 1)
    with pytest.raises(TypeError):
        f.when(A > 1, A == B)


@pytest.mark.parametrize(
    "choice", [f.when(B > 0, 5), f.when(B > 0, 1, f.when(C > 0, 5)), given(C, then=f.when(B > 0, 5))]
)
def test_a_choice_that_may_be_blank_is_refused_inside_arithmetic(choice):
    for build in (lambda: A + choice, lambda: f.highest(A, choice), lambda: choice > 1):
        with pytest.raises(TypeError, match="may be blank"):
            build()


def test_a_test_for_a_blank_keeps_it_out_of_the_arithmetic():
    total = A + f.or_else(B, 10) + f.when(f.is_number(C), C * 2, 0)
    assert (value(total, a=1), value(total, a=1, b=2, c=3), value(total, a=1, c="x")) == (11, 9, 11)


def test_an_unknown_node_fails_loudly():
    with pytest.raises(TypeError):
        printed(Expr())
    with pytest.raises(TypeError):
        value(Expr())
