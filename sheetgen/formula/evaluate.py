"""The Python back end: each tree becomes nested closures once, which then run for every row."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import itemgetter, methodcaller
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
_BLANK_TESTS = (IS_BLANK, IS_FILLED)


class _Cells(dict[Expr | str, Any]):
    """Inputs by name, and each expression's result from the first time that it is asked for."""

    __slots__ = ("plans",)
    plans: _Plans

    def __missing__(self, expr: Expr) -> Any:
        needs, step = self.plans[expr]
        for need in needs:
            if self[need] is BLANK:
                result = BLANK
                break
        else:
            result = step(self)
        self[expr] = result
        return result


class Program:
    """The rules, bound to the columns that they look things up in."""

    def __init__(self, columns: Mapping[Column, Values]) -> None:
        self._plans = _Plans(columns)

    def run(self, inputs: Mapping[str, Value]) -> Figures:
        cells = _Cells(inputs.items())
        cells.plans = self._plans
        return Figures(self, cells)


class _Plans(dict[Expr, tuple[tuple[Rule, ...], _Step]]):
    """For each expression, the rules that must be filled and then its closure. Made when first needed."""

    def __init__(self, columns: Mapping[Column, Values]) -> None:
        self._columns = columns
        self._compiled: dict[Expr, _Step] = {}  # many rules share their parts

    def __missing__(self, expr: Expr) -> tuple[tuple[Rule, ...], _Step]:
        body = expr.body if isinstance(expr, Rule) else guarded(expr)
        needs, body = (body.needs, body.body) if isinstance(body, Given) else ((), body)
        plan = self[expr] = needs, self._step(body)
        return plan

    def _step(self, node: Expr) -> _Step:
        step = self._compiled.get(node)
        if step is None:
            step = self._compiled[node] = self._compile(node)
        return step

    def _compile(self, node: Expr) -> _Step:
        if isinstance(node, Call):
            return self._call(node)
        if isinstance(node, If):
            return self._choice(node)
        if isinstance(node, Rule):
            return itemgetter(node)
        if isinstance(node, Given):
            return _given(node.needs, self._step(node.body))
        if isinstance(node, Input):
            return methodcaller("get", node.name, BLANK)
        value = self._fixed(node)
        return lambda _: value

    def _fixed(self, node: Expr) -> Value | Values:
        if isinstance(node, Literal):
            return node.value
        if isinstance(node, Column):
            return self._columns[node]
        if isinstance(node, Constant):
            return self._columns[node.column][node.index]
        raise TypeError(f"Cannot evaluate {type(node).__name__}")

    # The commonest shapes get closures of their own, since most of the time goes on calls between closures.

    def _choice(self, node: If) -> _Step:
        then, otherwise = self._step(node.then), self._step(node.otherwise)
        if isinstance(node.test, Call) and node.test.function in _BLANK_TESTS:
            subject = self._step(node.test.arguments[0])
            blank, filled = (then, otherwise) if node.test.function is IS_BLANK else (otherwise, then)
            return lambda cells: blank(cells) if subject(cells) is BLANK else filled(cells)
        test = self._step(node.test)
        return lambda cells: then(cells) if test(cells) else otherwise(cells)

    def _call(self, node: Call) -> _Step:
        function, arguments, compute = node.function, node.arguments, node.function.compute
        if function is ALL or function is ANY:
            return _until(function is ANY, list(map(self._step, arguments)))
        if len(arguments) > 2:
            steps = list(map(self._step, arguments))
            return lambda cells: compute(*[step(cells) for step in steps])
        first = self._step(arguments[0])
        if len(arguments) == 1:
            return lambda cells: compute(first(cells))
        if function is IS_BLANK:
            return lambda cells: first(cells) is BLANK
        if function is IS_FILLED:
            return lambda cells: first(cells) is not BLANK
        if isinstance(arguments[1], (Literal, Constant, Column)):
            value = self._fixed(arguments[1])
            return lambda cells: compute(first(cells), value)
        second = self._step(arguments[1])
        return lambda cells: compute(first(cells), second(cells))


class Figures:
    """One row's results. Index it with a rule, or with any expression over the rules."""

    def __init__(self, program: Program, cells: _Cells) -> None:
        self.program = program
        self._cells = cells

    def __getitem__(self, expr: Expr) -> Any:
        return self._cells[expr]

    def input(self, name: str) -> Value:
        value: Value = self._cells.get(name, BLANK)
        return value

    def with_input(self, name: str, value: Value) -> Figures:
        """The same row with one more input, which no rule that has been worked out may read."""
        cells = _Cells(self._cells)
        cells[name], cells.plans = value, self._cells.plans
        return Figures(self.program, cells)

    def get(self, expr: Expr) -> Any:
        """The result, or None for a blank."""
        value = self._cells[expr]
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
