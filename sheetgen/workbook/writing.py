"""A roster laid out as a workbook: the referee's, or the group's."""

from collections.abc import Mapping, Sequence

from sheetgen.fights.lists import NAMES, Lists
from sheetgen.parsing.text import clean
from sheetgen.roster.file_names import is_for_players
from sheetgen.roster.roster import Roster
from sheetgen.rules.persona import Persona
from sheetgen.workbook import layout
from sheetgen.workbook.file import style
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.packed_text import write_packed
from sheetgen.workbook.formats import stamp
from sheetgen.workbook.page import page_tabs
from sheetgen.workbook.page.page_list import BLANK_PAGES, MOST_PAGES, pages_to_read, pages_to_type_on
from sheetgen.workbook.page.waiting import as_typed
from sheetgen.workbook.tabs import (
    checks_tab,
    dropdowns_tab,
    encounter_tab,
    group_roster_tab,
    result_tabs,
    roster_tab,
    rules_tab,
    start_tab,
)

_MEMORY_LABEL = "sheetgen uses this tab to tell what has been edited. Do not change it."


def lay_out(roster: Roster, earlier_columns: Mapping[str, int] | None = None) -> Book:
    """`earlier_columns` are the Roster's in the workbook that this one renews, by header."""
    for_group = is_for_players(roster.stem)
    on_pages = for_group and len(roster.personas) <= MOST_PAGES
    spare_rows = len(BLANK_PAGES) if on_pages else layout.SPARE_ROWS
    rows = [*roster.personas, *[Persona({}, roster.rulebook.program.run({}))] * spare_rows]
    if on_pages:
        for place, waiting in roster.waiting.items():
            rows[place] = as_typed(rows[place], waiting.record)
    book = Book(len(rows), layout.roster_columns(roster.own_columns, earlier_columns), for_group, on_pages)
    taken = [*layout.TABS, *(title for _, title in roster.own_tabs)]
    pages = pages_to_type_on(roster, rows, taken) if on_pages else pages_to_read(roster, taken)
    titles = [page.title for page in pages]
    _add_tabs(book, titles)

    # These come first, since they place the cells that the rest refer to.
    tables = rules_tab.write(book, roster.rulebook)
    checks_tab.place(book)
    dropdowns = dropdowns_tab.write(book, roster.rulebook)

    page_tabs.write(book, pages, dropdowns)
    if on_pages:
        group_roster_tab.write(book, pages)
    else:
        book.define(layout.PERSONA_NAMES, book.locate(NAMES))
        start_tab.write(book, clean(roster.stem), titles)
        roster_tab.write(book, rows, roster, dropdowns)
    lists = Lists(rows, roster.rulebook)
    for tab in layout.RESULT_TABS:
        result_tabs.write(book, tab, lists)
    if not for_group:
        encounter_tab.write(book, rows, roster.rulebook, roster.plans)
    stamp.write(book)
    write_packed(book, layout.MEMORY, _MEMORY_LABEL, roster.memory)
    # This comes last, since it holds each constant that the others have named.
    checks_tab.write(book, roster.rulebook, tables)
    return book


def _add_tabs(book: Book, pages: Sequence[str]) -> None:
    """The workbook opens on the first."""
    absent, hidden = set(), set(layout.BACK_TABS)
    if book.for_group:
        absent |= {layout.ENCOUNTER, layout.DROPDOWNS}
        hidden |= {layout.COMBAT_RATIO, layout.FIGURES_TAB}
    if book.on_pages:
        absent.add(layout.START)
    front, persona_pages = dict.fromkeys(layout.FRONT_TABS, style.INK), dict.fromkeys(pages, style.TEAL)
    colours = persona_pages | front if book.on_pages else front | persona_pages
    colours |= dict.fromkeys(layout.BOOK_TABS, style.GOLD) | dict.fromkeys(layout.BACK_TABS, style.SILVER)
    for title, colour in colours.items():
        if title not in absent:
            book.add_tab(title, colour).sheet.sheet_state = "hidden" if title in hidden else "visible"
