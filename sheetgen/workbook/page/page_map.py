"""What a page says about itself, in hidden cells that travel with a copy of it.

Pages differ with their personas' lists, and from one release to the next. So the reader does not work out
where a page's cells are: it reads that here. A hidden column and a hidden row number the page's rows and
columns as they were written, which shows where any has been inserted or deleted.
"""

import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import asdict, dataclass, field

from sheetgen.formula.values import Value, as_text
from sheetgen.rules.all_topics import RESULTS
from sheetgen.rules.schema.shapes import expressions
from sheetgen.workbook.file.packed_text import pack, unpack
from sheetgen.workbook.layout import HOMES
from sheetgen.workbook.page.cells import OWN, Place

# It stands under the rows' numbers. The columns' numbers are on its left, and the map is on its right.
MAP_MARK = "sheetgen page map"
# The results that are compared with what a page has stored, when it was written under the same rules.
COMPARED = list(dict.fromkeys([*HOMES, *expressions(RESULTS)]))
SHOWS = "Shows"  # starts the key of a result that has a name

Keys = dict[Place, Hashable]


def _named_in_format_3() -> dict[str, str]:
    """Its maps name no results, but these stood in the same cells on every page."""
    named = {"A3": "Top line", "G12": "Move", "H12": "Initiative"}
    for slot, row in enumerate(range(17, 21), 1):
        named |= {f"E{row}": f"To hit {slot}", f"F{row}": f"Max {slot}", f"G{row}": f"Damage {slot}"}
    return named


@dataclass(frozen=True)
class PageMap:
    """Cells are named as in A1."""

    typed: bool  # a player types on it
    id: str
    number: int  # among the pages, from 0
    inputs: dict[str, list[list[str]]]  # by header, the lines of its cells
    written: dict[str, int | float | str]  # by header, what she had
    items: dict[str, list[tuple[str, str]]]  # by the header of a list, each line's key and its item's text
    sections: dict[str, str]  # where each starts
    labels: dict[str, str]  # those that name the inputs
    fixed: list[str]  # the other cells with a text of ours
    results: dict[str, int]  # the place in COMPARED of what a cell shows
    named: dict[str, str] = field(default_factory=_named_in_format_3)  # the name of what a cell shows
    # The user's own columns that have no line here, so that none is lost with the one page that has it.
    other_columns: list[str] = field(default_factory=list)

    def keys(self, rows: int, columns: int, text_of: Callable[[Place], str]) -> Keys:
        """For each cell, a key that the same cell has on a renewed page.

        A single input's is its header, and so is an own column's. A cell of a list has its header, its
        line's item, which line of that item it is, and its place on the line. A result with a name has SHOWS
        and that name. Any other cell has its section, its row in that section, and its column.
        """
        keys = self._keys_by_section(rows, columns)
        for cell, name in self.named.items():
            keys[Place.named(cell)] = SHOWS, name
        for header in self.inputs:
            keys |= self._keys_of_input(header, text_of)
        return keys

    def _keys_by_section(self, rows: int, columns: int) -> Keys:
        sections = {Place.named(cell): section for section, cell in self.sections.items()}
        keys: Keys = {}
        for column in range(1, columns + 1):
            panel = max(start.column for start in sections if start.column <= column)
            start = Place(1, 1)
            for row in range(1, rows + 1):
                if Place(row, panel) in sections:
                    start = Place(row, panel)
                keys[Place(row, column)] = sections[start], row - start.row, column
        return keys

    def _keys_of_input(self, header: str, text_of: Callable[[Place], str]) -> Keys:
        lines = [[Place.named(cell) for cell in line] for line in self.inputs[header]]
        if len(lines) == 1 and len(lines[0]) == 1:
            return {lines[0][0]: header}
        keys: Keys = {}
        seen: Counter[str] = Counter()
        has_items = self.typed and (header == OWN or header in self.items)
        for line in lines:
            item = text_of(line[0]) if has_items else ""
            seen[item] += 1
            for part, place in enumerate(line):
                keys[place] = header, item, seen[item], part
            is_own_column = header == OWN and item != "" and seen[item] == 1 and item not in self.inputs
            if is_own_column:
                keys[line[1]] = item
        return keys

    def packed(self) -> list[str]:
        """As the texts of a few cells."""
        return pack(json.dumps(asdict(self), separators=(",", ":")))


def unpacked(cells: Iterable[str]) -> PageMap | None:
    """None if the cells are damaged."""
    try:
        return PageMap(**json.loads(unpack(cells)))
    except (ValueError, TypeError):
        return None


def line_key(line: Iterable[Value]) -> str:
    """The same for a line that is unchanged, however many digits a program saves."""
    return "\t".join(as_text(cell) if isinstance(cell, str | int) else f"{float(cell):.9g}" for cell in line)
