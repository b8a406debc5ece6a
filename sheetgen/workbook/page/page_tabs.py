"""Chooses who gets a page, and writes the pages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from sheetgen.fights.lists import NAMES, every
from sheetgen.formula import functions as f
from sheetgen.formula.addresses import letter
from sheetgen.formula.blanks import given, guarded
from sheetgen.formula.evaluate import Figures
from sheetgen.formula.nodes import Expr, Input, Rule, lift, rules_behind
from sheetgen.formula.spreadsheet import Reference, formula
from sheetgen.parsing.cells import Formatted
from sheetgen.roster.roster import Roster
from sheetgen.roster.secrets import is_secret
from sheetgen.rules.persona import Persona
from sheetgen.rules.roster_check import MESSAGE
from sheetgen.workbook import layout
from sheetgen.workbook.file import style
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.tab import Tab
from sheetgen.workbook.file.titles import free_title, tab_prefix
from sheetgen.workbook.layout import HOMES, ROSTER, ROSTER_HEADER
from sheetgen.workbook.page.cells import WIDTHS, PageCell, page_cells
from sheetgen.workbook.page.wording import NEW_LINE

MOST_PAGES = 40
PICKER_PAGE = "Any Persona"
_MOST_OWN_COLUMNS, _LONGEST_HEADER = 40, 200  # a formula takes only so much
_HIDDEN = range(len(WIDTHS) + 2, len(WIDTHS) + 12)  # columns
_PLACE = f"${letter(_HIDDEN[0])}$1"  # her place among the personas, or 0
_LAST_BOX_ROWS = 4  # a row is only so tall, and her notes can be long
_NOBODY = "Nobody on the Roster has this name. Pick one from the list."
_LINE_HEIGHT, _TALLEST_ROW = 12, 409  # in points

_Cells = Mapping[tuple[int, int], PageCell]


@dataclass(frozen=True)
class _Formula:
    row: int
    column: int
    expr: Expr
    text: str
    style: str
    span: int = 1


def choose(personas: Sequence[Persona], taken: Sequence[str]) -> dict[str, int]:
    """Tab titles, each with the place in the roster of the persona that it shows."""
    places = list(range(len(personas)))
    crowded = len(personas) > MOST_PAGES
    if crowded:
        places = [at for at in places if personas[at].player][:MOST_PAGES]
    pages: dict[str, int] = {}
    for at in places:
        pages[free_title(personas[at].name, [*taken, PICKER_PAGE, *pages])] = at
    return pages | ({free_title(PICKER_PAGE, taken): 0} if crowded else {})


def write(book: Book, pages: Mapping[str, int], roster: Roster) -> None:
    cells = page_cells(_own_columns(roster))
    last_row = max(cells)[0] + _LAST_BOX_ROWS - 1
    formulas, whites = _formulas(book, cells, last_row)
    for title, place in pages.items():
        tab, persona = book.tabs[title], roster.personas[place]
        figures = (
            persona.figures.program.run({**persona.own, **persona.cells}) if persona.own else persona.figures
        )
        _picker(book, tab, persona.name, place + 1)
        for (row, at), cell in cells.items():
            if isinstance(cell.content, str) and cell.only_if is None:
                tab.put(row, at, cell.content, cell.style, cell.span)
        for each in formulas:
            tab.put_formula(each.row, each.column, each.text, figures[each.expr], each.style, each.span)
        for area, test in whites.items():
            tab.shade(area, test, style.WHITE)
        _make_room(tab, cells, figures)
        tab.set_widths(*WIDTHS)
        for at in _HIDDEN:
            tab.column(at, 6).hidden = True
        tab.sheet.freeze_panes = "A2"
        tab.set_print(len(WIDTHS), last_row, pages_tall=1)
        tab.protect()


def _own_columns(roster: Roster) -> tuple[tuple[str, str], ...]:
    """Those that a player's sheet would print, each with its number format."""
    formats = {
        header: value.number_format
        for persona in roster.personas
        for header, value in persona.own.items()
        if isinstance(value, Formatted)
    }
    return tuple(
        (header, formats.get(header, ""))
        for header in roster.own_columns
        if not is_secret(header, roster.hidden_columns) and len(header) <= _LONGEST_HEADER
    )[:_MOST_OWN_COLUMNS]


def _picker(book: Book, tab: Tab, name: str, place: int) -> None:
    tab.put(1, 1, name, "picker", span=len(WIDTHS) - 2)
    tab.accept("A1", layout.PERSONA_NAMES)
    tab.put(2, 1, layout.PAGE_HINT, "note")
    picked = f.typed_text(Input("Picker"))
    search = formula(
        f.when(f.is_blank(picked), 0, f.search(picked, NAMES)),
        lambda node: "$A$1" if isinstance(node, Input) else book.locate(node),
    )
    tab.put_formula(1, _HIDDEN[0], search, place, "note")
    label = "Edit her on the Roster"
    link = f'IF({_PLACE}=0,"",HYPERLINK("#{tab_prefix(ROSTER)}A"&({_PLACE}+{ROSTER_HEADER}),"{label}"))'
    tab.put_formula(1, len(WIDTHS) - 1, link, label, "link", span=2)


def _formulas(book: Book, cells: _Cells, last_row: int) -> tuple[list[_Formula], dict[str, str]]:
    """The formulas that every page has, and each area that is white while a test is true.

    The page's own steps go in hidden columns. They start under `last_row`, so that reading can stop there.
    """
    shown = {
        at: lift(cell.content) if cell.only_if is None else given(cell.only_if, then=cell.content)
        for at, cell in cells.items()
        if isinstance(cell.content, Expr) or cell.only_if is not None
    }
    switches = [cell.only_if for cell in cells.values() if cell.only_if is not None]
    # Conditional formats cannot look at another tab in every program, so their rules are copied here.
    steps = [*(rule for rule in rules_behind(shown.values()) if rule not in HOMES), *dict.fromkeys(switches)]
    free = ((row, at) for row in count(last_row + 1) for at in _HIDDEN)
    homes = dict(zip(steps, free, strict=False))

    def hidden(rule: Rule) -> str:
        return f"${letter(homes[rule][1])}${homes[rule][0]}"

    def locate(node: Reference) -> str:
        if isinstance(node, Rule):
            return f"INDEX({book.locate(every(node))},{_PLACE})" if node in HOMES else hidden(node)
        if isinstance(node, Input):
            return _text_cell(book, node.name)
        return book.locate(node)

    def text(expr: Expr) -> str:
        nobody = f'IF({layout.ALERT}="","{_NOBODY}",{layout.ALERT})' if expr is MESSAGE else '""'
        body = formula(guarded(expr), locate).replace(NEW_LINE, '"&CHAR(10)&"')
        return f"IF({_PLACE}=0,{nobody},{body})"

    formulas = [
        _Formula(*at, expr, text(expr), cells[at].style, cells[at].span if at[0] < max(cells)[0] else 1)
        for at, expr in shown.items()
    ]
    formulas += [
        _Formula(*homes[each], each, text(each if each in HOMES else each.body), "body") for each in steps
    ]
    areas: dict[Rule, list[tuple[int, int]]] = {}
    for (row, at), cell in cells.items():
        if cell.only_if is not None:
            areas.setdefault(cell.only_if, []).extend([(row, at), (row, at + cell.span - 1)])
    return formulas, {
        f"{letter(area[0][1])}{area[0][0]}:{letter(area[-1][1])}{area[-1][0]}": f'{hidden(switch)}=""'
        for switch, area in areas.items()
    }


def _text_cell(book: Book, header: str) -> str:
    """Her cell in a column that no figure comes from. It is blank once that column is moved or deleted."""
    column, quoted = (
        layout.whole_column(ROSTER, letter(book.roster_columns[header])),
        header.replace('"', '""'),
    )
    cell = f"INDEX({column},{_PLACE}+{ROSTER_HEADER})"
    return f'IFERROR(IF(OR(INDEX({column},{ROSTER_HEADER})<>"{quoted}",{cell}=""),"",{cell}),"")'


def _make_room(tab: Tab, cells: _Cells, figures: Figures) -> None:
    """No program fits a row to merged cells, so each is made tall enough for her text as it is now."""
    heights: dict[int, int] = {}
    for (row, at), cell in cells.items():
        if cell.spare_lines is not None and isinstance(cell.content, Expr):
            lines = style.lines(figures[cell.content], 1.15 * sum(WIDTHS[at - 1 : at - 1 + cell.span]))
            heights[row] = max(heights.get(row, 0), (lines + cell.spare_lines) * _LINE_HEIGHT + 3)
    last = max(heights)
    heights |= {last + at: max(heights[last] - at * _TALLEST_ROW, 3) for at in range(_LAST_BOX_ROWS)}
    for row, height in heights.items():
        tab.sheet.row_dimensions[row].height = min(height, _TALLEST_ROW)
    for (row, at), cell in cells.items():
        if row == last:
            tab.merge(row, at, _LAST_BOX_ROWS, cell.span)
