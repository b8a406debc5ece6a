"""Reads back what a workbook remembers."""

import base64
import zlib

from sheetgen.roster.formats.xlsx import Xlsx
from sheetgen.roster.limits import UNPACKED_BYTES

_MOST_BYTES = UNPACKED_BYTES // 8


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
