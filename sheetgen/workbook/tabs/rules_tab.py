"""The Rules tab and the catalogue tabs: every constant and table, editable."""

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import named
from sheetgen.formula.evaluate import Program
from sheetgen.formula.limits import Limits
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.spreadsheet import Reference, formula
from sheetgen.formula.values import BLANK
from sheetgen.roster.formats.grid import letter
from sheetgen.rules.rulebook import CATALOGUES, TABLES, Rulebook
from sheetgen.rules.schema.rows import WORKBOOK_FAULT
from sheetgen.rules.schema.table import LARGEST_FIGURE, Heading, Kind, Table
from sheetgen.rules.tables.catalogues import WEAPONS
from sheetgen.workbook.file.book import Book, Tab
from sheetgen.workbook.layout import FORMAT, FORMAT_LABEL, RULES_TAB

WEAPON_NAMES = "Weapon_names"
_USABLE_ROW = 4
_CATALOGUE_ROWS = 1000  # as far as dropdowns reach; formulas read the whole column


def write(book: Book, rulebook: Rulebook) -> None:
    tab = book.tabs[RULES_TAB]
    tab.put(1, 1, RULES_TAB, "title")
    tab.put(2, 1, FORMAT_LABEL, "note")
    tab.put(2, 2, FORMAT, "note")
    tab.put(
        3,
        1,
        "Change a cream cell to make a house rule, here and in print. Do not add, remove or sort rows.",
        "body",
    )

    title_rows = {}
    row = _USABLE_ROW + 2
    for table in TABLES + CATALOGUES:
        title_rows[table] = row
        tab.put(row, 1, table.title, "section")
        if table.catalogue:
            tab.put_link(row + 1, 1, table.title, f"See the {table.title} tab")
            _catalogue(book, table, rulebook)
            row += 3
        else:
            row = _table(book, table, rulebook, row + 1) + 2
    _checks(book, rulebook, title_rows)
    tab.set_widths(34, *[12.5] * 10)
    tab.set_print(11, row)


def _table(book: Book, table: Table, rulebook: Rulebook, row: int) -> int:
    tab = book.tabs[RULES_TAB]
    if table.note:
        tab.put(row, 1, table.note, "note")
        row += 1
    last = row + len(table.rows)
    _cells(tab, table, rulebook, row, last)
    tab.sheet.row_dimensions[row].height = (
        28 if any(len(each.label) > 12 for each in table.headings[1:]) else 16
    )
    for at, column in enumerate(table.columns.values(), 1):
        book.place(column, RULES_TAB, at, row + 1, last)
    return last


def _catalogue(book: Book, table: Table, rulebook: Rulebook) -> None:
    tab, rows = book.tabs[table.title], len(rulebook.rows(table)) + 1
    last = max(_CATALOGUE_ROWS, rows + 100)
    _cells(tab, table, rulebook, 1, last)
    for at, heading in enumerate(table.headings, 1):
        book.place(table[heading.label], table.title, at)
        tab.column(at, 38 if at == 1 else 16, _look(table, heading))
    tab.explain(f"A1:{letter(len(table.headings))}1", table.title, table.note)
    if table is WEAPONS:
        book.define(WEAPON_NAMES, f"{table.title}!$A$2:$A${last}")
    tab.sheet.freeze_panes = "B2"
    tab.sheet.print_title_rows = "1:1"
    tab.set_print(len(table.headings), rows + 20)


def _cells(tab: Tab, table: Table, rulebook: Rulebook, header_row: int, last: int) -> None:
    tab.put_headers(header_row, list(table.columns))
    for at, heading in enumerate(table.headings, 1):
        for row, values in enumerate(rulebook.rows(table), header_row + 1):
            tab.put(row, at, values[at - 1], _look(table, heading))
        if (
            accepts := Limits(heading.low, LARGEST_FIGURE, whole=False)
            if heading.numeric
            else heading.choices
        ):
            tab.accept(f"{letter(at)}{header_row + 1}:{letter(at)}{last}", accepts)


def _look(table: Table, heading: Heading) -> str:
    if heading.kind is Kind.KEY and not table.catalogue:
        return "label"
    return "number" if heading.numeric else "text"


def _checks(book: Book, rulebook: Rulebook, title_rows: dict[Table, int]) -> None:
    """A spoilt table blanks every result, where it would otherwise give plausible wrong ones."""
    tab = book.tabs[RULES_TAB]
    advice = (
        "Check this table: a cell is blank or not a number, a row was added or removed, or starts are "
        "out of order."
    )
    checks = {
        named(table.title, f.when(table.usable(), BLANK, advice), RULES_TAB): row
        for table, row in title_rows.items()
    }
    usable = f.when(
        f.is_filled(f.join(*checks)), "A rules table has a mistake: see the top of the Rules tab."
    )
    culprits = f.listed(", ", [(f.is_filled(check), check.name) for check in checks])

    def locate(node: Reference) -> str:
        return f"$B${checks[node]}" if isinstance(node, Rule) else book.locate(node)

    def put(row: int, column: int, expr: Expr, style: str) -> None:
        tab.put_formula(row, column, formula(expr, locate), style=style, result=results[expr])

    results = Program(rulebook.columns).run({})
    for check, row in checks.items():
        put(row, 2, check.body, "alert")
    tab.put(_USABLE_ROW, 1, "All tables usable", "label")
    put(_USABLE_ROW, 2, usable, "result")
    put(_USABLE_ROW, 3, culprits, "alert")
    book.place(WORKBOOK_FAULT.column, RULES_TAB, 2, _USABLE_ROW, _USABLE_ROW)
