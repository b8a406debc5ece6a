"""Every use of openpyxl's private parts. After an upgrade of openpyxl, look here first."""

import io
from copy import copy
from functools import cache
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.utils.indexed_list import IndexedList
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from sheetgen.workbook.file.style import PLAIN_FONT, named_styles


class Styles:
    """A workbook's cell styles, by the names that `named_styles` gives them."""

    def __init__(self, workbook: Any) -> None:
        workbook._fonts = IndexedList([PLAIN_FONT])  # column widths count in its digits
        workbook._named_styles["Normal"].font = PLAIN_FONT
        self._named = {style.name.removeprefix("EXP "): style for style in named_styles()}
        for style in self._named.values():
            workbook.add_named_style(style)
        self._sheet, self.id_of = Worksheet(workbook), cache(self._id_of)

    def is_boxed(self, name: str) -> bool:
        return bool(self._named[name].border.left)

    def apply(self, name: str, styled: Any) -> None:
        styled._style = copy(self._named[name].as_tuple())

    def _id_of(self, name: str, number_format: str = "", is_quoted: bool = False) -> int:
        self.apply(name, cell := Cell(self._sheet, row=1, column=1))
        cell.number_format, cell.quotePrefix = number_format or cell.number_format, is_quoted
        return cell.style_id


def cell_in_style(workbook: Any, style_id: int) -> Cell:
    """A cell on no tab, from which the font, fill and border of that style can be read."""
    return Cell(Worksheet(workbook), row=1, column=1, style_array=workbook._cell_styles[style_id])


def linked_cells(sheet: Any) -> list[str]:
    """The cells that have a link. openpyxl's public ways to list cells would make every empty one."""
    return [cell.coordinate for cell in sheet._cells.values() if cell.hyperlink]


def uncompressed(workbook: Workbook) -> ZipFile:
    """The saved workbook, in memory."""
    saved = io.BytesIO()
    _Writer(workbook, ZipFile(saved, "w")).save()
    return ZipFile(saved)


class _Writer(ExcelWriter):
    """openpyxl's own writer leaves each tab in a temporary file on the way."""

    def write_worksheet(self: Any, ws: Any) -> None:
        drawing: Any = SpreadsheetDrawing()
        drawing.charts, drawing.images = ws._charts, ws._images
        writer: Any = WorksheetWriter(ws, io.BytesIO())
        writer.write()
        ws._drawing, ws._rels = drawing, writer._rels
        self._archive.writestr(ws.path[1:], writer.read())
        self.manifest.append(ws)
