"""What a page says about itself, in hidden cells that travel with a copy of it.

Pages differ with their personas' lists, and from one release to the next. So the reader does not work out
where a page's cells are: it reads that here. A hidden column and a hidden row number the page's rows and
columns as they were written, which shows where any has been inserted or deleted.
"""

import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import asdict, dataclass

from sheetgen.formula.values import Value, as_text
from sheetgen.rules.all_topics import RESULTS
from sheetgen.rules.schema.shapes import expressions
from sheetgen.workbook.file.packed_text import pack, unpack
from sheetgen.workbook.layout import HOMES
from sheetgen.workbook.page.cells import OWN, WIDTHS, Place

# It stands under the rows' numbers. The columns' numbers are on its left, and the map is on its right.
MAP_MARK = "sheetgen page map"
# The results that are compared with what a page has stored, when it was written under the same rules.
COMPARED = list(dict.fromkeys([*HOMES, *expressions(RESULTS)]))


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

    def keys(self, last_row: int, text_of: Callable[[Place], str]) -> dict[Place, Hashable]:
        """For each cell, a key that the same cell has on a renewed page. A single input's is its header."""
        starts = {Place.named(cell): section for section, cell in self.sections.items()}
        keys: dict[Place, Hashable] = {}
        for column in range(1, len(WIDTHS) + 1):
            start, panel = Place(1, 1), max(start.column for start in starts if start.column <= column)
            for row in range(1, last_row + 1):
                start = Place(row, panel) if (row, panel) in starts else start
                keys[Place(row, column)] = starts[start], row - start.row, column
        for header, lines in self.inputs.items():
            seen: Counter[str] = Counter()
            for line in ([Place.named(cell) for cell in line] for line in lines):
                name = text_of(line[0]) if self.typed and len(lines) > 1 else ""
                seen[name] += 1
                keys |= {place: (header, name, seen[name], part) for part, place in enumerate(line)}
                if len(lines) == len(line) == 1:
                    keys[line[0]] = header
                elif header == OWN and name and seen[name] == 1 and name not in self.inputs:
                    keys[line[1]] = name
        return keys

    def packed(self) -> list[str]:
        return pack(json.dumps(asdict(self), separators=(",", ":")))


def unpacked(cells: Iterable[str]) -> PageMap | None:
    try:
        return PageMap(**json.loads(unpack(cells)))
    except (ValueError, TypeError):
        return None


def line_key(line: Iterable[Value]) -> str:
    """The same for a line that is unchanged, however many digits a program saves."""
    return "\t".join(as_text(cell) if isinstance(cell, str | int) else f"{float(cell):.9g}" for cell in line)
