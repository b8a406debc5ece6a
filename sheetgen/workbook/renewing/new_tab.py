"""One of sheetgen's tabs in the new workbook, while what users added goes onto it."""

from functools import cache, cached_property
from typing import NamedTuple

from sheetgen.workbook.file.xml_tree import Element, dump, parse
from sheetgen.workbook.renewing.open_xml.references import Cell
from sheetgen.workbook.renewing.open_xml.sheet import Sheet
from sheetgen.workbook.renewing.open_xml.strings import Strings
from sheetgen.workbook.renewing.open_xml.styles import Styles

_NO_CELLS = b"<sheetData/>"


class NewCell(NamedTuple):
    """As sheetgen wrote it."""

    style_id: int
    value: str
    is_input: bool
    is_result: bool


class NewTab:
    """Its cells are many, so they are parsed only if something of a user's goes among them."""

    def __init__(self, part: str, xml: bytes, styles: Styles) -> None:
        self.part = part  # its name in the file
        self.users_cells: set[Cell] = set()  # those that have been given a user's content
        self._styles = styles
        start = xml.index(b"<sheetData>")
        end = xml.rindex(b"</sheetData>") + len(b"</sheetData>")
        self._unparsed_cells = memoryview(xml)[start:end]
        self.settings = Sheet(parse(xml[:start] + _NO_CELLS + xml[end:]))  # all but its cells
        self._xml = xml
        self._settings_as_written = dump(self.settings.root)
        styles.renumber_our_rules(self.settings.root)
        self.as_written = cache(self._read)

    @cached_property
    def sheet(self) -> Sheet:
        """With its cells."""
        root = self.settings.root
        whole = parse(self.as_xml())
        root.replace(root.find("{*}sheetData"), whole.find("{*}sheetData"))
        self._unparsed_cells = memoryview(_NO_CELLS)
        return Sheet(root)

    def cell_to_change(self, place: Cell) -> Element:
        self.as_written(place)  # remembered now, for another old cell that comes to the same place
        return self.sheet.cell(place)

    def as_xml(self) -> bytes:
        settings = dump(self.settings.root)
        if settings == self._settings_as_written:  # as for the largest tabs, which are then not copied
            return self._xml
        return settings.replace(_NO_CELLS, self._unparsed_cells, 1)

    def _read(self, place: Cell) -> NewCell:
        style_id = self.sheet.style_at(place)
        value = Strings([]).value(self.sheet.cells.get(place))
        return NewCell(
            style_id, value, self._styles.new.look(style_id).is_input, self.sheet.has_formula(place)
        )
