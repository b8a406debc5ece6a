"""A tab's cells as XML. openpyxl is slow at this, and cannot store a formula's result beside it."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from html import escape
from typing import NamedTuple

from sheetgen.formula.addresses import letter
from sheetgen.formula.values import BLANK, Value, plain
from sheetgen.parsing.cells import Formatted
from sheetgen.roster.limits import CELL_CHARACTERS
from sheetgen.workbook.layout import FIRST_ROW

_escape = partial(escape, quote=False)
ROW = "\0"  # stands for the row number in the formula of a FilledColumn


class Cell(NamedTuple):
    value: Value  # a constant, or the formula's result
    style_id: int
    formula: str = ""


class FilledColumn(NamedTuple):
    """One formula, filled down from the first persona's row."""

    formula: str
    style_id: int
    results: Sequence[Value]


def with_cells(
    xml: str,
    cells: Mapping[int, Mapping[int, Cell]],
    heights: Mapping[int, float],
    filled: Sequence[FilledColumn],
    growing_rows: Collection[int] = (),
) -> Iterator[str]:
    """A tab that openpyxl wrote, with these cells, and then the filled columns under them."""
    head, tail = re.split("<sheetData ?/>|<sheetData>.*</sheetData>", xml)
    last_row = max([1, *cells, *(FIRST_ROW + len(column.results) - 1 for column in filled)])
    last_column = max([1, len(filled), *map(max, cells.values())])
    yield re.sub('(?<=<dimension ref=")[^"]*', f"A1:{letter(last_column)}{last_row}", head) + "<sheetData>"
    for number in sorted(cells.keys() | heights.keys()):
        looks = _row_looks(heights.get(number), number in growing_rows)
        row = (_cell(f"{letter(at)}{number}", *cell) for at, cell in sorted(cells.get(number, {}).items()))
        yield f'<row r="{number}"{looks}>{"".join(row)}</row>'
    yield from _filled_rows(filled)
    yield "</sheetData>" + tail


def _row_looks(height: float | None, grows: bool) -> str:
    if height is None:
        return ""
    if height == 0:
        return ' hidden="1"'
    return f' ht="{height}"' if grows else f' ht="{height}" customHeight="1"'


def _cell(address: str, value: Value, style_id: int, formula: str) -> str:
    opening = f'<c r="{address}" s="{style_id}"'
    value = value.number if isinstance(value, Formatted) else value
    if formula:
        return f"{opening}{_kind(value)}><f>{_escape(formula)}</f>{_stored(value)}</c>"
    if not isinstance(value, str):
        return f"{opening}>{_stored(value)}</c>"
    text = value[:CELL_CHARACTERS]
    return f'{opening} t="inlineStr"><is>{_stored(text, "t")}</is></c>' if text else f"{opening}/>"


def _filled_rows(columns: Sequence[FilledColumn]) -> Iterator[str]:
    """As shared formulas, which are stored once for each column, and which a spreadsheet parses only once."""

    def openings(is_first: bool) -> Iterator[list[str]]:
        for at, column in enumerate(columns, 1):
            cells = f"{letter(at)}{FIRST_ROW}:{letter(at)}{FIRST_ROW + len(column.results) - 1}"
            cell = f'<c r="{letter(at)}{ROW}" s="{column.style_id}"'
            text = f' ref="{cells}">{_escape(column.formula)}</f>' if is_first else "/>"
            yield [f'{cell}{_kind(like)}><f t="shared" si="{at - 1}"{text}' for like in (0, BLANK)]

    first, later = list(openings(True)), list(openings(False))
    for number, results in enumerate(zip(*(column.results for column in columns), strict=True), FIRST_ROW):
        cells = [
            opening[isinstance(result, str)] + _stored(result)
            for opening, result in zip(first if number == FIRST_ROW else later, results, strict=True)
        ]
        yield f'<row r="{ROW}">{"</c>".join(cells)}</c></row>'.replace(ROW, str(number))


def _kind(result: Value) -> str:
    return ' t="str"' if isinstance(result, str) else ""


def _stored(value: Value, tag: str = "v") -> str:
    if value is BLANK:
        return "<v></v>"
    if not isinstance(value, str):
        return f"<v>{plain(value)}</v>"
    # LibreOffice would trim the text, and then work other cells out from what is left.
    spaces = "" if value == value.strip() else ' xml:space="preserve"'
    return f"<{tag}{spaces}>{_escape(_without_codes(value))}</{tag}>"


def _without_codes(text: str) -> str:
    """A program reads _x0041_ as the letter A, unless its first underscore is itself written as a code."""
    if "_x" not in text:
        return text
    escaped = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)
    return escaped if len(escaped) <= CELL_CHARACTERS else text
