"""The parts of the file that is being renewed, and the links between them."""

import io
import posixpath
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from zipfile import BadZipFile, ZipFile

from lxml import etree

from sheetgen.roster.file_types.archive import part_key
from sheetgen.workbook.file.xml_tree import Element, dump, parse, remove

LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
LINK_ID = f"{{{LINKS}}}id"
PACKAGE = ""  # stands for the file itself, from which the first links start
_TYPES = "[Content_Types].xml"
_OVERRIDE = "{http://schemas.openxmlformats.org/package/2006/content-types}Override"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_RELATIONSHIP = f"{{{_RELATIONSHIPS}}}Relationship"
_NO_LINKS = f'<Relationships xmlns="{_RELATIONSHIPS}"/>'.encode()
_STRICT = re.compile(rb'"http://purl\.oclc\.org/ooxml/(\w+)/')
_SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml."


class DamagedFile(Exception):
    """A part of the old file is missing or unreadable. Any other exception is a fault of sheetgen's."""


def kind_of(link: Element) -> str:
    """Such as "drawing" or "comments"."""
    return str(posixpath.basename(link.get("Type")))


def link_ids_in(element: Element) -> set[str]:
    """The links that it uses, or that anything inside it does."""
    return set(element.xpath("descendant-or-self::*/@r:*", namespaces={"r": LINKS}))


def parse_old(data: bytes) -> Element:
    """Parses XML that comes from the old file."""
    try:
        return parse(data)
    except etree.XMLSyntaxError as error:
        raise DamagedFile from error


class Parts:
    """A part that nothing links to any more is not saved."""

    def __init__(self, data: bytes) -> None:
        self._zip = ZipFile(io.BytesIO(data))
        self._old_names = {part_key(name): name for name in self._zip.namelist()}
        self._written: dict[str, bytes] = {}
        self._trees: dict[str, Element] = {}

    def __contains__(self, part: str) -> bool:
        key = part_key(part)
        return key in self._old_names or key in self._written

    def read(self, part: str) -> bytes:
        """Strict Open XML is given the usual namespaces, since one file cannot have both."""
        key = part_key(part)
        if key in self._written:
            return self._written[key]
        try:
            data = self._zip.read(self._old_names[key])
        except (KeyError, BadZipFile, zlib.error, EOFError) as error:
            raise DamagedFile from error
        if key.endswith((".xml", ".rels")):
            return _STRICT.sub(rb'"http://schemas.openxmlformats.org/\1/2006/', data)
        return data

    def tree(self, part: str) -> Element:
        """The part, parsed. What is changed in it is saved."""
        key = part_key(part)
        if key not in self._trees:
            self._trees[key] = parse_old(self.read(part))
        return self._trees[key]

    def write(self, part: str, data: bytes, content_type: str) -> None:
        """A type without a slash is one of a spreadsheet's own, such as "worksheet"."""
        key = part_key(part)
        if "/" not in content_type:
            content_type = f"{_SPREADSHEET}{content_type}+xml"
        types = self.tree(_TYPES)
        if part in self:
            remove(*(entry for entry in types if part_key(entry.get("PartName", "")) == key))
        etree.SubElement(types, _OVERRIDE, PartName=f"/{part}", ContentType=content_type)
        self._written[key] = data
        self._trees.pop(key, None)

    def free_name(self, pattern: str) -> str:
        """The pattern, with the first number that no part has in its {}."""
        names = map(pattern.format, count(1))
        return next(name for name in names if name not in self)

    def links(self, part: str) -> Element:
        """The list of its links. What is changed in it is saved."""
        listing = _listing(part)
        if listing not in self:
            self._written[part_key(listing)] = _NO_LINKS
        return self.tree(listing)

    def linked(self, part: str) -> Iterator[tuple[Element, str]]:
        """Each link to another part, and that part."""
        for link in list(self.links(part)):
            if link.get("TargetMode") == "External":
                continue
            path = posixpath.join("/", posixpath.dirname(part), link.get("Target", "").replace("\\", "/"))
            target = posixpath.normpath(path).removeprefix("/")
            if target in self:
                yield link, target

    def of_kind(self, part: str, *kinds: str) -> list[str]:
        """The parts of these kinds that it links to."""
        return [target for link, target in self.linked(part) if kind_of(link) in kinds]

    def link(self, part: str, link_type: str, target: str, **more: str) -> str:
        """Adds a link, and gives its id."""
        links = self.links(part)
        taken = {link.get("Id") for link in links}
        link_id = next(f"rId{number}" for number in count(1) if f"rId{number}" not in taken)
        etree.SubElement(links, _RELATIONSHIP, {"Id": link_id, "Type": link_type, "Target": target, **more})
        return link_id

    def unlink_kinds(self, part: str, *kinds: str) -> None:
        remove(*(link for link in self.links(part) if kind_of(link) in kinds))

    def unlink_ids(self, part: str, ids: set[str]) -> None:
        remove(*(link for link in self.links(part) if link.get("Id") in ids))

    def reachable(self, *starts: str) -> dict[str, str]:
        """Each part that their links lead to, however far, with its kind."""
        kinds: dict[str, str] = {}
        seen: set[str] = set()
        waiting = list(starts)
        while waiting:
            for link, target in self.linked(waiting.pop()):
                if part_key(target) not in seen:
                    seen.add(part_key(target))
                    kinds[target] = kind_of(link)
                    waiting.append(target)
        return kinds

    def saved(self, makers: Mapping[str, Callable[[], bytes]]) -> Iterator[tuple[str, bytes]]:
        """The name and the bytes of each part of the new file.

        The parts that have `makers` are large, so each is made only when its turn comes.
        """
        names = list(self.reachable(PACKAGE))
        names += [_listing(part) for part in (PACKAGE, *names) if len(self.links(part))]
        keys = set(map(part_key, names))
        for entry in self.tree(_TYPES).findall(_OVERRIDE):
            if part_key(entry.get("PartName", "")) not in keys:
                remove(entry)
        for name in (_TYPES, *names):
            tree = self._trees.get(part_key(name))
            if name in makers:
                yield name, makers[name]()
            else:
                yield name, self.read(name) if tree is None else dump(tree)


def _listing(part: str) -> str:
    """The part that lists this one's links."""
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")
