"""Typing on a workbook's Encounter tab."""

from sheetgen.workbook.tabs.encounter_layout import FIRST_ROW
from tests.support.rosters import edited


def planned(path, rows, picked=None, party=(), then=lambda book: None, name="edited.xlsx"):
    """A copy with these (fight, foe, count) rows."""

    def type_in(book):
        tab = book["Encounter"]
        for number, cells in enumerate(rows, FIRST_ROW):
            for at, value in enumerate(cells, 1):
                tab.cell(number, at, None if value == "" else value)
        for number, member in enumerate(party, FIRST_ROW):
            tab[f"H{number}"] = member
        tab["C4"] = picked
        then(book)

    return edited(path, type_in, name)
