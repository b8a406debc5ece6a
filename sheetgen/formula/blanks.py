"""A rule is blank when a rule that it uses is blank.

Spreadsheets disagree on what `""+1` is, so each formula gets an explicit guard. The guards go into the
tree itself, and so Python and the workbook cannot differ on them.
"""

from functools import lru_cache

from sheetgen.formula.functions import IS_BLANK, IS_FILLED, is_number
from sheetgen.formula.nodes import Call, Expr, Given, If, Operand, Rule, lift

_BRANCHING = (Call, If, Given)


def named(name: str, expr: Operand, scope: str = "") -> Rule:
    body = guarded(lift(expr))
    needs = body.needs if isinstance(body, Given) else ()
    return Rule(name, body, scope, _with_implied(needs))


def given(*needs: Rule, then: Operand) -> Expr:
    """Blank unless these rules are filled, whether or not the result uses them."""
    return Given(needs, lift(then))


def guarded(expr: Expr, filled: frozenset[Rule] = frozenset()) -> Expr:
    """Guard a whole formula. Each branch of a choice at its top is blank only for its own needs."""
    if not isinstance(expr, _BRANCHING):
        return expr
    if isinstance(expr, Given):
        needs = expr.needs
        body = guarded(expr.body, filled | _with_implied(expr.needs))
        if isinstance(body, Given):
            needs, body = needs + body.needs, body.body
    elif isinstance(expr, If):
        needs = _needs(expr.test)
        known = filled | _with_implied(needs)
        then = guarded(expr.then, known | _with_implied(_proved(expr.test, True)))
        otherwise = guarded(expr.otherwise, known | _with_implied(_proved(expr.test, False)))
        body = If(expr.test, then, otherwise)
    else:
        needs, body = _needs(expr), expr
    unknown = [need for need in dict.fromkeys(needs) if need not in filled]
    if not unknown:
        return body
    implied = filled.union(*[need.implies for need in needs])
    missing = tuple([need for need in unknown if need not in implied])
    return Given(missing, body) if missing else body


@lru_cache(4096)  # many rules share their parts
def _needs(expr: Expr) -> tuple[Rule, ...]:
    """The rules that must be filled for this to be worked out."""
    if isinstance(expr, Rule):
        return (expr,)
    if isinstance(expr, If):
        then, otherwise = _branch_needs(expr, outcome=True), _branch_needs(expr, outcome=False)
        return _needs(expr.test) + then + otherwise
    takes_blanks = isinstance(expr, Call) and expr.function.takes_blanks
    needs: list[Rule] = []
    for child in expr.children:
        if isinstance(child, _BRANCHING):
            needs += _needs(child)
        elif isinstance(child, Rule) and not takes_blanks:
            needs.append(child)
    return tuple(needs)


def _branch_needs(choice: If, outcome: bool) -> tuple[Rule, ...]:
    """Less those that the test has shown to be filled."""
    needs = _needs(choice.then if outcome else choice.otherwise)
    proved = _proved(choice.test, outcome) if needs else ()
    if not proved:
        return needs
    filled = _with_implied(proved)
    return tuple([need for need in needs if need not in filled])


def _proved(test: Expr, outcome: bool) -> tuple[Rule, ...]:
    """The rule that this outcome of a test shows to be filled."""
    if isinstance(test, Call) and test.function in ((IS_FILLED, is_number) if outcome else (IS_BLANK,)):
        return tuple(subject for subject in test.arguments if isinstance(subject, Rule))
    return ()


@lru_cache(4096)
def _with_implied(rules: tuple[Rule, ...]) -> frozenset[Rule]:
    filled = frozenset(rules)
    for rule in rules:
        filled |= rule.implies
    return filled
