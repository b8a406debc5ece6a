"""What can be wrong with a user's files, and where."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

MOST_REPORTED = 50
_MOST_QUOTED = 60


@dataclass(frozen=True)
class Problem:
    """An error or a warning. `row` is numbered as a spreadsheet numbers it."""

    message: str
    file: str = ""
    row: int | None = None
    column: str = ""
    value: str = ""

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"row {self.row}" if self.row else "", self.column]))
        return ": ".join(filter(None, [place, self.value and quoted(self.value), self.message]))


class SheetgenError(Exception):
    """Something that the user can put right. It carries every problem found."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(report(self.problems))


def report(problems: Sequence[Problem]) -> list[str]:
    """A line for each of the first problems, and a count of the rest."""
    lines = [str(problem) for problem in problems[:MOST_REPORTED]]
    if len(problems) > MOST_REPORTED:
        lines.append(f"... and {len(problems) - MOST_REPORTED:,} more ({len(problems):,} in all)")
    return lines


def quoted(text: str) -> str:
    line = " ".join(text.split())
    return f'"{line[:_MOST_QUOTED]}..."' if len(line) > _MOST_QUOTED else f'"{line}"'


def either(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} or {names[-1]}" if len(names) > 1 else "".join(names)


def some_of(names: Sequence[str], most: int = 12) -> str:
    """The first of a list, and a count of the rest."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def did_you_mean(text: str, names: Iterable[str], most: int = 1) -> str:
    """A sentence to append to a message, or nothing when no name is close."""
    by_key = {name.casefold(): name for name in names}
    key = text.casefold()[:_MOST_QUOTED]
    close = difflib.get_close_matches(key, by_key, most) or [name for name in by_key if key and key in name]
    return f" Did you mean {either([quoted(by_key[name]) for name in close[:most]])}?" if close else ""
