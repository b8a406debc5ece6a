"""Checks that an .xlsx file is whole, in the ways for which Excel would offer to repair it."""

import io
import posixpath
from zipfile import ZipFile

from lxml import etree

LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
TYPES = "[Content_Types].xml"
# A tab or a workbook must name each part of these kinds in its own XML.
_MUST_BE_NAMED = {
    "worksheet",
    "drawing",
    "vmlDrawing",
    "table",
    "hyperlink",
    "slicer",
    "slicerCache",
    "ctrlProp",
}


def flaws(data):
    """In words. A whole file has none."""
    with ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        parts = {name: archive.read(name) for name in names}
    found = [f"{name} is there twice" for name in parts if names.count(name) > 1]
    reached, waiting = {TYPES}, [""]
    while waiting:
        part = waiting.pop()
        links = _links_of(part, parts)
        reached.add(_listing(part))
        found += _flaws_of_ids(part, links, parts)
        for target in (_target(part, link) for link in links if link.get("TargetMode") != "External"):
            if target not in parts:
                found.append(f"{part} links to {target}, which is missing")
            elif target not in reached:
                reached.add(target)
                waiting.append(target)
    found += [f"nothing links to {name}" for name in parts if name not in reached]
    return found + _flaws_of_types(parts)


def _listing(part):
    return posixpath.join(posixpath.dirname(part), "_rels", posixpath.basename(part) + ".rels")


def _links_of(part, parts):
    return list(etree.fromstring(parts[_listing(part)])) if _listing(part) in parts else []


def _target(part, link):
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(part), link.get("Target")))[1:]


def _flaws_of_ids(part, links, parts):
    if not part.endswith(".xml") or (not links and LINKS.encode() not in parts[part]):
        return []
    used = set(etree.fromstring(parts[part]).xpath("//@r:*", namespaces={"r": LINKS})) - {""}
    kinds = {link.get("Id"): posixpath.basename(link.get("Type")) for link in links}
    dangling = [f"{part} names the link {link_id}, which is missing" for link_id in used - kinds.keys()]
    unused = [kind for link_id, kind in kinds.items() if link_id not in used and kind in _MUST_BE_NAMED]
    return dangling + [f"{part} does not use its {kind}" for kind in unused]


def _flaws_of_types(parts):
    types = etree.fromstring(parts[TYPES])
    listed = [entry.get("PartName")[1:] for entry in types.iterfind("{*}Override")]
    endings = tuple(f".{entry.get('Extension')}" for entry in types.iterfind("{*}Default"))
    return [
        *(f"{name} has a type, but is missing" for name in listed if name not in parts),
        *(f"{name} has two types" for name in set(listed) if listed.count(name) > 1),
        *(f"{name} has no type" for name in parts if name not in listed and not name.endswith(endings)),
    ]
