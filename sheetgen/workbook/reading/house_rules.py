"""Reads the Rules tab and the catalogues as differences from the book that the workbook was made with."""

from contextlib import suppress
from itertools import islice

from sheetgen.formula.addresses import letter
from sheetgen.formula.functions import trim
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.parsing import spelling
from sheetgen.parsing.cells import Uncalculated
from sheetgen.parsing.numbers import Unclear
from sheetgen.problems import Problem, SheetgenError
from sheetgen.roster.file_types.grid import NO_STORED_RESULT, Row
from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.roster.limits import PERSONAS
from sheetgen.rules.rulebook import Differences, differences
from sheetgen.rules.schema.table import CellType, Heading, Rows, Table
from sheetgen.rules.tables.catalogues import MUTATIONS
from sheetgen.workbook.layout import RULES_TAB
from sheetgen.workbook.reading.tabs import Tabs

_MOST_ROWS = PERSONAS
_RESTORE = "Undo that change, or copy the table from a new workbook."


def read_house_rules(xlsx: Xlsx, tabs: Tabs) -> Differences:
    reader, rules_tab = _Reader(xlsx), tabs.ours[RULES_TAB]
    rows = reader.rows(rules_tab)
    found = {
        table: reader.catalogue(table, tabs.ours.get(table.title, table.title))
        if table.catalogue
        else reader.table(table, rules_tab, rows)
        for table in tabs.format.tables
    }
    if reader.errors:
        raise SheetgenError(*reader.errors)
    return {key: cells for table, read in found.items() for key, cells in differences(table, read).items()}


class _Reader:
    def __init__(self, xlsx: Xlsx) -> None:
        self._xlsx = xlsx
        self.errors: list[Problem] = []

    def rows(self, tab: str) -> list[Row]:
        rows = list(islice(self._xlsx.rows(tab), _MOST_ROWS + 1))
        if len(rows) > _MOST_ROWS:
            raise SheetgenError(self._problem(tab, f"more than {_MOST_ROWS:,} rows, which is the limit."))
        return rows

    def table(self, table: Table, tab: str, rows: list[Row]) -> Rows:
        start = next(
            (at for at, row in enumerate(rows) if next(iter(row.cells.values())) == table.title), len(rows)
        )
        header = self._header(table, tab, rows[start + 1 : start + 4])
        if header is None:
            return ()
        places = places_of(table, header)
        by_number = {row.number: row for row in rows[start:] if any(at in row.cells for at in places)}
        body = [by_number.get(header.number + at) for at in range(1, len(table.rows) + 2)]
        if None in body[:-1] or (body[-1] and places[-1] in body[-1].cells):
            message = f"the table {table.title} must keep its {len(table.rows)} rows. {_RESTORE}"
            self.errors.append(self._problem(tab, message, header.number))
            return ()
        return self._checked(table, tab, list(filter(None, body[:-1])), places)

    def catalogue(self, table: Table, tab: str) -> Rows:
        rows = self.rows(tab) if tab in self._xlsx.tabs else []
        header = self._header(table, tab, rows)
        if header is None:
            return ()
        places = places_of(table, header)
        listed: dict[str, Row] = {}
        for row in rows:
            is_title = row.number < header.number and len(row.cells) == 1
            if row is not header and not is_title and places[0] in row.cells:
                name = trim(as_text(row.cells[places[0]]))
                if listed.setdefault(name.lower(), row) is not row:
                    self.errors.append(self._problem(tab, "is listed twice.", row.number, places[0], name))
        return self._checked(table, tab, list(listed.values()), places)

    def _header(self, table: Table, tab: str, rows: list[Row]) -> Row | None:
        header = header_among(table, rows)
        if header is None:
            message = (
                f"the table {table.title}, with the headers {', '.join(table.columns)}, is missing or "
                f"renamed. {_RESTORE}"
            )
            self.errors.append(self._problem(tab, message))
        return header

    def _checked(self, table: Table, tab: str, rows: list[Row], places: list[int]) -> Rows:
        read = tuple(
            tuple(
                _tidy(heading, row.cells.get(at, BLANK))
                for heading, at in zip(table.headings, places, strict=True)
            )
            for row in rows
        )
        if read == table.rows:
            return read
        faults = {(row, index): f"expected {expected}" for row, index, expected in table.faults(read)}
        if table.name == MUTATIONS.name:  # the Roster lists them with these between them
            listed = (at for at, row in enumerate(read) if set(as_text(row[0])) & set(",;\n"))
            faults |= {(at, 0): "expected a name without commas or semicolons" for at in listed}
        for number, row in enumerate(rows):
            for index, at in enumerate(places):
                if isinstance(row.cells.get(at), Uncalculated):
                    self.errors.append(self._problem(tab, NO_STORED_RESULT, row.number, at, row.texts[at]))
                elif fault := faults.get((number, index)):
                    text, label = as_text(read[number][index]), table.headings[index].label
                    message = f"{'' if text else 'is blank; '}{fault} ({table.title}, {label})."
                    self.errors.append(self._problem(tab, message, row.number, at, text))
        return read

    def _problem(
        self, tab: str, message: str, row: int | None = None, at: int = 0, value: str = ""
    ) -> Problem:
        return Problem(
            message, f"{self._xlsx.path}, {tab} tab", row, f"cell {letter(at)}{row}" if at else "", value
        )


def header_among(table: Table, rows: list[Row]) -> Row | None:
    return next((row for row in rows if set(table.columns) <= set(row.cells.values())), None)


def places_of(table: Table, header: Row) -> list[int]:
    return [header.columns[label] for label in table.columns]


def _tidy(heading: Heading, value: Value) -> Value:
    if heading.numeric:
        return value
    text = trim(as_text(value)) if heading.type is CellType.KEY else as_text(value)
    if heading.type is CellType.DICE:
        with suppress(Unclear):  # the table's own check names the cell
            return spelling.dice(text)
    return next((choice for choice in heading.choices if choice.lower() == text.lower()), text)
