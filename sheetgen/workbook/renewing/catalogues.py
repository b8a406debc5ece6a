"""Columns that users add to a catalogue, such as a price beside each weapon."""

from collections.abc import Collection, Iterator

from sheetgen.formula.values import BLANK
from sheetgen.parsing.cells import Uncalculated
from sheetgen.roster.file_types.grid import Row
from sheetgen.rules.rulebook import CATALOGUES
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.reading.house_rules import header_among, places_of
from sheetgen.workbook.renewing.base import Base, OldWorkbook


def catalogue_headers(base: Base) -> list[str]:
    """Those of the user's own."""
    columns = () if base.is_as_first_written else own_columns(OldWorkbook(base))
    return list(dict.fromkeys(header for _, _, header, _ in columns))


def own_columns(old: OldWorkbook, *titles: str | None) -> Iterator[tuple[str, int, str, dict[str, Row]]]:
    """Each as its catalogue's title, its place and its header, with the catalogue's rows by name."""
    for title, table in old.catalogues.items():
        tab = old.tabs.ours[title]
        header = header_among(table, old.rows(tab)) if title in titles or not titles else None
        if header and len(header.cells) > len(table.columns):
            name_at, *ours = places_of(table, header)
            named = {
                row.texts.get(name_at, "").strip().lower(): row for row in old.rows(tab) if row != header
            }
            # A header that the book has since taken is marked, so that its figures still count for nothing.
            taken = [label for now in CATALOGUES if now.title == title for label in now.columns]
            for at, text in header.texts.items():
                if at not in (name_at, *ours):
                    yield title, at, f"{text} (own)" if text in taken else text, named


def write_own_columns(book: Book, old: OldWorkbook, only: Collection[str] | None = None) -> None:
    """Their values, each beside the same name. Those of the base keep their columns where they can."""
    for title, at, header, rows in own_columns(old):
        if only is not None and header not in only:
            continue
        tab = book.tabs[title]
        headers, *listed = tab.constants()
        column = headers.columns.get(header) or max(max(headers.cells) + 1, 0 if only else at)
        tab.put(1, column, header, "input header")
        tab.column(column, max(12, len(header) + 2), "any")
        for new in listed:
            if row := rows.get(new.texts[1].lower()):
                value = BLANK if isinstance(row.cells.get(at), Uncalculated) else row.cells.get(at, BLANK)
                look = "text" if value and isinstance(value, str) else "any"
                tab.put(new.number, column, value, look, number_format=row.formats.get(at, ""))
