"""Rewrites the users' references to cells that have moved, wherever they stand, and no others."""

import re
from dataclasses import dataclass, replace

from sheetgen.workbook.file.xml_tree import Element, name_of
from sheetgen.workbook.renewing.findings import Findings, Where
from sheetgen.workbook.renewing.moving.axis import GONE
from sheetgen.workbook.renewing.moving.moves import Followed, Moves
from sheetgen.workbook.renewing.moving.table_moves import TableMove
from sheetgen.workbook.renewing.old.workbook import OldWorkbook
from sheetgen.workbook.renewing.open_xml.formulas import rewritten, tabs_in_texts
from sheetgen.workbook.renewing.open_xml.parts import LINK_ID
from sheetgen.workbook.renewing.open_xml.references import Name, Reference

_FORMULA_TAGS = ("f", "formula", "formula1", "formula2", "calculatedColumnFormula", "totalsRowFormula")
_FORMULA_ATTRIBUTES = {
    "hyperlink": ["location"],
    "cfvo": ["val"],
    "sp": ["textlink"],
    "formControlPr": ["fmlaLink", "fmlaRange"],
}
_FIXED_ROW = re.compile(r"\$[0-9]")


@dataclass(frozen=True)
class Site:
    """Where a formula stands. One in a chart or a defined name stands on no tab."""

    where: Where  # for a message
    tab: str = ""
    title: str = ""  # where it will stand
    # A rule's formula is written for its first cell, so it goes down as far as that cell does.
    rule_shift: int | None = None


class Relinker:
    def __init__(self, old: OldWorkbook, moves: Moves) -> None:
        self._old = old
        self._moves = moves
        self.broken = Findings()  # these now say #REF!
        self.doubtful = Findings()  # these may now read other cells
        self.names_used: set[str] = set()  # in lower case
        self.tables_gone: set[str] = set()  # in lower case

    def formula(self, text: str, site: Site) -> str:
        """The formula as it must be in the new workbook."""

        def moved(old: Reference | Name) -> Reference | Name | None:
            new = self._name(old) if isinstance(old, Name) else self._reference(old, site)
            if new is None:
                self.broken.add(*site.where)
            return new

        self._doubt_if_moved(tabs_in_texts(text), site.where)
        return rewritten(text, moved)

    def inside(self, root: Element, site: Site) -> None:
        """Rewrites each formula in this element and in all that it holds."""
        for element in root.iter():
            name = name_of(element)
            if name in _FORMULA_TAGS and element.text:
                element.text = self.formula(element.text, site)
            elif name == "worksheetSource":
                self._pivot_source(element, site.where)
            elif not element.get(LINK_ID):  # with one, it leads into another file
                for key in _FORMULA_ATTRIBUTES.get(name, ()):
                    if element.get(key):
                        element.set(key, self.formula(element.get(key), replace(site, rule_shift=None)))

    def _name(self, old: Name) -> Name | None:
        self.names_used.add(old.name.lower())
        if old.name.lower() in self.tables_gone:
            return None
        return replace(old, tab=self._moves.title(self._old.tab_named(old.tab)) or old.tab)

    def _reference(self, old: Reference, site: Site) -> Reference | None:
        tab = self._old.tab_named(old.tab) if old.tab else site.tab
        if not tab:  # it is in another file, or on several tabs
            self._doubt_if_moved(old.tab.split(":"), site.where)
            return old

        move = self._moves.of(tab)
        is_relative = not old.tab and not _FIXED_ROW.search(old.cells)
        if site.rule_shift is not None and is_relative and isinstance(move, TableMove):
            columns = [move.columns.moved(column) for column in old.columns]
            return None if GONE in columns else old.at([row + site.rule_shift for row in old.rows], columns)

        # On her own page, the formula could stand in a cell that her hit points are worked out from.
        hit_points = self._moves.hit_points_now(tab, old) if tab != site.tab else None
        followed = Followed(hit_points, False) if hit_points else self._moves.reference(tab, old)
        if followed is None:
            return None
        if followed.is_rearranged:
            self.doubtful.add(*site.where)
        return _spelt_as_before(old, followed.reference, site.title)

    def _pivot_source(self, source: Element, where: Where) -> None:
        tab = self._old.tab_named(source.get("sheet", ""))
        if not tab or not source.get("ref"):
            return
        followed = self._moves.reference(tab, Reference(tab, source.get("ref")))
        if followed is None:
            self.doubtful.add(*where)
            return
        source.set("sheet", followed.reference.tab)
        source.set("ref", followed.reference.cells)

    def _doubt_if_moved(self, texts: list[str], where: Where) -> None:
        """These tabs are named in a way that cannot be rewritten."""
        for tab in filter(None, map(self._old.tab_named, texts)):
            move = self._moves.of(tab)
            if not (move and move.title == tab and move.is_still):
                self.doubtful.add(*where)


def _spelt_as_before(old: Reference, new: Reference, title: str) -> Reference:
    """What has not changed keeps its user's spelling. `title` is the tab that the formula will stand on."""
    is_same_tab = new.tab.casefold() == (old.tab or title).casefold()
    is_same_cells = (new.first, new.last, new.count) == (old.first, old.last, old.count)
    return replace(old if is_same_cells else new, tab=old.tab if is_same_tab else new.tab)
