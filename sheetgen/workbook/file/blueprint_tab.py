"""Takes the blueprint of a finished Book, and puts it on a hidden tab of that Book."""

from itertools import groupby
from typing import Any

from sheetgen.formula.addresses import column_number
from sheetgen.formula.values import BLANK
from sheetgen.workbook.file import fingerprints
from sheetgen.workbook.file.blueprint import (
    BLACK,
    FORMULA,
    Blueprint,
    Look,
    Row,
    TabBlueprint,
    WrittenCell,
    row_as_text,
)
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.openpyxl_adapter import cell_in_style, linked_cells
from sheetgen.workbook.file.packed_text import write_packed
from sheetgen.workbook.file.tab import Tab
from sheetgen.workbook.layout import BACK_TABS, BLUEPRINT, BOOK_TABS, FIRST_ROW, MEMORY, STAMP

_LABEL = "sheetgen uses this tab to tell what it wrote from what you added. Do not change it."
_NOT_FOR_USERS = {*BACK_TABS, STAMP, MEMORY, BLUEPRINT}


def write_blueprint(book: Book) -> None:
    """Call it last: whatever is written afterwards would pass for a user's."""
    write_packed(book, BLUEPRINT, _LABEL, _Recorder(book).record().as_text())


def look_of(styled: Any) -> Look:
    """Of one of openpyxl's cells or named styles."""
    font = styled.font
    effects = [effect for effect in ("b", "i", "u", "strike") if getattr(font, effect)]
    fill = _digits(styled.fill.fgColor) if styled.fill.fill_type else ""
    return Look(_digits(font.color) or BLACK, fill, " ".join(effects), not styled.protection.locked)


def line_colours_of(styled: Any) -> set[str]:
    border = styled.border
    sides = (border.left, border.right, border.top, border.bottom)
    return {_digits(side.color) or BLACK for side in sides if side and side.style}


def colour_rules_of(tab: Tab) -> set[str]:
    """Their fingerprints."""
    sheet: Any = tab.sheet
    return {_fingerprint_of_rule(rule) for cells in sheet.conditional_formatting for rule in cells.rules}


class _Recorder:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._looks: list[Look] = []
        self._line_colours: set[str] = set()
        self._look_numbers: dict[tuple[int, bool], int] = {}

    def record(self) -> Blueprint:
        tabs = {
            title: self._tab(tab) for title, tab in self._book.tabs.items() if title not in _NOT_FOR_USERS
        }
        names = sorted(map(fingerprints.of_name, self._book.workbook.defined_names))
        return Blueprint(self._looks, sorted(self._line_colours), names, tabs)

    def _look_number(self, style_id: int, is_read: bool = False) -> int:
        if (style_id, is_read) not in self._look_numbers:
            self._look_numbers[style_id, is_read] = self._add_look(style_id, is_read)
        return self._look_numbers[style_id, is_read]

    def _add_look(self, style_id: int, is_read: bool) -> int:
        cell = cell_in_style(self._book.workbook.active, style_id)
        self._line_colours |= line_colours_of(cell)
        look = look_of(cell)
        if is_read:
            look = look._replace(is_input=True)
        if look not in self._looks:
            self._looks.append(look)
        return self._looks.index(look)

    def _tab(self, tab: Tab) -> TabBlueprint:
        sheet: Any = tab.sheet
        read_rows = self._read_rows(sheet.title)
        columns = self._columns(tab, read_rows)
        checks = sheet.data_validations.dataValidation
        runs = _runs(self._rows(tab, columns, read_rows) | self._filled_rows(tab))
        cells = (row[column] for _, row in runs for column in sorted(row))
        return TabBlueprint(
            runs=[(count, row_as_text(row)) for count, row in runs],
            fingerprints=" ".join(cell.content for cell in cells if cell.is_text),
            columns=columns,
            last_formulas=_last_formulas(tab, runs),
            checks=sorted(
                {fingerprints.of_check(each.type, each.formula1, each.formula2) for each in checks}
            ),
            checked=" ".join(str(check.sqref) for check in checks),
            colour_rules=sorted(colour_rules_of(tab)),
            links=linked_cells(sheet),
        )

    def _read_rows(self, title: str) -> dict[int, set[int]]:
        """By column, the rows of the book's tables.

        They are read back as house rules, so they count as inputs even where they are locked.
        """
        rows: dict[int, set[int]] = {}
        for letters, first, last in self._book.placed_on(title) if title in BOOK_TABS else ():
            if not first:  # all of a catalogue's column, under its header
                first, last = 2, max(self._book.tabs[title].cells)
            rows.setdefault(column_number(letters), set()).update(range(first, last + 1))
        return rows

    def _columns(self, tab: Tab, read_rows: dict[int, set[int]]) -> list[tuple[int, int, int]]:
        columns = []
        for letters, dimension in tab.sheet.column_dimensions.items():
            if dimension.has_style:
                first = column_number(letters)
                look = self._look_number(dimension.style_id, first in read_rows)
                columns.append((first, dimension.max or first, look))
        return sorted(columns)

    def _rows(
        self, tab: Tab, columns: list[tuple[int, int, int]], read_rows: dict[int, set[int]]
    ) -> dict[int, Row]:
        """An input that looks like its column is left out, so that all the personas' rows are alike."""
        usual = {first: WrittenCell(look) for first, _, look in columns}
        rows: dict[int, Row] = {}
        for number, cells in tab.cells.items():
            row = rows[number] = {}
            for column, cell in cells.items():
                look = self._look_number(cell.style_id, number in read_rows.get(column, ()))
                if cell.formula:
                    row[column] = WrittenCell(look, FORMULA)
                elif cell.value != BLANK and not self._looks[look].is_input:
                    row[column] = WrittenCell(look, fingerprints.of_text(cell.value))
                elif usual.get(column) != (look, ""):
                    row[column] = WrittenCell(look)
        _cover_merged_cells(tab, rows)
        return rows

    def _filled_rows(self, tab: Tab) -> dict[int, Row]:
        if not tab.filled:
            return {}
        looks = (self._look_number(column.style_id) for column in tab.filled)
        row = {at: WrittenCell(look, FORMULA) for at, look in enumerate(looks, 1)}
        return dict.fromkeys(range(FIRST_ROW, FIRST_ROW + len(tab.filled[0].results)), row)


def _cover_merged_cells(tab: Tab, rows: dict[int, Row]) -> None:
    """Programs give the cells that a merged cell covers its look."""
    for merged in tab.sheet.merged_cells.ranges:
        corner = rows.get(merged.min_row, {}).get(merged.min_col)
        if corner:
            for row, column in merged.cells:
                rows.setdefault(row, {}).setdefault(column, WrittenCell(corner.look))


def _runs(rows: dict[int, Row]) -> list[tuple[int, Row]]:
    in_order = [rows.get(number, {}) for number in range(1, max(rows, default=0) + 1)]
    return [(len(list(alike)), row) for row, alike in groupby(in_order)]


def _last_formulas(tab: Tab, runs: list[tuple[int, Row]]) -> list[tuple[int, str]]:
    """Those that run down to the tab's last row."""
    rows_like_the_last = runs[-1][0] if runs else 0
    if rows_like_the_last < 2:
        return []
    formulas = {at: cell.formula for at, cell in tab.cells[max(tab.cells)].items() if cell.formula}
    formulas |= {at: column.formula for at, column in enumerate(tab.filled, 1)}
    return [(at, fingerprints.of_formula(formula)) for at, formula in formulas.items()]


def _fingerprint_of_rule(rule: Any) -> str:
    text_colour = fill = ""
    if rule.dataBar:
        fill = _digits(rule.dataBar.color)
    if rule.dxf and rule.dxf.fill:
        fill = _digits(rule.dxf.fill.bgColor)
    if rule.dxf and rule.dxf.font:
        text_colour = _digits(rule.dxf.font.color)
    return fingerprints.of_colour_rule(rule.formula, text_colour or BLACK, fill)


def _digits(colour: Any) -> str:
    return str(colour.rgb[-6:].upper()) if colour else ""
