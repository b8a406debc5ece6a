"""Tells personas from the titles, labels, comments and totals around them."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sheetgen.formula.values import Value, as_text
from sheetgen.parsing.text import is_blank_mark, words
from sheetgen.problems import refusal
from sheetgen.roster import limits
from sheetgen.roster.file_types.grid import HEADER_SEARCH_ROWS, Row
from sheetgen.roster.table.columns import RESULTS
from sheetgen.roster.table.header import Header, looks_like_a_header
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.schema.rows import REQUIRED
from sheetgen.rules.topics.identity import FAMILY, GENUS, NAME, PLAYER_FIELD, VOCATION

_MOST_ROWS = 2 * limits.PERSONAS + HEADER_SEARCH_ROWS  # with titles and repeated headers
_NAME = NAME.header
_WHO = {field.header for field in (VOCATION, FAMILY, GENUS, PLAYER_FIELD)}
_TOTALS = {"total", "totals", "subtotal", "sum", "average", "averages", "avg", "mean", "median"}
COMMENT_MARKS = ("#", "//")


def within_limits(path: Path, rows: Iterable[Row], live: bool) -> Iterator[Row]:
    """Stops early, so that a huge file is refused without being read."""
    most_columns = limits.COLUMNS + (len(FIELDS) + len(RESULTS) + 1 if live else 0)
    full = characters = 0
    for count, row in enumerate(rows, 1):
        values = row.cells.values()
        full += len(values) >= len(REQUIRED) and not looks_like_a_header(row)
        if count > _MOST_ROWS or full > limits.PERSONAS + HEADER_SEARCH_ROWS:
            raise refusal(path, limits.TOO_MANY_PERSONAS)
        if len(values) > most_columns:
            raise refusal(path, limits.TOO_MANY_COLUMNS, row.number)
        lengths = [len(value) for value in values if isinstance(value, str)]
        if max(lengths, default=0) > limits.CELL_CHARACTERS:
            raise refusal(path, limits.CELL_TOO_LONG, row.number)
        if (characters := characters + sum(lengths)) > limits.FILE_BYTES:
            raise refusal(
                path, f"its text is larger than {limits.FILE_BYTES // limits.MB} MB, which is the limit."
            )
        yield row


def is_heading(path: Path, header: Header, row: Row) -> bool:
    """A header, or a title above the first one."""
    if looks_like_a_header(row):
        if not header.is_repeated_by(row):
            advice = "Give both tables the same columns, or put them in two files."
            message = f"this header differs from the one in row {header.number}. {advice}"
            raise refusal(path, message, row.number)
        return True
    # A sort can leave a persona above the header.
    return row.number < header.number and header.scores_in(row) < 2


def is_spare(header: Header, row: Row) -> bool:
    """Nothing is typed in it: it has only tick boxes, dashes, or formulas of the user's own."""
    return all(
        _says_nothing(value) or (at in row.formulas and at not in header.known)
        for at, value in row.cells.items()
    )


def is_remark(header: Header, row: Row) -> bool:
    """A section label, a comment, a row of totals, or one of units under the header."""
    first = as_text(row.cells[min(row.cells)])
    filled = {name: row.cells[at] for at, name in header.known.items() if at in row.cells}
    if header.scores_in(row):
        summed = _TOTALS.intersection(words(first)) or (
            _NAME not in filled and row.formulas >= set(row.cells)
        )
        # A row with a vocation, family, genus or player is a persona, even if she is called Mean Jean.
        return bool(summed) and all(
            filled[name] == first or _says_nothing(filled[name]) for name in _WHO & set(filled)
        )
    said = {name for name, value in filled.items() if not _says_nothing(value)}
    is_label = len(said) < 2 and said <= {_NAME, header.known[min(header.known)]}
    is_units = row.number == header.number + 1 and not re.search(r"\d", "".join(row.texts.values()))
    return is_label or (is_units and _NAME not in said) or first.startswith(COMMENT_MARKS)


def _says_nothing(value: Value) -> bool:
    return isinstance(value, str) and (value in ("TRUE", "FALSE") or is_blank_mark(value) or not words(value))


def footnotes(rows: list[Row]) -> Iterator[Row]:
    """Lone cells that stand apart under the table."""
    end = len(rows)
    while end and len(rows[end - 1].cells) == 1:
        end -= 1
    apart = False
    for above, row in zip(rows[max(end - 1, 0) :], rows[max(end, 1) :], strict=False):
        if apart := apart or row.number > above.number + 1:
            yield row
