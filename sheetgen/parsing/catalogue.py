"""Finds weapons and mutations by the names that people call them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from sheetgen.formula.values import Value, as_text
from sheetgen.parsing.text import words

DEFAULT_GRADE = " (MP)"
_BOOK_SPELLING = {
    "laser": "lazer",
    "saber": "sabre",
    "light": "lite",
    "disruptor": "disrupter",
    "cannon": "canon",
    "defense": "defence",
}
_GRADE = re.compile(r" \(X?[HL]P\)$")


def _words(text: str) -> list[str]:
    return [_BOOK_SPELLING.get(word, word) for word in words(text)]


def _keys(name: str) -> set[str]:
    return {" ".join(sorted(_words(name))), "".join(_words(name))}


class Catalogue:
    def __init__(self, rows: Sequence[Sequence[Value]]) -> None:
        self.rows = {as_text(row[0]): row for row in rows}
        self._exact = {name.lower(): name for name in self.rows}

    def exact(self, text: str) -> str | None:
        """The name that the workbook's formulas find too."""
        return self._exact.get(text.lower()) or self._exact.get((text + DEFAULT_GRADE).lower())

    def same_name(self, text: str) -> str | None:
        """The one name that differs only in order, punctuation or spelling: `long sword`, `laser rifle`."""
        if name := self.exact(text):
            return name
        for wanted in (text, text + DEFAULT_GRADE):
            found = {name for key in _keys(wanted) for name in self._loose.get(key, ())}
            if len(found) == 1:
                return found.pop()
        return None

    def fitting(self, text: str) -> list[str]:
        """The names that have all of these words, with each gun once."""
        wanted = set(_words(text))
        found = [name for name, has in self._words.items() if wanted and wanted <= has]
        return [
            name for name in found if not _GRADE.search(name) or _GRADE.sub(DEFAULT_GRADE, name) not in found
        ]

    def variants(self, text: str) -> list[str]:
        """The names that are this one with something in brackets."""
        return [name for name in self.fitting(text) if _words(name.partition(" (")[0]) == _words(text)]

    def containing(self, text: str) -> list[str]:
        """The names in which each of these words appears, if only as part of a word."""
        wanted = list(zip(words(text), _words(text), strict=True))
        same = self.same_name(text)
        return [
            name
            for name in self.rows
            if name == same
            or (wanted and all(any(form in name.casefold() for form in forms) for forms in wanted))
        ]

    @cached_property
    def _words(self) -> dict[str, set[str]]:
        return {name: set(_words(name)) for name in self.rows}

    @cached_property
    def _loose(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for name in self.rows:
            noun, _, adjective = name.partition(", ")
            for key in _keys(name) | _keys(f"{adjective} {noun}"):
                index[key].append(name)
        return index
