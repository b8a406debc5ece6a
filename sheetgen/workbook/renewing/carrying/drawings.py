"""Carries the charts and pictures on sheetgen's tabs, and names whatever else hangs on those tabs."""

import re

from sheetgen.workbook.file.xml_tree import Element, remove
from sheetgen.workbook.renewing.open_xml.parts import Parts, kind_of, link_ids_in
from sheetgen.workbook.renewing.renewal import Renewal

# By the kind of its link, what a message calls a thing that cannot be carried.
_NOT_CARRIED = {
    "pivotTable": "a pivot table",
    "slicer": "a slicer",
    "timeline": "a timeline",
    "oleObject": "an embedded file",
    "package": "an embedded file",
    "control": "a button",
    "ctrlProp": "a button",
    "namedSheetView": "a sheet view",
}
_OLDER_CONTROL = re.compile(rb'ObjectType="(?!Note|Pict)')  # it is drawn with the boxes of the tab's comments
_STANDS_FOR_ANOTHER_PART = ("{*}compatExt", "{*}slicer", "{*}timeslicer")  # a button, a slicer, a timeline


def carry_drawings(renewal: Renewal, tab: str) -> None:
    parts, title = renewal.parts, renewal.moves.title(tab)
    for link, part in parts.linked(renewal.old.part_of(tab)):
        kind = kind_of(link)
        if kind in _NOT_CARRIED:
            renewal.lost.add(_NOT_CARRIED[kind], tab)
        elif kind == "vmlDrawing" and _OLDER_CONTROL.search(parts.read(part)):
            renewal.lost.add("a button", tab)
        elif kind == "drawing":
            _carry_drawing(renewal, tab, title, part)
    if tab in renewal.old.tabs_in_use and renewal.old.sheet(tab).root.find("{*}picture") is not None:
        renewal.lost.add("a background picture", tab)


def remove_shapes(parts: Parts, part: str, shapes: list[Element]) -> None:
    """Takes them out of this drawing, with the links that only they used."""
    link_ids = {link_id for shape in shapes for link_id in link_ids_in(shape)}
    remove(*shapes)
    parts.unlink_ids(part, link_ids - link_ids_in(parts.tree(part)))


def _carry_drawing(renewal: Renewal, tab: str, title: str, part: str) -> None:
    """A tab has one drawing, which holds all its charts, pictures and shapes."""
    drawing = renewal.parts.tree(part)
    remove_shapes(renewal.parts, part, [shape for shape in drawing if _needs_another_part(shape)])
    if not len(drawing):  # Google Sheets gives every tab an empty one
        return
    if title:
        renewal.new_tabs[title].settings.add(renewal.link_to(title, part, "drawing", "drawing"))
    else:
        renewal.lost.add("a chart or a picture", tab)


def _needs_another_part(shape: Element) -> bool:
    return next(shape.iter(*_STANDS_FOR_ANOTHER_PART), None) is not None
