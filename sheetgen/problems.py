"""What can be wrong with a user's files, and where."""

import difflib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

MOST_REPORTED = 50
CLOSE_IT = "If it is open in Excel or another program, close it there."
RECORD_SUFFIX = (".jsonl", ".json")  # these files have lines where others have rows
_MOST_QUOTED = 60
_MOST_OFFERED = 6
# How alike two words are, from 0 to 1, when one is a slip for the other; and two whole names.
_SLIP, _RUN_TOGETHER = 0.7, 0.9


@dataclass(frozen=True)
class Problem:
    """An error or a warning. `row` is numbered as a spreadsheet numbers it."""

    message: str
    file: str = ""
    row: int | None = None
    column: str = ""
    value: str = ""

    def __str__(self) -> str:
        unit = "line" if self.file.lower().endswith(RECORD_SUFFIX) else "row"
        place = ", ".join(filter(None, [self.file, f"{unit} {self.row}" if self.row else "", self.column]))
        return ": ".join(filter(None, [place, self.value and quoted(self.value), self.message]))


class SheetgenError(Exception):
    """Something that the user can put right. It carries every problem found."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(report(self.problems))


def refusal(place: object, message: str, row: int | None = None) -> SheetgenError:
    """`place` is a file, or a part of one."""
    return SheetgenError(Problem(message, str(place), row))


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


def did_you_mean(text: str, names: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no name is close."""
    return offer(closest(text, names))


def offer(names: Sequence[str]) -> str:
    """With many names as close as each other, a few of them could all be wrong."""
    return f" Did you mean {either(list(map(quoted, names)))}?" if 0 < len(names) <= _MOST_OFFERED else ""


def closest(text: str, names: Iterable[str]) -> list[str]:
    """The names that this could be a slip for, or a part of, best first.

    Every typed word must be accounted for. Names that share the rest of their words are different things.
    """
    typed = _words(text[:_MOST_QUOTED])
    likeness = cache(_likeness)
    scores = {}
    for name in names if typed else ():
        has = _words(name) or [name]
        best = [max(likeness(word, part) for part in has) for word in typed]
        run_together = _likeness("".join(typed), "".join(has)) if len(typed) != len(has) else 0
        if all(best) or run_together > _RUN_TOGETHER:
            scores[name] = max(sum(best) / len(best), run_together)
    return sorted((name for name in scores if scores[name] > max(scores.values()) - 0.05), key=len)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", text.casefold())


def _likeness(typed: str, word: str) -> float:
    if typed == word or typed.isdigit() or word.isdigit():
        return typed == word
    matcher = difflib.SequenceMatcher(None, typed, word[:_MOST_QUOTED])
    if matcher.quick_ratio() >= _SLIP and (ratio := matcher.ratio()) >= _SLIP:
        return ratio
    return _SLIP if word.startswith(typed) or sorted(typed) == sorted(word) else 0
