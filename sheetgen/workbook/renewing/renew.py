"""A roster as the bytes of a workbook: a new file, or the one that it replaces with our parts renewed."""

import gc
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sheetgen import clock
from sheetgen.parsing.cells import Date
from sheetgen.roster.file_types.number_formats import DAYS_TO_1904, has_day
from sheetgen.roster.roster import Roster
from sheetgen.steps import Steps
from sheetgen.workbook.file import package
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.layout import ROSTER, roster_columns
from sheetgen.workbook.renewing.base import RENEWED, Base
from sheetgen.workbook.renewing.blanks import advice_on_blanks
from sheetgen.workbook.renewing.carrying.steps import StepFailed, carry_over
from sheetgen.workbook.renewing.catalogues import write_lent_columns, write_own_columns
from sheetgen.workbook.renewing.old.workbook import OldWorkbook
from sheetgen.workbook.renewing.open_xml.parts import DamagedFile
from sheetgen.workbook.renewing.renewal import Renewal
from sheetgen.workbook.writing import lay_out

Lent = tuple[Base, Collection[str]]  # another workbook, and the headers of own columns in its catalogues

_MANY_PERSONAS = 200
_DOUBTFUL = "Check {}: the cells that it counts on have moved."
_BROKEN = "{}, whose cells are gone or no longer lie together"
_REPLACED = "A newer value has replaced {}."
_OUTDATED = (
    "Until the workbook is recalculated, {} shows an earlier result. In LibreOffice, press Ctrl+Shift+F9."
)
_UNPRINTED = "sheetgen cannot print {}. To have a portrait on her sheet, type the name of its file there."


@dataclass(frozen=True)
class Written:
    data: bytes
    notes: Sequence[str] = ()  # whole sentences
    lost: Sequence[str] = ()  # what only the base holds, such as "a note on the tab Rules (P9)"
    columns: Mapping[str, int] = field(default_factory=dict)  # the Roster's, by header


def write_workbook(
    roster: Roster,
    steps: Steps,
    base: Base | None = None,
    lent: Lent | None = None,
    columns: Mapping[str, int] | None = None,
) -> Written:
    """With a base, all that its users added is in the new workbook, or is named in `lost`.

    It gets the values of the `lent` columns too. Its Roster has these `columns`, or else those of the base.
    """
    if base is None or base.is_as_first_written:
        return _new(roster, steps, lent, columns)
    try:
        written = _renewed(roster, steps, OldWorkbook(base), lent, columns)
    except DamagedFile:  # in a part that reading the roster did not need
        lost = [f"the tab {tab}" for tab in base.snapshot.own_tabs]
        lost.append("any formulas, formats and notes, since a part of the file is damaged")
        return replace(_new(roster, steps, lent, columns), lost=lost)
    if len(roster.personas) > _MANY_PERSONAS:
        gc.collect()  # a renewal's objects refer to each other, and the next workbook needs their memory
    return written


def _new(roster: Roster, steps: Steps, lent: Lent | None, columns: Mapping[str, int] | None) -> Written:
    book = lay_out(replace(roster, own_tabs=[]), columns)
    _add_lent_columns(book, lent)
    if columns and book.roster_columns != roster_columns(roster.own_columns):
        book.workbook.properties.revision = RENEWED  # so that the next one keeps these places
    return Written(package.save(book, clock.now(), steps), columns=book.roster_columns)


def _renewed(
    roster: Roster, steps: Steps, old: OldWorkbook, lent: Lent | None, columns: Mapping[str, int] | None
) -> Written:
    own_tabs = [(old.base.snapshot.path, tab) for tab in old.tabs.own]
    book = lay_out(replace(roster, own_tabs=own_tabs), columns or _roster_columns_of(old))
    book.workbook.properties.revision = RENEWED
    write_own_columns(book, old)
    _add_lent_columns(book, lent)
    if old.xlsx.from_1904:
        _count_days_from_1904(book)
    new_parts = dict(package.parts_of(book, clock.now(), steps))
    advice = advice_on_blanks(old) if book.on_pages and not old.tabs.on_pages else []

    renewal = _carried_over(old, roster, book, new_parts)
    notes = [
        *advice,
        *renewal.relinker.doubtful.worded(_DOUBTFUL),
        *renewal.replaced.worded(_REPLACED),
        *renewal.outdated.worded(_OUTDATED),
        *renewal.unprinted.worded(_UNPRINTED),
    ]
    lost = [*renewal.lost.worded(), *renewal.relinker.broken.worded(_BROKEN)]
    return Written(package.zipped(renewal.saved(), book), notes, lost, book.roster_columns)


def _carried_over(old: OldWorkbook, roster: Roster, book: Book, new_parts: Mapping[str, bytes]) -> Renewal:
    """A step that fails may leave its work half done, so the renewal then starts again without that step."""
    failures: list[StepFailed] = []
    while True:
        renewal = Renewal(old, roster, book, new_parts)
        try:
            carry_over(renewal, failures)
        except StepFailed as failure:
            failures.append(failure)
            old = OldWorkbook(old.base)
        else:
            return renewal


def _roster_columns_of(old: OldWorkbook) -> dict[str, int]:
    """By header. Format 1 had another order, which is not kept."""
    columns: dict[str, int] = {}
    if old.format.number > 1 and ROSTER in old.tabs.ours:
        for column, header in old.headers(old.tabs.ours[ROSTER]).items():
            columns.setdefault(old.base.renamed.get(header, header), column)
    return columns


def _add_lent_columns(book: Book, lent: Lent | None) -> None:
    if lent is None:
        return
    lender, headers = lent
    if headers:
        write_lent_columns(book, OldWorkbook(lender), headers)
        book.workbook.properties.revision = RENEWED


def _count_days_from_1904(book: Book) -> None:
    """The users' own tabs count their days from then, so ours must."""
    for tab in book.tabs.values():
        for row in tab.cells.values():
            for column, cell in row.items():
                if isinstance(cell.value, Date) and has_day(cell.value.number_format):
                    row[column] = cell._replace(value=cell.value.number - DAYS_TO_1904)
