"""What a cell can hold. Numbers are exact."""

from fractions import Fraction
from functools import lru_cache
from typing import Final

Number = int | Fraction
Value = Number | str

# A missing value, as a spreadsheet formula returns it. Python has one empty string, so `is` finds it,
# many times faster than comparing a Fraction with it.
BLANK: Final = ""


def exact(number: float | Number) -> Number:
    """The number that a float stands for: 4.2 is 21/5, and 0.333333333333333 is 1/3."""
    if isinstance(number, int):
        return number
    if isinstance(number, float):
        if number.is_integer() and abs(number) < 1e15:
            return int(number)
        number = _meant_by(number)
    return number.numerator if number.denominator == 1 else number


@lru_cache(1024)  # tables repeat a few figures many times
def _meant_by(number: float) -> Fraction:
    simple = Fraction(number).limit_denominator(1000)
    return simple if abs(simple - number) <= abs(number) * 1e-14 else Fraction(repr(number))


def plain(value: Value) -> int | float | str:
    """The value as JSON and workbooks take it."""
    if isinstance(value, (int, str)):
        return value
    return value.numerator if value.denominator == 1 else value.numerator / value.denominator


def as_text(value: Value) -> str:
    if isinstance(value, str):
        return value
    return str(value) if isinstance(value, int) else str(plain(value))
