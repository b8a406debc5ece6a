"""The spreadsheet back end: a tree as the text of a formula."""

from collections.abc import Callable
from functools import lru_cache

from sheetgen.formula.nodes import Binds, Call, Column, Constant, Expr, Given, If, Input, Literal, Rule
from sheetgen.formula.values import as_text

Reference = Input | Rule | Column | Constant
Locate = Callable[[Reference], str]


def formula(expr: Expr, locate: Locate) -> str:
    """The formula without its `=`. `locate` says where the cells that it refers to are."""
    pattern, references = _pattern(expr)
    return pattern.format(*map(locate, references))


@lru_cache(8192)
def _pattern(expr: Expr) -> tuple[str, list[Reference]]:
    """With {0}, {1}... for its references. Most formulas are printed for many pages, tabs or workbooks."""
    references: dict[Reference, int] = {}

    def text(node: Expr) -> str:
        match node:
            case Call(function=function, arguments=arguments) if function.binds is Binds.CALL:
                texts = [text(argument) for argument in arguments]
                return function.spelling.format(*texts, all=",".join(texts))
            case Rule() | Input() | Column() | Constant():
                return f"{{{references.setdefault(node, len(references))}}}"
            case Literal(value=str(value)):
                return '"' + value.replace('"', '""').replace("{", "{{").replace("}", "}}") + '"'
            case Literal():
                return as_text(node.value)
            case If():
                return f"IF({text(node.test)},{text(node.then)},{text(node.otherwise)})"
            case Given():
                tests = ",".join(f'{text(need)}=""' for need in node.needs)
                return f'IF({f"OR({tests})" if len(node.needs) > 1 else tests},"",{text(node.body)})'
            case Call(function, (left, *rest)):
                later = (operand(argument, function.binds + 1) for argument in rest)
                return function.spelling.join([operand(left, function.binds), *later])
        raise TypeError(f"Cannot print {type(node).__name__}")

    def operand(node: Expr, binds: int) -> str:
        loose = isinstance(node, Call) and node.function.binds < binds
        return f"({text(node)})" if loose else text(node)

    return text(expr), list(references)
