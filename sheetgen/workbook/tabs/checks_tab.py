"""The Checks tab: notices each edit that the formulas cannot follow.

Formulas find cells by their place, and sheetgen finds them by their labels. Each check tests that the two
still agree. The first that fails blanks every result, and its advice is shown in their stead.
"""

from collections.abc import Iterator, Mapping

from sheetgen.fights.lists import every
from sheetgen.formula.addresses import letter
from sheetgen.formula.functions import NO, YES
from sheetgen.formula.spreadsheet import formula
from sheetgen.formula.values import BLANK
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.schema.rows import WORKBOOK_FAULT
from sheetgen.rules.schema.table import Table
from sheetgen.rules.topics.attributes import ATTRIBUTES
from sheetgen.rules.topics.identity import PLAYER_FIELD
from sheetgen.workbook import layout
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.titles import tab_prefix
from sheetgen.workbook.layout import CHECKS, HEADER_ROW, ROSTER_HEADER, RULES_TAB

Check = tuple[str, str]  # a formula that is true while all is well, and the advice for when it is not

_FAULT_ROW, _ALERT_ROW, _HEADER_AT, _SHIFT_ROW, _END_ROW, _ABOVE_ROW, _BELOW_ROW = range(3, 10)
_FIRST_CHECK = _BELOW_ROW + 3
_NO_PERSONA_ABOVE, _NO_PERSONA_BELOW = (f'$B${row}="{NO}"' for row in (_ABOVE_ROW, _BELOW_ROW))
# Every persona has a number under these two, so they tell her row from a title.
_AWE, _DEX = ATTRIBUTES["AWE"], ATTRIBUTES["DEX"]
_OVERFLOW = "A persona is below the last spare row of the Roster. Move her up, or have the workbook renewed."


def place(book: Book) -> None:
    book.place(WORKBOOK_FAULT.column, CHECKS, 2, _FAULT_ROW, _FAULT_ROW)
    for name, row in (
        (layout.ALERT, _ALERT_ROW),
        (ROSTER_HEADER, _HEADER_AT),
        (layout.ROSTER_SHIFT, _SHIFT_ROW),
        (layout.ROSTER_END, _END_ROW),
    ):
        book.define(name, f"{tab_prefix(CHECKS)}$B${row}")


def write(book: Book, rulebook: Rulebook, header_rows: Mapping[Table, int]) -> None:
    """`header_rows` says where each table's headers stand, on the Rules tab or on its own."""
    tab = book.tabs[CHECKS]
    tab.put(1, 1, CHECKS, "title")
    tab.put(2, 1, "These formulas watch for edits that the others cannot follow.", "note")
    checks = [*_of_the_roster(book), *_of_the_tables(book, header_rows), *_of_the_results(book)]
    tab.put_headers(_FIRST_CHECK - 1, ["What to do if it fails", "Passes"])
    for row, (test, advice) in enumerate(checks, _FIRST_CHECK):
        tab.put(row, 1, advice, "body")
        tab.put(row, 2, YES, "result", formula=_yes_no(test))

    advice, passes = (f"${at}${_FIRST_CHECK}:${at}${row}" for at in "AB")
    awe, fault = book.roster_cells(_AWE.header), f"$B${_FAULT_ROW}"
    above = ",".join(
        f"ISNUMBER(INDEX({book.roster_cells(field.header)},{ROSTER_HEADER}-1))" for field in (_AWE, _DEX)
    )
    below = f"COUNT({awe})>COUNT({book.locate(every(_AWE.typed))})"
    rows = book.last_row
    for row, label, text, result in (
        (_FAULT_ROW, layout.FAULT_LABEL, f'IFERROR(INDEX({advice},MATCH("{NO}",{passes},0)),"")', BLANK),
        (_ALERT_ROW, "The alert", f'IF({fault}<>"",{fault},IF({_NO_PERSONA_BELOW},"","{_OVERFLOW}"))', BLANK),
        (
            _HEADER_AT,
            "The Roster's header row",
            f'IFERROR(MATCH("{_AWE.header}",{awe},0),{HEADER_ROW})',
            HEADER_ROW,
        ),
        (
            _SHIFT_ROW,
            "Rows that it has moved down",
            f"IF({_NO_PERSONA_ABOVE},{ROSTER_HEADER}-{HEADER_ROW},0)",
            0,
        ),
        # In Numbers, and in a trimmed Google sheet, there are no cells past the last row.
        (
            _END_ROW,
            "The last row to read",
            f"IFERROR(MIN({rows},ROWS({awe})-{layout.ROSTER_SHIFT}),{rows})",
            rows,
        ),
        (
            _ABOVE_ROW,
            "A persona is above the header",
            _yes_no(f"IF({ROSTER_HEADER}>1,AND({above}),FALSE)"),
            NO,
        ),
        (_BELOW_ROW, "A persona is below the spare rows", _yes_no(below), NO),
    ):
        tab.put(row, 1, label, "label")
        tab.put(row, 2, result, "result", formula=text)
    if book.constants:
        _constants(book, rulebook)
    tab.set_widths(130, 14, 4, 46, 14)
    tab.protect()


def _constants(book: Book, rulebook: Rulebook) -> None:
    tab, at = book.tabs[CHECKS], layout.CONSTANTS_AT
    tab.put(HEADER_ROW, at - 1, "Constant", "header")
    tab.put(HEADER_ROW, at, "On Rules", "header")
    for row, constant in enumerate(book.constants, layout.FIRST_ROW):
        tab.put(row, at - 1, constant.name, "label")
        text = f"INDEX({book.locate(constant.column)},{constant.index + 1})"
        tab.put(row, at, rulebook.value(constant), "result", formula=text)


def _yes_no(test: str) -> str:
    return f'IF(IFERROR({test},FALSE),"{YES}","{NO}")'


def _if_computable(test: str) -> str:
    """For a test that uses more than the rules do. An engine that lacks it must not blank every result.

    A deleted cell also makes a test an error, so a plainer test of the same cells must stand beside this one.
    """
    return f"IFERROR({test},TRUE)"


def _of_the_roster(book: Book) -> Iterator[Check]:
    missorted = "The Roster's header rows have been sorted or moved among the personas. Undo that."
    yield _NO_PERSONA_ABOVE, missorted
    band = next(name for name, fields in layout.BANDS.items() if _AWE in fields)
    yield f'IFERROR(MATCH("{band}",{book.roster_cells(_AWE.header)},0),0)<{ROSTER_HEADER}', missorted
    for header in layout.COUNTED:
        yield (
            f'TRIM(INDEX({book.roster_cells(header)},{ROSTER_HEADER}))="{header}"',
            f"The Roster column {header} has been moved, renamed or deleted. Undo that.",
        )
    # A foe down there is only missing from the lists. A player persona would be left out of the shares.
    players, read = book.roster_cells(PLAYER_FIELD.header), book.locate(every(PLAYER_FIELD.typed))
    titles = f'IF({ROSTER_HEADER}>1,IF(INDEX({players},{ROSTER_HEADER}-1)="",1,2),1)'
    all_read = f"COUNTA({players})-{titles}<=ROWS({read})-COUNTBLANK({read})"
    yield (_if_computable(f"IF({_NO_PERSONA_BELOW},TRUE,{all_read})"), _OVERFLOW)


def _of_the_tables(book: Book, header_rows: Mapping[Table, int]) -> Iterator[Check]:
    for table, row in header_rows.items():
        # The group's Rules tab is locked, and sheetgen refuses one whose cells have moved or are spoilt.
        if book.for_group and not table.catalogue:
            continue
        if table.catalogue:
            where = f"the {table.title} tab"
            tests = [f'INDEX({book.locate(column)},1)="{label}"' for label, column in table.columns.items()]
            moved = f"A header or a column of {where} has been moved, renamed or deleted. Undo that."
            spoilt = "a cell is not a number, or is not a choice from its list"
        else:
            where = f"the table {table.title}, on the Rules tab"
            tests = list(_in_place(book, table, row))
            moved = f"Cells of {where}, have been moved, added or deleted. Undo that."
            spoilt = "a cell is blank, is not what its column takes, or is out of order"
        yield f"AND({','.join(tests)})", moved
        yield formula(table.usable(), book.locate), f"Check {where}: {spoilt}."


def _in_place(book: Book, table: Table, row: int) -> Iterator[str]:
    """A name follows a column that is dragged aside, so each must still stand under its header."""
    rules, rows = tab_prefix(RULES_TAB), len(table.rows)
    for at, (label, column) in enumerate(table.columns.items(), 1):
        header, name = f"{rules}${letter(at)}${row}", book.locate(column)
        top = f"INDEX({name},1)" if rows > 1 else name  # Gnumeric cannot INDEX a range of one cell
        yield f'{header}="{label}",ROW({header})=ROW({rules}$A${row}),ROWS({name})={rows}'
        yield _if_computable(f"AND(ROW({top})=ROW({header})+1,COLUMN({top})=COLUMN({header}))")


def _of_the_results(book: Book) -> Iterator[Check]:
    for title in (tab.title for tab in layout.RESULT_TABS):
        yield (
            f"ROW({tab_prefix(title)}$A${book.last_row})={book.last_row}",
            f"Rows of the {title} tab have been added or deleted. Undo that.",
        )
