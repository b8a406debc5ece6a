"""Fits names into narrow places without breaking a word between lines."""

import textwrap

from markupsafe import Markup

from sheetgen.pdf.paper import MM

_SMALLEST_POINTS = 6
# Widths in ems, a little over those of the heaviest built-in font.
_NARROW, _WIDE, _CAPITAL, _OTHER = 0.42, 0.9, 0.7, 0.6


def fit(text: str, millimetres: float, points: float) -> Markup:
    """A `style` attribute for an element of this width and font size, or nothing if each word fits."""
    widest = max((sum(map(_ems, word)) for word in text.split()), default=0)
    if widest * points <= millimetres * MM:
        return Markup()
    return Markup(f' style="font-size: {max(_SMALLEST_POINTS, millimetres * MM / widest):.1f}pt"')


def shortened(name: str, letters: int) -> str:
    """For two lines of this many letters. The middle goes, since the end often tells two names apart."""
    words = [word if len(word) <= letters else f"{word[: letters - 5]}…{word[-3:]}" for word in name.split()]
    if len(whole := " ".join(words)) <= 2 * letters + 1:
        return whole
    *start, last = words
    kept = textwrap.shorten(" ".join(start), 2 * letters - len(last), placeholder="", break_on_hyphens=False)
    return f"{kept} … {last}"


def _ems(letter: str) -> float:
    if letter in "fijlrtI.,'-":
        return _NARROW
    if letter in "mwMWÆŒæœЖШЩЮЫжшщюы":
        return _WIDE
    return _CAPITAL if letter.isupper() else _OTHER
