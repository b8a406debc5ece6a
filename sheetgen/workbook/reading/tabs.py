"""Tells a workbook's format, and which of its tabs are ours."""

from dataclasses import dataclass
from itertools import islice

from sheetgen.problems import Problem, either, refusal
from sheetgen.roster.file_types.grid import best_header
from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.rules.schema.rows import REQUIRED
from sheetgen.workbook.formats import stamp
from sheetgen.workbook.formats.migrations import format_of
from sheetgen.workbook.formats.record import Format
from sheetgen.workbook.layout import (
    ATTACK_TABLES,
    COMBAT_RATIO,
    DROPDOWNS,
    ENCOUNTER,
    FORMAT,
    FORMAT_LABEL,
    INPUTS,
    ON_PAGES_LABEL,
    ROSTER,
    RULES_TAB,
    STAMP,
    START,
)

_TOP_ROWS = 10
_TELLTALES = (ATTACK_TABLES, COMBAT_RATIO, INPUTS)  # every format has these
# The group's workbook lacks these tabs, so a player may give her own one such a title. Ours has this text.
_TEXT_ON = {START: "EXP: ", ENCOUNTER: "Fair fight, by the book", DROPDOWNS: "The names that the dropdowns"}
_GROUP_LACKS_DROPDOWNS_FROM = 4  # a format


@dataclass(frozen=True)
class Tabs:
    format: Format
    ours: dict[str, str]  # from our title to the tab's title in this file
    pages: list[str]
    own: list[str]
    on_pages: bool = False  # the group types on its pages


def find_tabs(xlsx: Xlsx) -> Tabs | None:
    """None for a workbook that is not sheetgen's."""
    if (label := _format_label(xlsx)) is None:
        return None
    rules_tab, format = label
    ours = {title: tab for title in format.tabs if (tab := _titled(xlsx.tabs, title))}
    ours = {title: tab for title, tab in ours.items() if _is_ours(xlsx, title, tab, format)}
    ours[RULES_TAB] = rules_tab
    rest = [tab for tab in xlsx.tabs if tab not in ours.values()]
    pages = [tab for tab in rest if _is_page(xlsx, tab, format)]
    own = [tab for tab in rest if tab not in pages]
    on_pages = any(ON_PAGES_LABEL in row.cells.values() for row in islice(xlsx.rows(rules_tab), _TOP_ROWS))
    if ROSTER not in ours and not on_pages:
        ours[ROSTER] = roster_tab(xlsx, own, [])
        own.remove(ours[ROSTER])
    return Tabs(stamp.as_written(xlsx, ours.get(STAMP, STAMP), format), ours, pages, own, on_pages)


def roster_tab(xlsx: Xlsx, tabs: list[str], warnings: list[Problem]) -> str:
    """The one among these tabs that holds the roster."""
    if len(tabs) == 1:
        return tabs[0]
    if not tabs:
        raise refusal(xlsx.path, "the Roster tab is missing.")
    headers = {tab: best_header(xlsx.rows(tab)).headers for tab in tabs}
    rosters = [tab for tab in tabs if set(REQUIRED) <= headers[tab]]
    named = _titled(rosters, ROSTER)
    if len(rosters) > 1 and not named:
        advice = "Name one of them Roster, or join them."
        raise refusal(xlsx.path, f"the roster could be on the tab {either(rosters)}. {advice}")
    chosen = named or max(rosters or tabs, key=lambda tab: (len(headers[tab]), any(xlsx.rows(tab))))
    warnings += [
        Problem(f"the tab {tab} looks like a roster too, but only {chosen} is read.", str(xlsx.path))
        for tab in rosters
        if tab != chosen
    ]
    return chosen


def _titled(tabs: list[str], title: str) -> str | None:
    """Numbers can export the tab Roster as "Roster - Table 1"."""
    return title if title in tabs else next((tab for tab in tabs if tab.startswith(f"{title} - ")), None)


def _is_ours(xlsx: Xlsx, title: str, tab: str, format: Format) -> bool:
    always_had_it = title == DROPDOWNS and format.number < _GROUP_LACKS_DROPDOWNS_FROM
    if title not in _TEXT_ON or always_had_it:
        return True
    texts = (text for row in islice(xlsx.rows(tab), _TOP_ROWS) for text in row.texts.values())
    return any(text.startswith(_TEXT_ON[title]) for text in texts)


def _format_label(xlsx: Xlsx) -> tuple[str, Format] | None:
    """The tab that states the format, which is the Rules tab under any name, and that format."""
    for tab in sorted(xlsx.tabs, key=lambda tab: tab != RULES_TAB):
        for row in islice(xlsx.rows(tab), _TOP_ROWS):
            match list(row.cells.values()):
                case [label, int(number), *_] if label == FORMAT_LABEL and number > FORMAT:
                    message = (
                        f"this workbook is in format {number}, from a newer sheetgen; this one reads up "
                        f"to {FORMAT}. Upgrade sheetgen."
                    )
                    raise refusal(xlsx.path, message)
                case [label, int(number), *_] if label == FORMAT_LABEL and number > 0:
                    return tab, format_of(number)
    if all(_titled(xlsx.tabs, title) for title in _TELLTALES):
        message = (
            f'the Rules tab, or its "{FORMAT_LABEL}" line, is missing. '
            "Undo that change, or save the Roster tab as a CSV to use the book's rules."
        )
        raise refusal(xlsx.path, message)
    return None


def _is_page(xlsx: Xlsx, tab: str, format: Format) -> bool:
    texts = (text for row in islice(xlsx.rows(tab), _TOP_ROWS) for text in row.texts.values())
    return any(text.startswith(format.page_hint) for text in texts)
