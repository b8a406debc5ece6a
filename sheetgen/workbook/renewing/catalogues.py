"""Writes the columns that users have added to a catalogue into the new workbook."""

from collections.abc import Collection

from sheetgen.formula.values import BLANK
from sheetgen.parsing.cells import Uncalculated
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.tab import Tab
from sheetgen.workbook.renewing.base import Base
from sheetgen.workbook.renewing.old.own_columns import OwnColumn
from sheetgen.workbook.renewing.old.workbook import OldWorkbook

_LEAST_WIDTH = 12


def catalogue_headers(base: Base) -> list[str]:
    """Those of the user's own columns, on all the catalogues."""
    if base.is_as_first_written:
        return []
    old = OldWorkbook(base)
    headers = (column.header for title in old.catalogues for column in old.catalogue_columns(title))
    return list(dict.fromkeys(headers))


def write_own_columns(book: Book, old: OldWorkbook) -> None:
    """Those of the workbook that is being replaced. They keep their places where they can."""
    for title in old.catalogues:
        for column in old.catalogue_columns(title):
            _write(book.tabs[title], column, leftmost=column.number)


def write_lent_columns(book: Book, lender: OldWorkbook, headers: Collection[str]) -> None:
    """Those of another workbook that have these headers."""
    for title in lender.catalogues:
        for column in lender.catalogue_columns(title):
            if column.header in headers:
                _write(book.tabs[title], column, leftmost=1)


def _write(tab: Tab, column: OwnColumn, leftmost: int) -> None:
    """Each value goes beside the same name."""
    headers, *new_rows = tab.constants()
    first_free = max(headers.cells) + 1
    new_number = headers.columns.get(column.header) or max(first_free, leftmost)
    tab.put(1, new_number, column.header, "input header")
    tab.column(new_number, max(_LEAST_WIDTH, len(column.header) + 2), "any")
    for new_row in new_rows:
        old_row = column.rows.get(new_row.texts[1].lower())
        if old_row is None:
            continue
        value = old_row.cells.get(column.number, BLANK)
        if isinstance(value, Uncalculated):
            value = BLANK
        style = "text" if value and isinstance(value, str) else "any"
        tab.put(
            new_row.number, new_number, value, style, number_format=old_row.formats.get(column.number, "")
        )
