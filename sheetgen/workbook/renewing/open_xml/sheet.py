"""The XML of one tab."""

from bisect import bisect
from functools import cached_property

from sheetgen.workbook.file.xml_tree import TRUE, Element, child, insert, new_element
from sheetgen.workbook.renewing.open_xml.formulas import filled
from sheetgen.workbook.renewing.open_xml.references import Cell, Reference, address_of, areas_in, cell_at

# A tab's settings, in the order that they must have.
_ORDER = ("cols", "sheetData", "sheetProtection", "autoFilter", "mergeCells", "conditionalFormatting",
          "dataValidations", "hyperlinks", "printOptions", "pageMargins", "pageSetup", "headerFooter",
          "rowBreaks", "colBreaks", "ignoredErrors", "drawing", "legacyDrawing", "tableParts",
          "extLst")  # fmt: skip


class Sheet:
    def __init__(self, root: Element) -> None:
        self.root = root

    def setting(self, name: str) -> Element:
        """It is made if it is not there."""
        return child(self.root, name, _ORDER)

    def add(self, setting: Element) -> None:
        insert(self.root, setting, _ORDER)

    @cached_property
    def rows(self) -> dict[int, Element]:
        """By number. A row that does not give its number follows the one before it."""
        rows, number = {}, 0
        for row in self.root.iterfind("{*}sheetData/{*}row"):
            number = int(row.get("r", number + 1))
            rows[number] = row
        return rows

    @cached_property
    def cells(self) -> dict[Cell, Element]:
        cells = {}
        for number, row in self.rows.items():
            column = 0
            for cell in row.iterchildren("{*}c"):
                address = cell.get("r")
                column = cell_at(address)[1] if address else column + 1
                cells[number, column] = cell
        return cells

    @cached_property
    def formulas(self) -> dict[Cell, str]:
        """A shared formula, which only its first cell spells out, is spelt out for each of its cells."""
        elements = {}
        if self.root.find(".//{*}f") is not None:
            found = ((place, cell.find("{*}f")) for place, cell in self.cells.items())
            elements = {place: element for place, element in found if element is not None}
        first_of_group = {element.get("si"): place for place, element in elements.items() if element.text}
        formulas = {}
        for place, element in elements.items():
            if element.text:
                formulas[place] = element.text
            elif element.get("t") == "shared" and element.get("si") in first_of_group:
                first = first_of_group[element.get("si")]
                formulas[place] = filled(elements[first].text, place[0] - first[0], place[1] - first[1])
        return formulas

    def has_formula(self, place: Cell) -> bool:
        return place in self.cells and self.cells[place].find("{*}f") is not None

    def filled_by(self, place: Cell) -> list[Cell]:
        """A formula's own cell, and those that it spills into."""
        formula = self.cells[place].find("{*}f")
        if formula.get("t") != "array" or ":" not in formula.get("ref", ""):
            return [place]
        spill = Reference("", formula.get("ref"))
        return [cell for cell in self.cells if spill.has(cell)]

    def column(self, number: int) -> Element | None:
        """The settings that hold for this column, and perhaps for its neighbours."""
        for settings in self.root.iterfind("{*}cols/*"):
            if int(settings.get("min")) <= number <= int(settings.get("max")):
                return settings
        return None

    def style_at(self, place: Cell) -> int:
        """A cell that is not there has its column's style."""
        if place in self.cells:
            return int(self.cells[place].get("s", 0))
        column = self.column(place[1])
        return 0 if column is None else int(column.get("style", 0))

    def is_hidden_row(self, number: int) -> bool:
        return number in self.rows and self.rows[number].get("hidden") in TRUE

    def is_out_of_sight(self, place: Cell) -> bool:
        """Whether the cell is in a hidden row or column, or lies under a merged cell."""
        column = self.column(place[1])
        if self.is_hidden_row(place[0]) or (column is not None and column.get("hidden") in TRUE):
            return True
        return any(merged.has(place) and place != merged.first for merged in self._merged)

    def cell(self, place: Cell) -> Element:
        """It is made if it is not there."""
        if place not in self.cells:
            row = self._row(place[0])
            cell = new_element("c", r=address_of(place), s=self.style_at(place))
            row.insert(bisect(row, place, key=lambda other: cell_at(other.get("r"))), cell)
            self.cells[place] = cell
        return self.cells[place]

    def _row(self, number: int) -> Element:
        if number not in self.rows:
            rows_above = bisect(sorted(self.rows), number)
            self.rows[number] = new_element("row", r=number)
            self.setting("sheetData").insert(rows_above, self.rows[number])
        return self.rows[number]

    @cached_property
    def _merged(self) -> list[Reference]:
        return areas_in(" ".join(merged.get("ref", "") for merged in self.root.iterfind("{*}mergeCells/*")))


def set_formula(cell: Element, text: str) -> None:
    """It is then shared no longer."""
    formula = cell.find("{*}f")
    formula.text = text
    if formula.get("t") == "shared":
        formula.attrib.clear()
