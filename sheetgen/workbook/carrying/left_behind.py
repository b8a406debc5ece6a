"""Names what a renewed workbook does not carry."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from openpyxl.worksheet.cell_range import MultiCellRange

from sheetgen.formula.addresses import letter
from sheetgen.formula.values import Value
from sheetgen.roster.snapshot import ID_HEADER
from sheetgen.rules.rulebook import CATALOGUES
from sheetgen.rules.topics.identity import NAME
from sheetgen.workbook.carrying.old_workbook import OldWorkbook
from sheetgen.workbook.file import openpyxl_adapter as adapter
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.layout import ENCOUNTER, FIRST_ROW, HEADER_ROW, MEMORY, ROSTER, RULES_TAB, START

_MOST_CELLS = 5
_ATTACHED = {"drawing": "a chart or a picture", "pivotTable": "a pivot table", "ctrlProp": "a button"}
_EXTENSION = re.compile(rb"<x14:(?:dataValidation|cfRule|sparkline)\b")


def listed(cells: Sequence[str]) -> str:
    more = f" and {len(cells) - _MOST_CELLS} more" if len(cells) > _MOST_CELLS else ""
    return ", ".join(cells[:_MOST_CELLS]) + more


def labels_path(format_number: int) -> Path:
    """All that a workbook of an earlier format had as plain text on its own tabs, a line for each."""
    return Path(__file__).with_name(f"labels-{format_number}.txt")


def labels_of(book: Book) -> set[Value]:
    """What sheetgen itself puts on its tabs. Call it before anything of the user's is added."""
    tabs = [tab for title, tab in book.tabs.items() if title != ROSTER]
    cells = [cell for tab in tabs for cell in adapter.cells_of(tab.sheet)]
    cells += [cell for row in book.tabs[ROSTER].sheet[1 : FIRST_ROW - 1] for cell in row]
    return {cell.value for cell in cells if cell.data_type == "s"}


def attachments(old: OldWorkbook) -> Iterator[str]:
    archive = old.xlsx.archive
    for tab in (*old.ours.values(), *old.pages, *old.origin.tabs):
        part = old.xlsx.parts[tab]
        links = archive.links(part).values()
        kinds = {kind for kind, name in links if kind != "drawing" or len(archive.whole(name))}
        yield from (f"{thing} on the tab {tab}" for kind, thing in _ATTACHED.items() if kind in kinds)
        if tab in old.origin.tabs and any(map(_EXTENSION.search, archive.blocks(part))):
            yield f"some dropdowns, colour rules or sparklines on the tab {tab}"
    main_part = dict(archive.links().values())["officeDocument"]
    if "vbaProject" in dict(archive.links(main_part).values()):
        yield "its macros"


def notes(old: OldWorkbook, opened: Any, labels: set[Value]) -> Iterator[str]:
    """Text, sums and comments that were put on sheetgen's tabs, and copies of its pages."""
    known = _known_texts(old, labels)
    on_start = (
        {value for row in old.xlsx.rows(old.ours[START]) for value in row.cells.values()}
        if START in old.ours
        else set(old.pages)
    )
    yield from (
        f"the tab {page}, a copied or renamed persona page" for page in old.pages if page not in on_start
    )
    for title, tab in (*old.ours.items(), *((None, page) for page in old.pages)):
        if title == ROSTER:
            cells = list(_around_the_roster(old, known))
        elif title == MEMORY:
            continue
        else:
            cells = list(dict.fromkeys(_notes_on(old, title, opened[tab], known)))
        if cells:
            yield f"a note on the tab {tab} ({listed(cells)})"


def _known_texts(old: OldWorkbook, labels: set[Value]) -> set[str]:
    snapshot = old.origin.snapshot
    known = labels | {record.cells.get(NAME.header, "") for record in snapshot.records}
    known |= {name for _, name in snapshot.house_rules}
    known |= {value for cells in snapshot.house_rules.values() for value in (cells or {}).values()}
    known.update(*snapshot.plans.rows, snapshot.plans.party, [snapshot.plans.picked])
    if old.format:
        known |= {value for table in old.format.tables for row in table.rows for value in row}
        if not old.is_current:
            known |= set(labels_path(old.format.number).read_text("utf-8").splitlines())
    return {value.casefold() for value in known if isinstance(value, str)}


def _around_the_roster(old: OldWorkbook, known: set[str]) -> Iterator[str]:
    table = {old.header.number, *(record.row for record in old.origin.snapshot.records)}
    for row in old.xlsx.rows(old.roster_tab):
        for at, text in row.texts.items() if row.number not in table else ():
            if not (
                at in row.formulas or text.casefold() in known or old.roster_headers.get(at) == ID_HEADER
            ):
                yield f"{letter(at)}{row.number}"


def _notes_on(old: OldWorkbook, title: str | None, sheet: Any, known: set[str]) -> Iterator[str]:
    """`title` is None for a persona page."""
    yield from (cell.coordinate for cell in adapter.cells_of(sheet) if cell.comment)
    takes_numbers = title in (RULES_TAB, ENCOUNTER, *(table.title for table in CATALOGUES))
    is_laid_out = title in (None, START, RULES_TAB)
    # The other tabs are locked, and full of formulas that are slow to read.
    rows = list(islice(old.xlsx.rows(sheet.title), None if takes_numbers or is_laid_out else HEADER_ROW))
    printed = is_laid_out and sheet.print_area and MultiCellRange(sheet.print_area.rpartition("!")[2])
    hidden = old.xlsx.hidden_columns(sheet.title) if printed else set()
    for row in rows:
        for at, value in row.cells.items():
            cell = f"{letter(at)}{row.number}"
            if at in row.formulas:
                is_ours = not printed or at in hidden or cell in printed
            elif at == 1 and (row.number == 1 or title == START):  # a title, a picked name or a link
                is_ours = not printed or cell in printed
            else:
                is_ours = value.casefold() in known if isinstance(value, str) else takes_numbers
            if not is_ours:
                yield cell
