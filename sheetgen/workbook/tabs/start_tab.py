"""The tab that the workbook opens on: a short how-to, and links."""

from collections.abc import Iterable

from sheetgen.formula.values import BLANK
from sheetgen.rules.rulebook import CATALOGUES
from sheetgen.rules.wording.credit import CREDIT
from sheetgen.workbook import layout
from sheetgen.workbook.file import style
from sheetgen.workbook.file.book import Book

_WIDTH = 96
_TABS = {
    layout.ROSTER: "Type here, in the cream cells. A new persona goes in the next spare row. Click a header "
    "for help. A name turns amber when Roster Check has something to say about her.",
    layout.ATTACK_TABLES: "Everyone's Skilled, Raw, Max and Force.",
    layout.COMBAT_RATIO: "Everyone's CR, EXPS and even match, factor by factor.",
    layout.FIGURES_TAB: "Everyone's other figures, such as hit points, initiative and saves.",
    layout.ENCOUNTER: "List the night's fights, and see who is likely to win and each share of the EXPS.",
    layout.RULES_TAB: "Every number in the book's tables. Type over one to make a house rule.",
    **{table.title: "The book's list. Edit a row, or add your own at the end." for table in CATALOGUES},
}
_TIPS = {
    "Blank cells": "Leave Level, DEF, Move or HPM blank to have it worked out.",
    "More columns": "Columns that nobody uses yet are folded away. Click a + above the Roster to open them.",
    "Rows": "Move, insert and delete whole Roster rows freely. To sort, select the personas' whole rows, "
    "without the headers. To see results beside an inserted row, copy the grey cells into it.",
    "Your group": "Run: sheetgen sync THIS-FILE.xlsx. It makes a workbook for your players, with a page for "
    "each and none of the Roster's red columns, which are secret. After a game, run it again to take in "
    "what they typed.",
    "Printing": "Save this file, then run: sheetgen build THIS-FILE.xlsx",
}
_THE_REFEREES = (
    layout.COMBAT_RATIO,
    layout.FIGURES_TAB,
    layout.ENCOUNTER,
    *layout.BOOK_TABS,
    "Your group",
    "Printing",
)


def write(book: Book, title: str, pages: Iterable[str]) -> None:
    tab = book.tabs[layout.START]
    tab.put(1, 1, f"EXP: {title}", "title")
    tab.put(2, 1, BLANK, "long alert", formula=layout.ALERT, span=2)
    lines = {
        name: text for name, text in (_TABS | _TIPS).items() if not (book.for_group and name in _THE_REFEREES)
    }
    for row, (name, text) in enumerate(lines.items(), 3):
        if name in _TABS:
            tab.put_link(row, 1, name)
        else:
            tab.put(row, 1, name, "body")
        tab.put(row, 2, text, "paragraph")
        tab.heights[row] = 7 + 13 * style.lines(text, _WIDTH)
    row += 2
    tab.put(row, 1, "Persona pages", "section")
    for page in pages:
        row += 1
        tab.put_link(row, 1, page)
    tab.put(row + 2, 1, CREDIT, "note")
    tab.set_widths(24, _WIDTH)
    tab.set_print(2, row + 2)
    tab.protect()
