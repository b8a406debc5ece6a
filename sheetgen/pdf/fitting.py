"""Keeps names whole, by printing a name smaller where its widest word would not fit."""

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


def _ems(letter: str) -> float:
    if letter in "fijlrtI.,'-":
        return _NARROW
    if letter in "mwMWÆŒæœЖШЩЮЫжшщюы":
        return _WIDE
    return _CAPITAL if letter.isupper() else _OTHER
