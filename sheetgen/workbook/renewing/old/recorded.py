"""Tells what sheetgen wrote on a tab from the workbook's blueprint."""

from collections.abc import Mapping
from functools import cache, cached_property

from sheetgen.workbook.file import fingerprints
from sheetgen.workbook.file.blueprint import BLACK, FORMULA, Blueprint, Look, TabBlueprint, WrittenCell
from sheetgen.workbook.file.xml_tree import Element
from sheetgen.workbook.renewing.old.alignment import Alignment
from sheetgen.workbook.renewing.old.authorship import fingerprint_of_check, fingerprint_of_colour_rule
from sheetgen.workbook.renewing.open_xml.colours import WHITE
from sheetgen.workbook.renewing.open_xml.looks import Looks
from sheetgen.workbook.renewing.open_xml.references import Cell, Reference, address_of, areas_in, cell_at
from sheetgen.workbook.renewing.open_xml.styles import BORDER, FILL, TEXT_COLOUR, Marks

_NO_LOOK = -1
_NOT_WRITTEN = WrittenCell(_NO_LOOK)


class Recorded:
    """An `Authorship`. `texts` are the fingerprints of the tab's texts and numbers as they stand now."""

    def __init__(
        self, blueprint: Blueprint, tab: TabBlueprint, texts: Mapping[Cell, str], looks: Looks
    ) -> None:
        self._blueprint = blueprint
        self._tab = tab
        self._looks = looks
        self._alignment = Alignment(tab.texts, ((text, place) for place, text in texts.items()))
        self._last_row = max(tab.rows, default=0)
        self._last_formulas = dict(tab.last_formulas)
        self._column_looks = {at: look for first, last, look in tab.columns for at in range(first, last + 1)}
        self._differences = cache(self._find_differences)

    def is_input(self, place: Cell, style_id: int) -> bool:
        is_above_the_first_row = self._origin(place)[0] < 1
        return self._look(self._written(place).look).is_input and not is_above_the_first_row

    def wrote_text(self, place: Cell, style_id: int, text: str) -> bool:
        fingerprint = fingerprints.of_text(text)
        return fingerprint == self._written(place).content or fingerprint in self._alignment.landmarks

    def wrote_formula(self, place: Cell, style_id: int, formula: str) -> bool:
        """One that is typed over a formula of ours counts as ours: the workbook's reader warns of it."""
        if self._written(place).content == FORMULA:
            return True
        # Inserted rows push our last formulas down.
        column = self._alignment.column(place[1])
        if column.is_inserted or column.number not in self._last_formulas:
            return False
        if not formula:  # it shares the formula of a cell above
            return True
        fingerprint = fingerprints.of_formula(formula)
        return fingerprint != "" and fingerprint == self._last_formulas[column.number]

    def gave_a_look(self, place: Cell, style_id: int) -> bool:
        return self._written(place).look != _NO_LOOK

    def marks(self, place: Cell, style_id: int) -> Marks:
        marks = self._differences(style_id, self._written(place).look)
        if not marks:
            return marks
        row, column = self._origin(place)
        if row > self._last_row and column in self._last_formulas:  # it may have been pushed down
            pushed = self._tab.rows[self._last_row][column]
            return marks & self._differences(style_id, pushed.look)
        return marks

    def wrote_link(self, place: Cell, style_id: int) -> bool:
        row, column = self._origin(place)
        return column > 0 and address_of((row, column)) in self._tab.links

    def wrote_check(self, check: Element, place: Cell, is_own: bool) -> bool:
        """It need not be this cell's own, since a cell that is cut and pasted takes its check along."""
        if fingerprint_of_check(check) not in self._tab.checks:
            return False
        origin = self._origin(place)
        return origin in self._checked or any(area.has(origin) for area in self._checked.values())

    def wrote_colour_rule(self, rule: Element) -> bool:
        return fingerprint_of_colour_rule(rule, self._looks) in self._tab.colour_rules

    @cached_property
    def _checked(self) -> dict[Cell, Reference]:
        """The areas that had a check, by their first cells."""
        return {cell_at(area.cells.partition(":")[0]): area for area in areas_in(self._tab.checked)}

    def _origin(self, place: Cell) -> Cell:
        return self._alignment.row(place[0]).number, self._alignment.column(place[1]).number

    def _written(self, place: Cell) -> WrittenCell:
        """What sheetgen wrote in the cell that now stands here."""
        row, column = self._alignment.row(place[0]), self._alignment.column(place[1])
        cells = self._tab.rows.get(row.number)
        written = cells.get(column.number) if cells else None
        if written is None:
            look = self._column_looks.get(column.number)
            return _NOT_WRITTEN if look is None else WrittenCell(look)
        return WrittenCell(written.look) if row.is_inserted or column.is_inserted else written

    def _look(self, number: int) -> Look:
        return Look() if number == _NO_LOOK else self._blueprint.looks[number]

    def _find_differences(self, style_id: int, written_look: int) -> Marks:
        """What the style has that the written look lacks. A look that was only taken away is no mark."""
        now, written = self._looks.look(style_id), self._look(written_look)
        marks = set(now.effects.split()) - set(written.effects.split())
        if now.fill not in ("", written.fill or WHITE):
            marks.add(FILL)
        if now.text_colour != written.text_colour and (now.text_colour != BLACK or FILL in marks):
            marks.add(TEXT_COLOUR)
        # Programs hand a line on to the cell on its other side, so it is not compared with this cell's.
        if not self._looks.line_colours(style_id).issubset(self._blueprint.line_colours):
            marks.add(BORDER)
        return frozenset(marks)


def likeliest_page(pages: list[TabBlueprint], texts: Mapping[Cell, str]) -> TabBlueprint:
    """A page may have been renamed or copied, so it is known by its texts. Its hidden map is one of them."""
    found = set(texts.values())
    return max(pages, key=lambda page: len(page.text_set & found) - len(page.text_set - found))
