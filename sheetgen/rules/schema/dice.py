"""Damage dice, read from their text."""

from collections.abc import Callable
from dataclasses import dataclass

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.evaluate import Figures
from sheetgen.formula.nodes import Expr, Function, Operand, Rule
from sheetgen.formula.values import Number

EXPECTED = "dice such as 12, d8, 3d10, 1d4-2 or 1d6+1d4"
_LONGEST = 40
_LARGEST = 9999
_GAP = 2 * _LONGEST
_spread = Function(lambda text, mark, gap: text.replace(mark, " " * gap), 'SUBSTITUTE({0},{1},REPT(" ",{2}))')


def signed(number: Expr) -> Expr:
    """A number as it follows dice: +3, -2, or nothing."""
    return f.first((number > 0, f.join("+", number)), (number < 0, f.to_text(number)))


@dataclass(frozen=True)
class Dice:
    terms: tuple[tuple[int, int], ...]  # how many dice, of how many sides
    constant: Number


class Roll:
    """Blank unless the text is a whole number, or one or two dice terms with an optional constant.

    Spreadsheets have no patterns. So the numbers are cut out loosely, and must spell the same text again.
    """

    def __init__(self, name: str, text: Rule, step: Callable[[str, Operand], Rule]) -> None:
        spelt = f.join("+", f.lower(text))
        for loose, tight in ((" +", "+"), ("+ ", "+"), (" -", "-"), ("- ", "-"), ("+d", "+1d")):
            spelt = f.replace(spelt, loose, tight)
        terms = step(f"{name} terms", f.when(f.length(text) <= _LONGEST, spelt))
        # Wide gaps put each number in a stretch of its own.
        cut = step(f"{name} numbers", _spread(f.replace(f.replace(terms, "-", "+-"), "d", "+"), "+", _GAP))
        a, b, c, d, e = (
            step(f"{name} number {at}", f.whole_number(f.trimmed(f.text_part(cut, at * _GAP + 1, _GAP))))
            for at in range(1, 6)
        )
        one, two = f.join(a, "d", b), f.join(a, "d", b, "+", c, "d", d)

        def by_terms(none: Expr | str, single: Expr, double: Expr) -> Expr:
            count = f.occurrences(terms, "d")
            return f.first((count.equals(0), none), (count.equals(1), single), otherwise=double)

        def checked(spelling: Expr, positive: Expr, top: Expr) -> Expr:
            return f.when(terms.equals(f.join("+", spelling)) & (positive > 0), top)

        top = by_terms(
            checked(a, a + 1, a),
            checked(f.join(one, signed(c)), f.lowest(a, b), a * b + c),
            checked(f.join(two, signed(e)), f.lowest(a, b, c, d), a * b + c * d + e),
        )
        in_range = (f.highest(a, b, c, d, e) <= _LARGEST) & (f.lowest(c, e) >= -_LARGEST)
        self.top = step(f"{name} top roll", f.when(in_range, top))
        self.mean = given(
            self.top, then=by_terms(a, a * (b + 1) / 2 + c, (a * (b + 1) + c * (d + 1)) / 2 + e)
        )
        self._numbers, self._dice_terms = (a, b, c, d, e), f.occurrences(terms, "d")
        self._by_terms, self._dice, self._constants = by_terms, (one, two), (a, c, e)

    def dice(self, figures: Figures, bonus: Number) -> Dice | None:
        """One row's dice as numbers, with a bonus folded into their constant."""
        if figures.get(self.top) is None:
            return None
        numbers, end = [figures[number] for number in self._numbers], 2 * figures[self._dice_terms]
        return Dice(tuple(zip(numbers[:end:2], numbers[1:end:2], strict=True)), numbers[end] + bonus)

    def plus(self, bonus: Expr) -> Expr:
        """The dice as text, with a bonus folded into their constant."""
        (one, two), (a, c, e) = self._dice, self._constants
        spelling = self._by_terms(
            f.to_text(a + bonus), f.join(one, signed(c + bonus)), f.join(two, signed(e + bonus))
        )
        return given(self.top, then=spelling)
