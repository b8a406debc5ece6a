"""The Python back end: each tree becomes nested closures once, which then run for every row."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any

from sheetgen.formula.blanks import guarded
from sheetgen.formula.functions import IS_BLANK, IS_FILLED, Values
from sheetgen.formula.nodes import (
    ALL,
    ANY,
    Call,
    Column,
    Constant,
    Expr,
    Given,
    If,
    Input,
    Literal,
    Rule,
)
from sheetgen.formula.values import BLANK, Value

_Step = Callable[["_Cells"], Any]


class _Cells(dict[Rule | str, Any]):
    """Inputs by name, and each rule's result from the first time that it is asked for."""

    __slots__ = ("steps",)
    steps: _Steps

    def __missing__(self, rule: Rule) -> Any:
        result = self[rule] = self.steps[rule](self)
        return result


class Program:
    """The rules, bound to the columns that they look things up in."""

    def __init__(self, columns: Mapping[Column, Values]) -> None:
        self._steps = _Steps(columns)

    def run(self, inputs: Mapping[str, Value]) -> Figures:
        cells = _Cells(inputs.items())
        cells.steps = self._steps
        return Figures(self, cells)


class _Steps(dict[Expr, _Step]):
    """Each expression as a closure, made when it is first needed."""

    def __init__(self, columns: Mapping[Column, Values]) -> None:
        self._columns = columns

    def __missing__(self, expr: Expr) -> _Step:
        step = self[expr] = self._compile(expr.body if isinstance(expr, Rule) else guarded(expr))
        return step

    def _compile(self, node: Expr) -> _Step:
        match node:
            case Rule():
                return itemgetter(node)
            case Call():
                return self._call(node)
            case If():
                test, then, otherwise = map(self._compile, node.children)
                return lambda cells: then(cells) if test(cells) else otherwise(cells)
            case Given():
                return _given(node.needs, self._compile(node.body))
            case Input(name):
                return lambda cells: cells.get(name, BLANK)
        value = self._fixed(node)
        return lambda _: value

    def _fixed(self, node: Expr) -> Value | Values:
        match node:
            case Literal():
                return node.value
            case Column():
                return self._columns[node]
            case Constant():
                return self._columns[node.column][node.index]
        raise TypeError(f"Cannot evaluate {type(node).__name__}")

    def _call(self, node: Call) -> _Step:
        function, compute = node.function, node.function.compute
        steps = [self._compile(argument) for argument in node.arguments]
        if function in (ALL, ANY):
            return _until(function is ANY, steps)
        # The commonest shapes get closures of their own, which halves the time for a roster.
        match node.arguments, steps:
            case (Rule() as rule, _), _ if function in (IS_BLANK, IS_FILLED):
                wanted = function is IS_BLANK
                return lambda cells: (cells[rule] is BLANK) is wanted
            case (_, Literal() | Constant() | Column() as last), [left, _]:
                value = self._fixed(last)
                return lambda cells: compute(left(cells), value)
            case _, [only]:
                return lambda cells: compute(only(cells))
            case _, [left, right]:
                return lambda cells: compute(left(cells), right(cells))
        return lambda cells: compute(*[step(cells) for step in steps])


class Figures:
    """One row's results. Index it with a rule, or with any expression over the rules."""

    def __init__(self, program: Program, cells: _Cells) -> None:
        self.program = program
        self._cells = cells

    def __getitem__(self, expr: Expr) -> Any:
        if isinstance(expr, Rule):
            return self._cells[expr]
        return self._cells.steps[expr](self._cells)

    def input(self, name: str) -> Value:
        value: Value = self._cells.get(name, BLANK)
        return value

    def with_input(self, name: str, value: Value) -> Figures:
        """The same row with one more input, which no rule that has been worked out may read."""
        cells = _Cells(self._cells)
        cells[name], cells.steps = value, self._cells.steps
        return Figures(self.program, cells)

    def get(self, expr: Expr) -> Any:
        """The result, or None for a blank."""
        value = self[expr]
        return None if value is BLANK else value


def _given(needs: tuple[Rule, ...], body: _Step) -> _Step:
    def step(cells: _Cells) -> Any:
        for need in needs:
            if cells[need] is BLANK:
                return BLANK
        return body(cells)

    return step


def _until(decisive: bool, tests: list[_Step]) -> _Step:
    def step(cells: _Cells) -> Any:
        for test in tests:
            if test(cells) is decisive:
                return decisive
        return not decisive

    return step
