"""What users add to the Roster: comments, formulas, and the formats of their own columns."""

import re
from copy import copy
from typing import Any

from sheetgen.formula.addresses import letter
from sheetgen.formula.values import BLANK, as_text
from sheetgen.parsing.cells import Formatted
from sheetgen.roster.roster import Roster
from sheetgen.roster.snapshot import Record
from sheetgen.rules.all_topics import FIELDS
from sheetgen.workbook.carrying.copying import Copier
from sheetgen.workbook.carrying.old_workbook import OldWorkbook
from sheetgen.workbook.carrying.places import Places
from sheetgen.workbook.file import openpyxl_adapter as adapter
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.layout import FIRST_ROW, HEADER_ROW, ROSTER

_NAMES_A_CELL = re.compile("[A-Za-z]")  # unlike =12+1


class RosterCells:
    """Of several old workbooks, the first that has a cell decides it."""

    def __init__(self, book: Book, roster: Roster) -> None:
        self._book, self._roster, self._tab = book, roster, book.tabs[ROSTER]
        self._columns_done: set[int] = set()
        self.with_formulas: set[str] = set()  # the headers of columns whose results may go out of date

    def carry(self, old: OldWorkbook, source: Any, places: Places, copier: Copier) -> list[str]:
        """Returns the cells whose comments have no place any more."""
        move = places.moves(source.title)[0].column
        own = {
            at
            for at, header in old.roster_headers.items()
            if header in old.origin.snapshot.own_columns and move(at) not in (None, *self._columns_done)
        }
        records = {record.row: record for record in old.origin.snapshot.records}
        stored, lost = copier.stored_results(source.title), []
        for cell in adapter.cells_of(source):
            row, at = places.persona_row(cell.row), move(cell.column)
            if not (row and at and row <= self._book.last_row):
                lost += [cell.coordinate] if cell.comment else []
                continue
            header, is_own = old.roster_headers[cell.column], cell.column in own and row >= HEADER_ROW
            if cell.comment and not self._tab.sheet.cell(row, at).comment:
                self._tab.sheet.cell(row, at).comment = copy(cell.comment)
            if is_own and cell.has_style:
                self._restyle(self._tab.sheet.cell(row, at), cell, copier)
            if cell.data_type == "f" and row >= FIRST_ROW and (is_own or header in FIELDS):
                new, record = self._tab.sheet.cell(row, at), records.get(cell.row)
                # A value that was typed in another file replaces the formula.
                result, is_live = stored.get((cell.row, cell.column)), record is None
                if (row - FIRST_ROW, header) in old.origin.worked_out:
                    result, is_live = self._roster.personas[row - FIRST_ROW].own[header], True
                if new.data_type != "f" and (is_live or (record and self._is_unchanged(record, row, header))):
                    copier.formula(cell, new, self._tab, result)
                    if new.data_type == "f" and _NAMES_A_CELL.search(str(new.value)):
                        self.with_formulas.add(header)
        self._column_formats(source, {at: move(at) or 0 for at in own}, copier)
        copier.cell_rules(
            source,
            self._tab,
            lambda cells: (
                cells.max_row > old.header.number and own >= set(range(cells.min_col, cells.max_col + 1))
            ),
        )
        return lost

    def _restyle(self, new: Any, old: Any, copier: Copier) -> None:
        """A value keeps the number format that it needs, such as a date that came from another file."""
        needed = new.number_format if new.value is not None else None
        adapter.set_style(new, copier.style(old, self._tab))
        if needed and (old.number_format == "@" or needed not in ("General", "@")):
            new.number_format = needed

    def _is_unchanged(self, record: Record, row: int, header: str) -> bool:
        persona = self._roster.personas[row - FIRST_ROW]
        values = ({**each.cells, **each.own}.get(header, BLANK) for each in (record, persona))
        return len({as_text(each.number if isinstance(each, Formatted) else each) for each in values}) == 1

    def _column_formats(self, source: Any, columns: dict[int, int], copier: Copier) -> None:
        for dimension in list(source.column_dimensions.values()):
            for new in (new for at, new in columns.items() if dimension.min <= at <= dimension.max):
                target = self._tab.sheet.column_dimensions[letter(new)]
                target.width = dimension.width or target.width
                if dimension.has_style:
                    adapter.set_style(target, copier.style(dimension, self._tab))
        self._columns_done |= set(columns.values())
