"""The lines on which a player keeps her money and her counts, as columns of the user's own."""

import re
from collections.abc import Collection
from itertools import count

from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.parsing.text import one_line, squash
from sheetgen.roster.snapshot import ID_HEADER
from sheetgen.roster.table.header import Live
from sheetgen.workbook.file.tab import as_number
from sheetgen.workbook.page.cells import OWN, Place
from sheetgen.workbook.reading.pages import PageCells

_UNNAMED = "Unnamed"
_SUM = re.compile(r"=[0-9]{1,9}(?:[-+][0-9]{1,9})+")


class OwnColumns:
    """Those of all the pages of one workbook. The first spelling of a header stands for all."""

    def __init__(self, roster: Live) -> None:
        self._ours = {squash(text) for text in (*roster.spellings, *roster.results, ID_HEADER)}
        self._spellings: dict[str, str] = {}  # by the header in lower case

    @property
    def headers(self) -> list[str]:
        """In the order in which they were found."""
        return list(self._spellings.values())

    def read(self, page: PageCells) -> tuple[dict[str, Value], dict[str, Place]]:
        """By header: what she has filled in, and where each of her lines is."""
        values: dict[str, Value] = {}
        places: dict[str, Place] = {}
        for label_at, place in page.with_inserted(page.map.inputs[OWN]):
            label, value = one_line(as_text(page.take(label_at))), _as_meant(page.as_shown(place))
            if place is None or (not label and value is BLANK):
                continue
            header = self._header(label, taken=values)
            if value is BLANK:
                places.setdefault(header, place)
            else:
                values[header], places[header] = value, place
        for header in page.map.other_columns:
            self._spellings.setdefault(header.casefold(), header)
        return values, places

    def _header(self, label: str, taken: Collection[str]) -> str:
        """One that is neither sheetgen's nor on another of her lines."""
        label = f"{label} (own)" if squash(label) in self._ours else label or _UNNAMED
        numbered = (label if number == 1 else f"{label} {number}" for number in count(1))
        free = next(text for text in numbered if self._spellings.get(text.casefold(), text) not in taken)
        return self._spellings.setdefault(free.casefold(), free)


def _as_meant(value: Value) -> Value:
    """Her cell is formatted as text, so a number or a sum such as =48-17 comes as text too."""
    if type(value) is not str:  # a formula's error, or a number with a format
        return value
    typed = value.replace(" ", "")
    if _SUM.fullmatch(typed):
        return sum(map(int, re.findall("[-+]?[0-9]+", typed)))
    return as_number(value)
