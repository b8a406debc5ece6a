"""Sums in braces, as the Mutations catalogue has them: `{(MND+L)/4} units`."""

import ast
import math
import operator
import re
from collections.abc import Mapping
from fractions import Fraction

from sheetgen.formula.values import exact

_SUM = re.compile(r"\{([A-Z0-9 .()+*/-]{1,60})\}")
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


def work_out_braces(text: str, scores: Mapping[str, int | None]) -> str:
    """Each sum rounded up, and at least 1. One that needs a score which she lacks stays a sum."""

    def value(node: ast.expr) -> Fraction:
        match node:
            case ast.Constant(int() | float() as number):
                return Fraction(exact(number))
            case ast.Name(name) if (score := scores.get(name)) is not None:
                return Fraction(score)
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return Fraction(_OPERATORS[type(sign)](value(left), value(right)))
        raise ValueError

    def worked(found: re.Match[str]) -> str:
        try:
            return f"{max(1, math.ceil(value(ast.parse(found[1].strip(), mode='eval').body))):,}"
        except (SyntaxError, ValueError, ArithmeticError):
            return found[1]

    return _SUM.sub(worked, text)
