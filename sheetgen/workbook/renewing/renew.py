"""A roster as the bytes of a workbook: a new file, or the one that it replaces with our parts renewed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from sheetgen import clock
from sheetgen.parsing.cells import Date
from sheetgen.roster.file_types.number_formats import DAYS_TO_1904, has_day
from sheetgen.roster.roster import Roster
from sheetgen.steps import Steps
from sheetgen.workbook.file import package
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.xml_tree import remove
from sheetgen.workbook.layout import ROSTER
from sheetgen.workbook.renewing import attachments
from sheetgen.workbook.renewing.base import RENEWED, Base, OldWorkbook
from sheetgen.workbook.renewing.blanks import advice_on_blanks
from sheetgen.workbook.renewing.catalogues import write_own_columns
from sheetgen.workbook.renewing.own_cells import OwnCells
from sheetgen.workbook.renewing.parts import LINKS
from sheetgen.workbook.renewing.renewal import Renewal
from sheetgen.workbook.renewing.tab_list import TabList
from sheetgen.workbook.writing import lay_out

_DAMAGE = (LookupError, ValueError, SyntaxError)  # in parts that reading the roster did not need
_PROPERTIES = "http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties"


@dataclass(frozen=True)
class Written:
    data: bytes
    notes: Sequence[str] = ()  # whole sentences
    lost: Sequence[str] = ()  # what only the base holds, such as "a note on the tab Rules (P9)"


def write_workbook(
    roster: Roster, steps: Steps, base: Base | None = None, lent: tuple[Base, Collection[str]] | None = None
) -> Written:
    """With a base, all that its users added is in the new workbook, or is named in `lost`.

    `lent` is another workbook, and those of its own catalogue columns whose values this one gets too.
    """
    if base and not base.is_as_first_written:
        try:
            old = OldWorkbook(base)
            return _renewed(old, roster, _laid_out(roster, old, lent), steps)
        except _DAMAGE:
            lost = [*(f"the tab {tab}" for tab in base.snapshot.own_tabs), "any formulas, formats and notes"]
            return replace(write_workbook(roster, steps, None, lent), lost=lost)
    return Written(package.save(_laid_out(roster, None, lent), clock.now(), steps))


def _laid_out(roster: Roster, old: OldWorkbook | None, lent: tuple[Base, Collection[str]] | None) -> Book:
    columns = {}
    if old and old.format.number > 1 and ROSTER in old.tabs.ours:
        headers = old.headers(old.tabs.ours[ROSTER])
        columns = {old.base.renamed.get(header, header): at for at, header in reversed(headers.items())}
    own_tabs = [(old.base.snapshot.path, tab) for tab in old.tabs.own] if old else []
    book = lay_out(replace(roster, own_tabs=own_tabs), columns)
    if old:
        write_own_columns(book, old)
    if lent and lent[1]:
        write_own_columns(book, OldWorkbook(lent[0]), lent[1])
    if old or (lent and lent[1]):
        book.workbook.properties.revision = RENEWED
    if old and old.xlsx.from_1904:  # her own tabs count their days from then, so ours must
        for row in (row for tab in book.tabs.values() for row in tab.cells.values()):
            for at, cell in row.items():
                if isinstance(cell.value, Date) and has_day(cell.value.number_format):
                    row[at] = cell._replace(value=cell.value.number - DAYS_TO_1904)
    return book


def _renewed(old: OldWorkbook, roster: Roster, book: Book, steps: Steps) -> Written:
    renewal = Renewal(old, roster, book, dict(package.parts_of(book, clock.now(), steps)))
    advice = advice_on_blanks(old) if book.on_pages and not old.tabs.on_pages else []
    ours = [*old.titles, *old.tabs.pages]
    for tab in ours:
        attachments.keep_tables(renewal, tab)
    for tab in old.tabs_in_use:
        if tab in old.tabs.own:
            _keep_own_tab(renewal, tab)
        else:
            OwnCells(renewal, tab).keep()
    for tab in ours:
        attachments.keep_attachments(renewal, tab)
    attachments.keep_comments(renewal)
    for tab in renewal.moves.copied_pages:
        renewal.lost.add(f"the tab {tab}, a copy of a persona's page")
    renewal.relinker.other_parts([*(old.xlsx.parts[tab] for tab in old.tabs.own), *renewal.part_of.values()])
    TabList(renewal).write()
    renewal.styles.finish()
    renewal.strings.finish()
    _renew_records(renewal)
    return _with_remarks(package.zipped(old.parts.saved(), book), renewal, advice)


def _keep_own_tab(renewal: Renewal, tab: str) -> None:
    sheet = renewal.old.sheet(tab)
    renewal.relinker.own_tab(tab)
    renewal.styles.renumber_hers(sheet.root)
    for place in renewal.stale[tab] & sheet.formulas.keys():  # LibreOffice would go on showing its old result
        remove(*sheet.cells[place].findall("{*}v"))
        sheet.cells[place].attrib.pop("t", None)
    for cell in sheet.cells.values():
        renewal.strings.renumber(cell)


def _renew_records(renewal: Renewal) -> None:
    """The parts that describe the file as it was are replaced or dropped."""
    parts = renewal.old.parts
    parts.unlink(renewal.old.main, "calcChain", "volatileDependencies", "revisionHeaders", "usernames")
    parts.unlink("", "core-properties", "extended-properties", "extendedProperties", "thumbnail")
    for name, link_type, content_type in (
        ("docProps/core.xml", _PROPERTIES, "package.core-properties"),
        ("docProps/app.xml", f"{LINKS}/extended-properties", "officedocument.extended-properties"),
    ):
        parts.write(name, renewal.new_parts[name], f"application/vnd.openxmlformats-{content_type}+xml")
        parts.link("", link_type, name)


def _with_remarks(data: bytes, renewal: Renewal, advice: list[str]) -> Written:
    relinker, recalculate = renewal.relinker, "In LibreOffice, press Ctrl+Shift+F9."
    notes = [
        *advice,
        *relinker.doubtful.worded("Check {}: the cells that it counts on have moved."),
        *renewal.replaced.worded("A newer value has replaced {}."),
        *renewal.outdated.worded(
            f"Until the workbook is recalculated, {{}} shows an earlier result. {recalculate}"
        ),
    ]
    broken = relinker.broken.worded("{}, whose cells are gone or no longer lie together")
    return Written(data, notes, [*renewal.lost.worded(), *broken])
