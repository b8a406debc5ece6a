"""The workbook that is being replaced."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import islice

from sheetgen.roster.file_types.grid import Row, best_header
from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.roster.limits import PERSONAS
from sheetgen.roster.snapshot import Snapshot
from sheetgen.workbook.file.xml_tree import parse
from sheetgen.workbook.layout import ENCOUNTER, HEADER_ROW, INPUTS, ROSTER, RULES_TAB, START, WORKING
from sheetgen.workbook.reading.tabs import find_tabs
from sheetgen.workbook.renewing.parts import Parts
from sheetgen.workbook.renewing.references import Cell, cell_at
from sheetgen.workbook.renewing.sheet import Sheet
from sheetgen.workbook.renewing.styles import Looks

RENEWED = "2"  # the revision of a workbook that may hold more than its roster


@dataclass(frozen=True)
class Base:
    """A workbook of ours, in any format. `snapshot` was read from `data`."""

    snapshot: Snapshot
    data: bytes
    places: Mapping[int, int]  # from an index of its records to an index of the new roster's personas
    # By record and header, the formulas that stay although their cells have been given another value.
    answered: Collection[tuple[int, str]] = ()
    renamed: Mapping[str, str] = field(default_factory=dict)  # own columns, from old header to new

    @property
    def is_as_first_written(self) -> bool:
        """It holds nothing of a user's but its roster, so the rest need not be read."""
        if not self.snapshot.untouched or self.snapshot.outdated:
            return False
        return f"revision>{RENEWED}<".encode() not in Parts(self.data).read("docProps/core.xml")


class OldWorkbook:
    """A base, opened. A `tab` is a title as this file has it, and a `title` is as sheetgen gave it."""

    def __init__(self, base: Base) -> None:
        self.base, self.records = base, base.snapshot.records
        self.xlsx, self.parts = Xlsx(base.snapshot.path, base.data), Parts(base.data)
        tabs = find_tabs(self.xlsx)
        assert tabs  # the snapshot has a format
        self.tabs, self.format = tabs, tabs.format
        self.titles = {tab: title for title, tab in tabs.ours.items()}
        self.catalogues = {table.title: table for table in self.format.tables if table.catalogue}
        [self.main] = self.parts.of_kind("", "officeDocument")
        # A copy of a page has no row on the Roster, and is numbered past them all.
        rows = (record.row for record in self.records)
        self.record_at = {row: at for at, row in enumerate(rows) if not tabs.on_pages or row < PERSONAS}
        self._spellings = {tab.casefold(): tab for tab in self.xlsx.tabs}
        self.sheet, self.header = cache(self._sheet), cache(self._header)
        self.rows = cache(lambda tab: list(self.xlsx.rows(tab)))

    @cached_property
    def tabs_in_use(self) -> list[str]:
        """All but our tabs of steps, which are hidden, locked and large."""
        shown = {START, ROSTER, ENCOUNTER, RULES_TAB, *self.format.shown, *self.catalogues}
        return [tab for tab in self.xlsx.tabs if self.titles.get(tab, START) in shown]

    def tab_named(self, text: str) -> str:
        """A formula may spell a tab in any case. Blank if there is no such tab."""
        return self._spellings.get(text.casefold(), "")

    def has_persona_rows(self, tab: str) -> bool:
        title = self.titles.get(tab, "")
        return title in (ROSTER, INPUTS, *self.format.shown) or title.startswith(WORKING)

    def record_row(self, tab: str, row: int) -> int:
        """A row of a tab of results, as the Roster numbers it."""
        typed = HEADER_ROW if self.tabs.on_pages else self.header(self.tabs.ours[ROSTER]).number
        return row + typed - self.header(tab).number

    def headers(self, tab: str) -> dict[int, str]:
        """By column. The Roster's are as the snapshot has them."""
        texts = {at: " ".join(text.split()) for at, text in self.header(tab).texts.items()}
        spellings = self.records[0].spellings if self.titles[tab] == ROSTER else {}
        meanings = {text: header for header, text in spellings.items()}
        return {at: meanings.get(text, text) for at, text in texts.items()}

    @cached_property
    def inputs(self) -> dict[tuple[str, Cell], tuple[int, str]]:
        """The record and the header of each cell in which a persona's value is typed."""
        if self.tabs.on_pages:
            return {
                (record.page, cell_at(address)): (at, header)
                for at, record in enumerate(self.records)
                for header, address in record.places.items()
            }
        tab = self.tabs.ours[ROSTER]
        columns = [
            (at, header)
            for at, header in self.headers(tab).items()
            if header not in self.format.roster.results
        ]
        return {
            (tab, (row, at)): (index, header)
            for row, index in self.record_at.items()
            for at, header in columns
        }

    @cached_property
    def styles_part(self) -> str:
        return self.parts.of_kind(self.main, "styles")[0]

    @cached_property
    def looks(self) -> Looks:
        return Looks(parse(self.parts.read(self.styles_part)))

    def _header(self, tab: str) -> Row:
        rows = self.xlsx.rows(tab)
        return best_header(rows) if self.titles[tab] == ROSTER else header_row(islice(rows, HEADER_ROW + 1))

    def _sheet(self, tab: str) -> Sheet:
        """One of ours comes without our own formulas, which are most of the file."""
        if tab in self.tabs.own:
            return Sheet(self.parts.tree(self.xlsx.parts[tab]))
        return Sheet(parse(self._our_formulas.sub(b"", self.parts.read(self.xlsx.parts[tab]))))

    @cached_property
    def _our_formulas(self) -> re.Pattern[bytes]:
        style_ids = [
            str(at) for at in range(len(self.looks.lists["cellXfs"])) if self.looks.is_as_written(at)
        ]
        return re.compile(rf'<c r="\w+" s="(?:{"|".join(style_ids)})"[^>/]*><f.*?</c>'.encode(), re.DOTALL)


def header_row(rows: Iterable[Row]) -> Row:
    """The one with the most texts."""
    return max(rows, key=lambda row: len(labels_in(row)), default=Row(0, {}))


def labels_in(row: Row) -> dict[int, str]:
    return {at: value for at, value in row.cells.items() if isinstance(value, str) and at not in row.formulas}
