"""An .xlsx file as a snapshot: one of ours, read by its own format and then migrated, or the user's own."""

import zlib
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError
from zipfile import BadZipFile

from sheetgen.fights.plans import Plans
from sheetgen.problems import Problem
from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.roster.snapshot import Snapshot, digest_of
from sheetgen.roster.table.records import RosterTable
from sheetgen.roster.table.tabs import table_of
from sheetgen.rules.rulebook import Rulebook
from sheetgen.workbook.file.packed_text import read_packed
from sheetgen.workbook.file.seal import is_untouched
from sheetgen.workbook.formats.migrations import migrated
from sheetgen.workbook.layout import ENCOUNTER, MEMORY, ROSTER
from sheetgen.workbook.reading.fights import read_plans
from sheetgen.workbook.reading.house_rules import read_house_rules
from sheetgen.workbook.reading.page_records import PageRecords
from sheetgen.workbook.reading.pages import read_pages
from sheetgen.workbook.reading.stored_results import disagreements
from sheetgen.workbook.reading.tabs import find_tabs, roster_tab


def read_workbook(path: Path, data: bytes) -> Snapshot:
    xlsx = Xlsx(path, data)
    warnings: list[Problem] = []
    if (tabs := find_tabs(xlsx)) is None:
        tab = roster_tab(xlsx, xlsx.tabs, warnings)
        others = [other for other in xlsx.tabs if other != tab and any(xlsx.rows(other))]
        return table_of(xlsx, tab).snapshot(warnings, own_tabs=others)

    untouched = is_untouched(data)
    pages = read_pages(xlsx, tabs, warnings) if tabs.on_pages or not untouched else []
    house_rules = read_house_rules(xlsx, tabs)
    table: PageRecords | RosterTable
    if tabs.on_pages:
        typed_on = [page for page in pages if page.map.typed]
        table = PageRecords(path, typed_on, tabs.format.roster, Rulebook(house_rules))
    else:
        table = table_of(xlsx, tabs.ours[ROSTER], tabs.format.roster)
    plans = read_plans(xlsx, tabs.ours[ENCOUNTER], warnings) if ENCOUNTER in tabs.ours else Plans()
    if not untouched:
        warnings += disagreements(xlsx, tabs, table, pages, house_rules, plans)
    snapshot = table.snapshot(
        warnings,
        format=tabs.format.number,
        own_tabs=tabs.own,
        house_rules=house_rules,
        plans=plans,
        data=data,
        digest=digest_of(data),
        untouched=untouched,
        modified=None if untouched else _modified(xlsx),
        memory=read_packed(xlsx, tabs.ours.get(MEMORY, MEMORY)) if MEMORY in tabs.format.tabs else None,
    )
    return migrated(snapshot, tabs.format)


def _modified(xlsx: Xlsx) -> datetime | None:
    """None if the program that saved it did not say when. Some leave the time that sheetgen wrote."""
    part = dict(xlsx.archive.links().values()).get("core-properties")
    with suppress(ValueError, OverflowError, ParseError, BadZipFile, zlib.error):
        properties = xlsx.archive.whole(part) if part else Element("")
        modified = properties.findtext("{*}modified", "")
        if modified != properties.findtext("{*}created"):
            return datetime.fromisoformat(modified).astimezone(UTC)
    return None
