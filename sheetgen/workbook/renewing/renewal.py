"""What the steps of one renewal share."""

from collections.abc import Mapping

from sheetgen.roster.roster import Roster
from sheetgen.workbook.file.book import Book
from sheetgen.workbook.file.package import STYLES
from sheetgen.workbook.file.xml_tree import parse
from sheetgen.workbook.renewing.base import OldWorkbook
from sheetgen.workbook.renewing.moves import Moves
from sheetgen.workbook.renewing.relinking import Findings, Relinker
from sheetgen.workbook.renewing.sheet import Sheet
from sheetgen.workbook.renewing.stale import stale_cells
from sheetgen.workbook.renewing.strings import Strings
from sheetgen.workbook.renewing.styles import Styles


class Renewal:
    """`new_parts` are those of `book`, as a new file would have them."""

    def __init__(self, old: OldWorkbook, roster: Roster, book: Book, new_parts: Mapping[str, bytes]) -> None:
        self.old, self.book, self.new_parts = old, book, new_parts
        self.stale = stale_cells(old, roster)
        self.moves = Moves(old, book, len(roster.personas))
        self.relinker = Relinker(old, self.moves)
        self.styles = Styles(old.parts.tree(old.styles_part), old.looks, parse(new_parts[STYLES]))
        self.strings = Strings(old)
        self.lost, self.replaced, self.outdated = Findings(), Findings(), Findings()
        self.opened: dict[str, Sheet] = {}  # the new tabs that get something of hers
        self.part_of: dict[str, str] = {}  # each new tab's name in her file
        for title in book.tabs:
            self.part_of[title] = old.parts.free_name("xl/worksheets/sheet{}.xml")
            old.parts.write(self.part_of[title], self.new_xml(title), "worksheet")

    def new_xml(self, title: str) -> bytes:
        return self.new_parts[self.book.tabs[title].sheet.path[1:]]

    def sheet(self, title: str) -> Sheet:
        if title not in self.opened:
            self.opened[title] = Sheet(parse(self.new_xml(title)))
            self.styles.renumber_our_rules(self.opened[title].root)
        return self.opened[title]
