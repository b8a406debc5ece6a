"""The header row: where it is, and what each of its cells means."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from sheetgen.formula.values import BLANK, as_text
from sheetgen.parsing.text import squash
from sheetgen.problems import Problem, quoted
from sheetgen.roster.formats.grid import HEADER_SEARCH_ROWS, Row, best_header, letter
from sheetgen.roster.limits import refusal
from sheetgen.roster.snapshot import ID_HEADER
from sheetgen.roster.table.columns import RESULTS, known_header, known_headers, near_header
from sheetgen.rules.schema.rows import REQUIRED

_SAVED_RESULTS = {squash(name): name for name in (*RESULTS, "Worked Level", "Worked DEF", "Worked Move")}


@dataclass(frozen=True)
class Live:
    """The headers of a sheetgen workbook, by its format. Its formulas read the same cells as we do."""

    spellings: Mapping[str, str]  # only these are ours
    needed: Sequence[str]
    results: Sequence[str]


class Header:
    """`known`, `results` and `own` give the columns by position."""

    def __init__(self, path: Path, row: Row, live: Live | None) -> None:
        self._path, self._live = path, live
        self.number = row.number
        self._texts = {at: " ".join(text.split()) for at, text in row.texts.items()}
        if live:
            ours = {squash(text): name for text, name in live.spellings.items()}
            ours |= {squash(name): name for name in live.results}
            self.known = {at: name for at, text in self._texts.items() if (name := ours.get(squash(text)))}
        else:
            self.known = known_headers(self._texts)
            if RESULTS[-1] in self.known.values():
                saved = {at: _SAVED_RESULTS.get(squash(text)) for at, text in self._texts.items()}
                self.known |= {at: name for at, name in saved.items() if name}
        results = live.results if live else _SAVED_RESULTS.values()
        self.results = {at for at, name in self.known.items() if name in results}
        self.ids = {at for at, text in self._texts.items() if squash(text) == squash(ID_HEADER)}
        # A table that a program saved can begin with its row numbers, under no header or this one.
        unnamed = {at for at, text in self._texts.items() if text == "Unnamed: 0"}
        self.own: dict[int, str] = {}
        for at in sorted(self._texts.keys() - self.known.keys() - self.ids - unnamed):
            self.add_own(at, self._texts[at])
        self.span = range(min(self._texts.keys() - unnamed), max(self._texts) + 1)
        self._scores = [at for at, header in self.known.items() if header in REQUIRED[1:]]

    def add_own(self, at: int, text: str) -> None:
        """A second Mod is Mod 2."""
        taken = {name.casefold() for name in self.own.values()}
        typed = {name.casefold() for name in self._texts.values()}
        numbered = (
            name for number in count(2) if (name := f"{text} {number}").casefold() not in taken | typed
        )
        self.own[at] = next(numbered) if text.casefold() in taken else text

    def scores_in(self, row: Row) -> int:
        """How many of the required attributes look like numbers."""
        return sum(as_text(row.cells.get(at, BLANK))[:1].isdigit() for at in self._scores)

    def spelling(self, column: str) -> str:
        """A column as this file spells it."""
        return next((self._texts[at] for at, header in self.known.items() if header == column), column)

    def is_repeated_by(self, row: Row) -> bool:
        def meanings(texts: dict[int, str]) -> set[tuple[int, str]]:
            return {(at, known_header(text) or squash(text)) for at, text in texts.items()}

        return meanings(row.texts) <= meanings(self._texts)

    def missing(self) -> Iterator[Problem]:
        # A workbook's formulas go on reading a renamed column, so it cannot pass as the user's own.
        for needed in self._live.needed if self._live else REQUIRED:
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
        for at, meaning in self.known.items():
            if (earlier := first.setdefault(meaning, at)) != at:
                other = f"{quoted(self._texts[earlier])} in column {letter(earlier)}"
                yield self._about(at, f"means the same as {other}. Remove or rename one.")

    def warnings(self) -> Iterator[Problem]:
        if self._live:
            return
        for at, text in self.own.items():
            if near := near_header(text):
                yield self._about(at, f"kept as a column of your own. Did you mean {quoted(near)}?")
        if RESULTS[-1] not in self.known.values():  # with it, the file was saved from a Roster tab
            for at in sorted(self.results):
                yield self._about(at, "skipped, since sheetgen works this out. Rename it to keep it.")

    def _about(self, at: int, message: str) -> Problem:
        return Problem(message, str(self._path), self.number, f"column {letter(at)}", self._texts[at])


def find_header(path: Path, rows: Sequence[Row], live: Live | None) -> Header:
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
    return Header(path, row, live)


def looks_like_a_header(row: Row) -> bool:
    could_be = any(isinstance(value, str) and value[:3].lower() == "dex" for value in row.cells.values())
    return could_be and row.headers.issuperset(REQUIRED)
