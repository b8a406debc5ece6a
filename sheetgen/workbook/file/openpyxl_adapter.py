"""Every use of openpyxl's private parts. After an upgrade of openpyxl, look here first."""

from copy import copy
from functools import cache
from typing import Any

from openpyxl.cell.cell import Cell
from openpyxl.utils.indexed_list import IndexedList
from openpyxl.worksheet.worksheet import Worksheet

from sheetgen.workbook.file.style import PLAIN_FONT, named_styles


class Styles:
    """A workbook's cell styles, by the names that `named_styles` gives them."""

    def __init__(self, workbook: Any) -> None:
        # openpyxl has no public way to set the default font, in whose digits column widths are counted.
        workbook._fonts = IndexedList([PLAIN_FONT])
        workbook._named_styles["Normal"].font = PLAIN_FONT
        self._named = {style.name.removeprefix("EXP "): style for style in named_styles()}
        for style in self._named.values():
            workbook.add_named_style(style)
        self._sheet = Worksheet(workbook)
        self.id_of = cache(self._id_of)

    def is_boxed(self, name: str) -> bool:
        return bool(self._named[name].border.left)

    def apply(self, name: str, styled: Any) -> None:
        """To a cell or a column. openpyxl has no public way to give a column a named style."""
        styled._style = copy(self._named[name].as_tuple())

    def _id_of(self, name: str, number_format: str = "", is_quoted: bool = False) -> int:
        """The number by which a cell's XML names this style."""
        cell = Cell(self._sheet, row=1, column=1)
        self.apply(name, cell)
        cell.number_format = number_format or cell.number_format
        cell.quotePrefix = is_quoted
        return cell.style_id


def cell_in_style(sheet: Any, style_id: int) -> Cell:
    """A loose cell, from which the font, fill and border of that style can be read."""
    return Cell(sheet, row=1, column=1, style_array=sheet.parent._cell_styles[style_id])


def linked_cells(sheet: Any) -> list[str]:
    """The cells that have a link. openpyxl's public ways to list cells would make every empty one."""
    return [cell.coordinate for cell in sheet._cells.values() if cell.hyperlink]
