"""Edits a workbook as a user would: on her page if it has pages to type on, and else on its Roster."""

from contextlib import contextmanager
from pathlib import Path

import openpyxl

from sheetgen.parsing.items import read_item, read_rank
from sheetgen.parsing.lists import split_list
from tests.pages.typing_on import type_on_page

HEADER_ROW = 2
CSV, REFEREES, GROUPS = "game.csv", "game.xlsx", "game-players.xlsx"


class RosterTab:
    def __init__(self, book):
        self.book, self.sheet = book, book["Roster"]
        self._columns = {cell.value: cell.column for cell in self.sheet[HEADER_ROW] if cell.value}

    def column(self, header):
        """A header that is not there starts a column of the user's own."""
        if header not in self._columns:
            self._columns[header] = self.sheet.cell(
                HEADER_ROW, max(self._columns.values()) + 1, header
            ).column
        return self._columns[header]

    def row(self, name):
        """Hers, or for None the first spare one."""
        return next(cell.row for cell in self.sheet["A"][HEADER_ROW:] if cell.value == name)

    def type(self, name, cells):
        self.type_in(self.row(name), cells)

    def type_in(self, row, cells):
        for header, value in cells.items():
            self.sheet.cell(row, self.column(header)).value = value

    def clear(self, row):
        for cell in (self.sheet.cell(row, at) for at in self._columns.values()):
            if cell.data_type != "f":
                cell.value = None

    def hide(self, header):
        letter = self.sheet.cell(HEADER_ROW, self.column(header)).column_letter
        self.sheet.column_dimensions[letter].hidden = True


@contextmanager
def editing(path, save_as=None):
    book = openpyxl.load_workbook(path)
    yield RosterTab(book)
    book.save(save_as or path)


def edit(path, name, save_as=None, **cells):
    """An underscore in a header stands for a space."""
    cells = {header.replace("_", " "): value for header, value in cells.items()}
    book = openpyxl.load_workbook(path, read_only=True)
    has_pages = "New persona 1" in book.sheetnames
    book.close()
    if has_pages:
        type_on_page(path, name, {header: _as_lines(header, cells[header]) for header in cells}, save_as)
    else:
        with editing(path, save_as) as roster:
            roster.type(name, cells)
    return save_as or path


def _as_lines(header, value):
    """A page has a line for each item, with its count or rank in a cell of its own."""
    if header not in ("Equipment", "Interests") or isinstance(value, list):
        return value
    items = split_list(value or "")
    if header == "Interests":
        return [(name, rank if rank > 1 else None) for name, rank in map(read_rank, items)]
    return [tuple(read_item(item)) for item in items]


def files(folder="."):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
