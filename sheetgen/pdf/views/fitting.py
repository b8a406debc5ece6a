"""Fits names into narrow places without breaking a word between lines."""

import math
import textwrap

from markupsafe import Markup

from sheetgen.pdf.views.measuring import width

SMALLEST_POINTS = 7  # only a credit line is smaller


def fit(text: str, millimetres: float, points: float) -> Markup:
    """A `style` attribute for an element of this width and font size, or nothing if each word fits."""
    widest = max((width(word, points, "Black") for word in text.split()), default=0)
    if widest <= millimetres:
        return Markup()
    fitting_points = math.floor(10 * points * millimetres / widest) / 10
    return Markup(f' style="font-size: {max(SMALLEST_POINTS, fitting_points)}pt"')


def shortened(name: str, letters: int) -> str:
    """For two lines of this many letters. The middle goes, since the end often tells two names apart."""
    words = [word if len(word) <= letters else f"{word[: letters - 5]}…{word[-3:]}" for word in name.split()]
    whole = " ".join(words)
    if len(whole) <= 2 * letters + 1:
        return whole
    *start, last = words
    kept = textwrap.shorten(" ".join(start), 2 * letters - len(last), placeholder="", break_on_hyphens=False)
    return f"{kept} … {last}"
