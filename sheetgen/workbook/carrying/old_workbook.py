"""The workbook that is being renewed: its values, and the formulas and formats that are the user's."""

import io
import warnings
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook

from sheetgen.roster.file_types.grid import Row, best_header
from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.roster.snapshot import Snapshot
from sheetgen.workbook.layout import FORMAT, ROSTER
from sheetgen.workbook.reading.tabs import find_tabs, roster_tab

_EMPTY_TAB = '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"/>'


@dataclass(frozen=True)
class Origin:
    """An .xlsx file whose own things go into a new workbook."""

    snapshot: Snapshot
    places: Mapping[int, int]  # from a persona's row in it to her index in the new roster
    tabs: Sequence[str]  # those of its own tabs that are to be taken
    # By index and header, the own cells whose new value is a formula's result, perhaps in another file.
    worked_out: Collection[tuple[int, str]] = ()


class OldWorkbook:
    def __init__(self, origin: Origin, data: bytes) -> None:
        self.origin, self._data = origin, data
        self.xlsx = xlsx = Xlsx(origin.snapshot.path, data)
        tabs = find_tabs(xlsx)
        self.format = tabs.format if tabs else None
        self.is_current = bool(tabs and tabs.format.number == FORMAT)
        self.ours = tabs.ours if tabs else {ROSTER: roster_tab(xlsx, xlsx.tabs, [])}
        self.pages = tabs.pages if tabs else []
        self.roster_tab = self.ours[ROSTER]

    @cached_property
    def header(self) -> Row:
        return best_header(self.xlsx.rows(self.roster_tab))

    @cached_property
    def roster_headers(self) -> dict[int, str]:
        """By column, as the snapshot has them."""
        spellings = self.origin.snapshot.records[0].spellings
        meanings = {text: header for header, text in spellings.items()}
        texts = {at: " ".join(text.split()) for at, text in self.header.texts.items()}
        return {at: meanings.get(text, text) for at, text in texts.items()}

    def open(self) -> Workbook | None:
        """The Roster and the own tabs in full, and every other tab without its cells, which is much faster.

        None if openpyxl cannot read the file.
        """
        wanted = {self.roster_tab, *self.origin.tabs}
        emptied = {self.xlsx.parts[tab] for tab in (*self.ours.values(), *self.pages) if tab not in wanted}
        lighter = io.BytesIO()
        with ZipFile(io.BytesIO(self._data)) as source, ZipFile(lighter, "w") as target:
            for part in source.namelist():
                target.writestr(part, _EMPTY_TAB if part in emptied else source.read(part))
        try:
            with warnings.catch_warnings(action="ignore"):  # what it drops is named by `left_behind`
                return load_workbook(lighter, keep_links=False, rich_text=True)
        except Exception:  # it has no one error for a file that it cannot take
            return None
