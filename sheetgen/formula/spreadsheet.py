"""The spreadsheet back end: a tree as the text of a formula."""

from collections.abc import Callable

from sheetgen.formula.nodes import Binds, Call, Column, Constant, Expr, Given, If, Input, Literal, Rule
from sheetgen.formula.values import as_text

Reference = Input | Rule | Column | Constant
Locate = Callable[[Reference], str]


def formula(expr: Expr, locate: Locate) -> str:
    """The formula without its `=`. `locate` says where the cells that it refers to are."""

    def text(node: Expr) -> str:
        match node:
            case Input() | Rule() | Column() | Constant():
                return locate(node)
            case Literal(str(value)):
                return '"' + value.replace('"', '""') + '"'
            case Literal(value):
                return as_text(value)
            case If():
                return f"IF({','.join(map(text, node.children))})"
            case Given():
                tests = ",".join(f'{locate(need)}=""' for need in node.needs)
                return f'IF({f"OR({tests})" if len(node.needs) > 1 else tests},"",{text(node.body)})'
            case Call(function, arguments) if function.binds is Binds.CALL:
                texts = [text(argument) for argument in arguments]
                return function.spelling.format(*texts, all=",".join(texts))
            case Call(function, (left, *rest)):
                operands = [
                    operand(left, function.binds),
                    *(operand(later, function.binds + 1) for later in rest),
                ]
                return function.spelling.join(operands)
        raise TypeError(f"Cannot print {type(node).__name__}")

    def operand(node: Expr, binds: int) -> str:
        loose = isinstance(node, Call) and node.function.binds < binds
        return f"({text(node)})" if loose else text(node)

    return text(expr)
