"""Writes the pages into a workbook."""

import math
from collections.abc import Mapping, Sequence

from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.rows import NAME
from sheetgen.workbook.file import style
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.tab import Tab
from sheetgen.workbook.page import cream_cells, map_writing, read_only, results
from sheetgen.workbook.page.cells import HITS, LINE_HEIGHT, RIGHT_COLUMN, ROW_HEIGHT, WIDTHS, Place
from sheetgen.workbook.page.feeds import checks
from sheetgen.workbook.page.feeds.inputs import feed_inputs
from sheetgen.workbook.page.feeds.ranges import Feeder
from sheetgen.workbook.page.feeds.tallies import feed_tallies
from sheetgen.workbook.page.parts.top import TOP_LINE_ROW
from sheetgen.workbook.page.persona_page import PersonaPage
from sheetgen.workbook.page.results import Notices, Results
from sheetgen.workbook.page.steps_tab import Steps

_ROWS_A_SHEET = 110  # in print. More would be too small to read.
_TOP_LINE_LETTERS = 50


def write(book: Book, pages: Sequence[PersonaPage], dropdowns: Mapping[Field, str]) -> None:
    """`dropdowns` has the defined name of the list for each field that names a row of a catalogue."""
    used = [expr for page in pages for expr in results.used_by(page.page, book.on_pages)]
    steps = Steps(book, pages, [*used, checks.ALL_INPUTS if book.on_pages else read_only.GEAR_TEXT])
    for page in pages:
        tab = book.tabs[page.title]
        _write_labels(tab, page)
        if book.on_pages:
            cream_cells.write(tab, page.page, dropdowns)
            notices = _write_feeds(book, page, steps)
        else:
            notices = Notices(read_only.write(book, page, steps))
        Results(book, page, steps).write(notices)
        map_writing.write(book, page)
        _set_up(tab, page)
    steps.write()


def _write_labels(tab: Tab, page: PersonaPage) -> None:
    """Merged cells are slow to open, so a label that starts at the left just runs on over empty ones."""
    for place, cell in page.page.cells.items():
        if not cell.is_fixed:
            continue
        if cell.style in style.RUNS_ON and cell.rows == 1:
            for offset in range(cell.span):
                tab.put(place.row, place.column + offset, BLANK if offset else str(cell.content), cell.style)
        else:
            tab.put(*place, str(cell.content), cell.style, cell.span, cell.rows)


def _write_feeds(book: Book, page: PersonaPage, steps: Steps) -> Notices:
    feeder = Feeder(book, page)
    feed_inputs(feeder)
    feed_tallies(feeder)
    why_blank = checks.write_checks(feeder, steps)
    return Notices(why_blank, checks.is_as_written(feeder) if page.advice else "")


def _set_up(tab: Tab, page: PersonaPage) -> None:
    tab.set_widths(*WIDTHS)
    for row in range(1, page.last_row + 1):
        tab.heights[row] = page.page.heights.get(row, ROW_HEIGHT)
    top_line = style.lines(page.advice, _TOP_LINE_LETTERS) * LINE_HEIGHT
    tab.heights[TOP_LINE_ROW] = max(tab.heights[TOP_LINE_ROW], top_line)

    # A row that grows also shrinks to its tallest letters. An empty cell in the gap keeps it from that.
    for row in page.page.growing_rows:
        tab.put(row, RIGHT_COLUMN - 1, BLANK, "tall strut" if row in page.page.heights else "strut")
    tab.growing_rows |= page.page.growing_rows

    tab.sheet.freeze_panes = f"A{TOP_LINE_ROW + 1}"
    selection = tab.sheet.sheet_view.selection[0]
    selection.activeCell = selection.sqref = str(_first_to_type_in(page))
    sheets = math.ceil(page.last_row / _ROWS_A_SHEET)
    tab.set_print(len(WIDTHS), page.last_row, pages_tall=sheets, shows_credit=True)
    tab.protect()


def _first_to_type_in(page: PersonaPage) -> Place:
    """The page opens at her first free cell under Hits, or at the name if she is new or has no Hits."""
    layout = page.page
    free = [place for [place] in layout.inputs.get(HITS, ()) if layout.cells[place].value is BLANK]
    return free[0] if free and page.persona.cells else layout.inputs[NAME.name][0][0]
