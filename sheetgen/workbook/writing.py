"""A roster laid out as a workbook."""

from collections.abc import Mapping

from sheetgen.fights.lists import Lists
from sheetgen.parsing.text import clean
from sheetgen.roster.roster import Roster
from sheetgen.rules.persona import Persona
from sheetgen.workbook import layout
from sheetgen.workbook.file import style
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.formats import stamp
from sheetgen.workbook.page import page_tabs
from sheetgen.workbook.tabs import (
    checks_tab,
    dropdowns_tab,
    encounter_tab,
    memory_tab,
    result_tabs,
    roster_tab,
    rules_tab,
    start_tab,
)


def lay_out(roster: Roster, earlier_columns: Mapping[str, int] | None = None) -> Book:
    """`earlier_columns` are the Roster's in the workbook that this one renews, by header."""
    rows = [*roster.personas, *[Persona({}, roster.rulebook.program.run({}))] * layout.SPARE_ROWS]
    book = Book(len(rows), layout.roster_columns(roster.own_columns, earlier_columns))
    pages = page_tabs.choose(roster.personas, taken=[*layout.TABS, *(title for _, title in roster.own_tabs)])
    for titles, colour in (
        (layout.FRONT_TABS, style.INK),
        (pages, style.BLUE),
        (layout.BOOK_TABS, style.GOLD),
        (layout.BACK_TABS, style.SILVER),
    ):
        for title in titles:
            book.add_tab(title, colour)
    for title in layout.BACK_TABS:
        book.tabs[title].sheet.sheet_state = "hidden"

    # These come first, since they place the cells that the rest refer to.
    tables = rules_tab.write(book, roster.rulebook)
    checks_tab.place(book)
    dropdowns = dropdowns_tab.write(book, roster.rulebook)

    start_tab.write(book, clean(roster.stem), pages)
    roster_tab.write(book, rows, roster, dropdowns)
    lists = Lists(rows, roster.rulebook)
    for tab in layout.RESULT_TABS:
        result_tabs.write(book, tab, lists)
    encounter_tab.write(book, rows, roster.rulebook, roster.plans)
    page_tabs.write(book, pages, roster)
    stamp.write(book)
    memory_tab.write(book, roster.memory)
    # This comes last, since it holds each constant that the others have named.
    checks_tab.write(book, roster.rulebook, tables)
    return book
