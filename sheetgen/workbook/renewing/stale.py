"""Finds the users' formulas whose stored results a merge has made out of date."""

from sheetgen.roster.roster import Roster
from sheetgen.workbook.renewing.base import Base
from sheetgen.workbook.renewing.changes import Changes
from sheetgen.workbook.renewing.old.areas import Areas
from sheetgen.workbook.renewing.old.workbook import OldWorkbook
from sheetgen.workbook.renewing.open_xml.references import Cell, Reference


def stale_formulas(base: Base, roster: Roster) -> set[tuple[int, str]]:
    """Those in the personas' cells, each as the index of its record in the base, and its header."""
    if not any(record.formulas for record in base.snapshot.records):
        return set()
    old = OldWorkbook(base)
    found: set[tuple[int, str]] = set()
    for tab, places in stale_cells(old, roster).items():
        for place in places:
            typed = old.inputs.get((tab, place))
            if typed and typed.header in old.records[typed.record].formulas:
                found.add(typed)
    return found


def stale_cells(old: OldWorkbook, roster: Roster) -> dict[str, set[Cell]]:
    """By tab, each formula that reads a value which is different now, or reads such a formula."""
    return _Search(old, roster).run()


class _Search:
    def __init__(self, old: OldWorkbook, roster: Roster) -> None:
        self._old = old
        self._changes = Changes(old, roster)
        self._stale: dict[str, set[Cell]] = {tab: set() for tab in old.xlsx.tabs}
        areas = Areas(old)
        # By tab and place, what each formula reads, until it is found to be stale.
        self._fresh = {
            (tab, place): list(areas.read_by(formula, tab))
            for tab in old.tabs_in_use
            for place, formula in old.users_formulas(tab).items()
        }

    def run(self) -> dict[str, set[Cell]]:
        while self._find_more():
            pass
        return self._stale

    def _find_more(self) -> bool:
        """Goes once through the formulas, and says whether it found any."""
        has_found = False
        for (tab, place), areas in list(self._fresh.items()):
            if any(map(self._is_stale, areas)):
                self._stale[tab].update(self._old.sheet(tab).filled_by(place))
                del self._fresh[tab, place]
                has_found = True
        return has_found

    def _is_stale(self, area: Reference) -> bool:
        if self._changes.within(area):
            return True
        stale = self._stale[area.tab]
        return area.first in stale if area.is_one_cell else any(map(area.has, stale))
