"""Takes the user's own things from old workbooks into a new one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sheetgen.formula.values import Value
from sheetgen.roster.roster import Roster
from sheetgen.roster.snapshot import Snapshot
from sheetgen.workbook.carrying import catalogue_columns, left_behind
from sheetgen.workbook.carrying.copying import Copier
from sheetgen.workbook.carrying.formulas import Formulas, Unmovable
from sheetgen.workbook.carrying.old_workbook import OldWorkbook, Origin
from sheetgen.workbook.carrying.places import Places
from sheetgen.workbook.carrying.roster_cells import RosterCells
from sheetgen.workbook.file import openpyxl_adapter as adapter
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.layout import ENCOUNTER

__all__ = ["Carried", "Origin", "carry", "extras"]


@dataclass
class Carried:
    left: list[tuple[Path, str]] = field(default_factory=list)  # each thing, with the file that holds it
    notes: list[str] = field(default_factory=list)


def carry(book: Book, roster: Roster, origins: Sequence[Origin]) -> Carried:
    carried = Carried()
    if not origins:
        return carried
    labels = left_behind.labels_of(book)
    ours, cells = set(book.tabs), RosterCells(book, roster)
    for origin in origins:
        path = origin.snapshot.path
        old = OldWorkbook(origin, path.read_bytes())
        carried.left += [(path, thing) for thing in _carry(old, book, roster, cells, labels)]
    if cells.with_formulas and any(_differs(origin, roster) for origin in origins):
        carried.notes.append(
            f"Your formulas under {', '.join(sorted(cells.with_formulas))} keep their old results here and "
            "on paper, until you open the workbook and save it. In LibreOffice, press Ctrl+Shift+F9 first."
        )
    after = book.workbook.sheetnames.index(ENCOUNTER) + 1
    for at, title in enumerate((title for title in book.tabs if title not in ours), after):
        book.workbook.move_sheet(title, at - book.workbook.sheetnames.index(title))
    return carried


def extras(book: Book, snapshot: Snapshot) -> list[str]:
    """The notes, comments and charts on sheetgen's tabs of a workbook that `book` would replace unread."""
    old = OldWorkbook(Origin(snapshot, {}, ()), snapshot.path.read_bytes())
    if (opened := old.open()) is None:
        return ["any formulas, formats and notes"]
    comments = [cell.coordinate for cell in adapter.cells_of(opened[old.roster_tab]) if cell.comment]
    return [
        *_comments(old, comments),
        *left_behind.attachments(old),
        *left_behind.notes(old, opened, left_behind.labels_of(book)),
    ]


def _comments(old: OldWorkbook, cells: list[str]) -> list[str]:
    return [f"a comment on the tab {old.roster_tab} ({left_behind.listed(cells)})"] if cells else []


def _carry(
    old: OldWorkbook, book: Book, roster: Roster, cells: RosterCells, labels: set[Value]
) -> Iterator[str]:
    """Gives what is left behind."""
    if (opened := old.open()) is None:
        yield from (f"the tab {tab}" for tab in old.origin.tabs)
        yield "any formulas, formats and notes"
        return
    yield from catalogue_columns.carry(old, book, labels)
    sources = [sheet for sheet in opened.worksheets if sheet.title in old.origin.tabs]
    tabs = {source.title: book.add_own_tab(source.title) for source in sources}
    places = Places(old, book, roster.personas, {title: tab.sheet.title for title, tab in tabs.items()})
    lost_names = _carry_names(opened.defined_names, book.workbook.defined_names, Formulas(places, tabs, ()))
    formulas = Formulas(places, tabs, lost_names)
    copier = Copier(old, formulas)
    for source in sources:
        _carry_names(source.defined_names, tabs[source.title].sheet.defined_names, formulas)
        copier.own_tab(source, tabs[source.title])
    if formulas.reach_our_tabs and (_differs(old.origin, roster) or not old.is_current):
        for tab in tabs.values():  # LibreOffice would go on showing a stored result that is out of date
            tab.results.clear()
    yield from _comments(old, cells.carry(old, opened[old.roster_tab], places, copier))
    for title, frozen in copier.frozen.items():
        where = f"{title} ({left_behind.listed(frozen)})"
        yield f"a formula on the tab {where}, now a plain value, since its cells are gone or rearranged"
    yield from left_behind.attachments(old)
    yield from left_behind.notes(old, opened, labels)


def _carry_names(old: Any, new: Any, formulas: Formulas) -> list[str]:
    """Gives the defined names that are lost."""
    for name, definition in old.items():
        if name not in new and not name.startswith("_xl"):
            with suppress(Unmovable):
                moved = copy(definition)
                moved.attr_text = formulas.moved(definition.attr_text, "")
                new[name] = moved
    return [name for name in old if name not in new]


def _differs(origin: Origin, roster: Roster) -> bool:
    """Whether any figure may have changed since the old workbook was saved."""
    snapshot = origin.snapshot
    old = [(record.cells, record.own) for record in snapshot.records]
    new = [(dict(persona.cells), dict(persona.own)) for persona in roster.personas]
    return (old, snapshot.house_rules, snapshot.plans) != (new, roster.rulebook.differences, roster.plans)
