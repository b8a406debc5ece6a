"""Every use of openpyxl's private parts. After an upgrade of openpyxl, look here first."""

import io
from copy import copy
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.styles import Font
from openpyxl.utils.indexed_list import IndexedList
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

StyleArray = Any  # what `NamedStyle.as_tuple` gives


def set_default_font(workbook: Any, font: Font) -> None:
    workbook._fonts = IndexedList([font])
    workbook._named_styles["Normal"].font = font


def add_cell(sheet: Any, row: int, column: int, style: StyleArray) -> Cell:
    """Several times faster than `sheet.cell(row, column).style = name`."""
    cell = Cell(sheet, row=row, column=column, style_array=style)
    sheet._add_cell(cell)
    return cell


def cells_of(sheet: Any) -> list[Any]:
    """Only the cells that exist. `iter_rows` would make every one between them."""
    return list(sheet._cells.values())


def set_style(styled: Any, style: StyleArray) -> None:
    """Of a cell, a row or a column."""
    styled._style = copy(style)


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
