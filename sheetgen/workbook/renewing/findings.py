"""Collects things to tell the user, so that those of one kind on one tab make one line."""

from collections import defaultdict
from typing import NamedTuple

from sheetgen.problems import some_of


class Where(NamedTuple):
    thing: str  # such as "a formula"
    tab: str = ""
    cell: str = ""


class Findings:
    def __init__(self) -> None:
        self._cells: dict[str, dict[str, None]] = defaultdict(dict)  # a dict keeps their order

    def add(self, thing: str, tab: str = "", cell: str = "") -> None:
        subject = f"{thing} on the tab {tab}" if tab else thing
        self._cells[subject][cell] = None

    def worded(self, sentence: str = "{}") -> list[str]:
        """Each line is the sentence, with words such as "a note on the tab Rules (P9, P10)" in its {}."""
        lines = []
        for subject, cells in self._cells.items():
            listed = some_of([cell for cell in cells if cell])
            lines.append(sentence.format(f"{subject} ({listed})" if listed else subject))
        return lines
