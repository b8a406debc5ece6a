"""A workbook under construction: its cells, its defined names, and the result of every formula."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.formatting.rule import FormulaRule
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.dimensions import ColumnDimension
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.worksheet import Worksheet

from sheetgen.formula.limits import Limits
from sheetgen.formula.nodes import Column, Constant
from sheetgen.formula.spreadsheet import Reference
from sheetgen.formula.values import BLANK, Value, plain
from sheetgen.parsing.cells import Formatted
from sheetgen.roster.formats.grid import letter
from sheetgen.roster.limits import CELL_CHARACTERS
from sheetgen.rules.wording.credit import CREDIT
from sheetgen.workbook.file import openpyxl_adapter as adapter
from sheetgen.workbook.file.sheet_xml import Cells, FilledColumn, formula_cell
from sheetgen.workbook.file.style import HEIGHTS, PLAIN_FONT, WHITE, border, fill, named_styles
from sheetgen.workbook.file.titles import free_title, tab_prefix
from sheetgen.workbook.layout import CHECKS, CONSTANTS_AT, FIRST_ROW, HEADER_ROW, HOMES


@dataclass
class Tab:
    sheet: Worksheet
    styles: dict[str, adapter.StyleArray]
    formulas: Cells = field(default_factory=dict)  # ours, which are not among the sheet's cells
    results: dict[str, Value] = field(default_factory=dict)  # of formulas that are, by coordinate
    filled: list[FilledColumn] = field(default_factory=list)  # from the first persona's row
    _style_ids: dict[str, int] = field(default_factory=dict)

    def put(self, row: int, column: int, value: Value, style: str, span: int = 1) -> Cell:
        """A constant. Text is never taken for a formula, a number or an error."""
        cell = self._cell(row, column, style, span)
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
        self, row: int, column: int, formula: str, result: Value, style: str, span: int = 1
    ) -> None:
        if span > 1 or style in HEIGHTS:
            self._cell(row, column, style, span)
        xml = formula_cell(row, column, self.style_id(style), formula, result)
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

    def accept(self, cells: str, accepts: Limits | Sequence[str] | str, enforced: bool = True) -> None:
        """Validate cells against limits, a list of choices, or the defined name of a list."""
        if isinstance(accepts, Limits):
            low = accepts.low + 0.0001 if accepts.above else accepts.low
            check = DataValidation(
                "whole" if accepts.whole else "decimal", str(low), str(accepts.high), operator="between"
            )
            check.error = f"Type {accepts}."
        else:
            check = DataValidation("list", accepts if isinstance(accepts, str) else f'"{",".join(accepts)}"')
            check.error = "Pick one from the list."
        check.allow_blank, check.showErrorMessage = True, enforced
        self._validate(cells, check)

    def explain(self, cells: str, title: str, text: str) -> None:
        self._validate(cells, DataValidation(showInputMessage=True, promptTitle=title, prompt=text))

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

    def _validate(self, cells: str, check: DataValidation) -> None:
        check.add(cells)
        self.sheet.add_data_validation(check)

    def _cell(self, row: int, column: int, style: str, span: int) -> Cell:
        cell = adapter.add_cell(self.sheet, row, column, self.styles[style])
        if style in HEIGHTS:
            self.sheet.row_dimensions[row].height = HEIGHTS[style]
        if span > 1:
            self.merge(row, column, 1, span)
            for covered in range(column + 1, column + span):
                adapter.add_cell(self.sheet, row, covered, self.styles[style])
        return cell


class Book:
    def __init__(self, rows: int) -> None:
        self.last_row = FIRST_ROW + rows - 1
        self.workbook = Workbook()
        self.workbook.remove(self.workbook.worksheets[0])
        adapter.set_default_font(self.workbook, PLAIN_FONT)  # column widths count in its digits
        self.roster_columns: dict[str, int] = {}  # by header, the user's own too
        self.tabs: dict[str, Tab] = {}
        self._styles = {}
        for style in named_styles():
            self.workbook.add_named_style(style)
            self._styles[style.name.removeprefix("EXP ")] = style.as_tuple()
        # A name would follow a cell that is dragged aside. So a constant is named on the Checks tab, where
        # a formula takes whatever stands in its place.
        self.constants: list[Constant] = []
        self._ranges: dict[Column, tuple[str, str, int, int]] = {}

    def add_tab(self, title: str, colour: str) -> Tab:
        sheet = self.workbook.create_sheet(title)
        sheet.sheet_properties.tabColor = colour
        sheet.sheet_view.showGridLines = False
        self.tabs[title] = Tab(sheet, self._styles)
        return self.tabs[title]

    def add_own_tab(self, title: str) -> Tab:
        """An empty tab for the user's own cells, renamed if one of ours has its title."""
        title = free_title(title, self.tabs, "own")
        self.tabs[title] = Tab(self.workbook.create_sheet(title), self._styles)
        return self.tabs[title]

    def place(self, column: Column, title: str, at: int, first: int = 0, last: int = 0) -> None:
        """Say where a column's values are. With no rows given it is the whole spreadsheet column."""
        self._ranges[column] = (title, letter(at), first, last)

    def locate(self, node: Reference) -> str:
        """A table's column or cell by a defined name, which reads well; a column of results by its range."""
        if not isinstance(node, Column | Constant):
            raise TypeError(f"{node.name} belongs to a row")
        column = node if isinstance(node, Column) else node.column
        title, at, first, last = self._ranges.get(column) or (*HOMES[column.of], FIRST_ROW, self.last_row)  # type: ignore[index]
        if column.of is None and node.name in self.workbook.defined_names:
            return node.name
        if isinstance(node, Constant) and column.of is None and last > first:
            self.constants.append(node)
            return self.define(
                node.name, f"{tab_prefix(CHECKS)}${letter(CONSTANTS_AT)}${HEADER_ROW + len(self.constants)}"
            )
        if isinstance(node, Constant):
            cells = f"${at}${first + node.index}"
        else:
            cells = f"${at}${first}:${at}${last}" if first else f"${at}:${at}"
        address = tab_prefix(title) + cells
        return self.define(node.name, address) if column.of is None else address

    def define(self, name: str, address: str) -> str:
        if name not in self.workbook.defined_names:
            self.workbook.defined_names[name] = DefinedName(name, attr_text=address)
        return name
