"""Finds the cells of the old workbook that a formula reads."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from sheetgen.workbook.file.titles import tab_prefix
from sheetgen.workbook.renewing.old.workbook import OldWorkbook
from sheetgen.workbook.renewing.open_xml.formulas import found_in, tabs_in_texts
from sheetgen.workbook.renewing.open_xml.references import Name, Reference

_WHOLE_TAB = "A:XFD"


class Areas:
    def __init__(self, old: OldWorkbook) -> None:
        self._old = old
        self._meanings: dict[str, list[str]] = defaultdict(list)  # of each name and table, in lower case
        for name in old.parts.tree(old.main).iterfind("{*}definedNames/*"):
            self._meanings[name.get("name").lower()].append(name.text or "")
        for tab in old.xlsx.tabs:
            for part in old.parts.of_kind(old.part_of(tab), "table"):
                table = old.parts.tree(part)
                self._meanings[table.get("displayName").lower()] = [tab_prefix(tab) + table.get("ref")]

    def read_by(self, formula: str, tab: str, open_names: tuple[str, ...] = ()) -> Iterator[Reference]:
        """Each with its tab as the file spells it. `open_names` stop a name that refers to itself."""
        targets = found_in(formula)
        if "INDIRECT(" in formula.upper():
            targets += [Reference(text, _WHOLE_TAB) for text in tabs_in_texts(formula)]
        for target in targets:
            if not isinstance(target, Name):
                yield from (replace(target, tab=read) for read in self._tabs(target.tab or tab))
            elif target.name.lower() not in open_names:
                for meaning in self._meanings[target.name.lower()]:
                    yield from self.read_by(meaning, tab, (*open_names, target.name.lower()))

    def _tabs(self, text: str) -> list[str]:
        """The one that it names, or all from one to another, as in One:Three!A1."""
        ends = [self._old.tab_named(end) for end in text.split(":")]
        if not all(ends):
            return []
        tabs = self._old.xlsx.tabs
        return tabs[tabs.index(ends[0]) : tabs.index(ends[-1]) + 1]
