"""The blueprint: a record of what sheetgen wrote on a workbook's tabs, which the workbook itself keeps.

When the workbook comes back, all that is not in its blueprint is a user's. So nothing has to be told by
its looks, which other programs rewrite and which a user can happen on.

It stands packed on a hidden tab, since every program keeps cells. It has no value of any cell that is typed
in, and only fingerprints of the other texts.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import NamedTuple

FORMULA = "="  # the content of any cell with a formula
_TEXT = "#"
BLACK = "000000"


class Look(NamedTuple):
    """What a user could change in order to mark a cell. Colours are six hex digits."""

    text_colour: str = BLACK
    fill: str = ""
    effects: str = ""  # some of "b i u strike", for bold, italic, underlined and struck through
    is_input: bool = False  # the cell is there to be typed in


class WrittenCell(NamedTuple):
    look: int  # its number among the blueprint's looks
    content: str = ""  # FORMULA, a text's fingerprint, or blank for an empty cell and for an input

    @property
    def is_text(self) -> bool:
        return self.content not in ("", FORMULA)


Row = dict[int, WrittenCell]  # by column


@dataclass
class TabBlueprint:
    runs: list[tuple[int, str]]  # from the top down: how many rows are alike, and their `row_as_text`
    fingerprints: str  # of the texts in those runs, in order, with spaces between. Apart, both pack smaller.
    columns: list[tuple[int, int, int]]  # the first, the last, and the look of their other cells
    last_formulas: list[tuple[int, str]]  # a column that is filled down, and the fingerprint of its formula
    checks: list[str]  # the fingerprints of its dropdowns, limits and help
    checked: str  # the cells that have any of those, as in "A1 B3:B9"
    colour_rules: list[str]  # fingerprints
    links: list[str]  # cells

    @cached_property
    def rows(self) -> dict[int, Row]:
        """By number."""
        rows: list[Row] = []
        fingerprints = iter(self.fingerprints.split())
        for count, text in self.runs:
            rows += [_row_from_text(text, fingerprints)] * count
        return dict(enumerate(rows, 1))

    @cached_property
    def texts(self) -> list[tuple[str, tuple[int, int]]]:
        """The fingerprint of each text or number, with its row and column."""
        texts = []
        for number, row in self.rows.items():
            for column, cell in row.items():
                if cell.is_text:
                    texts.append((cell.content, (number, column)))
        return texts

    @cached_property
    def text_set(self) -> set[str]:
        return {fingerprint for fingerprint, _ in self.texts}


@dataclass
class Blueprint:
    looks: list[Look] = field(default_factory=list)
    line_colours: list[str] = field(default_factory=list)  # of all the borders
    names: list[str] = field(default_factory=list)  # the fingerprints of the defined names
    tabs: dict[str, TabBlueprint] = field(default_factory=dict)  # by title

    def as_text(self) -> str:
        """Each field of the tabs is saved for all of them together, which packs a quarter smaller."""
        by_field = [[getattr(tab, each.name) for tab in self.tabs.values()] for each in fields(TabBlueprint)]
        saved = [self.looks, self.line_colours, self.names, list(self.tabs), by_field]
        return json.dumps(saved, separators=(",", ":"))


def blueprint_from_text(text: str) -> Blueprint | None:
    """None if the text is blank, as it is when its tab has been deleted or typed over."""
    if not text:
        return None
    looks, line_colours, names, titles, by_field = json.loads(text)
    tabs = {title: TabBlueprint(*values) for title, *values in zip(titles, *by_field, strict=True)}
    return Blueprint([Look(*look) for look in looks], line_colours, names, tabs)


def row_as_text(row: Row) -> str:
    """Such as "3#,,4=,5": a text in look 3, no cell, a formula in look 4, and an empty cell in look 5."""
    words = [""] * max(row, default=0)
    for column, cell in row.items():
        words[column - 1] = f"{cell.look}{_TEXT if cell.is_text else cell.content}"
    return ",".join(words)


def _row_from_text(text: str, fingerprints: Iterator[str]) -> Row:
    row = {}
    for column, word in enumerate(text.split(","), 1):
        if word.endswith(_TEXT):
            row[column] = WrittenCell(int(word[:-1]), next(fingerprints))
        elif word.endswith(FORMULA):
            row[column] = WrittenCell(int(word[:-1]), FORMULA)
        elif word:
            row[column] = WrittenCell(int(word))
    return row
