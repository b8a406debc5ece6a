"""A long text on a hidden tab, in ordinary cells, which every spreadsheet program keeps.

It is packed, so that Find and Replace across the workbook does not rewrite it.
"""

import base64
import zlib

from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.roster.limits import MB
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.style import SILVER

_CELL_CHARACTERS = 8_000
_MOST_BYTES = 100 * MB


def write_packed(book: Book, title: str, label: str, text: str) -> None:
    tab = book.add_tab(title, SILVER)
    tab.put(1, 1, label, "note")
    packed = base64.b64encode(zlib.compress(text.encode())).decode()
    for row, start in enumerate(range(0, len(packed), _CELL_CHARACTERS), 2):
        tab.put(row, 1, packed[start : start + _CELL_CHARACTERS], "text")
    tab.sheet.sheet_state = "hidden"
    tab.protect()


def read_packed(xlsx: Xlsx, tab: str) -> str:
    """Blank when the tab is gone or damaged."""
    rows = xlsx.rows(tab) if tab in xlsx.tabs else ()
    # Titles, ours or those that a program adds, have spaces in them.
    packed = "".join(text for row in rows for text in row.texts.values() if " " not in text)
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.b64decode(packed), _MOST_BYTES).decode()
    except (ValueError, zlib.error):
        return ""
    return text if unpacker.eof else ""
