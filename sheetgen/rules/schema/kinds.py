"""Kinds of input. Each knows how formulas read its cell, how to tidy it, and what to suggest for a typo."""

from collections.abc import Sequence

from sheetgen.formula import functions as f
from sheetgen.formula.limits import Limits
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import Value, as_text
from sheetgen.parsing import spelling
from sheetgen.parsing.cells import Formatted
from sheetgen.parsing.numbers import refuse_date
from sheetgen.parsing.text import is_blank_mark, is_none
from sheetgen.problems import did_you_mean, either
from sheetgen.rules.schema.table import Table
from sheetgen.rules.schema.tidying import Tidying


class Kind:
    """One line of any text. The other kinds build on it."""

    cleaner = f.typed_text
    expected = ""  # what a cell must hold, in words; with none, anything will do
    accepts: Limits | tuple[str, ...] | Table | None = None  # the workbook's validation, or its dropdown
    enforced = True  # the workbook refuses anything else
    numeric = False
    fraction = False  # 1/2 is a number here, and not a date
    prose = False  # only printed, so no formula reads it
    is_list = False
    none_is_blank = False  # elsewhere the word can be a name, or a choice

    def means_blank(self, text: str) -> bool:
        return is_blank_mark(text) or (self.none_is_blank and is_none(text))

    def means_more_as_shown(self, shown: str) -> bool:
        """A number's format gives it another sense, so it is read as the cell shows it."""
        return shown.startswith("+")

    def read(self, typed: Rule) -> Expr:
        """What formulas make of a filled cell: blank if it does not fit."""
        return typed

    def tidy(self, value: Value) -> Value:
        """Text that is not recognised stays as typed, for the checks to refuse. May raise `Unclear`."""
        return f.trim(as_text(value))

    def appended(self, items: str, cell: str) -> str:
        """A list that is typed in several columns, with one more of them."""
        return items if is_blank_mark(cell) or is_none(cell) else "; ".join(filter(None, [items, cell]))

    def settle(self, header: str, row: Tidying) -> None:
        """Tidies a filled cell further, using the catalogues and the rest of her row."""

    def report_uncounted(self, header: str, row: Tidying) -> None:
        """Adds a message for each figure in a settled cell that the rules pass over."""

    def suggestion(self, text: str, row: Tidying) -> str:
        """A sentence to add to the message about text that does not fit."""
        return ""


class Line(Kind):
    """A line that is only printed."""

    prose = True

    def tidy(self, value: Value) -> Value:
        return value if isinstance(value, Formatted) else super().tidy(value)


class Prose(Line):
    """Keeps its line breaks."""

    def tidy(self, value: Value) -> Value:
        return as_text(value)


class ProseList(Prose):
    is_list = none_is_blank = True


class Choice(Kind):
    accepts: tuple[str, ...]

    def __init__(self, choices: Sequence[str]) -> None:
        self.accepts, self.expected = tuple(choices), either(choices)

    def read(self, typed: Rule) -> Expr:
        return f.first(*((typed.equals(choice), choice) for choice in self.accepts))

    def tidy(self, value: Value) -> Value:
        return spelling.choice(self.accepts, as_text(value))

    def suggestion(self, text: str, row: Tidying) -> str:
        return "" if text in self.accepts else did_you_mean(text, self.accepts)


class DiceText(Kind):
    """Her weapon checks it, since a blank cell takes the catalogue's dice."""

    none_is_blank = True

    def tidy(self, value: Value) -> Value:
        refuse_date(as_text(value))
        return spelling.dice(f.trim(as_text(value)))
