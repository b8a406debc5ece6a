"""A tab under construction: its cells, the results of its formulas, and its settings."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from openpyxl.cell.cell import Cell
from openpyxl.formatting.rule import FormulaRule
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.dimensions import ColumnDimension
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.worksheet import Worksheet

from sheetgen.formula.addresses import letter
from sheetgen.formula.limits import Limits
from sheetgen.formula.values import BLANK, Value, as_text, exact, plain
from sheetgen.parsing.cells import Formatted
from sheetgen.roster.limits import CELL_CHARACTERS
from sheetgen.rules.wording.credit import CREDIT
from sheetgen.workbook.file import openpyxl_adapter as adapter
from sheetgen.workbook.file.sheet_xml import Cells, FilledColumn, formula_cell
from sheetgen.workbook.file.style import HEIGHTS, WHITE, border, fill
from sheetgen.workbook.file.titles import tab_prefix


def as_number(value: Value) -> Value:
    """Text that a number spells in just the same way is that number: 12 and 1.5, but not 007."""
    if isinstance(value, Formatted) or not isinstance(value, str) or len(value) > 11:
        return value
    if not value.removeprefix("-").replace(".", "", 1).isdecimal():
        return value
    number = exact(float(value))
    return number if as_text(number) == value else value


@dataclass
class Tab:
    sheet: Worksheet
    styles: dict[str, adapter.StyleArray]
    formulas: Cells = field(default_factory=dict)  # ours, which are not among the sheet's cells
    filled: list[FilledColumn] = field(default_factory=list)  # from the first persona's row
    _style_ids: dict[str, int] = field(default_factory=dict)

    def put(self, row: int, column: int, value: Value, style: str, span: int = 1, rows: int = 1) -> Cell:
        """A constant. Text is never taken for a formula, a number or an error."""
        cell = self._cell(row, column, style, span, rows)
        if isinstance(value, Formatted):
            cell.value, cell.number_format = plain(value.number), value.number_format
        elif not isinstance(value, str):
            cell.value = plain(value)
        elif value is not BLANK:
            escaped = re.sub("_(x[0-9A-Fa-f]{4}_)", r"_x005F_\1", value) if "_x" in value else value
            cell.value = escaped if len(escaped) <= CELL_CHARACTERS else value
            cell.data_type = "s"
            if value[0] in "=+-@'#":
                cell.quotePrefix = True
        return cell

    def put_formula(
        self,
        row: int,
        column: int,
        formula: str,
        result: Value,
        style: str,
        span: int = 1,
        rows: int = 1,
        number_format: str = "",
    ) -> None:
        style_id = self.style_id(style)
        if span > 1 or rows > 1 or number_format or style in HEIGHTS:
            cell = self._cell(row, column, style, span, rows)
            if number_format:
                cell.number_format = number_format
                style_id = cell.style_id
        xml = formula_cell(row, column, style_id, formula, result)
        self.formulas.setdefault(row, {})[column] = xml

    def put_link(self, row: int, column: int, title: str, label: str | None = None) -> None:
        cell = self.put(row, column, label or title, "link")
        cell.hyperlink = Hyperlink(cell.coordinate, location=f"{tab_prefix(title)}A1")

    def put_headers(self, row: int, labels: Sequence[str]) -> None:
        for at, label in enumerate(labels, 1):
            self.put(row, at, label, "header")

    def style_id(self, style: str) -> int:
        if style not in self._style_ids:
            self._style_ids[style] = Cell(
                self.sheet, row=1, column=1, style_array=self.styles[style]
            ).style_id
        return self._style_ids[style]

    def column(self, at: int, width: float, style: str | None = None) -> ColumnDimension:
        dimension = self.sheet.column_dimensions[letter(at)]
        dimension.width = width
        if style:
            adapter.set_style(dimension, self.styles[style])
        return dimension

    def set_widths(self, *widths: float) -> None:
        for at, width in enumerate(widths, 1):
            self.column(at, width)

    def accept(
        self,
        cells: str,
        accepts: Limits | Sequence[str] | str | None,
        enforced: bool = True,
        help: tuple[str, str] | None = None,
    ) -> None:
        """Validate cells against limits, a list of choices, or the defined name of a list.

        `help` is a title and a text, which show while one of the cells is selected.
        """
        if accepts is None:
            check = DataValidation()
        elif isinstance(accepts, Limits):
            low = accepts.low + 0.0001 if accepts.above else accepts.low
            check = DataValidation(
                "whole" if accepts.whole else "decimal", str(low), str(accepts.high), operator="between"
            )
            check.error = f"Type {accepts}."
        else:
            check = DataValidation("list", accepts if isinstance(accepts, str) else f'"{",".join(accepts)}"')
            check.error = "Pick one from the list."
        check.allow_blank, check.showErrorMessage = True, enforced
        if help:
            check.showInputMessage, (check.promptTitle, check.prompt) = True, help
        check.add(cells)
        self.sheet.add_data_validation(check)

    def explain(self, cells: str, title: str, text: str) -> None:
        self.accept(cells, None, False, (title, text))

    def merge(self, row: int, column: int, rows: int, columns: int) -> None:
        self.sheet.merged_cells.ranges.add(CellRange(None, column, row, column + columns - 1, row + rows - 1))

    def shade(self, cells: str, test: str, colour: str) -> None:
        """Colour cells while a formula is true. White takes their lines away too."""
        lines = border(WHITE) if colour == WHITE else None
        rule = FormulaRule([test], fill=fill(colour), border=lines)  # type: ignore[no-untyped-call]
        self.sheet.conditional_formatting.add(cells, rule)

    def fold(self, columns: set[int]) -> None:
        """Excel shows a group's + on the column after it, and only if the tab states its depth."""
        dimensions = self.sheet.column_dimensions
        for at in columns:
            dimensions[letter(at)].outline_level, dimensions[letter(at)].hidden = 1, True
            dimensions[letter(at + 1)].collapsed = at + 1 not in columns
        dimensions.max_outline = 1 if columns else None

    def protect(self) -> None:
        self.sheet.protection.sheet = True
        self.sheet.protection.formatColumns = self.sheet.protection.formatRows = False

    def set_print(
        self, columns: int, rows: int, landscape: bool = False, pages_wide: int = 1, pages_tall: int = 0
    ) -> None:
        self.sheet.print_area = f"A1:{letter(columns)}{rows}"
        self.sheet.page_setup.orientation = "landscape" if landscape else "portrait"
        self.sheet.page_setup.fitToWidth, self.sheet.page_setup.fitToHeight = pages_wide, pages_tall
        self.sheet.page_setup.fitToPage = True
        footer: Any = self.sheet.oddFooter
        footer.left.text, footer.left.size = CREDIT, 7
        margins = self.sheet.page_margins
        margins.left, margins.right, margins.top, margins.bottom, margins.footer = 0.5, 0.5, 0.5, 0.6, 0.3

    def _cell(self, row: int, column: int, style: str, span: int, rows: int) -> Cell:
        cell = adapter.add_cell(self.sheet, row, column, self.styles[style])
        if style in HEIGHTS:
            self.sheet.row_dimensions[row].height = HEIGHTS[style]
        if span > 1 or rows > 1:
            self.merge(row, column, rows, span)
            # Excel draws a merged cell's lines from the cells that it covers.
            covered = product(range(row, row + rows), range(column, column + span))
            for place in list(covered)[1:] if cell.border.left else ():
                adapter.add_cell(self.sheet, *place, self.styles[style])
        return cell
