"""Carries the links that users put on sheetgen's tabs."""

from sheetgen.workbook.file.xml_tree import Element, copy_for_another_tab, remove
from sheetgen.workbook.renewing.findings import Where
from sheetgen.workbook.renewing.moving.relinking import Site
from sheetgen.workbook.renewing.open_xml.parts import LINK_ID, LINKS
from sheetgen.workbook.renewing.open_xml.references import Reference, address_of
from sheetgen.workbook.renewing.renewal import Renewal


def carry_links(renewal: Renewal, tab: str) -> None:
    old = renewal.old
    our_tab = old.our_tab(tab)
    targets = {link.get("Id"): link.get("Target") for link in old.parts.links(old.part_of(tab))}
    for link in our_tab.sheet.root.iterfind("{*}hyperlinks/*"):
        place = Reference("", link.get("ref")).first
        target = targets.get(link.get(LINK_ID))  # outside the workbook, as none of ours is
        if target or not our_tab.authorship.wrote_link(place, our_tab.sheet.style_at(place)):
            _carry_link(renewal, tab, copy_for_another_tab(link), target)


def _carry_link(renewal: Renewal, tab: str, link: Element, target: str | None) -> None:
    place = Reference("", link.get("ref")).first
    where = Where("a link", tab, address_of(place))
    home = renewal.moves.home(tab, place)
    if home is None:
        renewal.lost.add(*where)
        return
    new_tab = renewal.new_tabs[home.title]
    renewal.relinker.inside(link, Site(where, tab, home.title))
    link.set("ref", address_of(home.place))
    link.attrib.pop("display", None)  # the cell's text, which may have changed
    link.attrib.pop(LINK_ID, None)
    if target:
        link.set(
            LINK_ID, renewal.parts.link(new_tab.part, f"{LINKS}/hyperlink", target, TargetMode="External")
        )

    links = new_tab.settings.setting("hyperlinks")
    for other in links.findall(f"*[@ref='{link.get('ref')}']"):  # a cell has one link
        renewal.parts.unlink_ids(new_tab.part, {other.get(LINK_ID)})
        remove(other)
    links.append(link)
