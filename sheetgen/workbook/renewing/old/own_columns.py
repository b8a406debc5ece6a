"""Finds the columns that users add to a catalogue, such as a price beside each weapon."""

from dataclasses import dataclass

from sheetgen.roster.file_types.grid import Row
from sheetgen.rules.rulebook import CATALOGUES
from sheetgen.rules.schema.table import Table
from sheetgen.workbook.reading.house_rules import header_among, places_of


@dataclass(frozen=True)
class OwnColumn:
    number: int
    header: str
    rows: dict[str, Row]  # the catalogue's, by their names in lower case


def own_columns_of(catalogue: Table, rows: list[Row]) -> list[OwnColumn]:
    """`catalogue` is as the old workbook's format has it, and `rows` are those of its tab."""
    header = header_among(catalogue, rows)
    if not header or len(header.cells) <= len(catalogue.columns):
        return []
    our_columns = list(places_of(catalogue, header))
    name_column = our_columns[0]
    by_name = {row.texts.get(name_column, "").strip().lower(): row for row in rows if row != header}
    return [
        OwnColumn(number, _header_today(text, catalogue), by_name)
        for number, text in header.texts.items()
        if number not in our_columns
    ]


def _header_today(header: str, catalogue: Table) -> str:
    """A header that the book has since taken is marked, so that its figures still count for nothing."""
    is_taken = any(header in today.columns for today in CATALOGUES if today.title == catalogue.title)
    return f"{header} (own)" if is_taken else header
