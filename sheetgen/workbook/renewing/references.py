"""Finds and replaces the references in a formula, and leaves every other character as it is."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sheetgen.formula.addresses import column_number, letter
from sheetgen.workbook.file.titles import tab_prefix

BROKEN = "#REF!"
LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
_COLUMN, _ROW = r"\$?[A-Za-z]{1,3}", r"\$?[0-9]+"
_TOKEN = re.compile(
    rf"""(?P<text>"(?:[^"]|"")*")
    | (?P<prefix>(?:'(?P<quoted>(?:[^']|'')+)' | (?P<bare>(?:\[\d+\])?[\w.]+(?::[\w.]+)?))!)?
      (?: (?P<cells>{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})? | {_COLUMN}:{_COLUMN} | {_ROW}:{_ROW})(?![\w.(\[])
          (?:(?P<comma>\s*,\s*)(?P<count>\d+)(?=\s*[,)]))?
        | (?P<name>[\w.\\]+)(?P<call>\()?(?:\[(?:'.|[^]['] | \[(?:'.|[^]'])*\])*\])? )
    | [()]""",
    re.VERBOSE,
)
_PART = re.compile(r"(\$?)([A-Z]+|[0-9]+)")
Cell = tuple[int, int]  # a row and a column


@dataclass(frozen=True)
class Reference:
    tab: str  # blank for the formula's own
    cells: str  # such as $A$1:B2, A:A or 3:3
    count: int = 0  # for the range of a VLOOKUP, the column that it counts to

    @cached_property
    def rows(self) -> list[int]:
        """One for each corner, or none for whole columns."""
        return [int(digits) for digits in re.findall("[0-9]+", self.cells)]

    @cached_property
    def columns(self) -> list[int]:
        return [column_number(letters) for letters in re.findall("[A-Z]+", self.cells)]

    def spans(self) -> tuple[range, range]:
        rows, columns = self.rows or [1, LAST_ROW], self.columns or [1, LAST_COLUMN]
        return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)

    def has(self, cell: Cell) -> bool:
        rows, columns = self.spans()
        return cell[0] in rows and cell[1] in columns

    def at(self, rows: Sequence[int], columns: Sequence[int]) -> "Reference":
        numbers, letters = map(str, rows), map(letter, columns)
        cells = _PART.sub(lambda part: part[1] + next(numbers if part[2].isdigit() else letters), self.cells)
        return replace(self, cells=cells)

    def filled(self, down: int, across: int) -> "Reference":
        """As in a cell that the formula was filled into."""

        def moved(part: re.Match[str]) -> str:
            if part[1]:
                return part[0]
            return str(int(part[2]) + down) if part[2].isdigit() else letter(column_number(part[2]) + across)

        return replace(self, cells=_PART.sub(moved, self.cells))


@dataclass(frozen=True)
class Name:
    """A defined name or a table."""

    tab: str
    name: str


def cell_at(address: str) -> Cell:
    letters = address.rstrip("0123456789")
    return int(address[len(letters) :]), column_number(letters)


def address_of(cell: Cell) -> str:
    return f"{letter(cell[1])}{cell[0]}"


def found_in(formula: str) -> list[Reference | Name]:
    return [thing for _, thing in _scan(formula)]


def tabs_in_texts(formula: str) -> list[str]:
    """The tabs that it names in quotes, for INDIRECT or HYPERLINK."""
    texts = (token["text"] or "" for token in _TOKEN.finditer(formula))
    return [text.partition("!")[0].strip("\"#'") for text in texts if "!" in text]


def rewritten(formula: str, change: Callable[[Reference | Name], Reference | Name | None]) -> str:
    """`change` gives None for what is gone."""
    pieces, end = [], 0
    for token, old in _scan(formula):
        if (new := change(old)) != old:
            text = token[0][len(token["prefix"] or "") :]
            if isinstance(new, Reference):
                text = new.cells + (
                    f"{token['comma']}{new.count or token['count']}" if token["count"] else ""
                )
            if new is None:
                text = BROKEN + text[len(token["cells"] or text) :]
            elif new.tab:
                text = (token["prefix"] if new.tab == old.tab else tab_prefix(new.tab)) + text
            pieces += [formula[end : token.start()], text]
            end = token.end()
    return "".join(pieces) + formula[end:]


def _scan(formula: str) -> Iterator[tuple[re.Match[str], Reference | Name]]:
    calls: list[str] = []
    for token in _TOKEN.finditer(formula):
        tab = token["bare"] or (token["quoted"] or "").replace("''", "'")
        if token["call"] or token[0] == "(":
            calls.append((token["name"] or "").upper())
        elif token[0] == ")":
            del calls[-1:]
        elif token["cells"]:
            counts = token["count"] and calls[-1:] == ["VLOOKUP"] and ":" in token["cells"]
            yield token, Reference(tab, token["cells"].upper(), int(token["count"]) if counts else 0)
        elif token["name"]:
            yield token, Name(tab, token["name"])
