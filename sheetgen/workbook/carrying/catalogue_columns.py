"""Columns that users add to a catalogue, such as a price beside each weapon."""

from collections.abc import Iterator

from sheetgen.formula.addresses import letter
from sheetgen.formula.values import Value
from sheetgen.parsing.cells import Uncalculated
from sheetgen.roster.file_types.grid import Row
from sheetgen.rules.rulebook import CATALOGUES
from sheetgen.rules.schema.table import Table
from sheetgen.workbook.carrying.left_behind import listed
from sheetgen.workbook.carrying.old_workbook import OldWorkbook
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.tab import Tab
from sheetgen.workbook.reading.house_rules import header_among, places_of


def carry(old: OldWorkbook, book: Book, carried: set[Value]) -> Iterator[str]:
    """Each value goes to the row of the same name, and into `carried`. Gives what is left behind."""
    for table in old.format.tables if old.format else ():
        if table.catalogue and table.title in book.tabs:
            tab = old.ours[table.title]
            if lost := list(_carry(table, list(old.xlsx.rows(tab)), book.tabs[table.title], carried)):
                yield f"a formula, or a value beside no name, on the tab {tab} ({listed(lost)})"


def _carry(table: Table, rows: list[Row], tab: Tab, carried: set[Value]) -> Iterator[str]:
    """Gives the cells that are not carried, or only as their values."""
    header = header_among(table, rows)
    assert header  # reading the house rules has found it
    name_at, *ours = places_of(table, header)
    own = {at: text for at, text in header.texts.items() if at not in (name_at, *ours)}
    places = {str(cell.value).lower(): cell.row for cell in tab.sheet["A"]} if own else {}
    for at, text in own.items():
        column = _column(tab, text)
        carried.add(text)
        for row in (row for row in rows if row is not header and at in row.cells):
            value, place = row.cells[at], places.get(row.texts.get(name_at, "").lower())
            # Of several old workbooks, the first that has a cell decides it.
            if place and not isinstance(value, Uncalculated) and tab.sheet.cell(place, column).value is None:
                cell = tab.put(place, column, value, "text" if isinstance(value, str) else "any")
                cell.number_format = row.formats.get(at, cell.number_format)
                carried.add(value)
            if not place or at in row.formulas:
                yield f"{letter(at)}{row.number}"


def _column(tab: Tab, header: str) -> int:
    """A header that the book has since taken is marked, so that its figures still count for nothing."""
    table = next(table for table in CATALOGUES if table.title == tab.sheet.title)
    header = f"{header} (own)" if header in table.columns else header
    headers = [cell.value for cell in tab.sheet[1]]
    if header not in headers:
        headers.append(header)
        tab.put(1, len(headers), header, "input header")
        tab.column(len(headers), max(12, len(header) + 2), "any")
    return headers.index(header) + 1
