"""The questions that tell sheetgen's work from a user's, on one of sheetgen's tabs."""

from typing import Protocol

from sheetgen.workbook.file import fingerprints
from sheetgen.workbook.file.xml_tree import Element
from sheetgen.workbook.renewing.open_xml.looks import Looks
from sheetgen.workbook.renewing.open_xml.references import Cell
from sheetgen.workbook.renewing.open_xml.styles import Marks


class Authorship(Protocol):
    """Each `place` is where the cell stands now, and each `style_id` is the style that it has now."""

    def is_input(self, place: Cell, style_id: int) -> bool:
        """Whether sheetgen made this cell to be typed in."""

    def wrote_text(self, place: Cell, style_id: int, text: str) -> bool:
        """Whether this text or number is sheetgen's."""

    def wrote_formula(self, place: Cell, style_id: int, formula: str) -> bool:
        """Whether this formula is sheetgen's."""

    def gave_a_look(self, place: Cell, style_id: int) -> bool:
        """Whether sheetgen styled this cell at all."""

    def marks(self, place: Cell, style_id: int) -> Marks:
        """What a user has done to the cell's look."""

    def wrote_link(self, place: Cell, style_id: int) -> bool:
        """Whether this cell's link into the workbook is sheetgen's."""

    def wrote_check(self, check: Element, place: Cell, is_own: bool) -> bool:
        """Whether this cell's dropdown, limits or help is sheetgen's. An own column's cell `is_own`."""

    def wrote_colour_rule(self, rule: Element) -> bool:
        """Whether this rule is sheetgen's."""


def fingerprint_of_check(check: Element) -> str:
    """The newer part of the format wraps each formula in one more element."""
    formulas = (check.find(f"{{*}}{name}") for name in ("formula1", "formula2"))
    first, second = ("" if formula is None else "".join(formula.itertext()) for formula in formulas)
    return fingerprints.of_check(check.get("type"), first, second)


def fingerprint_of_colour_rule(rule: Element, looks: Looks) -> str:
    """`looks` are those of the workbook that has the rule."""
    formulas = [formula.text or "" for formula in rule.iterchildren("{*}formula", "{*}f")]
    return fingerprints.of_colour_rule(formulas, *looks.rule_colours(rule))
