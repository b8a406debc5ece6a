"""Spreadsheet XML as lxml trees, which keep the namespace prefixes that Excel relies on."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from lxml import etree

Element = Any  # lxml's stubs know too little of its elements
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
TRUE = ("1", "true")


def parse(data: bytes | str) -> Element:
    return etree.fromstring(
        data, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    )


def dump(element: Element) -> bytes:
    return etree.tostring(element, xml_declaration=True, encoding="UTF-8", with_tail=False)


def name_of(element: Element) -> str:
    return str(element.tag.rpartition("}")[2])


def new_element(tag: str, **attributes: object) -> Element:
    return etree.Element(f"{{{MAIN}}}{tag}", {key: str(value) for key, value in attributes.items()})


def child(parent: Element, name: str, order: Sequence[str]) -> Element:
    """The child of that name. If there is none, it is made, before those that follow it in `order`."""
    found = parent.find(f"{{*}}{name}")
    if found is None:
        found = new_element(name)
        insert(parent, found, order)
    return found


def insert(parent: Element, element: Element, order: Sequence[str]) -> None:
    """Puts it before the first child that follows it in `order`, or else last."""
    later = order[order.index(name_of(element)) + 1 :]
    for other in parent:
        if name_of(other) in later:
            other.addprevious(element)
            return
    parent.append(element)


def remove(*elements: Element) -> None:
    for element in elements:
        element.getparent().remove(element)


def remove_with_empty_lists(element: Element) -> None:
    """Removes it, and each list round it that is then empty, which Excel would refuse."""
    parent = element.getparent()
    parent.remove(element)
    if not len(parent) and parent.getparent() is not None:
        remove_with_empty_lists(parent)
    elif parent.get("count"):
        parent.set("count", str(len(parent)))


def copy_for_another_tab(element: Element) -> Element:
    """Without the ids of Excel's revisions, whose namespace the new tab does not declare."""
    copy = deepcopy(element)
    etree.strip_attributes(copy, "{*}uid")
    return copy
