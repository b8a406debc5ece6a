"""A tab under construction: its cells, the results of its formulas, and its settings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.dimensions import ColumnDimension
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.worksheet import Worksheet

from sheetgen.formula.addresses import letter
from sheetgen.formula.limits import Limits
from sheetgen.formula.values import BLANK, Value, as_text, exact
from sheetgen.parsing.cells import Formatted
from sheetgen.roster.file_types.grid import Row
from sheetgen.rules.wording.credit import CREDIT
from sheetgen.workbook.file import openpyxl_adapter as adapter
from sheetgen.workbook.file.sheet_xml import Cell, FilledColumn
from sheetgen.workbook.file.style import HEIGHTS, fill
from sheetgen.workbook.file.titles import tab_prefix

_NOT_TEXT = tuple("=+-@'#")  # text that starts so must be marked as text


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
    sheet: Worksheet  # has only its settings
    styles: adapter.Styles
    cells: dict[int, dict[int, Cell]] = field(default_factory=dict)  # by row and column
    heights: dict[int, float] = field(default_factory=dict)  # by row; 0 hides it
    growing_rows: set[int] = field(default_factory=set)  # a program may fit these to their text
    filled: list[FilledColumn] = field(default_factory=list)

    def put(
        self,
        row: int,
        column: int,
        value: Value,
        style: str,
        span: int = 1,
        rows: int = 1,
        formula: str = "",
        number_format: str = "",
    ) -> None:
        """A constant, or a formula's result. Text is never taken for a formula, a number or an error."""
        number_format = value.number_format if isinstance(value, Formatted) else number_format
        is_quoted = isinstance(value, str) and value.startswith(_NOT_TEXT) and not (formula or number_format)
        if span > 1 or rows > 1:
            self.sheet.merged_cells.ranges.add(
                CellRange(None, column, row, column + span - 1, row + rows - 1)
            )
            # Excel draws a merged cell's lines from the cells that it covers.
            for down, at in product(range(row, row + rows), range(column, column + span)):
                if self.styles.is_boxed(style):
                    self.put(down, at, BLANK, style)
        if style in HEIGHTS:
            self.heights[row] = HEIGHTS[style]
        style_id = self.styles.id_of(style, number_format, is_quoted)
        self.cells.setdefault(row, {})[column] = Cell(value, style_id, formula)

    def put_link(self, row: int, column: int, title: str) -> None:
        self.put(row, column, title, "link")
        self.sheet.cell(row, column).hyperlink = Hyperlink("", location=f"{tab_prefix(title)}A1")

    def put_headers(self, row: int, labels: Sequence[str]) -> None:
        for at, label in enumerate(labels, 1):
            self.put(row, at, label, "header")

    def fill_down(self, formula: str, results: Sequence[Value], style: str) -> None:
        """In the next free column."""
        self.filled.append(FilledColumn(formula, self.styles.id_of(style), results))

    def constants(self) -> list[Row]:
        return [
            Row(
                number,
                {at: cell.value for at, cell in row.items() if cell.value != BLANK and not cell.formula},
            )
            for number, row in sorted(self.cells.items())
        ]

    def column(self, at: int, width: float, style: str | None = None) -> ColumnDimension:
        dimension = self.sheet.column_dimensions[letter(at)]
        dimension.width = width
        if style:
            self.styles.apply(style, dimension)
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

        Limits are never enforced, since LibreOffice would then refuse a sum such as =48-17. The workbook's
        own checks say when a number is out of them. `help` is a title and a text, which show while one of
        the cells is selected.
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
        check.allow_blank, check.showErrorMessage = True, enforced and not isinstance(accepts, Limits)
        if help:
            check.showInputMessage, (check.promptTitle, check.prompt) = True, help
        check.add(cells)
        self.sheet.add_data_validation(check)

    def refuse(self, cells: str, message: str) -> None:
        """Whatever is typed in these cells draws the message, and is not kept."""
        check = DataValidation("textLength", "0", operator="equal", showErrorMessage=True, error=message)
        check.allow_blank = True
        check.add(cells)
        self.sheet.add_data_validation(check)

    def explain(self, cells: str, title: str, text: str) -> None:
        self.accept(cells, None, False, (title, text))

    def shade(self, cells: str, test: str, ground: str | None, text: str | None = None) -> None:
        """Colour the ground or the text of cells while a formula is true. The first rule that holds wins."""
        rule = FormulaRule(  # type: ignore[no-untyped-call]
            [test],
            stopIfTrue=True,
            fill=fill(ground) if ground else None,
            font=Font(color=f"FF{text}") if text else None,
        )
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
        self,
        columns: int,
        rows: int,
        landscape: bool = False,
        pages_wide: int = 1,
        pages_tall: int = 0,
        shows_credit: bool = False,
    ) -> None:
        """The credit goes in the footer, unless the printed cells show it already."""
        self.sheet.print_area = f"A1:{letter(columns)}{rows}"
        self.sheet.page_setup.orientation = "landscape" if landscape else "portrait"
        self.sheet.page_setup.fitToWidth, self.sheet.page_setup.fitToHeight = pages_wide, pages_tall
        self.sheet.page_setup.fitToPage = True
        if not shows_credit:
            footer: Any = self.sheet.oddFooter
            footer.left.text, footer.left.size = CREDIT, 7
        margins = self.sheet.page_margins
        margins.left, margins.right, margins.top, margins.bottom, margins.footer = 0.5, 0.5, 0.5, 0.6, 0.3
