"""A roster as the bytes of a workbook."""

from datetime import datetime

from sheetgen.fights.lists import Lists
from sheetgen.formula.evaluate import Program
from sheetgen.formula.functions import Values
from sheetgen.parsing.text import clean
from sheetgen.roster.roster import Roster
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import CATALOGUES
from sheetgen.steps import Steps
from sheetgen.workbook import layout
from sheetgen.workbook.file import package, style
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.tabs import (
    encounter_tab,
    memory_tab,
    persona_page,
    result_tabs,
    roster_tab,
    rules_tab,
    start_tab,
)


def workbook_bytes(roster: Roster, now: datetime, steps: Steps) -> bytes:
    return package.save(lay_out(roster), now, steps)


def lay_out(roster: Roster) -> Book:
    rows = [*roster.personas, *[Persona({}, roster.rulebook.program.run({}))] * layout.SPARE_ROWS]
    book = Book(len(rows))
    front = [layout.ROSTER, *(tab.title for tab in layout.RESULT_TABS if tab.shown), layout.ENCOUNTER]
    editable = [layout.RULES_TAB, *(table.title for table in CATALOGUES)]
    back = [tab.title for tab in layout.RESULT_TABS if not tab.shown]
    pages = persona_page.choose(
        roster.personas,
        taken=[
            layout.START,
            *front,
            *editable,
            *back,
            layout.MEMORY,
            *(title for _, title in roster.own_tabs),
        ],
    )
    for titles, colour in (
        ([layout.START, *front], style.INK),
        (pages, style.BLUE),
        (editable, "E0A800"),
        (back, "CBD2D9"),
    ):
        for title in titles:
            book.add_tab(title, colour)

    lists = Lists(rows, roster.rulebook)
    lists[layout.ROSTER_NAMES] = Values([layout.ROSTER, "Name", *(persona.name for persona in rows)])
    book.place(layout.ROSTER_NAMES, layout.ROSTER, 1)
    overflow = Program(lists).run({})[layout.OVERFLOW]

    rules_tab.write(book, roster.rulebook)  # first, since it places the tables that the rest refer to
    start_tab.write(book, clean(roster.stem), pages, overflow)
    roster_tab.write(book, rows, roster, overflow)
    for tab in layout.RESULT_TABS:
        result_tabs.write(book, tab, lists)
    encounter_tab.write(book, rows, roster.rulebook, roster.plans)
    persona_page.write(book, pages, roster.personas, lists)
    memory_tab.write(book, roster.memory)
    return book
