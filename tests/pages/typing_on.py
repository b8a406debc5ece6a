"""Types on the pages of a group's workbook as a player does: in the cream cells, which she finds by label."""

from itertools import takewhile

import openpyxl

import sheetgen
from tests.support.rosters import write

# The label over the four weapons' cells, by the start of their headers.
_WEAPON_LABELS = {
    "Weapon": "Weapon",
    "Weapon Skill": "Skill",
    "Attack Type": "Type",
    "Damage": "Dice",
    "Accuracy": "Accuracy",
    "Range": "Range",
}
_CELLS_A_LINE = {"Equipment": 3, "Picked up": 3, "Interests": 2, "Expertise": 2}


def page_of(book, name):
    """By her tab's title, or else by the name on it."""
    return book[name] if name in book.sheetnames else next(tab for tab in book if tab["B1"].value == name)


def _is_covered(cell):
    return type(cell).__name__ == "MergedCell"


def _is_cream(cell):
    return not cell.protection.locked and not _is_covered(cell)


def _labels(tab, text):
    return [cell for row in tab.iter_rows() for cell in row if cell.value == text and cell.protection.locked]


def beside(cell):
    """The next cell on the right, past any that this one covers."""
    cell = cell.parent.cell(cell.row, cell.column + 1)
    return beside(cell) if _is_covered(cell) else cell


def _cream_under(label):
    below = (cell for (cell,) in label.parent.iter_rows(label.row + 1, None, label.column, label.column))
    return list(takewhile(_is_cream, (cell for cell in below if not _is_covered(cell))))


def lines_under(tab, text):
    """The cream cells under a label, one for each line. A long list of ranks goes on under More."""
    blocks = [_cream_under(label) for label in _labels(tab, text)]
    more = [_cream_under(label) for label in _labels(tab, f"More {text}")]
    return next(filter(None, blocks), []) + next(iter(more), [])


def cell_of(tab, header):
    """The cell of a single input, or of an own column that the page has. Otherwise None."""
    table, _, slot = header.rpartition(" ")
    if table in _WEAPON_LABELS and slot.isdigit():
        return lines_under(tab, _WEAPON_LABELS[table])[int(slot) - 1]
    for label in _labels(tab, header):
        if cell := next(filter(_is_cream, (beside(label), label.offset(1, 0))), None):
            return cell
    return next((beside(cell) for cell in spare_lines(tab) if cell.value == header), None)


def spare_lines(tab):
    """The cells in which she can name something new to count."""
    [top] = _labels(tab, "Money and counts")
    labels = (cell for (cell,) in tab.iter_rows(top.row + 1, None, top.column, top.column))
    return list(filter(_is_cream, takewhile(lambda label: _is_cream(beside(label)), labels)))


def _fill(cells, values):
    for cell, value in zip(cells, [*values, *[None] * (len(cells) - len(values))], strict=True):
        cell.value = value


def _across(first, count):
    return [first, *_across(beside(first), count - 1)] if count else []


def type_on(tab, edits):
    """A list replaces every line, or all of Gained or Hits. A line is a name, or a tuple of its cells."""
    for header, value in edits.items():
        if header == "Gained":
            _fill(_across(lines_under(tab, header)[0], 3), value)
        elif isinstance(value, list):
            cells = lines_under(tab, header)
            for cell, line in zip(cells, [*value, *[None] * (len(cells) - len(value))], strict=True):
                _fill(
                    _across(cell, _CELLS_A_LINE.get(header, 1)), line if isinstance(line, tuple) else [line]
                )
        elif cell := cell_of(tab, header):
            cell.value = value
        else:
            label = next(cell for cell in spare_lines(tab) if cell.value is None)
            label.value, beside(label).value = header, value


def group_workbook(source, out="out"):
    """Builds only the group's workbook, from rows or from a file."""
    roster = sheetgen.load(write(source) if isinstance(source, list) else source)
    return sheetgen.build(roster.players(), out, outputs=["workbook"]).files[0]


def type_on_page(path, name, edits, to=None):
    """Saves it with no stored results, over itself or as `to`."""
    book = openpyxl.load_workbook(path)
    type_on(page_of(book, name), edits)
    book.save(to or path)
