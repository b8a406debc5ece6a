"""Saves a Book: openpyxl writes all but the cells, which then go in."""

import io
from collections.abc import Iterable, Iterator
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

from sheetgen.steps import Steps
from sheetgen.workbook.file.blueprint_tab import write_blueprint
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.openpyxl_adapter import uncompressed
from sheetgen.workbook.file.seal import seal
from sheetgen.workbook.file.sheet_xml import with_cells
from sheetgen.workbook.file.xml_tree import Element, dump, name_of, parse

STYLES = "xl/styles.xml"
_MANY_ROWS = 150
_FONT_ORDER = ("b", "i", "strike", "condense", "extend", "outline", "shadow", "u", "vertAlign", "sz", "color",
               "name", "family", "charset", "scheme")  # fmt: skip


def save(book: Book, now: datetime, steps: Steps) -> bytes:
    return zipped(parts_of(book, now, steps), book)


def parts_of(book: Book, now: datetime, steps: Steps) -> Iterator[tuple[str, bytes]]:
    """The name and the bytes of each part of the file."""
    write_blueprint(book)
    book.workbook.properties.creator = "sheetgen"
    book.workbook.properties.created = book.workbook.properties.modified = now.replace(tzinfo=None)
    book.workbook.calculation.fullCalcOnLoad = True
    book.workbook.security = None
    steps.expect(sum(bool(tab.filled) for tab in book.tabs.values()))  # writing these is most of the work
    with uncompressed(book.workbook) as source:
        tabs = {tab.sheet.path[1:]: tab for tab in book.tabs.values()}
        for name in source.namelist():
            data = source.read(name)
            if tab := tabs.get(name):
                pieces = with_cells(data.decode(), tab.cells, tab.heights, tab.filled, tab.growing_rows)
                data = b"".join(map(str.encode, pieces))
            elif name == STYLES:
                order_fonts(styles := parse(data))
                data = dump(styles)
            yield name, data
            if tab and tab.filled:
                steps.done()


def order_fonts(styles: Element) -> None:
    """Microsoft's validator takes a font's settings in one order only, which is not openpyxl's."""
    for font in styles.iter("{*}font"):
        font[:] = sorted(font, key=lambda setting: (*_FONT_ORDER, name_of(setting)).index(name_of(setting)))


def zipped(parts: Iterable[tuple[str, bytes]], book: Book) -> bytes:
    # The group's is mailed about, so it is packed hardest. A large roster's would take twice as long at 6.
    output, level = io.BytesIO(), 3 if book.last_row > _MANY_ROWS else 9 if book.for_group else 6
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=level) as target:
        for name, data in parts:
            with target.open(name, "w") as part:  # by name, so that it carries no date
                part.write(data)
    return seal(output.getvalue())
