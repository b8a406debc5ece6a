"""The tree. Nodes compare by identity, so that they can key a layout or a row of results.

Never change a node. They are not frozen only because every command builds thousands, and that is slower.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from typing import Any, NoReturn

from sheetgen.formula.values import BLANK, Number, Value, exact


class Binds(IntEnum):
    """Spreadsheet precedence, loosest first."""

    COMPARISON = 1
    JOIN = 2
    SUM = 3
    PRODUCT = 4
    CALL = 5


@dataclass(frozen=True, eq=False)
class Function:
    """One operation in both languages.

    `spelling` is an infix operator or, for a call, a pattern with `{0}`, `{1}`... or `{all}`.
    """

    compute: Callable[..., Any]
    spelling: str
    binds: Binds = Binds.CALL
    takes_blanks: bool = False

    def __call__(self, *arguments: Operand) -> Expr:
        call = Call(self, tuple(map(lift, arguments)))
        if not self.takes_blanks and any(map(_may_choose_blank, call.arguments)):
            raise TypeError(
                f"{self.spelling} cannot take a choice that may be blank. "
                "Fill both of its branches, or make the choice a rule of its own."
            )
        return call


class Expr:
    __slots__ = ()

    @property
    def children(self) -> tuple[Expr, ...]:
        return ()

    def __bool__(self) -> NoReturn:
        raise TypeError("An expression has no truth value yet: use when(), & and |.")

    def __add__(self, other: Operand) -> Expr:
        return _ADD(self, other)

    def __radd__(self, other: Operand) -> Expr:
        return _ADD(other, self)

    def __sub__(self, other: Operand) -> Expr:
        return _SUBTRACT(self, other)

    def __rsub__(self, other: Operand) -> Expr:
        return _SUBTRACT(other, self)

    def __neg__(self) -> Expr:
        return _SUBTRACT(0, self)

    def __mul__(self, other: Operand) -> Expr:
        return _MULTIPLY(self, other)

    def __rmul__(self, other: Operand) -> Expr:
        return _MULTIPLY(other, self)

    def __truediv__(self, other: Operand) -> Expr:
        return _DIVIDE(self, other)

    def __rtruediv__(self, other: Operand) -> Expr:
        return _DIVIDE(other, self)

    def __lt__(self, other: Operand) -> Expr:
        return _LESS(self, other)

    def __le__(self, other: Operand) -> Expr:
        return _AT_MOST(self, other)

    def __gt__(self, other: Operand) -> Expr:
        return _MORE(self, other)

    def __ge__(self, other: Operand) -> Expr:
        return _AT_LEAST(self, other)

    def __and__(self, other: Expr) -> Expr:
        return _flat(ALL, self, other)

    def __or__(self, other: Expr) -> Expr:
        return _flat(ANY, self, other)

    def __invert__(self) -> Expr:
        return _NOT(self)

    def equals(self, other: Operand) -> Expr:
        """Equality that leaves the rule blank when either side is. Text ignores case."""
        return _EQUALS(self, other)

    def holds(self, other: Operand) -> Expr:
        """Equality that is simply false for a blank."""
        return _HOLDS(self, other)


Operand = Expr | Value | float


@dataclass(eq=False, slots=True)
class Literal(Expr):
    value: Value


@dataclass(eq=False, slots=True)
class Input(Expr):
    """A cell of this row that somebody types into."""

    name: str


@dataclass(eq=False, slots=True)
class Rule(Expr):
    """A named result with a cell of its own, so that other formulas refer to it. Made by `named`."""

    name: str
    body: Expr
    scope: str  # the list whose every row has one: the personas, or a fight's foes, party or totals
    implies: frozenset[Rule]  # these are filled whenever this one is

    @property
    def children(self) -> tuple[Expr, ...]:
        return (self.body,)


@dataclass(eq=False, slots=True)
class Column(Expr):
    """A list of values: a column of a table, or a rule's result in every row.

    An open-ended one is a whole spreadsheet column, under `header_rows` rows that are not its values.
    """

    name: str
    header_rows: int = 0
    of: Rule | None = None


@dataclass(eq=False, slots=True)
class Constant(Expr):
    """One value of a column, the same for every row."""

    name: str
    column: Column
    index: int


@dataclass(eq=False, slots=True)
class Call(Expr):
    function: Function
    arguments: tuple[Expr, ...]

    @property
    def children(self) -> tuple[Expr, ...]:
        return self.arguments


@dataclass(eq=False, slots=True)
class If(Expr):
    test: Expr
    then: Expr
    otherwise: Expr

    @property
    def children(self) -> tuple[Expr, ...]:
        return (self.test, self.then, self.otherwise)


@dataclass(eq=False, slots=True)
class Given(Expr):
    """`body`, or blank when any of `needs` is."""

    needs: tuple[Rule, ...]
    body: Expr

    @property
    def children(self) -> tuple[Expr, ...]:
        return (*self.needs, self.body)


def lift(operand: Operand) -> Expr:
    if isinstance(operand, Expr):
        return operand
    if isinstance(operand, str):
        return Literal(operand)
    if isinstance(operand, bool):
        raise TypeError("A Python comparison slipped into a rule: use equals() or holds().")
    return Literal(exact(operand))


def nodes_behind(
    roots: Iterable[Expr], uses: Callable[[Expr], Iterable[Expr]] = operator.attrgetter("children")
) -> list[Expr]:
    """The roots and all that they use, each after those that it needs. Literals are left out."""
    seen: dict[Expr, None] = {}

    def visit(nodes: Iterable[Expr]) -> None:
        for node in nodes:
            if node not in seen and not isinstance(node, Literal):
                visit(uses(node))
                seen[node] = None

    visit(roots)
    return list(seen)


def rules_behind(roots: Iterable[Expr]) -> list[Rule]:
    return [node for node in nodes_behind(roots) if isinstance(node, Rule)]


def _may_choose_blank(node: Expr) -> bool:
    if isinstance(node, If):
        return _may_be_blank(node.then, node.test) or _may_be_blank(node.otherwise, node.test)
    return isinstance(node, Given) and _may_choose_blank(node.body)


def _may_be_blank(branch: Expr, test: Expr) -> bool:
    if branch in test.children:  # the test has looked at it, as in or_else
        return False
    return branch.value is BLANK if isinstance(branch, Literal) else _may_choose_blank(branch)


def _flat(function: Function, left: Expr, right: Expr) -> Expr:
    same = isinstance(left, Call) and left.function is function
    return function(*(left.children if same else (left,)), right)


def _divide(top: Number, bottom: Number) -> Number:
    if isinstance(top, int) and isinstance(bottom, int) and top % bottom == 0:
        return top // bottom
    return exact(Fraction(top, bottom))


def _same(left: Value, right: Value) -> bool:
    if isinstance(left, str):
        return isinstance(right, str) and left.lower() == right.lower()
    return left == right


_ADD = Function(operator.add, "+", Binds.SUM)
_SUBTRACT = Function(operator.sub, "-", Binds.SUM)
_MULTIPLY = Function(operator.mul, "*", Binds.PRODUCT)
_DIVIDE = Function(_divide, "/", Binds.PRODUCT)
_LESS = Function(operator.lt, "<", Binds.COMPARISON)
_AT_MOST = Function(operator.le, "<=", Binds.COMPARISON)
_MORE = Function(operator.gt, ">", Binds.COMPARISON)
_AT_LEAST = Function(operator.ge, ">=", Binds.COMPARISON)
_EQUALS = Function(_same, "=", Binds.COMPARISON)
_HOLDS = Function(_same, "=", Binds.COMPARISON, takes_blanks=True)
_NOT = Function(operator.not_, "NOT({0})")
ALL = Function(lambda *tests: all(tests), "AND({all})")
ANY = Function(lambda *tests: any(tests), "OR({all})")
