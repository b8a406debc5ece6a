"""Reads back what a workbook remembers."""

import base64
import zlib
from pathlib import Path

from sheetgen.problems import SheetgenError
from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.roster.limits import MB
from sheetgen.workbook.layout import MEMORY

_MOST_BYTES = 100 * MB


def read_memory(xlsx: Xlsx, tab: str) -> str:
    """Blank when the tab is gone or damaged."""
    rows = xlsx.rows(tab) if tab in xlsx.tabs else ()
    # Titles, ours or those that a program adds, have spaces in them.
    packed = "".join(text for row in rows for text in row.texts.values() if " " not in text)
    unpacker = zlib.decompressobj()
    try:
        memory = unpacker.decompress(base64.b64decode(packed), _MOST_BYTES).decode()
    except (ValueError, zlib.error):
        return ""
    return memory if unpacker.eof else ""


def memory_of(path: Path, data: bytes) -> str:
    """Of a file that may be anything, without reading the rest of it."""
    try:
        return read_memory(Xlsx(path, data), MEMORY)
    except SheetgenError:
        return ""
