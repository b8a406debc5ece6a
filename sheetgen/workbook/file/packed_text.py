"""A long text in ordinary hidden cells, which every spreadsheet program keeps.

It is packed, so that Find and Replace across the workbook does not rewrite it.
"""

import base64
import zlib
from collections.abc import Iterable

from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.roster.limits import MB
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.style import SILVER

_CELL_CHARACTERS = 8_000
_MOST_BYTES = 100 * MB


def write_packed(book: Book, title: str, label: str, text: str) -> None:
    tab = book.add_tab(title, SILVER)
    tab.put(1, 1, label, "note")
    for row, cell in enumerate(pack(text), 2):
        tab.put(row, 1, cell, "text")
    tab.sheet.sheet_state = "hidden"
    tab.protect()


def read_packed(xlsx: Xlsx, tab: str) -> str:
    """Blank when the tab is gone or damaged."""
    rows = xlsx.rows(tab) if tab in xlsx.tabs else ()
    # Titles, ours or those that a program adds, have spaces in them.
    return unpack(text for row in rows for text in row.texts.values() if " " not in text)


def pack(text: str) -> list[str]:
    packed = base64.b64encode(zlib.compress(text.encode(), level=9)).decode()
    return [packed[start : start + _CELL_CHARACTERS] for start in range(0, len(packed), _CELL_CHARACTERS)]


def unpack(cells: Iterable[str]) -> str:
    """Blank when they are damaged. Any cell after the last, which is shorter, is not ours."""
    packed = ""
    for cell in cells:
        packed += cell
        if len(cell) != _CELL_CHARACTERS:
            break
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.b64decode(packed), _MOST_BYTES).decode()
    except (ValueError, zlib.error):
        return ""
    return text if unpacker.eof else ""
