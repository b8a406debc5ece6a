"""All that one file brings to a roster, as plain data that migrations and the merge work on."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from sheetgen.fights.plans import Plans
from sheetgen.formula.values import BLANK, Number, Value, as_text
from sheetgen.problems import Problem
from sheetgen.rules.rulebook import Differences

# The header of the hidden Roster column by which a workbook tells its personas apart.
ID_HEADER = "sheetgen ID"


@dataclass(frozen=True, eq=False)
class Record:
    """One persona's filled cells, as typed: `cells` by our headers, and `own` by the user's."""

    file: Path
    row: int
    cells: dict[str, Value] = field(default_factory=dict)
    own: dict[str, Value] = field(default_factory=dict)
    live: bool = False  # a workbook's formulas read the same cells
    spellings: Mapping[str, str] = field(default_factory=dict)  # our headers, as her file spells them
    id: str = ""  # her cell under ID_HEADER
    errors: Sequence[Problem] = ()  # what kept her page from being read, such as a moved label
    origins: Mapping[str, Record] = field(default_factory=dict)  # of cells that a merge took from elsewhere
    formulas: frozenset[str] = frozenset()  # the headers, ours or her own, of cells that are formulas
    gained: tuple[Number, ...] = ()  # the awards on her page, which her EXPS cell already includes
    # The wounds on her page in the order typed, with healing as a minus. Her HPS cell is what they leave.
    hits: tuple[Number, ...] = ()
    waits: bool = False  # she has an error, so a merge takes nothing of hers from this file
    # The cells behind those two totals, as she typed them, even where they are no numbers: by Gained, Hits,
    # EXPS and HPS. A page that goes back to her unmerged is written from these.
    tallied: Mapping[str, Sequence[Value]] = field(default_factory=dict)
    page: str = ""  # the tab that she was typed on, if it is a page; `row` then only tells the records apart
    places: Mapping[str, str] = field(default_factory=dict)  # on that page, each header's cell, such as C5

    def problem(self, column: str, message: str, value: str | None = None) -> Problem:
        """A problem with one of her cells, placed in the file where that cell was typed."""
        home = self.origins.get(column, self)
        if value is None:
            value = as_text(self.cells.get(column, self.own.get(column, BLANK)))
        if home.page:
            cell = f" (cell {home.places[column]})" if column in home.places else ""
            return Problem(message, f"{home.file}, {home.page} tab", None, column + cell, value)
        return Problem(message, str(home.file), home.row, home.spellings.get(column, column), value)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Only a workbook of ours has a `format`, and with it house rules, plans and a memory."""

    path: Path
    records: Sequence[Record]
    own_columns: Sequence[str] = ()
    hidden_columns: Sequence[str] = ()  # among the own columns
    own_tabs: Sequence[str] = ()
    format: int | None = None
    house_rules: Differences = field(default_factory=dict)
    plans: Plans = field(default_factory=Plans)
    memory: str | None = None  # for `sharing` to decode; None if such a file has none, blank if it is lost
    data: bytes = field(default=b"", repr=False)  # a workbook's, as it was read
    digest: str = ""  # of those bytes
    untouched: bool = False  # no program has saved it since sheetgen did
    outdated: bool = False  # written in an older format or under other rules, so a sync renews it
    modified: datetime | None = None  # when a spreadsheet program says that it saved the file
    errors: Sequence[Problem] = ()
    warnings: Sequence[Problem] = ()
    notices: Sequence[Problem] = ()


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
