"""Drops the slicers and timelines that cannot stay, with all that would be left dangling without them.

A slicer is a shape in its tab's drawing, an entry in a part of that tab, a cache that the workbook lists, and
a defined name. It cannot stay if it stands on one of sheetgen's tabs, or if it filters a table or a pivot
table that stood on one and is gone. A timeline is built in the same way.
"""

from sheetgen.workbook.file.xml_tree import Element, remove, remove_with_empty_lists
from sheetgen.workbook.renewing.carrying.drawings import remove_shapes
from sheetgen.workbook.renewing.open_xml.parts import LINK_ID, Parts, kind_of
from sheetgen.workbook.renewing.renewal import Renewal

_SLICERS = ("slicer", "timeline")
_CACHES = ("slicerCache", "timelineCache")


def drop_slicers_without_a_source(renewal: Renewal) -> None:
    """Those on sheetgen's tabs go with those tabs, and are named in `drawings.py`."""
    old, parts = renewal.old, renewal.parts
    caches = [(link, parts.tree(part)) for link, part in parts.linked(old.main) if kind_of(link) in _CACHES]
    without_source = {cache.get("name") for _, cache in caches if not _keep_sources(renewal, cache)}
    in_use: set[str] = set()
    for tab in old.tabs.own if caches else ():
        in_use |= _drop_from_own_tab(renewal, tab, without_source)
    for link, cache in caches:
        if cache.get("name") not in in_use:
            _unlink(parts, old.main, link)
            names = parts.tree(old.main).iterfind("{*}definedNames/*")
            remove(*(name for name in names if name.get("name") == cache.get("name")))


def _keep_sources(renewal: Renewal, cache: Element) -> bool:
    """Strikes out the pivot tables that are gone, and says whether the cache still filters anything."""
    old, parts = renewal.old, renewal.parts
    table = cache.find(".//{*}tableSlicerCache")
    if table is not None:
        return table.get("tableId") not in _ids_of_tables_gone(renewal)
    entries = parts.tree(old.main).iterfind("{*}sheets/*")
    our_tab_ids = {entry.get("sheetId") for entry in entries if entry.get("name") in old.our_tabs}
    pivot_tables = cache.findall("{*}pivotTables/*")
    gone = [pivot_table for pivot_table in pivot_tables if pivot_table.get("tabId") in our_tab_ids]
    remove(*gone)
    return not gone or len(gone) < len(pivot_tables)


def _ids_of_tables_gone(renewal: Renewal) -> set[str]:
    old, parts = renewal.old, renewal.parts
    tables = [parts.tree(part) for tab in old.our_tabs for part in parts.of_kind(old.part_of(tab), "table")]
    return {
        table.get("id")
        for table in tables
        if table.get("displayName").lower() in renewal.relinker.tables_gone
    }


def _drop_from_own_tab(renewal: Renewal, tab: str, without_source: set[str]) -> set[str]:
    """Gives the caches that this tab's other slicers use."""
    parts, tab_part = renewal.parts, renewal.old.part_of(tab)
    in_use = set()
    for link, part in parts.linked(tab_part):
        if kind_of(link) not in _SLICERS:
            continue
        slicers = parts.tree(part)
        for slicer in list(slicers):
            if slicer.get("cache") in without_source:
                renewal.lost.add(f"a {kind_of(link)}", tab)
                _remove_shape(parts, tab_part, slicer.get("name"))
                remove(slicer)
            else:
                in_use.add(slicer.get("cache"))
        if not len(slicers):
            _unlink(parts, tab_part, link)
    return in_use


def _remove_shape(parts: Parts, tab_part: str, slicer_name: str) -> None:
    for part in parts.of_kind(tab_part, "drawing"):
        shapes = [shape for shape in parts.tree(part) if _shows(shape, slicer_name)]
        remove_shapes(parts, part, shapes)


def _shows(shape: Element, slicer_name: str) -> bool:
    return any(slicer.get("name") == slicer_name for slicer in shape.iter("{*}slicer", "{*}timeslicer"))


def _unlink(parts: Parts, part: str, link: Element) -> None:
    """Removes a link, and the elements of its part that name it."""
    for element in list(parts.tree(part).iter()):
        if element.get(LINK_ID) == link.get("Id"):
            remove_with_empty_lists(element)
    remove(link)
