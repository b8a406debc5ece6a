"""A list on a page: one item a line, with its count and wate or its rank in cells of their own.

The Roster has a list as one text. These classes turn its items into lines, and lines back into items.
"""

import math
from collections.abc import Sequence

from sheetgen.formula import functions as f
from sheetgen.formula.evaluate import Program
from sheetgen.formula.nodes import Expr, Input
from sheetgen.formula.values import BLANK, Number, Value, as_text
from sheetgen.parsing.items import HIGHEST_RANK, Item, item_text, rank_text, read_item, read_rank
from sheetgen.parsing.lists import cut_at, join_list, split_as_formulas, split_list
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.list_kinds import GearList, ItemList, RankList
from sheetgen.rules.topics.description import SKILLS
from sheetgen.workbook.page.wording.steps import NEW_LINE

Values = Sequence[Value]  # those in the cells of one line
_NAME, _FIRST, _SECOND = Input("Item"), Input("First figure"), Input("Second figure")
PARTS = _NAME, _FIRST, _SECOND  # of a line
_PROGRAM = Program({})


class Names:
    """A list of names. The other lists build on it."""

    figures: Sequence[str] = ()  # the label of each cell beside a name
    item: Expr = f.to_text(_NAME)  # a line as the Roster has it
    help = "One on each line."
    spare_lines, least_lines = 3, 3

    def __init__(self, field: Field) -> None:
        self.field = field
        self.most = field.kind.most if isinstance(field.kind, ItemList) else None  # that formulas read

    def items(self, text: str) -> list[str]:
        """The items in the Roster's text."""
        return split_as_formulas(text) if self.most else split_list(text)

    def room(self, texts: Sequence[str]) -> int:
        """Lines for the longest of these lists, and several more."""
        longest = max(len(self.items(text)) for text in texts)
        wanted = max(longest + self.spare_lines, self.least_lines)
        return max(longest, min(wanted, self.most or wanted))

    def line(self, item: str) -> Values:
        """The cells that an item is written in."""
        return [item]

    def on_the_roster(self, line: Values) -> str:
        """What the page's formulas make of a line."""
        inputs = {part.name: value for part, value in zip(PARTS, line, strict=False)}
        return as_text(_PROGRAM.run(inputs)[self.item])

    def as_item(self, line: Values) -> str:
        """What sheetgen makes of a line that a player has typed."""
        return self.on_the_roster(line) if self.most else _one_item(line[0])

    def joined(self, items: Sequence[str]) -> str:
        """The Roster's text for these items."""
        return "; ".join(items) if self.most else join_list(items)


class Ranks(Names):
    """Her interests or her expertise."""

    figures = ("Rank",)
    # A line stays one item, though formulas cut a list at each of these.
    _UNCUT = f.replace(f.replace(f.replace(f.to_text(_NAME), ",", " /"), ";", " /"), NEW_LINE, " ")
    _ENDS_IN_A_DIGIT = f.contains("0123456789", f.text_from(_NAME, f.length(_NAME)))
    _NEEDS_NO_RANK = f.is_blank(_FIRST) | (_FIRST.holds(1) & ~_ENDS_IN_A_DIGIT)
    item = f.join(_UNCUT, f.when(_NEEDS_NO_RANK, BLANK, f.join("-", _FIRST)))
    help = "One on each line, with its rank beside it."
    least_lines = 7

    def line(self, item: str) -> Values:
        """Any other spelling stays whole, so that the formulas read it as they did."""
        name, rank = read_rank(item)
        return [name, rank] if rank_text(name, rank) == item else [item, BLANK]

    @staticmethod
    def has_a_mistyped_rank(line: Values) -> bool:
        """Whether something other than a rank is typed under Rank."""
        _, rank = line
        return rank is not BLANK and rank not in range(1, HIGHEST_RANK + 1)


class Gear(Names):
    """Her Equipment."""

    figures = ("Count", "kg each")
    item = f.join(
        _NAME,
        f.when(f.is_filled(_FIRST), f.join(" x", _FIRST)),
        f.when(f.is_filled(_SECOND), f.join(" (", _SECOND, " kg)")),
    )
    help = "One item a line. Her weapons and her shield are weighed already."
    spare_lines, least_lines = 6, 13

    def line(self, item: str) -> Values:
        """Its name, its count and the wate of one."""
        name, count, wate = read_item(item)
        if not name:
            return [item, BLANK, BLANK]
        return [name, BLANK if count is None else count, BLANK if wate is None else wate]

    @staticmethod
    def wate_of(line: Values) -> Number:
        """As her page adds it up."""
        _, count, wate = line
        if isinstance(wate, str):
            return 0
        if isinstance(count, str):
            return wate if count is BLANK else 0
        return count * wate

    def weighs_the_same(self, line: Values) -> bool:
        """On her page and on her printed sheet, to within a gram."""
        on_paper = read_item(self.as_item(line)).total_wate or 0
        return math.isclose(on_paper, self.wate_of(line), abs_tol=0.001)

    def as_item(self, line: Values) -> str:
        """What is not a count or a wate is kept as it was typed, in brackets after the name."""
        name, typed_count, typed_wate = line
        count = typed_count if isinstance(typed_count, int) and typed_count >= 0 else None
        wate = typed_wate if not isinstance(typed_wate, str) and typed_wate >= 0 else None
        text = _one_item(name)
        for typed, read in ((typed_count, count), (typed_wate, wate)):
            if read is None and typed is not BLANK:
                text += f" ({as_text(typed)})"
        return item_text(Item(text, count, wate))


def _one_item(name: Value) -> str:
    """A semicolon or a line break would cut free text in two."""
    return ", ".join(cut_at("[;\n]", as_text(name)))


def list_of(field: Field) -> Names | None:
    """None for a field that takes one cell. Skills is prose, which nothing counts or cuts."""
    if not field.kind.is_list or field is SKILLS:
        return None
    if isinstance(field.kind, GearList):
        return Gear(field)
    return Ranks(field) if isinstance(field.kind, RankList) else Names(field)


def line_input(header: str, number: int) -> str:
    """The name by which a page's own formulas read the item on one line of a list."""
    return f"{header}, line {number}"
