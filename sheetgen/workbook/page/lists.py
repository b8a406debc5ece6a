"""A list on a page: one item a line, with its count and wate or its rank in cells of their own."""

import math
from collections.abc import Sequence

from sheetgen.formula import functions as f
from sheetgen.formula.evaluate import Program
from sheetgen.formula.limits import Limits
from sheetgen.formula.nodes import Expr, Input
from sheetgen.formula.values import BLANK, Number, Value, as_text
from sheetgen.parsing.items import HIGHEST_RANK, Item, item_text, rank_text, read_item, read_rank
from sheetgen.parsing.lists import cut_at, join_list, split_as_formulas, split_list
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.list_kinds import GearList, ItemList, RankList
from sheetgen.rules.topics.description import SKILLS
from sheetgen.workbook.page.wording import NEW_LINE

Line = Sequence[Value]
PARTS = _NAME, _FIRST, _SECOND = Input("Item"), Input("First figure"), Input("Second figure")  # of a line
_PROGRAM = Program({})


class Names:
    """A list of names. The other lists build on it."""

    figures: Sequence[tuple[str, Limits]] = ()  # the label and the limits of each cell beside a name
    item: Expr = f.to_text(_NAME)  # a line as the Roster has it
    help = "One on each line."
    spare_lines, least_lines = 4, 5

    def __init__(self, field: Field) -> None:
        self.field = field
        self.most = field.kind.most if isinstance(field.kind, ItemList) else None

    def items(self, text: str) -> list[str]:
        return split_as_formulas(text) if self.most else split_list(text)

    def room(self, texts: Sequence[str]) -> int:
        """Lines for the longest of these lists, and several more."""
        longest = max(len(self.items(text)) for text in texts)
        wanted = max(longest + self.spare_lines, self.least_lines)
        return max(longest, min(wanted, self.most or wanted))

    def line(self, item: str) -> Line:
        return [item]

    def on_the_roster(self, line: Line) -> str:
        return as_text(
            _PROGRAM.run({part.name: value for part, value in zip(PARTS, line, strict=False)})[self.item]
        )

    def as_item(self, line: Line) -> str:
        """A line that a player has typed."""
        return self.on_the_roster(line) if self.most else _one_item(line[0])

    def joined(self, items: Sequence[str]) -> str:
        return "; ".join(items) if self.most else join_list(items)


class Ranks(Names):
    figures = (("Rank", Limits(1, HIGHEST_RANK)),)
    _ENDS_IN_A_DIGIT = f.contains("0123456789", f.text_from(_NAME, f.length(_NAME)))
    # A line stays one item, though formulas cut a list at each of these.
    item = f.join(
        f.replace(f.replace(f.replace(f.to_text(_NAME), ",", " /"), ";", " /"), NEW_LINE, " "),
        f.when(f.is_blank(_FIRST) | (_FIRST.holds(1) & ~_ENDS_IN_A_DIGIT), BLANK, f.join("-", _FIRST)),
    )
    help = "One on each line, with its rank beside it."
    least_lines = 7

    def line(self, item: str) -> Line:
        """Any other spelling stays whole, so that the formulas read it as they did."""
        name, rank = read_rank(item)
        return [name, rank] if rank_text(name, rank) == item else [item, BLANK]


class Gear(Names):
    figures = (("Count", Limits(0, 999_999)), ("kg each", Limits(0, 999_999, whole=False)))
    item = f.join(
        _NAME,
        f.when(f.is_filled(_FIRST), f.join(" x", _FIRST)),
        f.when(f.is_filled(_SECOND), f.join(" (", _SECOND, " kg)")),
    )
    help = "One item on each line. Its count and its wate go in the cells beside it."
    spare_lines, least_lines = 8, 15

    def line(self, item: str) -> Line:
        name, *figures = read_item(item)
        if not name:
            return [item, BLANK, BLANK]
        return [str(name), *(BLANK if figure is None else figure for figure in figures)]

    @staticmethod
    def wate_of(line: Line) -> Number:
        """As her page adds it up."""
        _, count, wate = line
        if isinstance(wate, str) or (isinstance(count, str) and count):
            return 0
        return wate if isinstance(count, str) else count * wate

    def weighs_the_same(self, line: Line) -> bool:
        """On her page and on her printed sheet, to within a gram."""
        on_paper = read_item(self.as_item(line)).total_wate or 0
        return math.isclose(on_paper, self.wate_of(line), abs_tol=0.001)

    def as_item(self, line: Line) -> str:
        """What is not a count or a wate is kept as it was typed, in brackets after the name."""
        name, count, wate = line
        counted = count if isinstance(count, int) and count >= 0 else None
        weighed = wate if not isinstance(wate, str) and wate >= 0 else None
        others = (cell for cell, read in ((count, counted), (wate, weighed)) if read is None)
        notes = "".join(f" ({as_text(cell)})" for cell in others if cell is not BLANK)
        return item_text(Item(_one_item(name) + notes, counted, weighed))


def _one_item(name: Value) -> str:
    """A semicolon or a line break would cut free text in two."""
    return ", ".join(cut_at("[;\n]", as_text(name)))


def list_of(field: Field) -> Names | None:
    """None for a field that takes one cell. Skills is prose, which nothing counts or cuts."""
    if not field.kind.is_list or field is SKILLS:
        return None
    kind = Gear if isinstance(field.kind, GearList) else Ranks if isinstance(field.kind, RankList) else Names
    return kind(field)
