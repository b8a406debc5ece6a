"""An .xlsx file as a roster: one of ours, with its house rules and its encounter, or the user's own."""

from itertools import islice
from pathlib import Path

from sheetgen.fights.plans import Plans
from sheetgen.problems import Problem, either
from sheetgen.roster.formats.grid import best_header
from sheetgen.roster.formats.xlsx import Xlsx
from sheetgen.roster.limits import refusal
from sheetgen.roster.source import Source
from sheetgen.roster.table.columns import REQUIRED
from sheetgen.roster.table.records import RosterTable
from sheetgen.rules.rulebook import CATALOGUES
from sheetgen.workbook import layout
from sheetgen.workbook.file.seal import is_untouched
from sheetgen.workbook.reading.fights import read_plans
from sheetgen.workbook.reading.house_rules import read_rulebook
from sheetgen.workbook.reading.typed_over import typed_over
from sheetgen.workbook.tabs.persona_page import HINT
from sheetgen.workbook.tabs.rules_tab import FORMAT_LABEL

_RESULT_TITLES = {tab.title for tab in layout.RESULT_TABS}
_OUR_TABS = {layout.START, layout.ENCOUNTER, *_RESULT_TITLES, *(table.title for table in CATALOGUES)}


def read_workbook(path: Path, data: bytes) -> Source:
    xlsx = Xlsx(path, data)
    rules_tab = _rules_tab(xlsx)
    warnings: list[Problem] = []
    if rules_tab is None:
        tab = _roster_tab(xlsx, xlsx.tabs, warnings)
        others = [other for other in xlsx.tabs if other != tab and any(xlsx.rows(other))]
        return Source(RosterTable(path, xlsx.rows(tab)), warnings, others)

    others = [tab for tab in xlsx.tabs if tab not in _OUR_TABS and tab != rules_tab]
    # Nothing can have been added to an untouched workbook, or typed over in it.
    untouched = is_untouched(data)
    pages = [] if untouched else [tab for tab in others if tab != layout.ROSTER and _is_page(xlsx, tab)]
    others = [layout.ROSTER] if untouched else [tab for tab in others if tab not in pages]
    tab = _roster_tab(xlsx, others, warnings)
    table = RosterTable(path, xlsx.rows(tab), live=True)
    if not untouched:
        warnings += typed_over(xlsx, table, pages)
    own_tabs = [other for other in others if other != tab]
    plans = read_plans(xlsx, layout.ENCOUNTER, warnings) if layout.ENCOUNTER in xlsx.tabs else Plans()
    return Source(table, warnings, own_tabs, read_rulebook(xlsx, rules_tab), plans)


def _rules_tab(xlsx: Xlsx) -> str | None:
    """The tab that carries our format version, once that version is known to be readable."""
    for tab in sorted(xlsx.tabs, key=lambda tab: tab != layout.RULES_TAB):
        for row in islice(xlsx.rows(tab), 10):
            match list(row.cells.values()):
                case [label, int(version), *_] if label == FORMAT_LABEL and version > layout.FORMAT:
                    message = (
                        f"this workbook is in format {version}, from a newer sheetgen; this one reads up "
                        f"to {layout.FORMAT}. Upgrade sheetgen."
                    )
                    raise refusal(xlsx.path, message)
                case [label, layout.FORMAT, *_] if label == FORMAT_LABEL:
                    return tab
    if _RESULT_TITLES.issubset(xlsx.tabs):
        message = (
            f'the Rules tab, or its "{FORMAT_LABEL}" line, is missing. '
            "Undo that change, or save the Roster tab as a CSV to use the book's rules."
        )
        raise refusal(xlsx.path, message)
    return None


def _roster_tab(xlsx: Xlsx, tabs: list[str], warnings: list[Problem]) -> str:
    if len(tabs) == 1:
        return tabs[0]
    headers = {tab: best_header(xlsx.rows(tab)).headers for tab in tabs}
    rosters = [tab for tab in tabs if set(REQUIRED) <= headers[tab]]
    if len(rosters) > 1 and layout.ROSTER not in rosters:
        raise refusal(
            xlsx.path,
            f"the roster could be on the tab {either(rosters)}. Name one of them Roster, or join them.",
        )
    if not tabs:
        raise refusal(xlsx.path, "the Roster tab is missing.")
    chosen = (
        layout.ROSTER
        if layout.ROSTER in rosters
        else max(rosters or tabs, key=lambda tab: (len(headers[tab]), any(xlsx.rows(tab))))
    )
    warnings += [
        Problem(f"the tab {tab} looks like a roster too, but only {chosen} is read.", str(xlsx.path))
        for tab in rosters
        if tab != chosen
    ]
    return chosen


def _is_page(xlsx: Xlsx, tab: str) -> bool:
    return any(HINT in row.cells.values() for row in islice(xlsx.rows(tab), 2))
