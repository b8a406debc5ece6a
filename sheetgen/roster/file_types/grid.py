"""The cells of a CSV file or a tab, before they mean anything."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from sheetgen.formula.values import Value, as_text
from sheetgen.roster.table.wordings import header_meant

HEADER_SEARCH_ROWS = 100
NO_STORED_RESULT = (
    "this formula has no stored result. Type the value, or open the workbook in a spreadsheet program "
    "and save it."
)


@dataclass(frozen=True)
class Row:
    """The filled cells of a row, by column. Rows and columns count from 1."""

    number: int
    cells: dict[int, Value]
    formulas: set[int] = field(default_factory=set)
    formats: dict[int, str] = field(default_factory=dict)  # of its numbers
    width: int = 0  # in a CSV, how many cells it has, filled or not

    @property
    def texts(self) -> dict[int, str]:
        return {at: as_text(value) for at, value in self.cells.items()}

    @property
    def columns(self) -> dict[str, int]:
        """Where each text first stands."""
        return {text: at for at, text in reversed(self.texts.items())}

    @property
    def headers(self) -> set[str]:
        """The columns that its cells could head."""
        texts = (text for text in self.cells.values() if isinstance(text, str) and 1 < len(text) < 60)
        return set(filter(None, map(header_meant, texts)))


def best_header(rows: Iterable[Row]) -> Row:
    return max(islice(rows, HEADER_SEARCH_ROWS), key=lambda row: len(row.headers), default=Row(0, {}))
