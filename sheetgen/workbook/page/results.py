"""The cells of a page that are worked out, and the colours that they take."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Expr, Input, Rule
from sheetgen.formula.spreadsheet import Reference
from sheetgen.parsing.cells import Formatted
from sheetgen.rules.schema.rows import NAME
from sheetgen.workbook.file import style
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.layout import ALERT, FIRST_ROW, HOMES
from sheetgen.workbook.page.cells import Page, Place
from sheetgen.workbook.page.parts.top import TOP_LINE
from sheetgen.workbook.page.persona_page import SHOWN, PersonaPage
from sheetgen.workbook.page.steps_tab import Steps, page_formula


class Notices(NamedTuple):
    """What the top line says in place of its usual text, as formulas."""

    why_blank: str  # while the page shows no figures
    is_waiting: str = ""  # the cell that is 1 while the page's `advice` still holds


def shown_on(page: Page, typed: bool) -> Iterator[tuple[Place, Expr]]:
    """What each result shows. On a page that is only read, the inputs are results too, all but her name."""
    for place, cell in page.cells.items():
        if cell.header and (typed or cell.header == NAME.name):
            continue
        if cell.only_if is not None:
            yield place, given(cell.only_if, then=cell.content)
        elif isinstance(cell.content, Expr):
            yield place, cell.content


def used_by(page: Page, typed: bool) -> list[Expr]:
    """Every expression that the page's formulas are made from."""
    flags = [highlight.flag for cell in page.cells.values() for highlight in cell.highlights]
    return [*(expr for _, expr in shown_on(page, typed)), *flags]


@dataclass
class Results:
    """Writes those of one page."""

    book: Book
    page: PersonaPage
    steps: Steps

    def write(self, notices: Notices) -> None:
        """Every one is blank while the page may show no figures."""
        page, tab = self.page, self.book.tabs[self.page.title]
        for place, expr in shown_on(page.page, self.book.on_pages):
            cell, value = page.page.cells[place], page.figures[expr]
            if place == TOP_LINE:
                formula, value = self._top_line(expr, notices), page.advice or value
            else:
                formula = self._formula(expr, otherwise='""')
            look = style.READ_ONLY.get(cell.style, cell.style)
            number_format = cell.value.number_format if isinstance(cell.value, Formatted) else ""
            tab.put(*place, value, look, cell.span, cell.rows, formula, number_format)

        needs_attention = f"{self._shown}=0"
        if notices.is_waiting:
            needs_attention = f"OR({needs_attention},{notices.is_waiting}=1)"
        tab.shade(str(TOP_LINE), needs_attention, style.PINK, style.RED)
        self._write_highlights()
        self._shade_optional_cells()

    @property
    def _shown(self) -> str:
        return self.page.hidden(SHOWN).absolute

    def _formula(self, expr: Expr, otherwise: str) -> str:
        return f"IF({self._shown}=0,{otherwise},{page_formula(expr, self._locate)})"

    def _top_line(self, expr: Expr, notices: Notices) -> str:
        formula = self._formula(expr, otherwise=notices.why_blank)
        if notices.is_waiting:
            advice = self.page.hide(self.book.tabs[self.page.title], self.page.advice).absolute
            formula = f"IF({notices.is_waiting}=1,{advice},{formula})"
        return f'IF({ALERT}<>"",{ALERT},{formula})'

    def _locate(self, node: Reference) -> str:
        if isinstance(node, Input):
            return self.page.references[node.name]
        if not isinstance(node, Rule):
            return self.book.locate(node)
        if node in HOMES:
            return self.steps.result(node, f"${FIRST_ROW + self.page.number}", self._shown)
        return self.steps.cell(node, self.page)

    def _write_highlights(self) -> None:
        """Each flag has a hidden cell, since not every program lets a colour look at another tab."""
        page, tab = self.page, self.book.tabs[self.page.title]
        flags: dict[Expr, Place] = {}
        for place, cell in page.page.cells.items():
            for flag, text, ground in cell.highlights:
                if flag not in flags:
                    flags[flag] = page.hide(tab, page.figures[flag], self._formula(flag, otherwise="0"))
                tab.shade(str(place), f"{flags[flag].absolute}=1", ground, text)

    def _shade_optional_cells(self) -> None:
        """They are white, and take a ground while they show something."""
        by_row: dict[tuple[int, bool], list[Place]] = {}
        for place, cell in self.page.page.cells.items():
            if cell.only_if is not None:
                by_row.setdefault((place.row, cell.style == "grid label"), []).append(place)
        tab = self.book.tabs[self.page.title]
        for (_, is_label), places in by_row.items():
            first, last = min(places), max(places)
            tab.shade(f"{first}:{last}", f'{first}<>""', style.TINT if is_label else style.GREY)
