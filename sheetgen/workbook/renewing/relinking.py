"""Rewrites her references to cells that have moved, wherever they stand, and no others."""

import re
from collections import defaultdict
from dataclasses import replace

from sheetgen.problems import some_of
from sheetgen.workbook.file.xml_tree import Element, name_of
from sheetgen.workbook.renewing.base import OldWorkbook
from sheetgen.workbook.renewing.moves import Moves, TableMove
from sheetgen.workbook.renewing.references import Name, Reference, address_of, rewritten, tabs_in_texts
from sheetgen.workbook.renewing.sheet import set_formula

_FORMULA_TAGS = ("f", "formula", "formula1", "formula2", "calculatedColumnFormula", "totalsRowFormula")
_FORMULA_ATTRIBUTES = {
    "hyperlink": ["location"],
    "cfvo": ["val"],
    "sp": ["textlink"],
    "formControlPr": ["fmlaLink", "fmlaRange"],
}
_PARTS = {"chart": "a chart", "chartEx": "a chart", "drawing": "a shape", "table": "a table"}
_PARTS |= {"ctrlProp": "a button", "pivotCacheDefinition": "a pivot table"}


class Findings:
    """Things of one kind on one tab, with the cells that they stand in."""

    def __init__(self) -> None:
        self._found: dict[str, dict[str, None]] = defaultdict(dict)

    def add(self, thing: str, tab: str = "", cell: str = "") -> None:
        self._found[f"{thing} on the tab {tab}" if tab else thing][cell] = None

    def worded(self, sentence: str = "{}") -> list[str]:
        found = ((thing, some_of(list(filter(None, cells)))) for thing, cells in self._found.items())
        return [sentence.format(f"{thing} ({cells})" if cells else thing) for thing, cells in found]


Where = tuple[str, str, str]  # a thing, its tab and its cell, for a message


class Relinker:
    def __init__(self, old: OldWorkbook, moves: Moves) -> None:
        self._old, self._moves = old, moves
        self.broken, self.doubtful = Findings(), Findings()
        self.names_used: set[str] = set()  # in lower case
        self.tables_gone: set[str] = set()

    def formula(
        self, text: str, where: Where, tab: str = "", title: str = "", down: int | None = None
    ) -> str:
        """It stood on the old `tab`, and will stand on the new `title`.

        A colour rule's formula is written for its first cell, so it goes `down` as far as that does.
        """

        def moved(old: Reference | Name) -> Reference | Name | None:
            new = self._name(old) if isinstance(old, Name) else self._reference(old, where, tab, title, down)
            if new is None:
                self.broken.add(*where)
            return new

        self._doubt(tabs_in_texts(text), where)
        return rewritten(text, moved)

    def _name(self, old: Name) -> Name | None:
        self.names_used.add(old.name.lower())
        title = self._moves.title(self._old.tab_named(old.tab)) or old.tab
        return None if old.name.lower() in self.tables_gone else replace(old, tab=title)

    def _reference(
        self, old: Reference, where: Where, tab: str, title: str, down: int | None
    ) -> Reference | None:
        if not (
            target := self._old.tab_named(old.tab) if old.tab else tab
        ):  # in another file, or on several tabs
            self._doubt(old.tab.split(":"), where)
            return old
        move, is_relative = self._moves.of(target), not (old.tab or re.search(r"\$[0-9]", old.cells))
        if down is not None and is_relative and isinstance(move, TableMove):
            columns = list(map(move.columns, old.columns))
            return old.at([row + down for row in old.rows], columns) if all(columns) else None
        if (found := self._moves.reference(target, old)) is None:
            return None
        new, is_rearranged = found
        if is_rearranged:
            self.doubtful.add(*where)
        new_tab = old.tab if new.tab.casefold() == (old.tab or title).casefold() else new.tab
        return replace(old if (new.spans(), new.count) == (old.spans(), old.count) else new, tab=new_tab)

    def own_tab(self, tab: str) -> None:
        sheet, title = self._old.sheet(tab), self._moves.title(tab)
        new = {
            place: self.formula(text, ("a formula", tab, address_of(place)), tab, title)
            for place, text in sheet.formulas.items()
        }
        changed = {place for place, text in new.items() if text != sheet.formulas[place]}
        groups = {place: sheet.cells[place].find("{*}f").get("si", place) for place in new} if changed else {}
        changed_groups = {groups[place] for place in changed}
        for place, group in groups.items():
            if group in changed_groups:
                set_formula(sheet.cells[place], new[place])
        for setting in sheet.root:
            if name_of(setting) != "sheetData":
                self.inside(setting, ("a link, dropdown or colour rule", tab, ""), tab, title)

    def other_parts(self, starts: list[str]) -> None:
        """The charts, tables and pivot tables that these parts link to."""
        parts = self._old.parts
        caches = dict.fromkeys(parts.of_kind(self._old.main, "pivotCacheDefinition"), "pivotCacheDefinition")
        for part, kind in (parts.reachable(*starts) | caches).items():
            if kind in _PARTS:
                self.inside(parts.tree(part), where := (_PARTS[kind], "", ""))
                for link in parts.links(part):
                    if link.get("Target").startswith("#"):
                        link.set("Target", "#" + self.formula(link.get("Target")[1:], where))

    def inside(
        self, root: Element, where: Where, tab: str = "", title: str = "", down: int | None = None
    ) -> None:
        for element in root.iter():
            if (name := name_of(element)) in _FORMULA_TAGS and element.text:
                element.text = self.formula(element.text, where, tab, title, down)
            elif name == "worksheetSource" and (source := self._old.tab_named(element.get("sheet", ""))):
                self._pivot_source(element, source, where)
            # A link that has an id leads into another file.
            for key in (
                ()
                if any(key.endswith("}id") for key in element.attrib)
                else _FORMULA_ATTRIBUTES.get(name, ())
            ):
                if element.get(key):
                    element.set(key, self.formula(element.get(key), where, tab, title))

    def _pivot_source(self, source: Element, tab: str, where: Where) -> None:
        if source.get("ref") and (found := self._moves.reference(tab, Reference(tab, source.get("ref")))):
            source.attrib.update({"sheet": found[0].tab, "ref": found[0].cells})
        elif source.get("ref"):
            self.doubtful.add(*where)

    def _doubt(self, texts: list[str], where: Where) -> None:
        """These tabs are named in a way that cannot be rewritten."""
        for tab in filter(None, map(self._old.tab_named, texts)):
            if not ((move := self._moves.of(tab)) and move.title == tab and move.is_still):
                self.doubtful.add(*where)
