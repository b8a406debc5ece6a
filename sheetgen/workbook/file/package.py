"""Saves a Book: openpyxl writes all but our formulas, which then go in with their results."""

import io
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

from sheetgen.steps import Steps
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.openpyxl_adapter import uncompressed
from sheetgen.workbook.file.seal import seal
from sheetgen.workbook.file.sheet_xml import with_cells, with_results
from sheetgen.workbook.layout import FIRST_ROW

_COMPRESSION = 3  # zlib's usual 6 takes twice as long, to save a sixth


def save(book: Book, now: datetime, steps: Steps) -> bytes:
    book.workbook.properties.creator = "sheetgen"
    book.workbook.properties.created = book.workbook.properties.modified = now.replace(tzinfo=None)
    book.workbook.calculation.fullCalcOnLoad = True
    book.workbook.security = None
    steps.expect(sum(bool(tab.filled) for tab in book.tabs.values()))  # writing these is most of the work
    source, output = uncompressed(book.workbook), io.BytesIO()
    tabs = {tab.sheet.path[1:]: tab for tab in book.tabs.values()}
    with source, ZipFile(output, "w", ZIP_DEFLATED, compresslevel=_COMPRESSION) as target:
        for name in source.namelist():
            with target.open(name, "w") as part:  # by name, so that it carries no date
                if tab := tabs.get(name):
                    xml = with_results(source.read(name).decode(), tab.results)
                    for text in with_cells(xml, tab.formulas, tab.filled, FIRST_ROW):
                        part.write(text.encode())
                else:
                    part.write(source.read(name))
            if tab and tab.filled:
                steps.done()
    return seal(output.getvalue())
