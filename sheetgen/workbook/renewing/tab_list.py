"""The workbook's own settings: its list of tabs, its windows and its defined names."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import count

from sheetgen.workbook.file.xml_tree import Element, child, dump, new_element, parse, remove
from sheetgen.workbook.renewing.parts import LINK_ID, LINKS
from sheetgen.workbook.renewing.references import Reference, found_in
from sheetgen.workbook.renewing.renewal import Renewal

_ORDER = ("bookViews", "sheets", "functionGroups", "externalReferences", "definedNames", "calcPr", "oleSize",
          "customWorkbookViews", "pivotCaches", "webPublishing", "fileRecoveryPr", "extLst")  # fmt: skip
_FORMAT_1_NAMES = ("Roster_names", "Tables_usable", "Weapon_names")


class TabList:
    """Ours stand in their usual order, and each of hers after the tab that it followed."""

    def __init__(self, renewal: Renewal) -> None:
        self._renewal, self._old = renewal, (old := renewal.old)
        self._root, self._new_root = old.parts.tree(old.main), parse(renewal.new_parts["xl/workbook.xml"])
        self._entries = {entry.get("name"): entry for entry in self._root.iterfind("{*}sheets/*")}
        self._new_titles = {tab: title for tab in old.xlsx.tabs if (title := renewal.moves.title(tab))}
        self._titles, at = list(renewal.book.tabs), 0
        for tab, title in self._new_titles.items():
            if tab in old.tabs.own:
                self._titles.insert(at, title)
            at = self._titles.index(title) + 1

    def write(self) -> None:
        self._write_names()
        self._write_tabs(self._write_windows())
        # These name the program that saved it last, and the folder that it was in.
        remove(*self._root.findall("{*}fileVersion"), *self._root.findall("{*}AlternateContent"))
        self._root.attrib.pop("conformance", None)
        calculation = child(self._root, "calcPr", _ORDER)
        calculation.attrib.update({"calcMode": "auto", "fullCalcOnLoad": "1"})

    def _write_tabs(self, active: list[str]) -> None:
        renewal, parts, old = self._renewal, self._old.parts, self._old
        ours = {self._entries[tab].get(LINK_ID) for tab in (*old.titles, *old.tabs.pages)}
        remove(*(link for link in parts.links(old.main) if link.get("Id") in ours))
        free_ids = count(max(int(entry.get("sheetId")) for entry in self._entries.values()) + 1)
        old_tabs, entries = {title: tab for tab, title in self._new_titles.items()}, []
        for title in self._titles:
            tab = old_tabs.get(title, "")
            entry = self._entries[tab] if tab else new_element("sheet", sheetId=next(free_ids))
            entries.append(entry)
            entry.set("name", title)
            if tab in old.tabs.own:
                _select(old.sheet(tab).root, title, active)
            else:
                entry.set("state", renewal.book.tabs[title].sheet.sheet_state)
                entry.set(LINK_ID, parts.link(old.main, f"{LINKS}/worksheet", f"/{renewal.part_of[title]}"))
                parts.write(renewal.part_of[title], self._our_tab(title, tab, active), "worksheet")
        self._root.find("{*}sheets")[:] = entries

    def _our_tab(self, title: str, old_tab: str, active: list[str]) -> bytes:
        """Its cells are many, so they are not parsed unless some of hers have gone among them."""
        renewal, cells = self._renewal, b""
        if title in renewal.opened:
            root = renewal.opened[title].root
        else:
            xml = renewal.new_xml(title)
            start, end = xml.index(b"<sheetData>"), xml.rindex(b"</sheetData>") + len(b"</sheetData>")
            root, cells = parse(xml[:start] + b"<sheetData/>" + xml[end:]), xml[start:end]
            renewal.styles.renumber_our_rules(root)
        views = root.find("{*}sheetViews")
        views.extend([deepcopy(views[0]) for _ in active[1:]])
        for window, view in enumerate(views):
            view.set("workbookViewId", str(window))
        if old_tab in self._old.tabs_in_use:
            for view, old in zip(
                views, self._old.sheet(old_tab).root.findall("{*}sheetViews/*"), strict=False
            ):
                view.set("zoomScale", old.get("zoomScale", "100"))
        _select(root, title, active)
        return dump(root).replace(b"<sheetData/>", cells or b"<sheetData/>", 1)

    def _write_windows(self) -> list[str]:
        """Gives the tab that each shows. When the group gets pages, the first opens on one."""
        windows, tabs, book = child(self._root, "bookViews", _ORDER), list(self._entries), self._renewal.book
        if not len(windows):
            windows.append(new_element("workbookView"))
        active: list[str] = []
        for window in windows:
            title = self._new_titles.get("".join(tabs[int(window.get("activeTab", 0)) :][:1]))
            is_hidden = title in book.tabs and book.tabs[title].sheet.sheet_state != "visible"
            if not title or is_hidden or (not active and book.on_pages != self._old.tabs.on_pages):
                title = next(iter(book.tabs))
            window.attrib.update({"activeTab": str(self._titles.index(title)), "firstSheet": "0"})
            active.append(title)
        return active

    def _write_names(self) -> None:
        names, ours = self._new_root.findall("{*}definedNames/*"), list(self._renewal.book.tabs)
        for name in names:
            if scope := name.get("localSheetId"):
                name.set("localSheetId", str(self._titles.index(ours[int(scope)])))
        hers = list(self._her_names({name.get("name").lower() for name in names}))
        child(self._root, "definedNames", _ORDER)[:] = [*names, *hers]

    def _her_names(self, ours: set[str]) -> Iterator[Element]:
        old, relinker, tabs = self._old, self._renewal.relinker, list(self._entries)
        # Those that one of her formulas uses are hers, whoever made them. A name may use another.
        for name in sorted(self._root.iterfind("{*}definedNames/*"), key=self._was_ours):
            label, scope = name.get("name"), name.get("localSheetId")
            tab = tabs[int(scope)] if scope else ""
            if tab not in old.tabs.own:
                is_ours = label.lower() in ours or label.startswith("_xlnm.")
                if is_ours or (self._was_ours(name) and label.lower() not in relinker.names_used):
                    continue
            if tab and tab not in self._new_titles:
                self._renewal.lost.add(f"the name {label}", tab)
                continue
            if tab:
                name.set("localSheetId", str(self._titles.index(self._new_titles[tab])))
            name.text = relinker.formula(name.text or "", (f"the name {label}", "", ""))
            yield name

    def _was_ours(self, name: Element) -> bool:
        """Ours lead to a tab of steps, to a tab that is gone, or to a table after which they are named."""
        old = self._old
        tabs = [
            old.tab_named(thing.tab) for thing in found_in(name.text or "") if isinstance(thing, Reference)
        ]
        starts = (*(f"{table.name}_" for table in old.format.tables), *_FORMAT_1_NAMES)
        if old.base.snapshot.outdated and name.get("name").startswith(starts):
            return any(tab in old.titles for tab in tabs)
        return any(
            tab in old.titles and not (tab in old.tabs_in_use and tab in self._new_titles) for tab in tabs
        )


def _select(sheet: Element, title: str, active: list[str]) -> None:
    """Selected tabs are edited together, so each window selects only the one that it shows."""
    for view in sheet.iterfind("{*}sheetViews/*"):
        view.attrib.pop("tabSelected", None)
        if title in active[int(view.get("workbookViewId", 0)) :][:1]:
            view.set("tabSelected", "1")
