"""Types on the pages of a group's workbook as a player does: in the cream cells, which she finds by label."""

from itertools import takewhile

import openpyxl

import sheetgen
from tests.support.rosters import write

_TABLES = ("Weapon", "Weapon Skill")  # one label over the four weapons


def page_of(book, name):
    """By her tab's title, or else by the name on it."""
    return book[name] if name in book.sheetnames else next(tab for tab in book if tab["A2"].value == name)


def _is_cream(cell):
    return not cell.protection.locked and type(cell).__name__ != "MergedCell"


def _labels(tab, text):
    return [cell for row in tab.iter_rows() for cell in row if cell.value == text and cell.protection.locked]


def lines_under(tab, text):
    """The cream cells under a label, one for each line."""
    label = _labels(tab, text)[0]
    cells = []
    for (cell,) in tab.iter_rows(label.row + 1, None, label.column, label.column):
        if _is_cream(cell):
            cells.append(cell)
        elif type(cell).__name__ != "MergedCell":
            break
    return cells


def cell_of(tab, header):
    """The cell of a single input, or of an own column that the page has. Otherwise None."""
    table, _, slot = header.rpartition(" ")
    if table in _TABLES and slot.isdigit():
        return lines_under(tab, table)[int(slot) - 1]
    for label in _labels(tab, header):
        beside = next(cell for cell in tab[label.row][label.column :] if type(cell).__name__ != "MergedCell")
        if cell := next(filter(_is_cream, (beside, label.offset(1, 0))), None):
            return cell
    return next((cell.offset(0, 1) for cell in spare_lines(tab) if cell.value == header), None)


def spare_lines(tab):
    top = _labels(tab, "Money, and anything else you track")[0]
    lines = takewhile(
        lambda line: _is_cream(line[1]), tab.iter_rows(top.row + 1, None, top.column, top.column + 1)
    )
    return [label for label, _ in lines if _is_cream(label)]


def type_on(tab, edits):
    """A list replaces every line, or all of Gained. A line is a name, or a tuple of its cells."""
    for header, value in edits.items():
        if header == "Gained":
            first = _labels(tab, header)[0].offset(1, 0)
            for at, award in enumerate([*value, None, None, None][:3]):
                first.offset(0, at).value = award
        elif isinstance(value, list):
            cells = lines_under(tab, header)
            width = {"Equipment": 3, "Interests": 2, "Expertise": 2}.get(header, 1)
            for cell, line in zip(cells, [*value, *[None] * (len(cells) - len(value))], strict=True):
                parts = line if isinstance(line, tuple) else (line,)
                for at, part in enumerate([*parts, None, None][:width]):
                    cell.offset(0, at).value = part
        elif cell := cell_of(tab, header):
            cell.value = value
        else:
            label = next(cell for cell in spare_lines(tab) if cell.value is None)
            label.value, label.offset(0, 1).value = header, value


def group_workbook(source, out="out"):
    """Builds only the group's workbook, from rows or from a file."""
    roster = sheetgen.load(write(source) if isinstance(source, list) else source)
    return sheetgen.build(roster.players(), out, outputs=["workbook"]).files[0]


def type_on_page(path, name, edits, to=None):
    """Saves it with no stored results, over itself or as `to`."""
    book = openpyxl.load_workbook(path)
    type_on(page_of(book, name), edits)
    book.save(to or path)
