"""The header row: where it is, and what each of its cells means."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sheetgen.problems import Problem, quoted
from sheetgen.roster.formats.grid import HEADER_SEARCH_ROWS, Row, best_header, letter
from sheetgen.roster.limits import refusal
from sheetgen.roster.table.columns import BY_HEADER, REQUIRED, RESULTS, known_headers, near_header

_COMPUTED_WITH = [
    name for name, column in BY_HEADER.items() if not column.prose and name not in ("Genus", "Portrait")
]


class Header:
    """`known` and `own` give the columns by position."""

    def __init__(self, path: Path, row: Row) -> None:
        self._path = path
        self.number = row.number
        self._texts = {at: " ".join(text.split()) for at, text in row.texts.items()}
        self.known = known_headers(self._texts)
        self.own = {at: text for at, text in self._texts.items() if at not in self.known}
        self.span = range(min(self._texts), max(self._texts) + 1)
        self._meanings = {at: self.known.get(at, text.casefold()) for at, text in self._texts.items()}

    def spelling(self, column: str) -> str:
        """A column as this file spells it."""
        return next((self._texts[at] for at, header in self.known.items() if header == column), column)

    def is_repeated_by(self, other: "Header") -> bool:
        return other._meanings.items() <= self._meanings.items()

    def missing(self, live: bool) -> Iterator[Problem]:
        # A workbook's formulas go on reading a renamed column, so it cannot pass as the user's own.
        for needed in _COMPUTED_WITH if live and self.own else REQUIRED:
            if needed not in self.known.values():
                meant = (
                    f" Is {quoted(text)} meant for it?"
                    for text in self.own.values()
                    if near_header(text) == needed
                )
                yield Problem(
                    f"the column {needed} is missing.{''.join(meant)}", str(self._path), self.number
                )

    def doubled(self) -> Iterator[Problem]:
        first: dict[str, int] = {}
        for at, meaning in self._meanings.items():
            if (earlier := first.setdefault(meaning, at)) != at:
                other = f"{quoted(self._texts[earlier])} in column {letter(earlier)}"
                yield self._about(at, f"means the same as {other}. Remove or rename one.")

    def warnings(self, live: bool) -> Iterator[Problem]:
        for at, text in self.own.items():
            if near := near_header(text):
                yield self._about(at, f"kept as a column of your own. Did you mean {quoted(near)}?")
        results = [at for at, header in self.known.items() if header in RESULTS]
        if not live and len(results) < len(RESULTS):  # with all of them, it was saved from a Roster tab
            for at in results:
                yield self._about(at, "skipped, since sheetgen works this out. Rename it to keep it.")

    def _about(self, at: int, message: str) -> Problem:
        return Problem(message, str(self._path), self.number, f"column {letter(at)}", self._texts[at])


def find_header(path: Path, rows: Sequence[Row]) -> Header:
    if not rows:
        raise refusal(path, "this file is empty.")
    row = best_header(rows)
    down = Row(0, {each.number: each.cells[min(each.cells)] for each in rows[:HEADER_SEARCH_ROWS]})
    if len(down.headers) > max(len(row.headers), 3):
        advice = "Put the headers in one row, and each persona in a row under it."
        raise refusal(path, f"the personas are in columns. {advice}")
    if len(row.headers) < 2:
        advice = f"It needs at least {', '.join(REQUIRED)}; `sheetgen init` writes an example."
        raise refusal(path, f"no header row found. {advice}")
    return Header(path, row)


def looks_like_a_header(row: Row) -> bool:
    could_be = any(isinstance(value, str) and value[:3].lower() == "dex" for value in row.cells.values())
    return could_be and row.headers.issuperset(REQUIRED)
