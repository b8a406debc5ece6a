"""Finds the cells of one of sheetgen's tabs that hold something of a user's, beyond a persona's values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sheetgen.roster.file_types.xlsx import is_picture
from sheetgen.workbook.file.fingerprints import comparable
from sheetgen.workbook.file.xml_tree import Element
from sheetgen.workbook.renewing.old.released import ROSTER_TITLES
from sheetgen.workbook.renewing.old.workbook import OldWorkbook, Typed
from sheetgen.workbook.renewing.open_xml.references import Cell
from sheetgen.workbook.renewing.open_xml.styles import Marks

_TITLE_BY_NUMBERS = re.compile("Table [0-9]+")  # that program can export one above a tab


@dataclass(frozen=True)
class UsersCell:
    place: Cell
    element: Element
    style_id: int
    value: str
    formula: str  # blank unless it is a user's
    marks: Marks
    typed: Typed | None  # if one of a persona's values is typed here
    is_in_own_column: bool  # of the Roster or a catalogue, under its header
    is_own: bool  # in such a column, or on such a line of a page
    is_note: bool  # sheetgen neither wrote its content nor reads it
    is_formatted: bool  # parts of its text have looks of their own
    is_picture: bool
    has_our_look: bool

    def says(self, value: str) -> bool:
        """A number, or a formula's result, may have been saved with other digits."""
        if self.formula or self.element.get("t", "n") == "n":
            return comparable(self.value) == comparable(value)
        return self.value == value


def users_cells(old: OldWorkbook, tab: str) -> Iterator[UsersCell]:
    our_tab = old.our_tab(tab)
    authorship = our_tab.authorship
    own_columns = old.own_columns(tab)
    header_row = old.header(tab).number if old.is_typed_roster(tab) else 0
    for place, element in our_tab.sheet.cells.items():
        if place[0] == 1 and _TITLE_BY_NUMBERS.fullmatch(our_tab.texts.get(place, "")):
            continue
        style_id = int(element.get("s", 0))
        typed = old.inputs.get((tab, place))
        formula = our_tab.users_formulas.get(place, "")
        marks = authorship.marks(place, style_id)
        is_in_own_column = place[1] in own_columns and place[0] > header_row
        is_own = typed.header in old.base.snapshot.own_columns if typed else is_in_own_column
        is_note = not typed and place[0] != header_row and _is_note(old, tab, place, header_row)
        is_formatted = old.strings.is_formatted(element)
        has_picture = is_picture(element)
        has_own_format = is_in_own_column or (is_own and not old.looks.shows_as_typed(style_id))
        if formula or marks or has_own_format or is_note or is_formatted or has_picture:
            yield UsersCell(
                place=place,
                element=element,
                style_id=style_id,
                value=old.strings.value(element),
                formula=formula,
                marks=marks,
                typed=typed,
                is_in_own_column=is_in_own_column,
                is_own=is_own,
                is_note=is_note,
                is_formatted=is_formatted,
                is_picture=has_picture,
                has_our_look=authorship.gave_a_look(place, style_id),
            )


def _is_note(old: OldWorkbook, tab: str, place: Cell, header_row: int) -> bool:
    our_tab = old.our_tab(tab)
    style_id = our_tab.sheet.style_at(place)
    if place in our_tab.users_formulas:
        return not our_tab.authorship.is_input(place, style_id)
    text = our_tab.texts.get(place)
    if text is None:
        return False
    is_above_the_headers = place[0] < header_row
    if is_above_the_headers and old.blueprint is None and old.format.number > 1:
        return text not in ROSTER_TITLES  # there, even her notes have the look of our bands
    return not (
        our_tab.authorship.is_input(place, style_id) or our_tab.authorship.wrote_text(place, style_id, text)
    )
