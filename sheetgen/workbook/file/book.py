"""A workbook under construction: its tabs and its defined names."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any

from openpyxl import Workbook
from openpyxl.workbook.defined_name import DefinedName

from sheetgen.formula.addresses import letter
from sheetgen.formula.nodes import Column, Constant
from sheetgen.formula.spreadsheet import Reference
from sheetgen.workbook.file import openpyxl_adapter as adapter
from sheetgen.workbook.file.tab import Tab
from sheetgen.workbook.file.titles import tab_prefix
from sheetgen.workbook.layout import CHECKS, CONSTANTS_AT, FIRST_ROW, HEADER_ROW, HOMES, ROSTER, whole_column


class Book:
    def __init__(
        self, rows: int, roster_columns: Mapping[str, int], for_group: bool = False, on_pages: bool = False
    ) -> None:
        self.last_row = FIRST_ROW + rows - 1
        self.workbook = Workbook()
        self.workbook.remove(self.workbook.worksheets[0])
        self.roster_columns = roster_columns  # by header, the user's own too
        self.for_group = for_group
        self.on_pages = on_pages  # the group types on its pages, which fill the Roster
        self.feeds: dict[tuple[int, str], str] = {}  # by a persona's place and a header, what reads her page
        self.pages: dict[str, int] = {}  # by a page's title, its persona's place, unless anybody may have it
        self.page_keys: dict[str, Mapping[Any, Hashable]] = {}  # by a page's title, and then a cell's place
        self.page_maps: dict[str, Any] = {}  # by a page's title
        self.tabs: dict[str, Tab] = {}
        self._styles = adapter.Styles(self.workbook)
        # A name would follow a cell that is dragged aside. So a constant is named on the Checks tab, where
        # a formula takes whatever stands in its place. The group's Rules tab is locked, and does without.
        self.constants: list[Constant] = []
        self._ranges: dict[Column, tuple[str, str, int, int]] = {}

    def add_tab(self, title: str, colour: str) -> Tab:
        sheet = self.workbook.create_sheet(title)
        sheet.sheet_properties.tabColor = colour
        sheet.sheet_view.showGridLines = False
        self.tabs[title] = Tab(sheet, self._styles)
        return self.tabs[title]

    def roster_cells(self, header: str) -> str:
        return whole_column(ROSTER, letter(self.roster_columns[header]))

    def place(self, column: Column, title: str, at: int, first: int = 0, last: int = 0) -> None:
        """Say where a column's values are. With no rows given it is the whole spreadsheet column."""
        self._ranges[column] = (title, letter(at), first, last)

    def placed_on(self, title: str) -> list[tuple[str, int, int]]:
        """The letter, the first row and the last row of each column that has been placed on this tab."""
        return [(at, first, last) for tab, at, first, last in self._ranges.values() if tab == title]

    def locate(self, node: Reference) -> str:
        """A table's column or cell by a defined name, which reads well; a column of results by its range."""
        if not isinstance(node, Column | Constant):
            raise TypeError(f"{node.name} belongs to a row")
        column = node if isinstance(node, Column) else node.column
        title, at, first, last = self._ranges.get(column) or (*HOMES[column.of], FIRST_ROW, self.last_row)  # type: ignore[index]
        if column.of is None and node.name in self.workbook.defined_names:
            return node.name
        if isinstance(node, Constant) and column.of is None and last > first and not self.for_group:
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
