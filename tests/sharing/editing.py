"""Edits a workbook's Roster as a user would."""

from contextlib import contextmanager
from pathlib import Path

import openpyxl

HEADER_ROW = 2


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
    with editing(path, save_as) as roster:
        roster.type(name, cells)
    return save_as or path


def files(folder="."):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


def retype(path, rows):
    with editing(path) as roster:
        for number in range(HEADER_ROW + 1, roster.sheet.max_row + 1):
            roster.clear(number)
        for number, row in enumerate(rows, HEADER_ROW + 1):
            roster.type_in(number, {header: value for header, value in row.items() if value != ""})
