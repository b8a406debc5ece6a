"""Carries the tables and the filter buttons that users put over sheetgen's cells."""

from collections.abc import Iterator

from sheetgen.workbook.file.xml_tree import Element, new_element, remove
from sheetgen.workbook.renewing.old.workbook import OldWorkbook
from sheetgen.workbook.renewing.open_xml.references import Reference
from sheetgen.workbook.renewing.renewal import Renewal


def names_on_our_tabs(old: OldWorkbook) -> Iterator[str]:
    """Those of the tables, in lower case."""
    for tab in old.our_tabs:
        for part in old.parts.of_kind(old.part_of(tab), "table"):
            yield old.parts.tree(part).get("displayName").lower()


def carry_tables(renewal: Renewal, tab: str) -> None:
    """A table that is carried is struck off the relinker's `tables_gone`."""
    title = renewal.moves.title(tab)
    for part in renewal.parts.of_kind(renewal.old.part_of(tab), "table"):
        table = renewal.parts.tree(part)
        if not _still_fits(renewal, tab, table):
            renewal.lost.add(f"the table {table.get('displayName')}", tab)
            continue
        remove(*table.iter("{*}sortState", "{*}filterColumn"))
        for element in (table, *table.iter("{*}autoFilter")):
            element.set("ref", renewal.moves.areas(tab, element.get("ref")))
        listed = renewal.new_tabs[title].settings.setting("tableParts")
        listed.append(renewal.link_to(title, part, "table", "tablePart"))
        renewal.relinker.tables_gone.discard(table.get("displayName").lower())


def carry_filter(renewal: Renewal, tab: str) -> None:
    """Only the buttons: the new tab shows every row."""
    buttons = renewal.old.sheet(tab).root.find("{*}autoFilter")
    if buttons is None or renewal.old.format.number == 1:  # that format had buttons of our own
        return
    cells = renewal.moves.areas(tab, buttons.get("ref", ""))
    if not cells:
        renewal.lost.add("filter buttons", tab)
        return
    title = renewal.moves.title(tab)
    renewal.new_tabs[title].settings.add(new_element("autoFilter", ref=cells))
    renewal.filters[title] = cells


def _still_fits(renewal: Renewal, tab: str, table: Element) -> bool:
    """Excel repairs a file whose table differs from the headers in its cells."""
    cells = renewal.moves.areas(tab, table.get("ref"))
    if not cells:
        return False
    area, new_tab = Reference("", cells), renewal.new_tabs[renewal.moves.title(tab)]
    headers = [new_tab.as_written((area.first[0], column)).value for column in area.column_span]
    return headers == [column.get("name") for column in table.iterfind("{*}tableColumns/*")]
