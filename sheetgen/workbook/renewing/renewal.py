"""What the steps of one renewal share."""

from collections.abc import Iterator, Mapping

from sheetgen.roster.roster import Roster
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.package import STYLES
from sheetgen.workbook.file.xml_tree import Element, new_element, parse
from sheetgen.workbook.renewing.findings import Findings
from sheetgen.workbook.renewing.moving.moves import Moves
from sheetgen.workbook.renewing.moving.relinking import Relinker
from sheetgen.workbook.renewing.new_tab import NewTab
from sheetgen.workbook.renewing.old.workbook import OldWorkbook
from sheetgen.workbook.renewing.open_xml.looks import Looks
from sheetgen.workbook.renewing.open_xml.parts import LINK_ID, LINKS
from sheetgen.workbook.renewing.open_xml.styles import Styles
from sheetgen.workbook.renewing.stale import stale_cells


class Renewal:
    """`new_parts` are those of `book`, as a new file would have them."""

    def __init__(self, old: OldWorkbook, roster: Roster, book: Book, new_parts: Mapping[str, bytes]) -> None:
        self.old = old
        self.parts = old.parts  # they become the new file
        self.book = book
        self.new_parts = new_parts
        self.stale = stale_cells(old, roster)
        self.moves = Moves(old, book, len(roster.personas))
        self.relinker = Relinker(old, self.moves)
        self.styles = Styles(old.parts.tree(old.styles_part), old.looks, Looks(parse(new_parts[STYLES])))
        self.new_tabs = {title: self._add_tab(title) for title in book.tabs}
        self.filters: dict[str, str] = {}  # by title, the cells that have a user's filter buttons

        self.lost = Findings()  # what only the old file holds
        self.replaced = Findings()  # formulas that a newer value has replaced
        self.outdated = Findings()  # formulas that show an earlier result
        self.unprinted = Findings()  # pictures in Portrait cells

    def link_to(self, title: str, part: str, kind: str, tag: str) -> Element:
        """Links a new tab to a part of this kind, and gives the element by which the tab must name it."""
        link_id = self.parts.link(self.new_tabs[title].part, f"{LINKS}/{kind}", f"/{part}")
        return new_element(tag, **{LINK_ID: link_id})

    def saved(self) -> Iterator[tuple[str, bytes]]:
        """The name and the bytes of each part of the new file."""
        return self.parts.saved({tab.part: tab.as_xml for tab in self.new_tabs.values()})

    def _add_tab(self, title: str) -> NewTab:
        xml = self.new_parts[self.book.tabs[title].sheet.path.removeprefix("/")]
        part = self.parts.free_name("xl/worksheets/sheet{}.xml")
        self.parts.write(part, xml, "worksheet")
        return NewTab(part, xml, self.styles)
