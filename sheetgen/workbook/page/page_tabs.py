"""Writes the pages: their texts, their results and their maps."""

import math
from collections.abc import Iterator, Mapping, Sequence

from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Expr, Input, Rule
from sheetgen.formula.spreadsheet import Reference
from sheetgen.formula.values import BLANK, plain
from sheetgen.parsing.cells import Formatted
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.roster_check import MESSAGE
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.rows import NAME
from sheetgen.workbook import layout
from sheetgen.workbook.file import style
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.tab import Tab
from sheetgen.workbook.layout import ALERT, FIRST_ROW, HOMES
from sheetgen.workbook.page import cream_cells, feeds, read_only, wording
from sheetgen.workbook.page.cells import GAINED, OWN, ROW_HEIGHT, WIDTHS, Cell, Place
from sheetgen.workbook.page.description import NAME_ROW, TOP_LINE_ROW
from sheetgen.workbook.page.lists import list_of
from sheetgen.workbook.page.page_map import COMPARED, MAP_MARK, PageMap, line_key
from sheetgen.workbook.page.persona_page import SHOWN, PersonaPage
from sheetgen.workbook.page.steps_tab import Steps, page_formula

_COMPARED_AT: dict[Expr | str, int] = {result: at for at, result in enumerate(COMPARED)}
_NAME_HEIGHT, _TOP_LINE_HEIGHT = 24, 28
_ROWS_A_SHEET = 110  # in print. More would be too small to read.


def write(book: Book, pages: Sequence[PersonaPage], dropdowns: Mapping[Field, str]) -> None:
    wrong = wording.MISTAKES_IN_TYPING if book.on_pages else MESSAGE
    shown = [expr for page in pages for _, expr in _results(book, page)]
    steps = Steps(book, pages, [*shown, wrong, feeds.ALL_INPUTS if book.on_pages else read_only.GEAR_TEXT])
    for page in pages:
        tab = book.tabs[page.title]
        for place, cell in page.page.cells.items():
            if _is_fixed(cell):
                tab.put(*place, str(cell.content), cell.style, cell.span, cell.rows)
        if book.on_pages:
            cream_cells.write(tab, page.page, dropdowns)
            why_blank = feeds.write(book, page, steps)
        else:
            why_blank = read_only.write(book, page, steps)
        _write_results(book, page, steps, why_blank, wrong)
        page_map = _map(book, page)
        _write_map(tab, page, page_map)
        book.page_keys[page.title] = page_map.keys(page.last_row, page.page.text_of)
        if page.persona.cells and not page.is_picker:
            book.pages[page.title] = page.place
        _set_up(tab, page)
    steps.write()


def _results(book: Book, page: PersonaPage) -> Iterator[tuple[Place, Expr]]:
    for place, cell in page.page.cells.items():
        if cell.header and (book.on_pages or cell.header == NAME.name):
            continue
        if cell.only_if is not None:
            yield place, given(cell.only_if, then=cell.content)
        elif isinstance(cell.content, Expr):
            yield place, cell.content


def _is_fixed(cell: Cell) -> bool:
    return isinstance(cell.content, str) and cell.only_if is None and not cell.header


def _write_results(book: Book, page: PersonaPage, steps: Steps, why_blank: str, wrong: Rule) -> None:
    """`why_blank` is the formula of what the top line says while the page shows no figures."""
    tab, shown = book.tabs[page.title], page.hidden(SHOWN).absolute

    def locate(node: Reference) -> str:
        if isinstance(node, Input):
            return page.hidden(node).absolute
        if isinstance(node, Rule):
            row = f"${FIRST_ROW + page.number}"
            return steps.result(node, row, shown) if node in HOMES else steps.cell(node, page)
        return book.locate(node)

    for place, expr in _results(book, page):
        cell, text = page.page.cells[place], page_formula(expr, locate)
        if place.row == TOP_LINE_ROW:
            text = f'IF({ALERT}<>"",{ALERT},IF({shown}=0,{why_blank},{text}))'
        else:
            text = f'IF({shown}=0,"",{text})'
        look = style.READ_ONLY.get(cell.style, cell.style)
        number_format = cell.value.number_format if isinstance(cell.value, Formatted) else ""
        tab.put(*place, page.figures[expr], look, cell.span, cell.rows, text, number_format)

    # Conditional formats cannot look at another tab in every program.
    flag = page.hidden()
    test = f'IF({shown}=0,1,IF({locate(wrong)}="",0,1))'
    tab.put(*flag, int(page.figures[wrong] is not BLANK), "body", formula=test)
    tab.shade(f"A{TOP_LINE_ROW}", f"{flag.absolute}=1", style.PINK)
    optional: dict[int, list[Place]] = {}
    for place, cell in page.page.cells.items():
        if cell.only_if is not None:
            optional.setdefault(place.row, []).append(place)
    for places in optional.values():
        tab.shade(f"{places[0]}:{places[-1]}", f'{places[0]}=""', style.WHITE)


def _map(book: Book, page: PersonaPage) -> PageMap:
    cells, persona = page.page.cells, page.persona
    inputs = page.page.inputs
    typed_in = inputs.keys() if book.on_pages else set()
    lists = {
        header: kind
        for header in inputs
        if header in typed_in and header not in (GAINED, OWN) and (kind := list_of(FIELDS[header]))
    }
    labels = {label for header in typed_in for label in page.page.labels_of(header)}
    return PageMap(
        typed=book.on_pages,
        id=page.id,
        number=page.number,
        inputs={header: [list(map(str, line)) for line in lines] for header, lines in inputs.items()},
        written={header: plain(value) for header, value in persona.cells.items() if header in typed_in},
        items={
            header: [(line_key(kind.line(item)), item) for item in kind.items(persona.text(header))]
            for header, kind in lists.items()
        },
        sections={section: str(place) for section, place in page.page.sections.items()},
        labels={str(place): str(cells[place].content) for place in sorted(labels)},
        fixed=[
            str(place)
            for place, cell in cells.items()
            if _is_fixed(cell) and cell.content and place not in labels
        ],
        results={
            str(place): _COMPARED_AT[cell.content]
            for place, cell in cells.items()
            if cell.content in _COMPARED_AT and not cell.header
        },
    )


def _write_map(tab: Tab, page: PersonaPage, page_map: PageMap) -> None:
    last, marks_at = page.last_row, len(WIDTHS) + 1
    for row in range(1, last + 1):
        tab.put(row, marks_at, f"{layout.PAGE_MARK}{row}", "body")
    for at, value in enumerate([*range(1, marks_at), MAP_MARK, *page_map.packed()], 1):
        tab.put(last + 1, at, value, "body")
    # All the columns that the hidden rows use, so that nobody takes one for empty and deletes it.
    hidden = tab.column(marks_at, 6)
    hidden.hidden, hidden.min, hidden.max = True, marks_at, max(at, page.hidden().column)
    for row in (last + 1, last + 2):
        tab.heights[row] = 0


def _set_up(tab: Tab, page: PersonaPage) -> None:
    tab.set_widths(*WIDTHS)
    heights = {NAME_ROW: _NAME_HEIGHT, TOP_LINE_ROW: _TOP_LINE_HEIGHT}
    for row in range(1, page.last_row + 1):
        tab.heights[row] = heights.get(row, ROW_HEIGHT)
    printed = page.last_row - 1  # the footer has the credit too
    tab.set_print(len(WIDTHS), printed, pages_tall=math.ceil(printed / _ROWS_A_SHEET))
    tab.protect()
