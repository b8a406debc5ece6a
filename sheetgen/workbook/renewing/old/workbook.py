"""The workbook that is being replaced, opened."""

from collections.abc import Mapping
from functools import cache, cached_property, partial
from itertools import islice
from typing import NamedTuple

from sheetgen.roster.file_types.grid import Row, best_header
from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.roster.limits import PERSONAS
from sheetgen.workbook.file.blueprint import Blueprint, TabBlueprint, blueprint_from_text
from sheetgen.workbook.file.packed_text import read_packed
from sheetgen.workbook.layout import (
    BLUEPRINT,
    ENCOUNTER,
    HEADER_ROW,
    INPUTS,
    ROSTER,
    RULES_TAB,
    START,
    WORKING,
)
from sheetgen.workbook.reading.tabs import find_tabs
from sheetgen.workbook.renewing.base import Base
from sheetgen.workbook.renewing.old.authorship import Authorship
from sheetgen.workbook.renewing.old.guessed import Guessed
from sheetgen.workbook.renewing.old.headers import header_row
from sheetgen.workbook.renewing.old.our_tab import OurTab
from sheetgen.workbook.renewing.old.own_columns import OwnColumn, own_columns_of
from sheetgen.workbook.renewing.old.recorded import Recorded, likeliest_page
from sheetgen.workbook.renewing.old.released import RELEASED_PALETTE, todays_palette
from sheetgen.workbook.renewing.open_xml.looks import Looks
from sheetgen.workbook.renewing.open_xml.parts import PACKAGE, DamagedFile, Parts, parse_old
from sheetgen.workbook.renewing.open_xml.references import Cell, cell_at
from sheetgen.workbook.renewing.open_xml.sheet import Sheet
from sheetgen.workbook.renewing.open_xml.strings import Strings


class Typed(NamedTuple):
    """A cell in which one of a persona's values is typed."""

    record: int  # an index of the old workbook's records
    header: str


class OldWorkbook:
    def __init__(self, base: Base) -> None:
        self.base = base
        self.records = base.snapshot.records
        self.xlsx = Xlsx(base.snapshot.path, base.data)  # for reading values
        self.parts = Parts(base.data)  # for changing the file
        self.main = self.parts.of_kind(PACKAGE, "officeDocument")[0]  # the part that lists the tabs
        tabs = find_tabs(self.xlsx)
        assert tabs  # the snapshot has a format
        self.tabs = tabs
        self.format = tabs.format
        self.titles = {tab: title for title, tab in tabs.ours.items()}  # of our tabs, but not of the pages
        self.our_tabs = [*self.titles, *tabs.pages]
        self.catalogues = {table.title: table for table in self.format.tables if table.catalogue}

        self._spellings = {tab.casefold(): tab for tab in self.xlsx.tabs}
        self._own_sheet = cache(self._open_own_tab)
        self.our_tab = cache(self._open_our_tab)
        self.rows = cache(self._read_rows)
        self.header = cache(self._find_header)
        self.catalogue_columns = cache(self._find_catalogue_columns)

    # Its tabs

    @cached_property
    def tabs_in_use(self) -> list[str]:
        """All but our tabs of steps, which are hidden, locked and large."""
        shown = {START, ROSTER, ENCOUNTER, RULES_TAB, *self.format.shown, *self.catalogues}
        return [tab for tab in self.xlsx.tabs if tab not in self.titles or self.titles[tab] in shown]

    def tab_named(self, text: str) -> str:
        """A formula may spell a tab in any case. Blank if there is no such tab."""
        return self._spellings.get(text.casefold(), "")

    def part_of(self, tab: str) -> str:
        return self.xlsx.parts[tab]

    def sheet(self, tab: str) -> Sheet:
        """An own tab is whole, and what is changed in it is saved. One of ours lacks most of our cells."""
        return self._own_sheet(tab) if tab in self.tabs.own else self.our_tab(tab).sheet

    def users_formulas(self, tab: str) -> Mapping[Cell, str]:
        return self.sheet(tab).formulas if tab in self.tabs.own else self.our_tab(tab).users_formulas

    # Its personas

    @cached_property
    def record_at(self) -> dict[int, int]:
        """From a row of the Roster to an index of the records."""
        record_at = {}
        for index, record in enumerate(self.records):
            is_copied_page = self.tabs.on_pages and record.row >= PERSONAS  # it is numbered past all the rows
            if not is_copied_page:
                record_at[record.row] = index
        return record_at

    @cached_property
    def inputs(self) -> dict[tuple[str, Cell], Typed]:
        """By tab and place."""
        inputs = {}
        if self.tabs.on_pages:
            for index, record in enumerate(self.records):
                for header, address in record.places.items():
                    inputs[record.page, cell_at(address)] = Typed(index, header)
            return inputs
        tab = self.tabs.ours[ROSTER]
        for column, header in self.headers(tab).items():
            if header not in self.format.roster.results:
                for row, index in self.record_at.items():
                    inputs[tab, (row, column)] = Typed(index, header)
        return inputs

    def has_persona_rows(self, tab: str) -> bool:
        title = self.titles.get(tab, "")
        return title in (ROSTER, INPUTS, *self.format.shown) or title.startswith(WORKING)

    def roster_offset(self, tab: str) -> int:
        """What to add to a persona's row on this tab to have her row on the Roster."""
        roster_header = HEADER_ROW if self.tabs.on_pages else self.header(self.tabs.ours[ROSTER]).number
        return roster_header - self.header(tab).number

    def headers(self, tab: str) -> dict[int, str]:
        """Of a tab of personas, by column. The Roster's are as the snapshot has them."""
        texts = {column: " ".join(text.split()) for column, text in self.header(tab).texts.items()}
        spellings = self.records[0].spellings if self.titles[tab] == ROSTER else {}
        meanings = {text: header for header, text in spellings.items()}
        return {column: meanings.get(text, text) for column, text in texts.items()}

    def is_typed_roster(self, tab: str) -> bool:
        """Whether this is the Roster, and personas are typed on it and not on pages."""
        return self.titles.get(tab) == ROSTER and not self.tabs.on_pages

    def own_columns(self, tab: str) -> set[int]:
        """The users' columns on the Roster or on a catalogue."""
        if self.is_typed_roster(tab):
            return {
                at for at, header in self.headers(tab).items() if header in self.base.snapshot.own_columns
            }
        title = self.titles.get(tab, "")
        return (
            {column.number for column in self.catalogue_columns(title)} if title in self.catalogues else set()
        )

    # What its tabs share

    @cached_property
    def blueprint(self) -> Blueprint | None:
        if BLUEPRINT not in self.tabs.ours:
            return None
        return blueprint_from_text(read_packed(self.xlsx, self.tabs.ours[BLUEPRINT]))

    @property
    def has_lost_its_blueprint(self) -> bool:
        return self.blueprint is None and BLUEPRINT in self.format.tabs

    @cached_property
    def styles_part(self) -> str:
        found = self.parts.of_kind(self.main, "styles")
        if not found:
            raise DamagedFile
        return found[0]

    @cached_property
    def looks(self) -> Looks:
        themes = [parse_old(self.parts.read(part)) for part in self.parts.of_kind(self.main, "theme")]
        return Looks(parse_old(self.parts.read(self.styles_part)), *themes[:1])

    @cached_property
    def strings(self) -> Strings:
        return Strings([self.parts.tree(part) for part in self.parts.of_kind(self.main, "sharedStrings")])

    def _read_rows(self, tab: str) -> list[Row]:
        return list(self.xlsx.rows(tab))

    def _find_header(self, tab: str) -> Row:
        rows = self.xlsx.rows(tab)
        return best_header(rows) if self.titles[tab] == ROSTER else header_row(islice(rows, HEADER_ROW + 1))

    def _find_catalogue_columns(self, title: str) -> list[OwnColumn]:
        return own_columns_of(self.catalogues[title], self.rows(self.tabs.ours[title]))

    def _open_own_tab(self, tab: str) -> Sheet:
        return Sheet(self.parts.tree(self.part_of(tab)))

    def _open_our_tab(self, tab: str) -> OurTab:
        xml = self.parts.read(self.part_of(tab))
        return OurTab(xml, self.strings, self.own_columns(tab), partial(self._authorship, tab))

    def _authorship(self, tab: str, texts: Mapping[Cell, str]) -> Authorship:
        written = self._blueprint_of(tab, texts)
        if self.blueprint and written:
            return Recorded(self.blueprint, written, texts, self.looks)
        is_released = BLUEPRINT not in self.format.tabs
        return Guessed(RELEASED_PALETTE if is_released else todays_palette(), self.looks)

    def _blueprint_of(self, tab: str, texts: Mapping[Cell, str]) -> TabBlueprint | None:
        """None too for a tab that was copied in from another kind of workbook."""
        written = self.blueprint.tabs if self.blueprint else {}
        if tab in self.titles:
            return written.get(self.titles[tab])
        pages = [page for title, page in written.items() if title not in self.format.tabs]
        return likeliest_page(pages, texts) if pages else None
