"""Rewrites the workbook's list of tabs and its windows.

Our tabs stand in their usual order, and each own tab after the tab that it followed.
"""

from copy import deepcopy
from itertools import count

from sheetgen.workbook.file.xml_tree import Element, child, new_element, remove
from sheetgen.workbook.renewing.carrying.names import defined_names
from sheetgen.workbook.renewing.open_xml.parts import LINK_ID, LINKS
from sheetgen.workbook.renewing.renewal import Renewal

# The workbook's settings, in the order that they must have.
_ORDER = ("bookViews", "sheets", "functionGroups", "externalReferences", "definedNames", "calcPr", "oleSize",
          "customWorkbookViews", "pivotCaches", "webPublishing", "fileRecoveryPr", "extLst")  # fmt: skip


def write_tab_list(renewal: Renewal) -> None:
    _TabList(renewal).write()


class _TabList:
    def __init__(self, renewal: Renewal) -> None:
        self._renewal = renewal
        self._old = renewal.old
        self._root = renewal.parts.tree(self._old.main)
        self._entries = {entry.get("name"): entry for entry in self._root.iterfind("{*}sheets/*")}
        titles = {tab: renewal.moves.title(tab) for tab in self._old.xlsx.tabs}
        self._old_tab_of = {title: tab for tab, title in titles.items() if title}
        self._titles = self._titles_in_order()

    def write(self) -> None:
        names = defined_names(self._renewal, list(self._entries), self._titles)
        child(self._root, "definedNames", _ORDER)[:] = names
        shown = self._write_windows()
        self._write_entries()
        for title in self._titles:
            self._write_views(title, shown)
        # These name the program that saved it last, and the folder that it was in.
        remove(*self._root.findall("{*}fileVersion"), *self._root.findall("{*}AlternateContent"))
        self._root.attrib.pop("conformance", None)
        child(self._root, "calcPr", _ORDER).attrib.update({"calcMode": "auto", "fullCalcOnLoad": "1"})

    def _titles_in_order(self) -> list[str]:
        titles = list(self._renewal.book.tabs)
        after_the_last = 0
        for title, tab in self._old_tab_of.items():
            if tab in self._old.tabs.own:
                titles.insert(after_the_last, title)
            after_the_last = titles.index(title) + 1
        return titles

    def _write_entries(self) -> None:
        renewal, main = self._renewal, self._old.main
        renewal.parts.unlink_ids(main, {self._entries[tab].get(LINK_ID) for tab in self._old.our_tabs})
        free_ids = count(max(int(entry.get("sheetId")) for entry in self._entries.values()) + 1)
        entries = []
        for title in self._titles:
            if title in self._old_tab_of:
                entry = self._entries[self._old_tab_of[title]]
            else:
                entry = new_element("sheet", sheetId=next(free_ids))
            entry.set("name", title)
            if title in renewal.new_tabs:
                part = renewal.new_tabs[title].part
                entry.set("state", renewal.book.tabs[title].sheet.sheet_state)
                entry.set(LINK_ID, renewal.parts.link(main, f"{LINKS}/worksheet", f"/{part}"))
            entries.append(entry)
        self._root.find("{*}sheets")[:] = entries

    def _write_windows(self) -> list[str]:
        """Gives the title of the tab that each shows."""
        windows = child(self._root, "bookViews", _ORDER)
        if not len(windows):
            windows.append(new_element("workbookView"))
        book = self._renewal.book
        shown = [self._still_shown(window) for window in windows]
        if book.on_pages != self._old.tabs.on_pages:  # so that the group sees where it types now
            shown[0] = next(iter(book.tabs))
        for window, title in zip(windows, shown, strict=True):
            window.set("activeTab", str(self._titles.index(title)))
            window.set("firstSheet", "0")
        return shown

    def _still_shown(self, window: Element) -> str:
        """The tab that it showed, or else our first."""
        tabs, our_tabs = dict(enumerate(self._entries)), self._renewal.book.tabs
        title = self._renewal.moves.title(tabs.get(int(window.get("activeTab", 0)), ""))
        is_hidden = title in our_tabs and our_tabs[title].sheet.sheet_state != "visible"
        return title if title and not is_hidden else next(iter(our_tabs))

    def _write_views(self, title: str, shown: list[str]) -> None:
        """A tab has a view for each window. Selected tabs are edited together, so each window selects one."""
        if title in self._renewal.new_tabs:
            views = self._views_of_ours(title, len(shown))
        else:
            views = self._old.sheet(self._old_tab_of[title]).root.findall("{*}sheetViews/*")
        windows = [str(number) for number, shown_title in enumerate(shown) if shown_title == title]
        for view in views:
            view.attrib.pop("tabSelected", None)
            if view.get("workbookViewId", "0") in windows:
                view.set("tabSelected", "1")

    def _views_of_ours(self, title: str, window_count: int) -> list[Element]:
        """Each keeps the zoom that it had."""
        views = self._renewal.new_tabs[title].settings.root.find("{*}sheetViews")
        views.extend([deepcopy(views[0]) for _ in range(window_count - 1)])
        for window, view in enumerate(views):
            view.set("workbookViewId", str(window))
        old_tab = self._old_tab_of.get(title, "")
        if old_tab in self._old.tabs_in_use:
            old_views = self._old.sheet(old_tab).root.findall("{*}sheetViews/*")
            for view, old_view in zip(views, old_views, strict=False):
                view.set("zoomScale", old_view.get("zoomScale", "100"))
        return list(views)
