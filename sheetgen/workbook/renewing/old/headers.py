"""The headers of a table, old or new."""

from collections.abc import Iterable

from sheetgen.roster.file_types.grid import Row


def header_row(rows: Iterable[Row]) -> Row:
    """The one with the most texts."""
    return max(rows, key=lambda row: len(labels_in(row)), default=Row(0, {}))


def labels_in(row: Row) -> dict[int, str]:
    """Its texts that are not the results of formulas, by column."""
    return {at: value for at, value in row.cells.items() if isinstance(value, str) and at not in row.formulas}
