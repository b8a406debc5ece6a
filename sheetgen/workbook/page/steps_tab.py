"""The hidden tab of the steps that only pages need: a column for each step, and a row for each page."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from sheetgen.fights.lists import every
from sheetgen.formula.addresses import letter
from sheetgen.formula.blanks import guarded
from sheetgen.formula.nodes import Expr, Input, Rule, nodes_behind
from sheetgen.formula.spreadsheet import Locate, Reference, formula
from sheetgen.formula.values import Value
from sheetgen.parsing.cells import Formatted
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.sheet_xml import ROW
from sheetgen.workbook.file.titles import tab_prefix
from sheetgen.workbook.layout import FIRST_ROW, HEADER_ROW, HOMES, PAGE_STEPS, ROSTER_HEADER
from sheetgen.workbook.page.persona_page import WANTED, PersonaPage
from sheetgen.workbook.page.wording.steps import FROM_THE_PAGE, NEW_LINE

_guarded = lru_cache(4096)(guarded)  # most expressions are on every page
_COMPARED = 100  # characters of a header, since a text in a formula takes only 255
_MOST_CHOICES = 25  # CHOOSE takes at most 30 in LibreOffice, and 29 in Google Sheets


class Steps:
    """Knows where each step stands, so that pages can refer to it before it is written."""

    def __init__(self, book: Book, pages: Sequence[PersonaPage], shown: Iterable[Expr]) -> None:
        """`shown` is all that the pages show."""
        self._book, self._pages = book, pages
        behind = nodes_behind(shown, lambda node: () if node in HOMES else node.children)
        steps = [node for node in behind if isinstance(node, Rule) and node not in HOMES]
        inputs = [node for node in FROM_THE_PAGE if node in behind]
        self._nodes: list[Input | Rule] = [WANTED, *inputs, *steps]
        self._columns: dict[Expr, str] = {node: letter(at) for at, node in enumerate(self._nodes, 1)}

    def cell(self, node: Expr, page: PersonaPage) -> str:
        """The address of this step for this page."""
        return f"{tab_prefix(PAGE_STEPS)}${self._columns[node]}${FIRST_ROW + page.number}"

    def result(self, rule: Rule, row: str, place: str) -> str:
        """Her cell on a tab of results. `row` is her page's row here, and the cell `place` has hers."""
        if self._book.on_pages:
            title, column = HOMES[rule]
            return f"{tab_prefix(title)}${column}{row}"
        return f"INDEX({self._book.locate(every(rule))},{place})"

    def write(self) -> None:
        """Once every page is written, since their hidden cells must be known."""
        tab, place = self._book.tabs[PAGE_STEPS], f"${self._columns[WANTED]}{ROW}"

        def locate(node: Reference) -> str:
            if node in self._columns:
                return f"${self._columns[node]}{ROW}"
            if isinstance(node, Rule):
                return self.result(node, ROW, place)
            return self._roster_cell(node.name, place) if isinstance(node, Input) else self._book.locate(node)

        tab.put(1, 1, "Steps that the personas' pages use, with a row for each page.", "note")
        for node in self._nodes:
            if isinstance(node, Rule):
                text = f'IF({place}=0,"",{page_formula(node.body, locate)})'
            else:
                text = self._from_her_page(node, place)
            results = [stored(page.figures[node]) for page in self._pages]
            tab.fill_down(text, results, "body")
        tab.protect()

    def _from_her_page(self, input: Input, place: str) -> str:
        cell = _by_row([page.address(page.hidden(input)) for page in self._pages], HEADER_ROW)
        if input is WANTED:
            # Without the +0, LibreOffice's IFERROR lets a reference to a deleted page through.
            return f"IFERROR({cell}+0,0)"
        return f"IF({place}=0,0,{cell})"

    def _roster_cell(self, header: str, place: str) -> str:
        """No check watches a column that no figure comes from, so it is blank once it is moved or deleted."""
        column = self._book.roster_cells(header)
        cell = f"INDEX({column},{place}+{ROSTER_HEADER})"
        if self._book.on_pages:
            return cell
        start = header[:_COMPARED].replace('"', '""')
        moved = f'LEFT(INDEX({column},{ROSTER_HEADER}),{_COMPARED})<>"{start}"'
        return f'IFERROR(IF(OR({moved},{cell}=""),"",{cell}),"")'


def _by_row(cells: Sequence[str], above: int) -> str:
    """The first of the cells for the row after `above`, the second for the next, and so on."""
    chosen, rest = f"CHOOSE(ROW()-{above},{','.join(cells[:_MOST_CHOICES])})", cells[_MOST_CHOICES:]
    last = above + _MOST_CHOICES
    return f"IF(ROW()<={last},{chosen},{_by_row(rest, last)})" if rest else chosen


def page_formula(expr: Expr, locate: Locate) -> str:
    """As `formula`, with the guards against blanks, and with line breaks that every program reads."""
    return formula(_guarded(expr), locate).replace(NEW_LINE, '"&CHAR(10)&"')


def stored(value: Value) -> Value:
    """What a formula gives for a cell that holds this."""
    return value.number if isinstance(value, Formatted) else value
