"""Saves a Book: openpyxl writes all but the cells, which then go in."""

import io
import tempfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree
from openpyxl.writer.excel import ExcelWriter

from sheetgen.problems import refusal
from sheetgen.steps import Steps
from sheetgen.workbook.file.blueprint_tab import write_blueprint
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.seal import seal
from sheetgen.workbook.file.sheet_xml import with_cells
from sheetgen.workbook.file.xml_tree import Element, dump, name_of, parse

STYLES = "xl/styles.xml"
_MANY_ROWS = 150
_FONT_ORDER = ("b", "i", "strike", "condense", "extend", "outline", "shadow", "u", "vertAlign", "sz", "color",
               "name", "family", "charset", "scheme")  # fmt: skip


def save(book: Book, now: datetime, steps: Steps) -> bytes:
    """The bytes of a new file."""
    return zipped(parts_of(book, now, steps), book)


def parts_of(book: Book, now: datetime, steps: Steps) -> Iterator[tuple[str, bytes]]:
    """The name and the bytes of each part of the file."""
    write_blueprint(book)
    book.workbook.properties.creator = "sheetgen"
    book.workbook.properties.created = book.workbook.properties.modified = now.replace(tzinfo=None)
    book.workbook.calculation.fullCalcOnLoad = True
    book.workbook.security = None
    steps.expect(sum(bool(tab.filled) for tab in book.tabs.values()))  # writing these is most of the work
    with _without_cells(book) as source:
        tabs = {tab.sheet.path.removeprefix("/"): tab for tab in book.tabs.values()}
        for name in source.namelist():
            data, tab = source.read(name), tabs.get(name)
            if tab:
                pieces = with_cells(data.decode(), tab.cells, tab.heights, tab.filled, tab.growing_rows)
                data = b"".join(map(str.encode, pieces))
            elif name == STYLES:
                styles = parse(data)
                order_fonts(styles)
                data = dump(styles)
            yield name, data
            if tab and tab.filled:
                steps.done()


def order_fonts(styles: Element) -> None:
    """Microsoft's validator takes a font's settings in one order only, which is not openpyxl's."""
    rank = {name: at for at, name in enumerate(_FONT_ORDER)}
    for font in styles.iter("{*}font"):
        font[:] = sorted(font, key=lambda setting: rank.get(name_of(setting), len(rank)))


def zipped(parts: Iterable[tuple[str, bytes]], book: Book) -> bytes:
    """The parts as one sealed file."""
    output = io.BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=_compression_level(book)) as target:
        for name, data in parts:
            with target.open(name, "w") as part:  # by name, so that it carries no date
                part.write(data)
    return seal(output.getvalue())


def _without_cells(book: Book) -> ZipFile:
    """As openpyxl saves it, uncompressed. `Workbook.save` would also change the time that it states."""
    saved = io.BytesIO()
    try:
        ExcelWriter(book.workbook, ZipFile(saved, "w")).save()
    except etree.SerialisationError as error:  # openpyxl keeps each tab in a temporary file on the way
        raise refusal(tempfile.gettempdir(), "cannot write a temporary file. Is the disk full?") from error
    return ZipFile(saved)


def _compression_level(book: Book) -> int:
    """A large workbook takes twice as long at 6. Past 6, a small one shrinks by only a fiftieth."""
    return 3 if book.last_row > _MANY_ROWS else 6
