"""Finds weapons, armour and mutations by the names that people call them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from sheetgen.formula.values import Value, as_text
from sheetgen.parsing.lists import split_list
from sheetgen.parsing.other_names import BOOK_SPELLING, OTHER_NAMES
from sheetgen.parsing.text import narrow, words
from sheetgen.problems import closest, either, offer, quoted

DEFAULT_GRADE = " (MP)"
_ALSO_CALLED = "Also called"
_MOST_NAMED = 12
# Text in brackets, dice, a bonus or a count.
_REMARK = re.compile(
    r"[(\[]([^()\[\]]*)[)\]]"
    r"|(\b[0-9]*d[0-9]+\b[0-9d+-]*|(?:\+ ?|(?<= )[-−x×])[0-9]+\b)"
    r"|^([0-9]+)(?: ?[x×])? ",
    re.I,
)
_GRADE_IN_FULL = re.compile(r"\b(extra.)?(high|medium|low).power(?:ed)?\b", re.I)
_GRADE = re.compile(r" \(X?[HL]P\)$")


@lru_cache(4096)  # each reading of a file indexes the same names
def _words(text: str) -> tuple[str, ...]:
    """In the book's spelling, and singular."""
    text = _GRADE_IN_FULL.sub(lambda grade: f"{'x' * bool(grade[1])}{grade[2][0]}p", text)
    singular = (word if word in BOOK_SPELLING else re.sub(r"(?<=..[^s])s$", "", word) for word in words(text))
    return tuple(" ".join(BOOK_SPELLING.get(word, word) for word in singular).split())


def _keys(name: str) -> set[str]:
    found = _words(name)
    return {" ".join(sorted(found)), "".join(found)}


class Catalogue:
    def __init__(self, rows: Sequence[Sequence[Value]], columns: Sequence[str] = ()) -> None:
        self.rows = {as_text(row[0]): row for row in rows}
        self._columns = columns
        self._exact = {name.lower(): name for name in self.rows}

    def exact(self, text: str) -> str | None:
        """The name that the workbook's formulas find too."""
        return self._exact.get(text.lower()) or self._exact.get((text + DEFAULT_GRADE).lower())

    def same_name(self, text: str) -> str | None:
        """The one name that means just the same: `long sword`, `laser rifle`, or a former name."""
        if name := self.exact(text):
            return name
        for wanted in (text, text + DEFAULT_GRADE):
            found = {name for key in _keys(wanted) for name in self._loose.get(key, ())}
            if len(found) == 1:
                return found.pop()
        return None

    def without_remarks(self, text: str) -> tuple[str, list[str]]:
        """`2 Lazer Pistols (HP, 12 shots)` is Lazer Pistols HP, with the remarks x2 and 12 shots."""
        pieces = _REMARK.findall(narrow(text))
        name, remarks = " ".join(_REMARK.sub(" ", narrow(text)).split()).rstrip(" ,:-"), []
        for remark in (part for piece in pieces for part in split_list("".join(piece))):
            if self.fitting(f"{name} {remark}") or self.same_name(f"{name} {remark}"):
                name += f" {remark}"
            else:
                remarks.append(f"x{remark}" if remark.isdigit() and text.startswith(remark) else remark)
        return name, remarks

    def fitting(self, text: str) -> list[str]:
        """The names that have all of these words, with each gun once."""
        wanted = set(_words(text))
        return _each_gun_once([name for name, has in self._words.items() if wanted and wanted <= has])

    def variants(self, text: str) -> list[str]:
        """The names that are this one with something in brackets."""
        return [name for name in self.fitting(text) if _words(name.partition(" (")[0]) == _words(text)]

    def containing(self, text: str) -> list[str]:
        """The names in which each of these words appears, if only as part of a word."""
        wanted = [(word, " ".join(_words(word)) or word) for word in words(text)]
        same = self.same_name(text)
        return [
            name
            for name in self.rows
            if name == same
            or (wanted and all(any(form in name.casefold() for form in forms) for forms in wanted))
        ]

    def did_you_mean(self, text: str, among: Sequence[str] | None = None) -> str:
        """A sentence to append to a message. A slip in a former name draws the present one."""
        if self.exact(text) in (among or self.rows):
            return ""
        names = {
            " ".join(_words(spelt)): name for spelt, name in self._spellings() if name in (among or self.rows)
        }
        same = self.same_name(text)
        close = [same] if same in names.values() else map(names.get, closest(" ".join(_words(text)), names))
        return offer(_each_gun_once(list(dict.fromkeys(filter(None, close)))))

    def _spellings(self) -> Iterator[tuple[str, str]]:
        """Each way to call a row, and its name. A row's own name is never another's."""
        for name, row in self.rows.items():
            yield name, name
            listed = as_text(dict(zip(self._columns, row, strict=False)).get(_ALSO_CALLED, ""))
            for other in map(str.strip, re.split("[;,]", f"{listed};{OTHER_NAMES.get(name, '')}")):
                if other and not self.exact(other):
                    yield other, name

    @cached_property
    def _words(self) -> dict[str, set[str]]:
        return {name: set(_words(name)) for name in self.rows}

    @cached_property
    def _loose(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for spelling, name in self._spellings():
            noun, _, adjective = spelling.partition(", ")
            for key in _keys(spelling) | _keys(f"{adjective} {noun}"):
                index[key].append(name)
        return index


def _each_gun_once(names: list[str]) -> list[str]:
    return [name for name in names if not _GRADE.search(name) or _GRADE.sub(DEFAULT_GRADE, name) not in names]


def which(names: list[str]) -> str:
    shown = [quoted(name) for name in names[:_MOST_NAMED]]
    more = [f"{len(names) - len(shown)} more (see `sheetgen lookup`)"] if len(names) > len(shown) else []
    return f"could be {either(shown + more)}. Type the one that you mean."
