"""The hidden tab on which a workbook remembers what it held when it was written.

The text is packed, so that Find and Replace across the workbook does not rewrite the past as well.
"""

import base64
import zlib

from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.style import SILVER
from sheetgen.workbook.layout import MEMORY

_LABEL = "sheetgen uses this tab to tell what has been edited. Do not change it."
_CELL_CHARACTERS = 8_000


def write(book: Book, memory: str) -> None:
    tab = book.add_tab(MEMORY, SILVER)
    tab.put(1, 1, _LABEL, "note")
    packed = base64.b64encode(zlib.compress(memory.encode())).decode()
    for row, start in enumerate(range(0, len(packed), _CELL_CHARACTERS), 2):
        tab.put(row, 1, packed[start : start + _CELL_CHARACTERS], "text")
    tab.sheet.sheet_state = "hidden"
    tab.protect()
