"""The Roster: the only place where a persona is typed."""

from collections.abc import Sequence
from itertools import zip_longest

from openpyxl.formatting.rule import FormulaRule

from sheetgen.formula.limits import Limits
from sheetgen.formula.spreadsheet import formula
from sheetgen.formula.values import BLANK, Value, as_text, exact
from sheetgen.roster.formats.grid import letter
from sheetgen.roster.roster import Roster
from sheetgen.roster.snapshot import ID_HEADER
from sheetgen.roster.table.columns import RESULTS
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.persona import Persona
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.tables.catalogues import WEAPONS
from sheetgen.workbook.file import style
from sheetgen.workbook.file.book import Book, Tab
from sheetgen.workbook.layout import (
    FIRST_ROW,
    HEADER_ROW,
    HOMES,
    OVERFLOW,
    ROSTER,
    ROSTER_HEADERS,
    ROSTER_RESULTS,
    whole_column,
)
from sheetgen.workbook.tabs.rules_tab import WEAPON_NAMES

_RESULT_LOOKS = dict(zip(RESULTS, [("result", 10)] * 3 + [("ratio", 9), ("message", 27)], strict=True))


def write(book: Book, rows: Sequence[Persona], roster: Roster, overflow: Value) -> None:
    tab, own_columns = book.tabs[ROSTER], [ID_HEADER, *roster.own_columns]
    book.roster_columns = {header: at for at, header in enumerate([*ROSTER_HEADERS, *own_columns], 1)}
    tab.put(1, 1, ROSTER, "title")
    tab.put_formula(1, 2, formula(OVERFLOW, book.locate), overflow, "long alert", span=len(RESULTS))
    advice = "Type in the cream cells. Click a header for help, and + above the columns for more."
    for at, text in zip_longest(
        range(len(RESULTS) + 2, len(ROSTER_HEADERS) + len(own_columns) + 1), [advice]
    ):
        tab.put(1, at, text or BLANK, "note")
    for at, header in enumerate(ROSTER_HEADERS, 1):
        if header in RESULTS:
            _result_column(tab, at, header, rows)
        else:
            _input_column(book, at, FIELDS[header], [persona.cells.get(header, BLANK) for persona in rows])
    _id_column(tab, book.roster_columns[ID_HEADER], roster.ids)
    for header in roster.own_columns:
        values = [persona.own.get(header, BLANK) for persona in rows]
        _own_column(tab, book.roster_columns[header], header, values, header in roster.hidden_columns)

    sheet, columns = tab.sheet, len(ROSTER_HEADERS) + len(own_columns)
    sheet.row_dimensions[HEADER_ROW].height = 40
    for row in range(FIRST_ROW, book.last_row + 1):
        sheet.row_dimensions[row].height = 23  # two lines of a message
    sheet.freeze_panes = f"{letter(len(RESULTS) + 2)}{FIRST_ROW}"
    sheet.auto_filter.ref = f"A{HEADER_ROW}:{letter(columns)}{book.last_row}"
    past_the_end = FormulaRule(  # type: ignore[no-untyped-call]
        [f'AND(ROW()>{book.last_row},$A{FIRST_ROW}<>"")'], fill=style.fill(style.PINK)
    )
    sheet.conditional_formatting.add(f"A{FIRST_ROW}:A{book.last_row + 1000}", past_the_end)
    sheet.print_title_rows, sheet.print_title_cols = f"{HEADER_ROW}:{HEADER_ROW}", "A:A"
    tab.set_print(columns, book.last_row, landscape=True, pages_wide=4)


def _result_column(tab: Tab, at: int, header: str, rows: Sequence[Persona]) -> None:
    rule, (look, width) = ROSTER_RESULTS[header], _RESULT_LOOKS[header]
    tab.put(HEADER_ROW, at, header, "header")
    tab.column(at, width)
    # By row number, so that sorting cannot part a figure from its persona. The +0*n makes each formula
    # different: LibreOffice stops updating a run of identical ones once some of them are cut and pasted.
    column = whole_column(*HOMES[rule])
    for row, persona in enumerate(rows, FIRST_ROW):
        text = f'IF(INDEX({column},ROW())="","",INDEX({column},ROW()+0*{row}))'
        tab.put_formula(row, at, text, persona.figures[rule], look)


def _input_column(book: Book, at: int, column: Field, values: list[Value]) -> None:
    tab, header = book.tabs[ROSTER], column.header
    accepts = column.kind.accepts
    look = "fraction" if column.kind.fraction else "number" if isinstance(accepts, Limits) else "text"
    tab.put(HEADER_ROW, at, header, "input header")
    tab.explain(
        f"{letter(at)}{HEADER_ROW}",
        header,
        f"{column.help} Type {accepts}." if isinstance(accepts, Limits) else column.help,
    )
    cells = f"{letter(at)}{FIRST_ROW}:{letter(at)}{book.last_row}"
    if isinstance(accepts, Limits | tuple):
        tab.accept(cells, accepts)
    elif accepts is WEAPONS:
        tab.accept(cells, WEAPON_NAMES, enforced=False)  # any name will do with its own type and damage
    # The column's own style covers blank cells, and rows that are inserted later.
    dimension = tab.column(at, _width(max(column.width, _room_for(header)), values), look)
    if column.rare:
        dimension.outline_level, dimension.hidden = 1, all(value is BLANK for value in values)
    for row, value in enumerate(values, FIRST_ROW):
        if value is not BLANK:
            tab.put(row, at, value, look)


def _id_column(tab: Tab, at: int, ids: Sequence[str]) -> None:
    tab.put(HEADER_ROW, at, ID_HEADER, "header")
    tab.column(at, 14, "text").hidden = True
    for row, each in enumerate(ids, FIRST_ROW):
        tab.put(row, at, each, "text")


def _own_column(tab: Tab, at: int, header: str, values: list[Value], hidden: bool) -> None:
    tab.put(HEADER_ROW, at, header, "input header")
    tab.explain(
        f"{letter(at)}{HEADER_ROW}", "Your own column", "sheetgen keeps it, and prints it on the sheet."
    )
    tab.column(at, _width(12, [header, *values]), "any").hidden = hidden
    for row, value in enumerate(map(_as_number, values), FIRST_ROW):
        if value is not BLANK:
            tab.put(row, at, value, "text" if isinstance(value, str) else "any")


def _as_number(value: Value) -> Value:
    """Text that a number spells in just the same way is that number: 12 and 1.5, but not 007."""
    if isinstance(value, str) and len(value) < 12 and value.removeprefix("-").replace(".", "", 1).isdecimal():
        number = exact(float(value))
        return number if as_text(number) == value else value
    return value


def _room_for(header: str) -> int:
    """Its longest word, beside the filter button."""
    return max(map(len, header.split())) + 3


def _width(least: int, values: Sequence[Value]) -> int:
    longest = max(
        (len(value) if isinstance(value, str) else len(as_text(value)[:12]) for value in values), default=0
    )
    return max(least + 1, min(longest + 2, 30))
