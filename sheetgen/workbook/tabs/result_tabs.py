"""The tabs of results: a column for each rule, a row for each Roster row."""

from collections.abc import Sequence

from sheetgen.fights.lists import PLACE, Lists, every
from sheetgen.formula.nodes import Input, Rule
from sheetgen.formula.spreadsheet import Reference, formula
from sheetgen.formula.values import Value
from sheetgen.rules.schema.rows import NAME
from sheetgen.rules.topics import combat_ratio as ratio
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.sheet_xml import ROW
from sheetgen.workbook.file.tab import Tab
from sheetgen.workbook.file.titles import tab_prefix
from sheetgen.workbook.layout import (
    ALERT,
    FIRST_ROW,
    HEADER_ROW,
    HOMES,
    ROSTER_END,
    ROSTER_SHIFT,
    ResultTab,
    reads_the_roster,
)

_WIDEST = 44
_STYLES = {NAME: "label", ratio.CR: "ratio", ratio.EXPS: "thousands"}


def write(book: Book, layout: ResultTab, lists: Lists) -> None:
    def locate(node: Reference) -> str:
        if node is PLACE:
            return f"(ROW()-{HEADER_ROW})"
        if isinstance(node, Input):
            # By row number, since a direct reference would follow a moved row or break with a deleted one.
            return f"INDEX({book.roster_cells(node.name)},ROW()+{ROSTER_SHIFT})"
        if isinstance(node, Rule):
            title, column = HOMES[node]
            return f"{'' if title == layout.title else tab_prefix(title)}${column}{ROW}"
        return book.locate(node)

    tab = book.tabs[layout.title]
    tab.put(1, 1, layout.title, "title")
    purpose = "" if layout.shown else "Steps that other tabs use. "
    source = "the pages" if book.on_pages else "the Roster and the Rules"
    note = f"{purpose}Worked out from {source}: make changes there."
    tab.put(1, 2, note, "note", formula=f'IF({ALERT}="","{note}",{ALERT})')
    is_visible = tab.sheet.sheet_state == "visible"
    for at, rule in enumerate(layout.rules, 1):
        results = lists[every(rule)]
        at_home = HOMES[rule][0] == layout.title
        text = formula(rule.body if at_home else rule, locate)
        if at_home and reads_the_roster(rule):
            text = f'IF(ROW()>{ROSTER_END},"",{text})'
        if is_visible:
            _put_column(tab, at, rule, text, results)
        else:  # looks that nobody sees would only make the workbook slower to open
            tab.put(HEADER_ROW, at, rule.name, "body")
            tab.fill_down(text, results, "body")
    if is_visible:
        _set_up(book, tab, len(layout.rules))
    tab.protect()


def _put_column(tab: Tab, at: int, rule: Rule, formula: str, results: Sequence[Value]) -> None:
    longest = max((len(result) for result in results if isinstance(result, str)), default=0)
    least = 24 if rule is NAME else 14 if rule in _STYLES else 8
    tab.put(HEADER_ROW, at, rule.name, "header")
    tab.fill_down(formula, results, "grey wrapped text" if longest > _WIDEST else _STYLES.get(rule, "result"))
    tab.column(at, min(max(least, longest + 2, *(len(word) + 2 for word in rule.name.split())), _WIDEST))


def _set_up(book: Book, tab: Tab, columns: int) -> None:
    tab.heights[HEADER_ROW] = 42
    tab.sheet.freeze_panes = f"B{FIRST_ROW}"
    tab.set_print(columns, book.last_row, landscape=True, pages_wide=1 + columns // 15)
    if not book.on_pages:  # they take LibreOffice a tenth of a second to load
        tab.sheet.print_title_rows, tab.sheet.print_title_cols = f"{HEADER_ROW}:{HEADER_ROW}", "A:A"
