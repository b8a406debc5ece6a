"""Formula cells as XML, each with its result beside it, which openpyxl cannot store."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape

from openpyxl.utils import column_index_from_string

from sheetgen.formula.addresses import letter
from sheetgen.formula.values import BLANK, Value, plain

_escape = partial(escape, quote=False)
ROW = "\0"  # stands for the row number in the formula of a FilledColumn
Cells = dict[int, dict[int, str]]  # the XML of cells, by row and column

_ROW = re.compile(r'<row r="(\d+)"([^>]*?)(?:/>|>(.*?)</row>)', re.DOTALL)
_CELL_START = re.compile(r'(?=<c r=")')
_COLUMN = re.compile(r'<c r="([A-Z]+)')
_SHEET_DATA = re.compile(r"<sheetData ?/>|<sheetData>(.*)</sheetData>", re.DOTALL)
_EXTENT = re.compile(r'(?<=<dimension ref=")(?:\w+:)?([A-Z]+)(\d+)')


@dataclass(frozen=True)
class FilledColumn:
    """One formula, filled down."""

    formula: str
    style_id: int
    results: Sequence[Value]


def formula_cell(row: int, column: int, style_id: int, formula: str, result: Value) -> str:
    opening = f'<c r="{letter(column)}{row}" s="{style_id}"{_kind(result)}>'
    return f"{opening}<f>{_escape(formula)}</f>{_stored(result)}</c>"


def with_cells(xml: str, cells: Cells, filled: Sequence[FilledColumn], first_row: int) -> Iterator[str]:
    """A tab that openpyxl wrote, with more cells among its own, and then the filled columns under them."""
    head, data, tail = _SHEET_DATA.split(xml)
    last_row = max([*cells, first_row + len(filled[0].results) - 1 if filled else 1])
    last_column = max([len(filled), *map(max, cells.values())])

    def extent(end: re.Match[str]) -> str:
        return f"A1:{letter(max(column_index_from_string(end[1]), last_column))}{max(int(end[2]), last_row)}"

    yield _EXTENT.sub(extent, head, count=1) + "<sheetData>"
    rows = {int(number): (looks, text) for number, looks, text in _ROW.findall(data or "")}
    for number in sorted(rows.keys() | cells.keys()):
        looks, text = rows.get(number, ("", ""))
        if number in cells:
            row = {_column_of(cell): cell for cell in _CELL_START.split(text) if cell} | cells[number]
            text = "".join(row[at] for at in sorted(row))
        yield f'<row r="{number}"{looks}>{text}</row>'
    yield from _filled_rows(filled, first_row)
    yield "</sheetData>" + tail


def _column_of(cell: str) -> int:
    return column_index_from_string(_COLUMN.findall(cell[:12])[0])


def _filled_rows(columns: Sequence[FilledColumn], first_row: int) -> Iterator[str]:
    """As shared formulas, which are stored once for each column, and which a spreadsheet parses only once."""

    def openings(is_first: bool) -> Iterator[list[str]]:
        for at, column in enumerate(columns, 1):
            cells = f"{letter(at)}{first_row}:{letter(at)}{first_row + len(column.results) - 1}"
            cell = f'<c r="{letter(at)}{ROW}" s="{column.style_id}"'
            text = f' ref="{cells}">{_escape(column.formula)}</f>' if is_first else "/>"
            yield [f'{cell}{_kind(like)}><f t="shared" si="{at - 1}"{text}' for like in (0, BLANK)]

    first, later = list(openings(True)), list(openings(False))
    for number, results in enumerate(zip(*(column.results for column in columns), strict=True), first_row):
        cells = [
            opening[isinstance(result, str)] + _stored(result)
            for opening, result in zip(first if number == first_row else later, results, strict=True)
        ]
        yield f'<row r="{ROW}">{"</c>".join(cells)}</c></row>'.replace(ROW, str(number))


def _kind(result: Value) -> str:
    return ' t="str"' if isinstance(result, str) else ""


def _stored(result: Value) -> str:
    if result is BLANK:
        return "<v></v>"
    if not isinstance(result, str):
        return f"<v>{plain(result)}</v>"
    # LibreOffice would trim the text, and then work other cells out from what is left.
    spaces = "" if result == result.strip() else ' xml:space="preserve"'
    return f"<v{spaces}>{_escape(result)}</v>"
