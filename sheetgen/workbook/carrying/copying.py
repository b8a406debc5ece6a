"""Copies the user's own tabs, and her formulas, formats and comments on the Roster."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy, deepcopy
from typing import Any

from openpyxl.styles import NamedStyle
from openpyxl.worksheet.formula import ArrayFormula

from sheetgen.formula.values import BLANK, Value, plain
from sheetgen.parsing.cells import ErrorValue, Formatted, Uncalculated
from sheetgen.workbook.carrying.formulas import Formulas, Unmovable
from sheetgen.workbook.carrying.old_workbook import OldWorkbook
from sheetgen.workbook.file import openpyxl_adapter as adapter
from sheetgen.workbook.file.tab import Tab

_LOOKS = ("font", "fill", "border", "alignment", "protection", "number_format")
_SETTINGS = (
    "sheet_state", "sheet_properties", "sheet_format", "views", "merged_cells", "protection", "auto_filter",
    "page_margins", "print_options", "HeaderFooter", "row_breaks", "col_breaks",
)  # fmt: skip


class Copier:
    """`frozen` gathers the formulas that could not be moved, and so became their values."""

    def __init__(self, old: OldWorkbook, formulas: Formulas) -> None:
        self._old, self._formulas = old, formulas
        self._styles: dict[int, adapter.StyleArray] = {}
        self.frozen: dict[str, list[str]] = {}  # by tab

    def own_tab(self, source: Any, tab: Tab) -> None:
        stored = self.stored_results(source.title)
        for cell in adapter.cells_of(source):
            new = adapter.add_cell(tab.sheet, cell.row, cell.column, self.style(cell, tab))
            if cell.data_type == "f":
                self.formula(cell, new, tab, stored.get((cell.row, cell.column)))
            else:
                new.value, new.data_type = cell.value, cell.data_type
            new.comment = copy(cell.comment)
            if link := copy(cell.hyperlink):
                with suppress(Unmovable):
                    if link.location and not link.target:
                        link.location = self._formulas.reference(link.location, source.title)
                new.hyperlink = link
        _copy_settings(source, tab.sheet)
        self._dimensions(source.column_dimensions, tab.sheet.column_dimensions, ("min", "max", "width"), tab)
        self._dimensions(source.row_dimensions, tab.sheet.row_dimensions, ("height",), tab)
        self.cell_rules(source, tab, lambda _: True)

    def _dimensions(self, old: Any, new: Any, sizes: tuple[str, ...], tab: Tab) -> None:
        for key, dimension in old.items():
            for name in (*sizes, "hidden", "outlineLevel", "collapsed"):
                setattr(new[key], name, getattr(dimension, name))
            if dimension.has_style:
                adapter.set_style(new[key], self.style(dimension, tab))

    def cell_rules(self, source: Any, tab: Tab, is_own: Callable[[Any], bool]) -> None:
        """The conditional formats and validations whose ranges are all the user's own."""

        def moved(formula: str | None) -> str | None:
            return formula and self._formulas.moved(str(formula), source.title)

        def ranges(cells: Any) -> Iterator[str]:
            return (self._formulas.reference(each.coord, source.title) for each in sorted(cells, key=str))

        for entry in (*source.conditional_formatting, *source.data_validations.dataValidation):
            if not all(map(is_own, entry.sqref.ranges)):
                continue
            try:
                new, cells = deepcopy(entry), " ".join(ranges(entry.sqref.ranges))
                if hasattr(new, "rules"):
                    for rule in new.rules:
                        rule.formula = [moved(each) for each in rule.formula]
                        tab.sheet.conditional_formatting.add(cells, rule)
                else:
                    new.sqref, new.formula1, new.formula2 = cells, moved(new.formula1), moved(new.formula2)
                    tab.sheet.add_data_validation(new)
            except Unmovable:
                self.frozen.setdefault(source.title, []).append(f"the dropdown or format of {entry.sqref}")

    def formula(self, cell: Any, new: Any, tab: Tab, stored: Value | None) -> None:
        is_array = isinstance(cell.value, ArrayFormula)
        text = cell.value.text if is_array else cell.value
        result = stored.number if isinstance(stored, Formatted) else stored
        try:
            if not isinstance(text, str):  # a what-if table
                raise Unmovable
            text = "=" + self._formulas.moved(text.removeprefix("="), cell.parent.title)
            cells = is_array and self._formulas.reference(cell.value.ref, cell.parent.title)
        except Unmovable:
            self.frozen.setdefault(cell.parent.title, []).append(cell.coordinate)
            new.value = None if result is None else plain(result)
            new.data_type = "s" if isinstance(result, str) else "n"
            return
        new.value = ArrayFormula(cells, text) if cells else text
        if result is not None and not isinstance(stored, ErrorValue) and stored not in ("TRUE", "FALSE"):
            tab.results[new.coordinate] = result

    def stored_results(self, title: str) -> dict[tuple[int, int], Value]:
        results = (
            (row.number, at, row.cells.get(at, BLANK))
            for row in self._old.xlsx.rows(title)
            for at in row.formulas
        )
        return {(row, at): value for row, at, value in results if not isinstance(value, Uncalculated)}

    def style(self, styled: Any, tab: Tab) -> adapter.StyleArray:
        """The looks of an old cell, row or column, as the new workbook numbers them."""
        if (key := styled.style_id) not in self._styles:
            style: Any = NamedStyle(**{name: copy(getattr(styled, name)) for name in _LOOKS})
            style.bind(tab.sheet.parent)
            self._styles[key] = style.as_tuple()
        return self._styles[key]


def _copy_settings(source: Any, sheet: Any) -> None:
    for name in _SETTINGS:
        setattr(sheet, name, copy(getattr(source, name)))
    sheet.sheet_view.tabSelected = False  # selected tabs are edited together
    for name in ("orientation", "paperSize", "scale", "fitToWidth", "fitToHeight"):
        setattr(sheet.page_setup, name, getattr(source.page_setup, name))
    sheet.print_area = source.print_area or None
    sheet.print_title_rows, sheet.print_title_cols = source.print_title_rows, source.print_title_cols
    for table in source.tables.values():
        with suppress(ValueError):  # another file's table has its name; the cells are there all the same
            sheet.add_table(deepcopy(table))
