"""The spreadsheet back end: a tree as the text of a formula."""

from collections.abc import Callable
from functools import lru_cache

from sheetgen.formula.nodes import Binds, Call, Column, Constant, Expr, Given, If, Input, Literal, Rule
from sheetgen.formula.values import as_text

Reference = Input | Rule | Column | Constant
Locate = Callable[[Reference], str]
_Placeholders = dict[Reference, str]
_NO_OPERATOR = Binds.CALL


def formula(expr: Expr, locate: Locate) -> str:
    """The formula without its `=`. `locate` says where the cells that it refers to are."""
    pattern, references = _pattern(expr)
    return pattern.format(*map(locate, references))


@lru_cache(8192)
def _pattern(expr: Expr) -> tuple[str, list[Reference]]:
    """With {0}, {1}... for its references. Most formulas are printed for many pages, tabs or workbooks."""
    placeholders: _Placeholders = {}
    return _text(expr, placeholders), list(placeholders)


def _text(node: Expr, placeholders: _Placeholders) -> str:
    if isinstance(node, Call):
        return _call(node, placeholders)
    if isinstance(node, Literal):
        return _quoted(node.value) if isinstance(node.value, str) else as_text(node.value)
    if isinstance(node, (Rule, Input, Column, Constant)):
        if node not in placeholders:
            placeholders[node] = f"{{{len(placeholders)}}}"
        return placeholders[node]
    if isinstance(node, If):
        test = _text(node.test, placeholders)
        return f"IF({test},{_text(node.then, placeholders)},{_text(node.otherwise, placeholders)})"
    if isinstance(node, Given):
        tests = ",".join([f'{_text(need, placeholders)}=""' for need in node.needs])
        any_blank = f"OR({tests})" if len(node.needs) > 1 else tests
        return f'IF({any_blank},"",{_text(node.body, placeholders)})'
    raise TypeError(f"Cannot print {type(node).__name__}")


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""').replace("{", "{{").replace("}", "}}") + '"'


def _call(call: Call, placeholders: _Placeholders) -> str:
    function = call.function
    if function.binds is _NO_OPERATOR:
        texts = [_text(argument, placeholders) for argument in call.arguments]
        return function.spelling.format(*texts, all=",".join(texts))
    operands = []
    loosest_allowed: int = function.binds
    for argument in call.arguments:
        text = _text(argument, placeholders)
        is_loose = isinstance(argument, Call) and argument.function.binds < loosest_allowed
        operands.append(f"({text})" if is_loose else text)
        # Operators work from the left, so a later operand of the same rank needs brackets too: a-(b-c).
        loosest_allowed = function.binds + 1
    return function.spelling.join(operands)
