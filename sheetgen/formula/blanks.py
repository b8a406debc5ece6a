"""A rule is blank when a rule that it uses is blank.

Spreadsheets disagree on what `""+1` is, so each formula gets an explicit guard. The guards go into the
tree itself, and so Python and the workbook cannot differ on them.
"""

from sheetgen.formula.functions import IS_BLANK, IS_FILLED, is_number
from sheetgen.formula.nodes import Call, Expr, Given, If, Operand, Rule, lift


def named(name: str, expr: Operand, scope: str = "") -> Rule:
    body = guarded(lift(expr))
    needs = body.needs if isinstance(body, Given) else ()
    return Rule(name, body, scope, _with_implied(needs))


def given(*needs: Rule, then: Operand) -> Expr:
    """Blank unless these rules are filled, whether or not the result uses them."""
    return Given(needs, lift(then))


def guarded(expr: Expr, filled: frozenset[Rule] = frozenset()) -> Expr:
    """Guard a whole formula. Each branch of a choice at its top is blank only for its own needs."""
    if isinstance(expr, Rule):
        return expr
    if isinstance(expr, Given):
        needs = list(expr.needs)
        body = guarded(expr.body, filled | _with_implied(expr.needs))
        if isinstance(body, Given):
            needs, body = [*needs, *body.needs], body.body
    elif isinstance(expr, If):
        needs = _needs(expr.test)
        known = filled | _with_implied(tuple(needs))
        then = guarded(expr.then, known | _with_implied(_proved(expr.test, True)))
        otherwise = guarded(expr.otherwise, known | _with_implied(_proved(expr.test, False)))
        body = If(expr.test, then, otherwise)
    else:
        needs, body = _needs(expr), expr
    implied = filled.union(*(need.implies for need in needs))
    missing = tuple(need for need in dict.fromkeys(needs) if need not in implied)
    return Given(missing, body) if missing else body


def _needs(expr: Expr) -> list[Rule]:
    if isinstance(expr, Rule):
        return [expr]
    if isinstance(expr, If):
        branches = ((expr.then, _proved(expr.test, True)), (expr.otherwise, _proved(expr.test, False)))
        return _needs(expr.test) + [
            need
            for branch, proved in branches
            for need in _needs(branch)
            if need not in _with_implied(proved)
        ]
    tolerant = isinstance(expr, Call) and expr.function.takes_blanks
    used = (child for child in expr.children if not (tolerant and isinstance(child, Rule)))
    return [need for child in used for need in _needs(child)]


def _proved(test: Expr, outcome: bool) -> tuple[Rule, ...]:
    """The rule that this outcome of a test shows to be filled."""
    if isinstance(test, Call) and test.function in ((IS_FILLED, is_number) if outcome else (IS_BLANK,)):
        return tuple(subject for subject in test.arguments if isinstance(subject, Rule))
    return ()


def _with_implied(rules: tuple[Rule, ...]) -> frozenset[Rule]:
    return frozenset(rules).union(*(rule.implies for rule in rules))
