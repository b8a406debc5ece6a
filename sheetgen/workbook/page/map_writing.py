"""Makes a page's map, and hides it on the page."""

from sheetgen.formula.nodes import Expr
from sheetgen.formula.values import Value, plain
from sheetgen.rules.all_topics import FIELDS
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.tab import Tab
from sheetgen.workbook.layout import PAGE_MARK, ROSTER_HEADERS
from sheetgen.workbook.page.cells import OWN, WIDTHS
from sheetgen.workbook.page.lists import list_of
from sheetgen.workbook.page.page_map import COMPARED, MAP_MARK, PageMap, line_key
from sheetgen.workbook.page.persona_page import PersonaPage

_COMPARED_AT: dict[Expr | str, int] = {result: at for at, result in enumerate(COMPARED)}


def write(book: Book, page: PersonaPage) -> None:
    """Also tells the book what a renewal needs to know of the page."""
    page_map = _map_of(book, page)
    _hide(book.tabs[page.title], page, page_map)
    book.page_maps[page.title] = page_map
    book.page_keys[page.title] = page_map.keys(page.last_row, len(WIDTHS), page.page.text_of)
    if page.persona.cells and not page.is_picker:
        book.pages[page.title] = page.place


def _map_of(book: Book, page: PersonaPage) -> PageMap:
    layout, cells, typed = page.page, page.page.cells, book.on_pages
    typed_in = [header for header in layout.inputs if typed and header in FIELDS]
    labels = layout.labels() if typed else []
    fixed = [place for place, cell in cells.items() if cell.is_fixed and cell.content and place not in labels]
    compared = [place for place, cell in cells.items() if cell.content in _COMPARED_AT and not cell.header]
    return PageMap(
        typed=typed,
        id=page.id,
        number=page.number,
        inputs={header: [list(map(str, line)) for line in lines] for header, lines in layout.inputs.items()},
        written={header: plain(value) for header, value in page.persona.cells.items() if header in typed_in},
        items=_items(page, typed_in),
        sections={section: str(place) for section, place in layout.sections.items()},
        labels={str(place): str(cells[place].content) for place in labels},
        fixed=[str(place) for place in fixed],
        results={str(place): _COMPARED_AT[cells[place].content] for place in compared},
        named={str(place): cell.name for place, cell in cells.items() if cell.name},
        other_columns=_other_columns(book, page) if typed else [],
    )


def _other_columns(book: Book, page: PersonaPage) -> list[str]:
    on_the_page = {page.page.text_of(label) for label, _ in page.page.inputs[OWN]}
    return [header for header in book.roster_columns if header not in {*ROSTER_HEADERS, *on_the_page}]


def _items(page: PersonaPage, headers: list[str]) -> dict[str, list[tuple[str, str]]]:
    items = {}
    for header in headers:
        kind = list_of(FIELDS[header])
        if kind:
            items[header] = [
                (line_key(kind.line(item)), item) for item in kind.items(page.persona.text(header))
            ]
    return items


def _hide(tab: Tab, page: PersonaPage, page_map: PageMap) -> None:
    """A hidden column numbers the rows. A hidden row numbers the columns, and then has the map."""
    map_row, marks_at = page.last_row + 1, len(WIDTHS) + 1
    for row in range(1, map_row):
        tab.put(row, marks_at, f"{PAGE_MARK}{row}", "body")
    values: list[Value] = [*range(1, marks_at), MAP_MARK, *page_map.packed()]
    for column, value in enumerate(values, 1):
        tab.put(map_row, column, value, "body")
    # All the columns that the hidden rows use, so that nobody takes one for empty and deletes it.
    hidden = tab.column(marks_at, 6)
    hidden.hidden, hidden.min, hidden.max = True, marks_at, max(len(values), page.hidden().column)
    tab.heights[map_row] = tab.heights[map_row + 1] = 0
