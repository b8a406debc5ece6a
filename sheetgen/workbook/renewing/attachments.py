"""What a user attaches to sheetgen's tabs: links, comments, colour rules, dropdowns, tables and pictures."""

import re
from collections import defaultdict
from copy import deepcopy
from itertools import product
from typing import cast

from lxml import etree
from openpyxl.comments import Comment
from openpyxl.comments.shape_writer import ShapeWriter
from openpyxl.worksheet.cell_range import MultiCellRange

from sheetgen.workbook.file.style import lines
from sheetgen.workbook.file.xml_tree import Element, dump, name_of, new_element, remove
from sheetgen.workbook.renewing.parts import LINK_ID, LINKS, kind_of
from sheetgen.workbook.renewing.references import Reference, address_of, cell_at
from sheetgen.workbook.renewing.renewal import Renewal
from sheetgen.workbook.renewing.sheet import Sheet

_NOT_KEPT = {"pivotTable": "a pivot table", "oleObject": "an embedded file"}
_NOT_KEPT["threadedComment"] = "the threads (not the texts) of comments"
_CONTROL = re.compile(rb'ObjectType="(?!Note|Pict)')  # among the boxes of a tab's comments
_NEWER_RULES = {"dataValidation": "a dropdown", "sparkline": "a sparkline"}
_SHAPES = "application/vnd.openxmlformats-officedocument.vmlDrawing"
_OUR_ERRORS = ("Type ", "Pick one from the list.")  # how our validations refuse a value


def keep_tables(renewal: Renewal, tab: str) -> None:
    """Excel repairs a file whose table differs from the headers in its cells."""
    old, parts = renewal.old, renewal.old.parts
    for part in parts.of_kind(old.xlsx.parts[tab], "table"):
        table = parts.tree(part)
        title, cells = _moved(renewal, tab, table.get("ref"))
        names = [column.get("name") for column in table.iterfind("{*}tableColumns/*")]
        rows, columns = Reference("", cells or "A1").spans()
        headers = (renewal.sheet(title).cells.get((rows[0], at)) for at in columns)
        if cells and names == list(map(renewal.strings.value, headers)):
            remove(*table.iter("{*}sortState", "{*}filterColumn"))
            for element in (table, *table.iter("{*}autoFilter")):
                element.set("ref", _moved(renewal, tab, element.get("ref"))[1])
            renewal.sheet(title).setting("tableParts").append(
                _linked(renewal, title, "tablePart", "table", part)
            )
        else:
            renewal.relinker.tables_gone.add(table.get("displayName").lower())
            renewal.lost.add(f"the table {table.get('displayName')}", tab)


def keep_attachments(renewal: Renewal, tab: str) -> None:
    old, title = renewal.old, renewal.moves.title(tab)
    for link, part in old.parts.linked(old.xlsx.parts[tab]):
        if (kind := kind_of(link)) in _NOT_KEPT:
            renewal.lost.add(_NOT_KEPT[kind], tab)
        elif kind == "vmlDrawing" and _CONTROL.search(old.parts.read(part)):
            renewal.lost.add("a button", tab)
        elif kind == "drawing" and len(old.parts.tree(part)):
            if title:
                renewal.sheet(title).add(_linked(renewal, title, "drawing", "drawing", part))
            else:
                renewal.lost.add("a chart or a picture", tab)
    if tab in old.tabs_in_use:
        _keep_links(renewal, tab)
        _keep_rules(renewal, tab)


def keep_comments(renewal: Renewal) -> None:
    old, parts = renewal.old, renewal.old.parts
    found: dict[str, list[tuple[str, str, Element]]] = defaultdict(list)
    for tab in (*old.titles, *old.tabs.pages):
        for root in map(parts.tree, parts.of_kind(old.xlsx.parts[tab], "comments")):
            authors = {str(at): name.text or "" for at, name in enumerate(root.iterfind("{*}authors/*"))}
            for comment in root.iterfind("{*}commentList/*"):
                if home := renewal.moves.home(tab, cell_at(comment.get("ref"))):
                    author = authors.get(comment.get("authorId"), "")
                    found[home[0]].append((address_of(home[1]), author, comment.find("{*}text")))
                else:
                    renewal.lost.add("a comment", tab, comment.get("ref"))
    for title, comments in found.items():
        _write_comments(renewal, title, comments)


def _write_comments(renewal: Renewal, title: str, comments: list[tuple[str, str, Element]]) -> None:
    """Their boxes are drawn anew, since a comment may have come from another cell or tab."""
    parts, root, boxes = renewal.old.parts, new_element("comments"), []
    root.extend([authors := new_element("authors"), listed := new_element("commentList")])
    for at, (address, author, text) in enumerate(comments):
        authors.append(new_element("author"))
        authors[at].text = "" if author.startswith("tc=") else author  # that would name a thread
        listed.append(new_element("comment", ref=address, authorId=at))
        listed[at].append(text)
        boxes.append((address, Comment("", "", 30 + 18 * min(lines("".join(text.itertext()), 36), 30), 260)))
    parts.write(texts := parts.free_name("xl/comments{}.xml"), dump(root), "comments")
    parts.link(renewal.part_of[title], f"{LINKS}/comments", f"/{texts}")
    shapes = parts.free_name("xl/drawings/vmlDrawing{}.vml")
    parts.write(shapes, cast(bytes, ShapeWriter(boxes).write(None)), _SHAPES)
    renewal.sheet(title).add(_linked(renewal, title, "legacyDrawing", "vmlDrawing", shapes))


def _keep_links(renewal: Renewal, tab: str) -> None:
    old, parts = renewal.old, renewal.old.parts
    targets = {link.get("Id"): link.get("Target") for link in parts.links(old.xlsx.parts[tab])}
    for link in old.sheet(tab).root.iterfind("{*}hyperlinks/*"):
        address = link.get("ref").partition(":")[0]
        if not link.get(LINK_ID) and old.looks.is_as_written(old.sheet(tab).style_at(cell_at(address))):
            continue  # one of ours
        if (home := renewal.moves.home(tab, cell_at(address))) is None:
            renewal.lost.add("a link", tab, address)
            continue
        renewal.relinker.inside(link := _copy(link), ("a link", tab, address), tab, home[0])
        link.set("ref", address_of(home[1]))
        link.attrib.pop("display", None)  # the cell's text, which may have changed
        if target := targets.get(link.get(LINK_ID)):
            part = renewal.part_of[home[0]]
            link.set(LINK_ID, parts.link(part, f"{LINKS}/hyperlink", target, TargetMode="External"))
        links = renewal.sheet(home[0]).setting("hyperlinks")
        links[:] = [*(other for other in links if other.get("ref") != link.get("ref")), link]


def _keep_rules(renewal: Renewal, tab: str) -> None:
    old, root = renewal.old, renewal.old.sheet(tab).root
    for rules in map(_copy, root.iterfind("{*}conditionalFormatting")):
        remove(*filter(old.looks.is_our_rule, rules.findall("{*}cfRule")))
        if len(rules) and (title := _move_rule(renewal, tab, rules, "a colour rule")):
            renewal.sheet(title).add(rules)
    for check in map(_copy, root.iterfind("{*}dataValidations/*")):
        is_hers = check.get("type", "none") != "none" and not check.get("error", "").startswith(_OUR_ERRORS)
        if is_hers and (title := _move_rule(renewal, tab, check, "a dropdown")):
            (checks := renewal.sheet(title).setting("dataValidations")).append(check)
            checks.set("count", str(len(checks)))
    for extensions in map(_copy, root.iterfind("{*}extLst")):  # data bars, sparklines and newer rules
        for rule in [cells.getparent() for cells in extensions.iter("{*}sqref")]:
            if not _move_rule(renewal, tab, rule, _NEWER_RULES.get(name_of(rule), "a colour rule")):
                _drop(rule)
        if extensions.find(".//{*}sqref") is not None:
            renewal.sheet(renewal.moves.title(tab)).add(extensions)
    for buttons in root.iterfind("{*}autoFilter") if old.format.number > 1 else ():
        title, cells = _moved(renewal, tab, buttons.get("ref"))
        if cells:
            renewal.sheet(title).add(new_element("autoFilter", ref=cells))


def _move_rule(renewal: Renewal, tab: str, rule: Element, thing: str) -> str:
    """Gives its new tab, or nothing if it has no place there. A cell can have only one dropdown."""
    before = rule.get("sqref") or rule.findtext("{*}sqref")
    title, cells = _moved(renewal, tab, before)
    if not cells:
        renewal.lost.add(thing, tab, before)
        return ""
    if name_of(rule) == "dataValidation" and (ours := _dropdown_on(renewal.sheet(title), cells)) is not None:
        if ours.findtext("{*}formula1") != rule.findtext("{*}formula1"):
            renewal.lost.add(thing, tab, before)
        return ""
    if rule.get("sqref"):
        rule.set("sqref", cells)
    else:
        rule.find("{*}sqref").text = cells
    down = min(Reference("", cells).rows or [1]) - min(Reference("", before).rows or [1])
    renewal.relinker.inside(rule, (thing, tab, before), tab, title, down)
    return title


def _dropdown_on(sheet: Sheet, cells: str) -> Element | None:
    checks = sheet.root.iterfind("{*}dataValidations/*")
    return next((check for check in checks if _overlap(cells, check.get("sqref"))), None)


def _overlap(*areas: str) -> bool:
    pairs = product(*(MultiCellRange(cells).ranges for cells in areas))
    return not all(one.isdisjoint(other) for one, other in pairs)


def _drop(rule: Element) -> None:
    """With each list that it leaves empty, which Excel would refuse."""
    rules = rule.getparent()
    remove(rule)
    if rules.find(".//{*}sqref") is None and rules.getparent() is not None:
        _drop(rules)
    elif rules.get("count"):
        rules.set("count", str(len(rules)))


def _moved(renewal: Renewal, tab: str, areas: str) -> tuple[str, str]:
    """The new tab, and what is left of these areas on it."""
    move = renewal.moves.of(tab)
    found = (move.reference(Reference(tab, area)) for area in areas.split()) if move else ()
    return move.title if move else "", " ".join(area.cells for area in found if area)


def _linked(renewal: Renewal, title: str, tag: str, kind: str, part: str) -> Element:
    link = renewal.old.parts.link(renewal.part_of[title], f"{LINKS}/{kind}", f"/{part}")
    return new_element(tag, **{LINK_ID: link})


def _copy(element: Element) -> Element:
    """Without the ids of Excel's revisions, whose namespace the new tab does not declare."""
    etree.strip_attributes(element := deepcopy(element), "{*}uid")
    return element
