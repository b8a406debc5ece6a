"""The XML of one tab."""

from bisect import bisect
from functools import cached_property

from sheetgen.workbook.file.xml_tree import Element, child, insert, new_element
from sheetgen.workbook.renewing.references import Cell, Reference, address_of, cell_at, rewritten

# The settings that follow the cells, in the order that they must have.
_ORDER = ("cols", "sheetData", "sheetProtection", "autoFilter", "mergeCells", "conditionalFormatting",
          "dataValidations", "hyperlinks", "printOptions", "pageMargins", "pageSetup", "headerFooter",
          "rowBreaks", "colBreaks", "drawing", "legacyDrawing", "tableParts", "extLst")  # fmt: skip


class Sheet:
    def __init__(self, root: Element) -> None:
        self.root = root

    def setting(self, name: str) -> Element:
        return child(self.root, name, _ORDER)

    def add(self, setting: Element) -> None:
        insert(self.root, setting, _ORDER)

    @cached_property
    def rows(self) -> dict[int, Element]:
        rows, number = {}, 0
        for row in self.root.iterfind("{*}sheetData/{*}row"):
            rows[number := int(row.get("r", number + 1))] = row
        return rows

    @cached_property
    def cells(self) -> dict[Cell, Element]:
        cells = {}
        for number, row in self.rows.items():
            at = 0
            for cell in row.iterchildren("{*}c"):
                at = cell_at(address)[1] if (address := cell.get("r")) else at + 1
                cells[number, at] = cell
        return cells

    @cached_property
    def formulas(self) -> dict[Cell, str]:
        """A shared formula is spelt out for each of its cells."""
        elements = {
            place: found
            for place, cell in self.cells.items()
            if len(cell) and (found := cell.find("{*}f")) is not None
        }
        first = {
            found.get("si"): place
            for place, found in elements.items()
            if found.get("t") == "shared" and found.text
        }
        return {
            place: found.text or _filled(elements[source].text, source, place)
            for place, found in elements.items()
            if (source := place if found.text else first.get(found.get("si")))
        }

    def has_formula(self, place: Cell) -> bool:
        return place in self.cells and self.cells[place].find("{*}f") is not None

    def filled_by(self, place: Cell) -> list[Cell]:
        """A formula's own cell, and those that it spills into."""
        formula = self.cells[place].find("{*}f")
        if formula.get("t") != "array" or ":" not in formula.get("ref", ""):
            return [place]
        return list(filter(Reference("", formula.get("ref")).has, self.cells))

    def column(self, at: int) -> Element | None:
        spans = self.root.iterfind("{*}cols/*")
        return next((span for span in spans if int(span.get("min")) <= at <= int(span.get("max"))), None)

    def style_at(self, place: Cell) -> int:
        if (cell := self.cells.get(place)) is not None:
            return int(cell.get("s", 0))
        return 0 if (column := self.column(place[1])) is None else int(column.get("style", 0))

    def cell(self, place: Cell) -> Element:
        """It is made if it is not there."""
        if place not in self.cells:
            number, at = place
            if number not in self.rows:
                before = bisect(sorted(self.rows), number)
                self.rows[number] = new_element("row", r=number)
                self.setting("sheetData").insert(before, self.rows[number])
            row, cell = self.rows[number], new_element("c", r=address_of(place), s=self.style_at(place))
            row.insert(bisect(row, at, key=lambda other: cell_at(other.get("r"))[1]), cell)
            self.cells[place] = cell
        return self.cells[place]


def set_formula(cell: Element, text: str) -> None:
    """It is then shared no longer."""
    formula = cell.find("{*}f")
    formula.text = text
    if formula.get("t") == "shared":
        formula.attrib.clear()


def _filled(formula: str, source: Cell, place: Cell) -> str:
    down, across = place[0] - source[0], place[1] - source[1]
    return rewritten(
        formula, lambda thing: thing.filled(down, across) if isinstance(thing, Reference) else thing
    )
