"""The rules that a workbook was written under. A corrected rule or figure is not a new format.

The stamp is a digest of the formulas, and each of the book's tables that has been corrected since the
format's record was made. Without those, a later correction would make the old figure look like a house rule.
"""

import hashlib
import json
from dataclasses import replace
from functools import cache

from sheetgen.formula.nodes import Rule, nodes_behind
from sheetgen.formula.spreadsheet import formula
from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.packed_text import read_packed, write_packed
from sheetgen.workbook.formats.current import CURRENT, STORED_RESULTS
from sheetgen.workbook.formats.record import Format, record_path, recorded, table_of, table_record
from sheetgen.workbook.layout import STAMP

_LABEL = "sheetgen uses this tab to tell house rules from the book's. Do not change it."


@cache
def _stamp() -> str:
    rules = (node.body for node in nodes_behind(STORED_RESULTS) if isinstance(node, Rule))
    texts = [formula(expr, lambda node: node.name) for expr in (*rules, *STORED_RESULTS)]
    digest = hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]
    released = json.loads(record_path(CURRENT.number).read_text("utf-8"))["tables"]
    corrected = [table for table in map(table_record, CURRENT.tables) if table not in released]
    return json.dumps({"formulas": digest, "tables": corrected})


def write(book: Book) -> None:
    write_packed(book, STAMP, _LABEL, _stamp())


def as_written(xlsx: Xlsx, tab: str, format: Format) -> Format:
    """The format with the tables that this workbook was written with. It is `CURRENT` under today's rules."""
    stamp = read_packed(xlsx, tab) if STAMP in format.tabs else ""
    if format is CURRENT and stamp == _stamp():
        return format
    released = recorded(format.number)
    try:
        corrected = {table.name: table for table in map(table_of, json.loads(stamp)["tables"])}
    except (ValueError, LookupError, TypeError):  # the stamp is gone or spoilt, or the format has none
        return released
    return replace(released, tables=[corrected.get(table.name, table) for table in released.tables])
