"""One of sheetgen's tabs in the old workbook, with only the cells that could hold something of a user's."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cached_property

from sheetgen.formula.addresses import column_number
from sheetgen.workbook.file import fingerprints
from sheetgen.workbook.renewing.old.authorship import Authorship
from sheetgen.workbook.renewing.open_xml.parts import parse_old
from sheetgen.workbook.renewing.open_xml.references import Cell
from sheetgen.workbook.renewing.open_xml.sheet import Sheet
from sheetgen.workbook.renewing.open_xml.strings import Strings

# A cell that is empty or has a formula. These are most of a workbook, and far too many to parse when it is
# large. One that a program spells in some other way is simply parsed with the rest.
_BULK_CELL = re.compile(
    rb"""<c\ r="([A-Z]+)([0-9]+)"\ s="([0-9]+)"(?:\ t="[a-z]+")?
         (?: /> | >(<f)[^>/]*(?:/>|>([^<]*)</f>)(?:<v[^>/]*(?:/>|>[^<]*</v>))?</c> )""",
    re.VERBOSE,
)


class OurTab:
    """`authorship_for` is given the fingerprint of each text and number on the tab, by its place."""

    def __init__(
        self,
        xml: bytes,
        strings: Strings,
        own_columns: Collection[int],
        authorship_for: Callable[[Mapping[Cell, str]], Authorship],
    ) -> None:
        self._own_columns = own_columns  # whose empty cells keep their whole style
        without_bulk = _BULK_CELL.sub(b"", xml)
        self.sheet = Sheet(parse_old(without_bulk))
        self.texts = _texts(self.sheet, strings)
        self.authorship = authorship_for({at: fingerprints.of_text(text) for at, text in self.texts.items()})

        with_users_bulk = _BULK_CELL.sub(self._unless_as_written, xml)
        if len(with_users_bulk) > len(without_bulk):
            self.sheet = Sheet(parse_old(with_users_bulk))

    @cached_property
    def users_formulas(self) -> dict[Cell, str]:
        return {
            place: formula
            for place, formula in self.sheet.formulas.items()
            if not self.authorship.wrote_formula(place, self.sheet.style_at(place), formula)
        }

    def _unless_as_written(self, cell: re.Match[bytes]) -> bytes:
        letters, row, style, has_formula, formula = cell.groups(b"")
        place, style_id = (int(row), column_number(letters.decode())), int(style)
        if self.authorship.marks(place, style_id):
            return cell[0]
        if has_formula:
            is_ours = self.authorship.wrote_formula(place, style_id, formula.decode())
        else:
            is_ours = place[1] not in self._own_columns
        return b"" if is_ours else cell[0]


def _texts(sheet: Sheet, strings: Strings) -> dict[Cell, str]:
    """What each filled cell without a formula shows."""
    texts = {}
    for place, cell in sheet.cells.items():
        text = strings.value(cell)
        if text and not sheet.has_formula(place):
            texts[place] = text
    return texts
