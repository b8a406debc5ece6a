"""Guesses what sheetgen wrote on a tab from its looks, for a workbook that has no blueprint.

Formats 1 to 3 have none, and a later workbook can lose its own. Whatever is in doubt is taken for a user's,
so it is kept or named.
"""

import re
from functools import cache

from sheetgen.workbook.file.blueprint import BLACK, Look
from sheetgen.workbook.file.xml_tree import Element
from sheetgen.workbook.renewing.old.authorship import fingerprint_of_check
from sheetgen.workbook.renewing.old.released import RELEASED_CHECKS, Palette
from sheetgen.workbook.renewing.open_xml.colours import WHITE
from sheetgen.workbook.renewing.open_xml.looks import Looks
from sheetgen.workbook.renewing.open_xml.references import Cell
from sheetgen.workbook.renewing.open_xml.styles import BORDER, FILL, TEXT_COLOUR, Marks

_OUR_ERROR = re.compile(
    r"Pick one from the list\.|Type a (whole )?number (from -?[0-9,.]+|above [0-9,.]+, up) to [0-9,.]+\."
)
_LARGEST_PLAIN_TEXT = 10  # in points. Our larger inputs are bold.


class Guessed:
    """An `Authorship`. `palette` has the colours that this workbook was written in."""

    def __init__(self, palette: Palette, looks: Looks) -> None:
        self._palette = palette
        self._looks = looks
        self._text_colours = {look.text_colour for look in palette.looks}
        self._fills = {look.fill for look in palette.looks}
        self._marks = cache(self._find_marks)

    def is_input(self, place: Cell, style_id: int) -> bool:
        look = self._looks.look(style_id)
        return self._has_our_text_colour(look) and self._is_input(look)

    def wrote_text(self, place: Cell, style_id: int, text: str) -> bool:
        return self.gave_a_look(place, style_id)

    def wrote_formula(self, place: Cell, style_id: int, formula: str) -> bool:
        look = self._looks.look(style_id)
        return self._has_our_text_colour(look) and not self._is_input(look)

    def gave_a_look(self, place: Cell, style_id: int) -> bool:
        return self._has_our_text_colour(self._looks.look(style_id))

    def marks(self, place: Cell, style_id: int) -> Marks:
        return self._marks(style_id)

    def wrote_link(self, place: Cell, style_id: int) -> bool:
        return self.wrote_formula(place, style_id, "") and "u" in self._looks.look(style_id).effects.split()

    def wrote_check(self, check: Element, place: Cell, is_own: bool) -> bool:
        if check.get("type", "none") == "none":  # only help, which most of our cells have
            return True
        if check.get("error"):
            return bool(_OUR_ERROR.fullmatch(check.get("error")))
        # Google Sheets drops the error's text.
        return not is_own and fingerprint_of_check(check) in RELEASED_CHECKS

    def wrote_colour_rule(self, rule: Element) -> bool:
        _, fill = self._looks.rule_colours(rule)
        return rule.get("type") == "expression" and fill in self._palette.rule_fills

    def _has_our_text_colour(self, look: Look) -> bool:
        """Anybody may write in white, so that is ours only on a fill that we wrote it on."""
        if look.text_colour == WHITE:
            return any(ours[:2] == look[:2] for ours in self._palette.looks)
        return look.text_colour in self._text_colours

    def _is_input(self, look: Look) -> bool:
        """Some programs lock every cell, so an input is also told by its text colour on a fill."""
        input_colours = {ours.text_colour for ours in self._palette.looks if ours.is_input}
        return look.is_input or (look.text_colour in input_colours and look.fill != "")

    def _find_marks(self, style_id: int) -> Marks:
        look = self._looks.look(style_id)
        is_ours, is_input = self._has_our_text_colour(look), self._is_input(look)
        marks = set(look.effects.split())
        if is_ours and not is_input:  # many labels are bold, and links are underlined
            marks -= {"b", "u"}
        if is_input and self._looks.font_size(style_id) > _LARGEST_PLAIN_TEXT:
            marks.discard("b")
        usual_colours = {ours.text_colour for ours in self._palette.looks if ours.is_input or not is_input}
        if look.text_colour != BLACK and not (is_ours and look.text_colour in usual_colours):
            marks.add(TEXT_COLOUR)
        if look.fill not in (*self._fills, WHITE):
            marks.add(FILL)
        if self._looks.line_colours(style_id) - self._palette.line_colours:
            marks.add(BORDER)
        return frozenset(marks)
