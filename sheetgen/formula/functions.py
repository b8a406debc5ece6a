"""The vocabulary of rules. Nothing here gives a spreadsheet error, and all of it is in Excel 2010."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

from sheetgen.formula.nodes import ALL, ANY, Binds, Column, Expr, Function, If, Operand, lift
from sheetgen.formula.values import BLANK, Number, Value, as_text, exact

YES, NO = "yes", "no"


class Values(tuple[Value, ...]):
    """What a `Column` evaluates to."""

    @cached_property
    def positions(self) -> dict[str, int]:
        return {as_text(value).lower(): at for at, value in reversed(list(enumerate(self, 1)))}

    @cached_property
    def numbers(self) -> list[Number]:
        return sorted(value for value in self if not isinstance(value, str))


# Choices


def when(test: Expr, then: Operand, otherwise: Operand = BLANK) -> Expr:
    return If(test, lift(then), lift(otherwise))


def first(*cases: tuple[Expr, Operand], otherwise: Operand = BLANK) -> Expr:
    """The result of the first case whose test is true."""
    result = lift(otherwise)
    for test, then in reversed(cases):
        result = when(test, then, result)
    return result


# The first argument counts from 1. The result may be blank, so it must be the whole of a rule or of a branch.
nth_of = Function(lambda nth, *choices: choices[nth - 1], "CHOOSE({all})", takes_blanks=True)


def all_of(tests: Iterable[Expr]) -> Expr:
    return ALL(*tests)


def any_of(tests: Iterable[Expr]) -> Expr:
    return ANY(*tests)


def yes_no(test: Expr) -> Expr:
    return when(test, YES, NO)


false_on_error = Function(bool, "IFERROR({0},FALSE)")
IS_BLANK = Function(lambda value, _: value is BLANK, "=", Binds.COMPARISON, takes_blanks=True)
IS_FILLED = Function(lambda value, _: value is not BLANK, "<>", Binds.COMPARISON, takes_blanks=True)


def is_blank(value: Expr) -> Expr:
    return IS_BLANK(value, BLANK)


def is_filled(value: Expr) -> Expr:
    return IS_FILLED(value, BLANK)


def or_else(value: Expr, default: Operand) -> Expr:
    return when(is_blank(value), default, value)


# Numbers. A spreadsheet's floats are settled before they are rounded or compared, to agree with fractions.


def _round_up(number: Number) -> int:
    """Away from zero, as in a spreadsheet."""
    if isinstance(number, int):
        return number
    return math.ceil(number) if number.numerator >= 0 else math.floor(number)


def _product(*factors: Number) -> Number:
    top = math.prod([factor.numerator for factor in factors])
    bottom = math.prod([factor.denominator for factor in factors])
    return top if bottom == 1 else exact(Fraction(top, bottom))


def _round_to(number: Number, places: int) -> Number:
    """Halves go away from zero, as in a spreadsheet."""
    if isinstance(number, int) and places >= 0:
        return number
    scale: int = 10**places
    size = (2 * scale * abs(number.numerator) + number.denominator) // (2 * number.denominator)
    return exact(Fraction(size if number.numerator >= 0 else -size, scale))


def _square_root(number: Number) -> Number:
    """Exact for a square, and otherwise closer than a float."""
    scale = number.denominator * 10**18
    return exact(Fraction(math.isqrt(int(max(0, number) * scale**2)), scale))


total = Function(lambda *terms: sum(terms), "+", Binds.SUM)
product = Function(_product, "*", Binds.PRODUCT)
highest = Function(max, "MAX({all})")
lowest = Function(min, "MIN({all})")
round_down = Function(math.floor, "INT(ROUND({0},9))")
round_up = Function(_round_up, "ROUNDUP(ROUND({0},9),0)")
# In the millions a float no longer has nine decimals to settle, so the allowance is relative.
round_up_large = Function(_round_up, "ROUNDUP(({0})*0.99999999999999,0)")
round_to = Function(_round_to, "ROUND(ROUND({0},9),{1})")
square_root = Function(_square_root, "SQRT(MAX(0,{0}))")
# These two go through floats, so a rule must round their result. It must also keep them from any error.
power = Function(lambda base, exponent: exact(math.pow(base, exponent)), "POWER({0},{1})")
logarithm = Function(lambda number, base: exact(math.log(number, base)), "LOG({0},{1})")
settled = Function(lambda number: number, "ROUND({0},9)")
is_whole = Function(lambda number: number.denominator == 1, "(ROUND({0},9)=ROUND({0},0))")
is_number = Function(lambda value: not isinstance(value, str), "ISNUMBER({0})", takes_blanks=True)


# Text

_SPACES = re.compile("[ \n\N{NO-BREAK SPACE}]+")
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,9}")


def trim(text: str) -> str:
    """One line with single spaces, just as `typed_text` leaves it."""
    return _SPACES.sub(" ", text).strip(" ")


def _item(text: str, separator: str, number: int) -> str:
    items = text.split(separator)
    return trim(items[number - 1]) if number <= len(items) else BLANK


def _whole_number(text: str) -> int:
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else 0


typed_value = Function(
    lambda value: trim(value) if value and isinstance(value, str) else value,
    'IFERROR(IF(ISNUMBER({0}),{0},TRIM({0})),"?")',
)
_PLAIN_SPACES = 'SUBSTITUTE({0},"\N{NO-BREAK SPACE}"," ")'
typed_text = Function(
    lambda value: value if value is BLANK else trim(as_text(value)),
    f'IFERROR(TRIM(SUBSTITUTE({_PLAIN_SPACES},CHAR(10)," ")),"?")',
)
typed_list = Function(
    lambda value: value if value is BLANK else trim(re.sub("[,\n]", ";", as_text(value))),
    f'IFERROR(TRIM(SUBSTITUTE(SUBSTITUTE({_PLAIN_SPACES},CHAR(10),";"),",",";")),"?")',
)
join = Function(lambda *parts: "".join(map(as_text, parts)), "&", Binds.JOIN, takes_blanks=True)
trimmed = Function(trim, "TRIM({0})")  # only for what has been through `typed_text`
lower = Function(str.lower, "LOWER({0})")
length = Function(len, "LEN({0})")
replace = Function(str.replace, "SUBSTITUTE({0},{1},{2})")
contains = Function(lambda text, part: part in text, "ISNUMBER(FIND({1},{0}))", takes_blanks=True)
occurrences = Function(str.count, '(LEN({0})-LEN(SUBSTITUTE({0},{1},"")))')
text_before = Function(lambda text, mark: text.partition(mark)[0], "LEFT({0},FIND({1},{0}&{1})-1)")
text_after = Function(lambda text, mark: text.partition(mark)[2], "MID({0},FIND({1},{0}&{1})+LEN({1}),32767)")
text_part = Function(lambda text, start, size: text[start - 1 :][:size], "MID({0},{1},{2})")
text_up_to = Function(lambda text, end: text[: max(0, end)], "LEFT({0},MAX(0,{1}))")
text_from = Function(lambda text, start: text[start - 1 :], "MID({0},{1},32767)")
# The text is one line, so a line break can mark the separators before and after the item.
item = Function(
    _item,
    "IFERROR(TRIM(MID(LEFT({0},FIND(CHAR(10),SUBSTITUTE({0}&{1},{1},CHAR(10),{2}))-1),"
    'FIND(CHAR(10),SUBSTITUTE({1}&{0},{1},CHAR(10),{2})),32767)),"")',
)
whole_number = Function(_whole_number, "IFERROR(INT(VALUE({0})),0)")
_fixed = Function(lambda number, places: f"{float(number):.{places}f}", "FIXED({0},{1},TRUE)")


def to_text(value: Expr) -> Expr:
    return join(value, "")


def decimal_text(number: Expr) -> Expr:
    """At most two decimals. Left to itself, Gnumeric would spell 6.38 with twenty."""
    rounded = round_to(number, 2)
    return _fixed(rounded, first((is_whole(rounded), 0), (is_whole(rounded * 10), 1), otherwise=2))


def listed(separator: str, parts: Sequence[tuple[Expr, Operand]]) -> Expr:
    """The parts whose test is true, with the separator between them."""
    return text_from(join(*(when(test, join(separator, part)) for test, part in parts)), len(separator) + 1)


# Columns. Positions start at 1.

_PICK = Function(lambda values, at: values[at - 1], "INDEX({0},{1})")
_PICK_BELOW = Function(lambda values, at, _: values[at - 1], "INDEX({0},{1}+{2})")
_NUMBER_OR = Function(
    lambda values, at, _, default: values[at - 1] if at and not isinstance(values[at - 1], str) else default,
    "IF(ISNUMBER(INDEX({0},{1}+{2})),INDEX({0},{1}+{2}),{3})",
    takes_blanks=True,
)
_POSITION = Function(lambda key, values: values.positions[key.lower()], "MATCH({0},{1},0)")
# MATCH takes * ? and ~ as wildcards.
_SEARCH = Function(
    lambda key, values, _: values.positions.get(key.lower(), 0),
    'IFERROR(MAX(0,MATCH(SUBSTITUTE(SUBSTITUTE(SUBSTITUTE({0},"~","~~"),"*","~*"),"?","~?"),{1},0)-{2}),0)',
)
_COUNT_FILLED = Function(lambda values, _: sum(value is not BLANK for value in values), "(COUNTA({0})-{1})")


def count_filled(column: Column) -> Expr:
    return _COUNT_FILLED(column, column.header_rows)


def pick(column: Column, at: Operand) -> Expr:
    return _PICK_BELOW(column, at, column.header_rows) if column.header_rows else _PICK(column, at)


def number_or(column: Column, at: Expr, default: Operand) -> Expr:
    """The number at this place under a header. The default also stands for a place that is 0 or blank."""
    return _NUMBER_OR(column, at, column.header_rows, default)


def position(key: Expr, column: Column) -> Expr:
    """Where a key that is known to be in a table stands."""
    return _POSITION(key, column)


def search(key: Expr, column: Column) -> Expr:
    """Where typed text first stands in a column, or 0."""
    return _SEARCH(key, column, column.header_rows)


band = Function(lambda value, starts: bisect_right(starts, value) or 1, "IFERROR(MATCH({0},{1},1),1)")
column_sum = Function(lambda values: sum(values.numbers), "SUM({0})")
column_low = Function(lambda values: min(values.numbers, default=0), "MIN({0})")
column_high = Function(lambda values: max(values.numbers, default=0), "MAX({0})")
count_of = Function(
    lambda values, text: sum(as_text(value).lower() == text.lower() for value in values), "COUNTIF({0},{1})"
)
count_numbers = Function(lambda values: len(values.numbers), "COUNT({0})")
nth_lowest = Function(lambda values, nth: values.numbers[nth - 1], "SMALL({0},{1})")
is_empty_cell = Function(lambda value: value is BLANK, "ISBLANK({0})")
