"""Saves a Book with every formula's result beside it, which openpyxl cannot do.

The tabs of results are mostly one formula filled down, so their rows are written here as text.
"""

import io
import re
from collections.abc import Iterator
from datetime import datetime
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from sheetgen.formula.values import BLANK, Value, plain
from sheetgen.roster.formats.grid import letter
from sheetgen.steps import Steps
from sheetgen.workbook.file.book import ROW, Book, FilledColumn, Tab
from sheetgen.workbook.file.openpyxl_adapter import uncompressed
from sheetgen.workbook.file.seal import seal
from sheetgen.workbook.layout import FIRST_ROW

_FORMULA_CELL = re.compile(r'<c r="(\w+)"([^>]*)>(<f[^>]*>[^<]*</f>)<v ?(?:/>|></v>)</c>')


def save(book: Book, now: datetime, steps: Steps) -> bytes:
    book.workbook.properties.creator = "sheetgen"
    book.workbook.properties.created = book.workbook.properties.modified = now.replace(tzinfo=None)
    book.workbook.calculation.fullCalcOnLoad = True
    book.workbook.security = None
    steps.expect(sum(bool(tab.filled) for tab in book.tabs.values()))  # writing these is most of the work
    source, output = uncompressed(book.workbook), io.BytesIO()
    tabs = {tab.sheet.path[1:]: tab for tab in book.tabs.values()}
    with source, ZipFile(output, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            with target.open(name, "w") as part:  # by name, so that it carries no date
                if name in tabs:
                    for text in _with_results(source.read(name).decode(), tabs[name]):
                        part.write(text.encode())
                else:
                    part.write(source.read(name))
            if name in tabs and tabs[name].filled:
                steps.done()
    return seal(output.getvalue())


def _with_results(xml: str, tab: Tab) -> Iterator[str]:
    def with_result(cell: re.Match[str]) -> str:
        if (result := tab.results.get(cell[1])) is None:
            return cell[0]
        kind = ' t="str"' if isinstance(result, str) else ""
        return f'<c r="{cell[1]}"{cell[2]}{kind}>{cell[3]}<v>{_stored(result)}</v></c>'

    head, end, tail = _FORMULA_CELL.sub(with_result, xml).partition("</sheetData>")
    if tab.filled:
        extent = f"A1:{letter(len(tab.filled))}{FIRST_ROW + len(tab.filled[0].results) - 1}"
        head = re.sub(r'(?<=<dimension ref=")[^"]*', extent, head, count=1)
    yield head
    yield from _rows(tab.filled)
    yield end + tail


def _rows(columns: list[FilledColumn]) -> Iterator[str]:
    openings = [
        [
            f'<c r="{letter(at)}{ROW}" s="{column.style_id}"{kind}><f>{escape(column.formula)}</f><v>'
            for kind in ("", ' t="str"')
        ]
        for at, column in enumerate(columns, 1)
    ]
    for number, results in enumerate(zip(*(column.results for column in columns), strict=True), FIRST_ROW):
        cells = [
            opening[1] if result is BLANK else opening[isinstance(result, str)] + _stored(result)
            for opening, result in zip(openings, results, strict=True)
        ]
        yield f'<row r="{ROW}">{"</v></c>".join(cells)}</v></c></row>'.replace(ROW, str(number))


def _stored(result: Value) -> str:
    return escape(result) if isinstance(result, str) else str(plain(result))
