"""Kinds of input that hold a number."""

import re
from fractions import Fraction

from sheetgen.formula import functions as f
from sheetgen.formula.limits import Limits
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import Value, as_text, exact
from sheetgen.parsing.items import HIGHEST_RANK, ROMAN_RANKS
from sheetgen.parsing.numbers import Unclear, plain_number, read_number, refuse_date, without_remark
from sheetgen.parsing.text import squash
from sheetgen.rules.schema.kinds import Kind
from sheetgen.rules.schema.tidying import Remark, Tidying


class Number(Kind):
    """`units` is a pattern for words that may go with the number. With `thousands`, 1.250 is 1,250."""

    cleaner = f.typed_value
    numeric = True
    none_is_blank = True
    accepts: Limits

    def __init__(self, limits: Limits, units: str = "", thousands: bool = False) -> None:
        self.accepts, self.expected = limits, str(limits)
        self._units, self._thousands = units, thousands

    def read(self, typed: Rule) -> Expr:
        return self.accepts.admit(typed)

    def tidy(self, value: Value) -> Value:
        if not isinstance(value, str):
            return value
        bare = value if value.isdecimal() else self._bare(value)
        number = read_number(bare, self.accepts, self._units, self._thousands)
        if number is not None:
            return number
        refuse_date(value, spelt_out=self.fraction)
        return value

    def suggestion(self, text: str, row: Tidying) -> str:
        stored_as_text = text.isdecimal() and text in row.cells.values()
        return " This cell holds it as text, so format it as a number." if row.live and stored_as_text else ""

    def _bare(self, text: str) -> str:
        if re.match(r"\+ ?[0-9]", text):
            raise Unclear("this is a modifier, not a score. Type the whole figure, with no sign.")
        return without_remark(text)


class Modifier(Number):
    """It is added to something, so +3 is a way to type it."""

    def _bare(self, text: str) -> str:
        return without_remark(text)


class Rate(Number):
    """A number that is often typed as 1/2."""

    fraction = True

    def read(self, typed: Rule) -> Expr:
        return f.when(typed.holds("1/2"), 0.5, super().read(typed))

    def _bare(self, text: str) -> str:
        return text  # a remark, as in 1 (every other unit), could change the rate


class Hexes(Number):
    """A distance, or a speed."""

    _OTHER_UNITS = re.compile(r"[0-9.,]+ ?\(?(?:['’]|(?:ft|feet|foot|m|met(?:re|er)s?|yds?|yards?|sq\w*)\b)")
    # 6/12 and 6 (fly 12), but not 1/2 or 3/4.
    _TWO_FIGURES = re.compile(r"^(?!1 ?/ ?[234]\b|3 ?/ ?4\b)[0-9]+ ?/ ?[0-9]|\(.*\b(?:fly|air|swim|water)")

    def __init__(self, limits: Limits) -> None:
        super().__init__(limits, units=r" ?(?:h ?/ ?u|hexes(?:(?: per | ?/ ?)unit)?|hex|h)(?: range)?$")

    def means_more_as_shown(self, shown: str) -> bool:
        return self._in_other_units(shown) or super().means_more_as_shown(shown)

    def suggestion(self, text: str, row: Tidying) -> str:
        if self._in_other_units(text):
            return " Give it in hexes: a hex is 2 metres, or 6.5 feet."
        return super().suggestion(text, row)

    def _bare(self, text: str) -> str:
        if self._TWO_FIGURES.search(text.lower()):
            raise Unclear("this gives two figures. Type one; each kind of move has a column.")
        return text if self._in_other_units(text) else super()._bare(text)

    def _in_other_units(self, text: str) -> bool:
        return bool(self._OTHER_UNITS.match(text.lower()))


class Range(Hexes):
    """Metres are plain to convert. A move in metres is not, since its unit of time may differ too."""

    _METRES = re.compile(r"(?i)(.*[0-9]) ?(?:m|met(?:re|er)s?)\.?")

    def means_blank(self, text: str) -> bool:
        hand_to_hand = ("melee", "touch", "contact", "close", "adjacent", "reach", "handtohand", "strike")
        return squash(text) in hand_to_hand or super().means_blank(text)

    def tidy(self, value: Value) -> Value:
        if (found := self._METRES.fullmatch(as_text(value))) and (metres := plain_number(found[1])):
            return exact(Fraction(metres, 2))
        return super().tidy(value)


class SkillRank(Number):
    """A greater number is a percentage, as other games have it."""

    def __init__(self) -> None:
        super().__init__(Limits(0, HIGHEST_RANK), units=r" ?\b(?:ranks?|level|lvl?|skill)[.:]? ?")

    def tidy(self, value: Value) -> Value:
        word = squash(as_text(value))
        if word in ("unskilled", "untrained", "notskilled", "noskill", "raw", "no"):
            return 0
        if word in ("skilled", "trained", "proficient", "yes", "i"):
            return 1
        return ROMAN_RANKS.get(word.upper()) or super().tidy(value)

    def suggestion(self, text: str, row: Tidying) -> str:
        is_percentage = re.fullmatch(r"[0-9]{2,3} ?%?", text)
        return " This is a rank, and not a percentage." if is_percentage else super().suggestion(text, row)


class AirSpeed(Hexes):
    """One of the book's aliens only hovers. Any speed above 0 counts as Flying."""

    def tidy(self, value: Value) -> Value:
        return 1 if re.fullmatch(r"(?i)hovers?( h/u)?", as_text(value)) else super().tidy(value)


class HitPoints(Number):
    """12/20, in either column, gives both what she has now and her maximum."""

    def __init__(self, limits: Limits, now_header: str, maximum_header: str) -> None:
        super().__init__(limits, units=r" ?(?:hps|hpm|hp)$")
        self._headers = now_header, maximum_header

    def _bare(self, text: str) -> str:
        # In 12 (max 20) or 20 (12 left) the remark is the other figure, which must not be dropped.
        return text if re.search(r"[(\[](?:.* )?[0-9]+\b", text) else super()._bare(text)

    def settle(self, header: str, row: Tidying) -> None:
        text, (now, maximum) = as_text(row.cells[header]), self._headers
        if row.live and maximum not in row.cells:
            return  # the formulas show an estimate of her maximum, which this must not replace
        if both := re.fullmatch(r"(?i)(-?[0-9]{1,9}) ?\(?(?:/|of|max) ?([0-9]{1,9})\)?", text):
            del row.cells[header]
            for column, figure in zip(self._headers, map(int, both.groups()), strict=True):
                if row.cells.setdefault(column, figure) == text:
                    row.cells[column] = figure
                elif row.cells[column] != figure:
                    message = (
                        f"this gives {column} {figure}, but her {column} is {as_text(row.cells[column])}."
                    )
                    row.errors.append(Remark(header, message))
        elif header == now and maximum in row.cells and re.fullmatch(r"[0-9]+d[0-9]+", text):
            del row.cells[header]  # the book prints there the dice that an alien's maximum was rolled with
