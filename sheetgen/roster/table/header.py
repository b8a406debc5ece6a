"""The header row: where it is, and what each of its cells means."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from sheetgen.formula.addresses import letter
from sheetgen.formula.values import BLANK, as_text
from sheetgen.parsing.text import squash
from sheetgen.problems import Problem, quoted, refusal, some_of
from sheetgen.roster.file_types.grid import HEADER_SEARCH_ROWS, Row, best_header
from sheetgen.roster.snapshot import ID_HEADER
from sheetgen.roster.table.columns import ROSTER_CHECK, SAVED_RESULTS, known_header, near_header
from sheetgen.roster.table.wordings import guesses, unnumbered_attack_columns
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.schema.rows import REQUIRED
from sheetgen.rules.topics.body import HPM, HPS
from sheetgen.rules.topics.identity import FAMILY, GENUS, SPECIES, VOCATION

_ROW_NUMBERS = "Unnamed: 0"  # as pandas heads them


@dataclass(frozen=True)
class Live:
    """The headers of a sheetgen workbook, by its format. Its formulas read the same cells as we do."""

    spellings: Mapping[str, str]  # only these are ours
    needed: Sequence[str]
    results: Sequence[str]


class Header:
    """Gives the columns by position. `known` includes the `results`, and those `guessed` from a wording."""

    def __init__(self, path: Path, row: Row, live: Live | None, hidden: Collection[int]) -> None:
        self._path, self._live = path, live
        self.number, self.width = row.number, row.width
        self.texts = {at: " ".join(text.split()) for at, text in row.texts.items() if text != _ROW_NUMBERS}
        self.span = range(min(self.texts), max(self.texts) + 1)
        self.ids = {at for at, text in self.texts.items() if squash(text) == squash(ID_HEADER)}
        self.known = self._named()
        self.results = {
            at for at, name in self.known.items() if name in (live.results if live else SAVED_RESULTS)
        }
        self.guessed = {} if live else self._guess(hidden)
        self._tried = set(self.guessed)
        self.known = dict(sorted((self.known | self.guessed).items()))
        self._tell_hit_points_apart()
        self.own: dict[int, str] = {}
        for at in sorted(self.texts.keys() - self.known.keys() - self.ids):
            self.make_own(at)
        self.is_live = live is not None
        columns = Counter(
            name for name in self.known.values() if name in FIELDS and FIELDS[name].kind.is_list
        )
        self.spread_lists = {name for name in columns if columns[name] > 1 and not live}
        self._scores = [at for at, header in self.known.items() if header in REQUIRED[1:]]

    @property
    def on_trial(self) -> dict[int, str]:
        """The guessed columns that become her own if a cell does not fit. A required column never does."""
        all_anthros = not {FAMILY.header, GENUS.header, SPECIES.header}.intersection(self.known.values())
        needed = (*REQUIRED, VOCATION.header) if all_anthros else REQUIRED
        return {at: name for at, name in self.guessed.items() if name not in needed}

    def _named(self) -> dict[int, str]:
        found = {at: known_header(text) for at, text in self.texts.items()}
        if self._live:
            ours = {squash(text): name for text, name in self._live.spellings.items()}
            ours |= {squash(name): name for name in self._live.results}
            found = {at: ours.get(squash(text)) for at, text in self.texts.items()}
        elif ROSTER_CHECK in found.values():
            found |= {at: text for at, text in self.texts.items() if text in SAVED_RESULTS}
        named: dict[int, str] = {}
        # An older roster may have both Hite and Height. A second column for a newer input stays its own.
        for at in sorted(found, key=lambda at: self.texts[at] != found[at]):
            name = found[at]
            if name and not (name in named.values() and name in FIELDS and FIELDS[name].lenient):
                named[at] = name
        return named

    def _guess(self, hidden: Collection[int]) -> dict[int, str]:
        """A hidden column may be a secret, so it stays the user's own."""
        others = {at: text for at, text in self.texts.items() if at not in self.known and at not in hidden}
        taken = set(self.known.values())
        may_be_current = self._plain_hit_points() is not None and HPS.header not in taken
        guessed = guesses(others, taken - {HPM.header} if may_be_current else taken)
        return guessed | unnumbered_attack_columns(self.texts, self.known | guessed)

    def _plain_hit_points(self) -> int | None:
        plain = [at for at, text in self.texts.items() if squash(text) in ("hp", "hitpoints")]
        return plain[0] if len(plain) == 1 and not self._live else None

    def _tell_hit_points_apart(self) -> None:
        """Beside a maximum, plain HP is the current figure."""
        if (at := self._plain_hit_points()) is not None:
            maximums = [other for other, name in self.known.items() if name == HPM.header and other != at]
            self.known[at] = HPS.header if maximums else HPM.header

    def make_own(self, at: int) -> None:
        """A second Mod is Mod 2, and a column with no header is called by its letter."""
        self.known.pop(at, None)
        if self.guessed.pop(at, None):
            self._tell_hit_points_apart()
        text = self.texts.get(at, f"Column {letter(at)}")
        taken = {name.casefold() for name in (*self.own.values(), *self.known.values())}
        typed = {name.casefold() for name in self.texts.values()}
        numbered = (name for n in count(2) if (name := f"{text} {n}").casefold() not in taken | typed)
        self.own[at] = next(numbered) if text.casefold() in taken else text

    def scores_in(self, row: Row) -> int:
        """How many of the required attributes look like numbers."""
        return sum(as_text(row.cells.get(at, BLANK)).lstrip("+-")[:1].isdigit() for at in self._scores)

    def is_repeated_by(self, row: Row) -> bool:
        def meanings(texts: dict[int, str]) -> set[tuple[int, str]]:
            return {(at, known_header(text) or squash(text)) for at, text in texts.items() if at in self.span}

        return max(row.cells) <= self.span[-1] and meanings(row.texts) <= meanings(self.texts)

    def missing(self) -> Iterator[Problem]:
        # A workbook's formulas go on reading a renamed column, so it cannot pass as the user's own.
        needed = self._live.needed if self._live else REQUIRED
        absent = [name for name in needed if name not in self.known.values()]
        if self._live and 2 * len(absent) > len(needed):
            yield Problem("the Roster's header row is missing. Undo that change.", str(self._path))
            return
        for name in absent:
            near = (text for text in self.own.values() if near_header(text) == name)
            hint = "".join(f" Is {quoted(text)} meant for it?" for text in near)
            yield Problem(f"the column {name} is missing.{hint}", str(self._path), self.number)

    def doubled(self) -> Iterator[Problem]:
        first: dict[str, int] = {}
        for at, name in self.known.items():
            if (earlier := first.setdefault(name, at)) != at and name not in self.spread_lists:
                other = f"{quoted(self.texts[earlier])} in column {letter(earlier)}"
                yield self.about(at, f"means the same as {other}. Remove or rename one.")

    def warnings(self) -> Iterator[Problem]:
        for at, text in self.own.items():
            # A guessed column that became her own has already had a warning.
            if at not in self._tried and (near := near_header(text)) and near not in self.known.values():
                yield self.about(at, f"kept as a column of your own. Did you mean {quoted(near)}?")
        if ROSTER_CHECK not in self.known.values():
            for at in sorted(self.results):
                yield self.about(at, "skipped, since sheetgen works this out. Rename it to keep it.")

    def notices(self) -> Iterator[Problem]:
        if taken := [f"{quoted(self.texts[at])} as {name}" for at, name in sorted(self.guessed.items())]:
            yield Problem(f"read {some_of(taken, 30)}.", str(self._path))
        if own := [quoted(name) for _, name in sorted(self.own.items())]:
            yield Problem(f"kept as columns of your own: {some_of(own, 30)}.", str(self._path))

    def about(self, at: int, message: str) -> Problem:
        return Problem(message, str(self._path), self.number, f"column {letter(at)}", self.texts.get(at, ""))


def header_row(path: Path, rows: Sequence[Row]) -> Row:
    if not rows:
        raise refusal(path, "this file is empty.")
    row = best_header(rows)
    down = Row(0, {line.number: line.cells[min(line.cells)] for line in rows[:HEADER_SEARCH_ROWS]})
    if len(down.headers) > max(len(row.headers), 3):
        advice = "Put the headers in one row, and each persona in a row under it."
        raise refusal(path, f"the personas are in columns. {advice}")
    if len(row.headers) < 2:
        advice = f"It needs at least {', '.join(REQUIRED)}; `sheetgen init` writes an example."
        raise refusal(path, f"no header row found. {advice}")
    return row


def looks_like_a_header(row: Row) -> bool:
    could_be = any(isinstance(value, str) and value[:3].lower() == "dex" for value in row.cells.values())
    return could_be and row.headers.issuperset(REQUIRED)
