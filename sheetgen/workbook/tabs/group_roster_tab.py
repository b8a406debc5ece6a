"""The Roster of a group that types on pages. It has the referee's columns, and the pages fill them."""

from collections.abc import Sequence

from sheetgen.formula.addresses import letter
from sheetgen.formula.values import BLANK, as_text
from sheetgen.parsing.cells import Formatted
from sheetgen.roster.snapshot import ID_HEADER
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.schema.rows import NAME
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.titles import tab_prefix
from sheetgen.workbook.layout import ALERT, FIRST_ROW, HEADER_ROW, PAGE_STEPS, ROSTER, ROSTER_RESULTS
from sheetgen.workbook.page.persona_page import PersonaPage
from sheetgen.workbook.tabs.roster_tab import hide_gaps, result_column

_WRAPPED_FROM, _WIDEST = 20, 40  # widths of a column
_NOTE = "The pages fill this in: type there."
_LEFT_OUT = "A page has been deleted, or cells of it have been moved, so its persona is missing here."


def write(book: Book, pages: Sequence[PersonaPage]) -> None:
    tab, columns, steps = book.tabs[ROSTER], book.roster_columns, tab_prefix(PAGE_STEPS)
    name_at = columns[NAME.name]
    missing = f"COUNTIF({steps}$A${FIRST_ROW}:$A${book.last_row},0)>0"
    tab.put(1, name_at, ROSTER, "title")
    tab.put(
        1,
        name_at + 1,
        _NOTE,
        "body",
        formula=f'IF({ALERT}<>"",{ALERT},IF({missing},"{_LEFT_OUT}","{_NOTE}"))',
    )
    for header, rule in ROSTER_RESULTS.items():
        result_column(book, header, rule, [page.persona for page in pages])
    tab.put(HEADER_ROW, columns[ID_HEADER], ID_HEADER, "header")
    tab.column(columns[ID_HEADER], 14).hidden = True
    for row, page in enumerate(pages, FIRST_ROW):
        tab.put(row, columns[ID_HEADER], page.id, "body")
        tab.heights[row] = 26

    headers_fed = {header for _, header in book.feeds}
    fed = [header for header in columns if header in headers_fed]
    for header in fed:
        _fed_column(book, header, pages)
    hide_gaps(book, [*fed, *ROSTER_RESULTS])
    tab.heights[HEADER_ROW] = 30
    tab.sheet.freeze_panes = f"{letter(name_at + 1)}{FIRST_ROW}"
    tab.set_print(max(columns.values()), book.last_row, landscape=True, pages_wide=4)
    tab.protect()


def _fed_column(book: Book, header: str, pages: Sequence[PersonaPage]) -> None:
    tab, at = book.tabs[ROSTER], book.roster_columns[header]
    longest = max(len(as_text(page.figures.input(header))) for page in pages)
    least = FIELDS[header].width if header in FIELDS else 12
    width = max(least, *(len(word) + 2 for word in header.split()), min(longest + 2, _WIDEST))
    look = "clipped" if width >= _WRAPPED_FROM else "grey text"
    tab.put(HEADER_ROW, at, header, "header")
    tab.column(at, width)
    for row, page in enumerate(pages, FIRST_ROW):
        cell = book.feeds.get((page.place, header))
        if cell is None:  # her page has no line for this column
            tab.put(row, at, BLANK, look)
            continue
        formula = f'IF({tab_prefix(PAGE_STEPS)}$A${row}=0,"",IFERROR(IF({cell}="","",{cell}),"?"))'
        typed = page.persona.cells.get(header)
        value = typed if isinstance(typed, Formatted) else page.figures.input(header)
        tab.put(row, at, value, look, formula=formula)
