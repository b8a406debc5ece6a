"""How much room a text takes in the built-in font, so that a page can choose what to print."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

import font_source_sans_pro

from sheetgen.pdf.paper import MM

Weight = Literal["Regular", "Bold", "Black"]
_FONTS = Path(font_source_sans_pro.__file__).parent / "files"
_UNITS_AN_EM = 1000
_LAST_IN_THE_FONT = "\N{MINUS SIGN}"  # later letters come from another font, and most are an em wide
_FOR_KERNING = 1.01  # which widens a few pairs of letters


def width(text: str, points: float, weight: Weight = "Regular") -> float:
    """In millimetres, on one line."""
    return _ems(text, weight) * points / MM * _FOR_KERNING


def wrapped(text: str, millimetres: float, points: float, weight: Weight = "Regular") -> list[str]:
    """The text cut into lines of this width. A longer word has a line to itself."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and width(f"{lines[-1]} {word}", points, weight) <= millimetres:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def line_count(bold_start: str, rest: str, millimetres: float, points: float) -> int:
    """How many lines a paragraph takes that starts in bold."""
    words: list[tuple[str, Weight]] = [(word, "Bold") for word in bold_start.split(" ") if word]
    words += [(word, "Regular") for word in rest.split(" ") if word]
    space = width(" ", points)
    lines, used = 1, 0.0
    for word, weight in words:
        length = width(word, points, weight)
        if used and used + length > millimetres:
            lines, used = lines + 1, 0.0
        further_lines, used = divmod(used + length, millimetres)  # a word that no line holds is broken
        lines += int(further_lines)
        used += space
    return lines


def _ems(text: str, weight: Weight) -> float:
    return sum(_letter_ems(letter, weight) for letter in text)


@cache
def _letter_ems(letter: str, weight: Weight) -> float:
    if letter > _LAST_IN_THE_FONT:
        return 1
    return float(_font(weight).getlength(letter)) / _UNITS_AN_EM


@cache
def _font(weight: Weight) -> Any:
    from PIL import ImageFont  # Pillow is slow to import

    path = _FONTS / f"SourceSansPro-{weight}.ttf"
    return ImageFont.truetype(path, _UNITS_AN_EM, layout_engine=ImageFont.Layout.BASIC)
