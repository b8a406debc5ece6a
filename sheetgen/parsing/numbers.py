"""Numbers as people type them."""

import re
from fractions import Fraction

from sheetgen.formula.limits import Limits
from sheetgen.formula.values import Number, as_text, exact
from sheetgen.parsing.cells import Date
from sheetgen.parsing.text import folded


class Unclear(ValueError):
    """A cell that cannot be read safely. The message says why."""


_GLYPHS = str.maketrans({"−": "-", "–": "-", "½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3"})
_DECIMAL = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[+-]?[0-9]{1,2})?")
_GROUPED = re.compile(r"([+-]?[1-9][0-9]{0,2}([,. '’])(?:[0-9]{2,3}\2)*[0-9]{3})(?:(?!\2)[.,]([0-9]+))?")
_FRACTION = re.compile(r"(?:([0-9]+) )?([0-9]{1,2}) ?/ ?([1-9][0-9]?)")
_REMARK = re.compile(r"([^(\[]{1,40}?) ?[(\[]([^()\[\]]*)[)\]]")
_SECOND_FIGURE = re.compile(r"[0-9 .,/]+|[kKmM]")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}.*|\d{1,2}[-/. ]+[^\W\d]{3,4}\.?([-/ ]\d+)?|[^\W\d]{3}[- ]\d{1,2}"
)


def read_number(text: str, limits: Limits, units: str = "", thousands: bool = False) -> Number | None:
    """The number, whether or not it is within the limits; None for text that is no number.

    `units` is a pattern for words to pass over. With `thousands`, 1.250 is never a decimal.
    """
    if text.isascii() and text.isdigit() and len(text) < 16:
        return int(text)
    if len(text) > 40:
        return None
    bare = re.sub(units, "", folded(text).translate(_GLYPHS)).strip().removeprefix("'")
    if not limits.whole and (parts := _FRACTION.fullmatch(bare)):
        return exact(int(parts[1] or 0) + Fraction(int(parts[2]), int(parts[3])))
    decimal = exact(Fraction(bare.replace(",", "."))) if _DECIMAL.fullmatch(bare) else None
    if parts := _GROUPED.fullmatch(bare):
        grouped = exact(Fraction(f"{parts[1].replace(parts[2], '')}.{parts[3] or 0}"))
        return grouped if decimal is None or thousands else _one_of(decimal, grouped, parts[2], limits)
    return decimal


def plain_number(text: str) -> Number | None:
    """A number within a longer text, where nobody can be asked: 1,250 is thousands and 1.250 a decimal."""
    return read_number(text, Limits(0, 10**15, whole=False), thousands="," in text)


def without_remark(text: str) -> str:
    """`15 (+2)` is 15 and `650 (leather)` is 650. But `12 (15)` is two scores, and stays as it is."""
    found = _REMARK.fullmatch(text)
    return found[1] if found and not _SECOND_FIGURE.fullmatch(found[2]) else text


def refuse_date(text: str, spelt_out: bool = False) -> None:
    """`spelt_out` also refuses text that looks like one, as a CSV holds it."""
    if isinstance(text, Date) or (spelt_out and _DATE.fullmatch(text)):
        raise Unclear(
            "this is a date. A spreadsheet turns 1/2 into one, as it does 2-12 and 12/20. "
            "Type 0.5, 2d6, or the number that you meant."
        )


def _one_of(decimal: Number, grouped: Number, mark: str, limits: Limits) -> Number:
    """1,250 is a decimal in some countries and thousands in others."""
    if limits.whole and decimal.denominator != 1:
        return grouped
    if grouped > limits.high or (mark == "." and not limits.whole):
        return decimal
    raise Unclear(f"this could be {as_text(decimal)} or {as_text(grouped)}. Type the one that you mean.")
