"""The Rules tab and the catalogue tabs: every constant and table, editable."""

from sheetgen.formula.addresses import letter
from sheetgen.formula.limits import Limits
from sheetgen.formula.values import BLANK, as_text
from sheetgen.rules.rulebook import CATALOGUES, TABLES, Rulebook
from sheetgen.rules.schema.table import LARGEST_FIGURE, CellType, Heading, Table
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.style import READ_ONLY, lines
from sheetgen.workbook.file.tab import Tab
from sheetgen.workbook.layout import ALERT, FORMAT, FORMAT_LABEL, ON_PAGES_LABEL, RULES_TAB

_CATALOGUE_ROWS = 1000  # as far as validation reaches; formulas read the whole column
_WIDTHS = (38, *[12.5] * 10)
_SENTENCE = 25  # a longer text does not fit a column
_ADVICE = "Type over a cream cell to make a house rule, here and in print. Do not move, add or sort cells."
_FOR_THE_GROUP = "The book's figures, with the referee's house rules."


def write(book: Book, rulebook: Rulebook) -> dict[Table, int]:
    """Gives the row of each table's headers."""
    tab = book.tabs[RULES_TAB]
    tab.put(1, 1, RULES_TAB, "title")
    tab.put(1, 2, BLANK, "long alert", formula=ALERT, span=9)
    tab.put(2, 1, FORMAT_LABEL, "note")
    tab.put(2, 2, FORMAT, "note")
    if book.on_pages:
        tab.put(2, 3, ON_PAGES_LABEL, "note")
    tab.put(3, 1, _FOR_THE_GROUP if book.for_group else _ADVICE, "body")
    for at, table in enumerate(CATALOGUES, 1):
        tab.put_link(4, at, table.title)
        _catalogue(book, table, rulebook)
    header_rows, row = {}, 6
    for table in TABLES:
        tab.put(row, 1, table.title, "section")
        if table.note:
            tab.put(row + 1, 1, table.note, "note")
        header_rows[table] = row + 1 + bool(table.note)
        row = _table(book, table, rulebook, header_rows[table]) + 2
    tab.set_widths(*_WIDTHS)
    tab.sheet.freeze_panes = "A2"
    tab.set_print(len(_WIDTHS), row)
    for title in (RULES_TAB, *(table.title for table in CATALOGUES)) if book.for_group else ():
        book.tabs[title].protect()
    return header_rows | dict.fromkeys(CATALOGUES, 1)


def _table(book: Book, table: Table, rulebook: Rulebook, row: int) -> int:
    tab = book.tabs[RULES_TAB]
    last = row + len(table.rows)
    _cells(book, tab, table, rulebook, row, last)
    _widen_sentences(book, table, rulebook, row)
    tab.heights[row] = 28 if any(len(heading.label) > 12 for heading in table.headings[1:]) else 16
    for at, column in enumerate(table.columns.values(), 1):
        book.place(column, RULES_TAB, at, row + 1, last)
    return last


def _widen_sentences(book: Book, table: Table, rulebook: Rulebook, header_row: int) -> None:
    """A last column that holds sentences runs on to the tab's edge, and wraps."""
    tab, at, label = book.tabs[RULES_TAB], len(table.headings), table.headings[-1].label
    texts = [as_text(value) for value in rulebook.columns[table[label]]]
    if table.headings[-1].numeric or max(map(len, texts)) <= _SENTENCE or at >= len(_WIDTHS):
        return
    span, look = len(_WIDTHS) - at + 1, READ_ONLY["wrapped text"] if book.for_group else "wrapped text"
    tab.put(header_row, at, label, "header", span)
    for row, text in enumerate(texts, header_row + 1):
        tab.put(row, at, text, look, span)
        tab.heights[row] = 3 + 13 * lines(text, sum(_WIDTHS[-span:]))


def _catalogue(book: Book, table: Table, rulebook: Rulebook) -> None:
    tab, rows = book.tabs[table.title], len(rulebook.rows(table)) + 1
    last = max(_CATALOGUE_ROWS, rows + 100)
    _cells(book, tab, table, rulebook, 1, last)
    for at, heading in enumerate(table.headings, 1):
        book.place(table[heading.label], table.title, at)
        texts = (heading.label, *rulebook.columns[table[heading.label]])
        longest = max(len(text) for text in texts if isinstance(text, str))
        tab.column(at, min(max(longest + 2, 10), 100), _look(book, table, heading))
    tab.explain(f"A1:{letter(len(table.headings))}1", table.title, table.note)
    tab.heights[1] = 28
    tab.sheet.freeze_panes = "B2"
    if not book.for_group:
        tab.sheet.print_title_rows = "1:1"
    tab.set_print(len(table.headings), rows + 20, landscape=True)


def _cells(book: Book, tab: Tab, table: Table, rulebook: Rulebook, header_row: int, last: int) -> None:
    tab.put_headers(header_row, list(table.columns))
    rows = rulebook.rows(table)
    for at, heading in enumerate(table.headings, 1):
        for row, values in enumerate(rows, header_row + 1):
            if values[at - 1] is not BLANK:  # only a catalogue has blanks, and its columns have their look
                tab.put(row, at, values[at - 1], _look(book, table, heading))
        if not book.for_group and (
            accepts := Limits(heading.low, LARGEST_FIGURE, whole=False)
            if heading.numeric
            else heading.choices
        ):
            tab.accept(f"{letter(at)}{header_row + 1}:{letter(at)}{last}", accepts)


def _look(book: Book, table: Table, heading: Heading) -> str:
    if heading.type is CellType.KEY and not table.catalogue:
        return "label"
    look = "number" if heading.numeric else "text"
    return READ_ONLY[look] if book.for_group else look
