"""The tab that the workbook opens on: a short how-to, and links."""

from collections.abc import Iterable

from sheetgen.formula.spreadsheet import formula
from sheetgen.formula.values import Value
from sheetgen.rules.wording.credit import CREDIT
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.layout import (
    ATTACK_TABLES,
    COMBAT_RATIO,
    ENCOUNTER,
    OVERFLOW,
    ROSTER,
    RULES_TAB,
    START,
)

_HOW_TO = [
    (
        ROSTER,
        "Type here, in the cream cells. Her Skilled values, her CR and any mistake show beside her name. "
        "A new persona goes in the next spare row.",
    ),
    (ATTACK_TABLES, "Everyone's Skilled, Raw, Max and Force."),
    (COMBAT_RATIO, "Everyone's CR and EXPS, factor by factor."),
    (ENCOUNTER, "Pick foes, and see the fair fight and each share of the EXPS."),
    (RULES_TAB, "Every number in the book's tables. Change one to make a house rule."),
    ("Weapons", "Weapons that a name is enough for. Edit them, or add your own."),
    ("Mutations", "What each mutation adds to a CR. Edit them, or add your own."),
]
_TIPS = [
    (
        "Blank cells",
        "Leave Level, DEF, Move or HPM blank to have it worked out. "
        "With Level blank, typing EXPS levels her up.",
    ),
    (
        "Rows",
        "Sort, move, insert and delete whole Roster rows freely. "
        "To see results beside an inserted row, copy the grey cells into it.",
    ),
    ("Printing", "Save this file, then run: sheetgen build THIS-FILE.xlsx"),
]


def write(book: Book, title: str, pages: Iterable[str], overflow: Value) -> None:
    tab = book.tabs[START]
    tab.put(1, 1, f"EXP: {title}", "title")
    tab.put_formula(2, 1, formula(OVERFLOW, book.locate), overflow, "alert")
    for row, (name, text) in enumerate(_HOW_TO + _TIPS, 3):
        if (name, text) in _HOW_TO:
            tab.put_link(row, 1, name)
        else:
            tab.put(row, 1, name, "body")
        tab.put(row, 2, text, "paragraph")
        tab.sheet.row_dimensions[row].height = 32 if len(text) > 90 else 20
    row += 2
    tab.put(row, 1, "Persona pages", "section")
    for page in pages:
        row += 1
        tab.put_link(row, 1, page)
    tab.put(row + 2, 1, CREDIT, "note")
    tab.set_widths(24, 88)
    tab.set_print(2, row + 2)
    tab.protect()
