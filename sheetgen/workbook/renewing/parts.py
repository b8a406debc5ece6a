"""The parts of the file that is being renewed, and the links between them."""

import io
import posixpath
import re
from collections.abc import Iterator
from itertools import count
from zipfile import ZipFile

from sheetgen.roster.file_types.archive import part_key
from sheetgen.workbook.file.xml_tree import Element, dump, parse, remove

LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
LINK_ID = f"{{{LINKS}}}id"
_TYPES = "[Content_Types].xml"
_NO_LINKS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
_STRICT = re.compile(rb'(?<=")http://purl\.oclc\.org/ooxml/(\w+)/')
_SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml."


def kind_of(link: Element) -> str:
    return str(posixpath.basename(link.get("Type")))


class Parts:
    """A part that nothing links to any more is not saved."""

    def __init__(self, data: bytes) -> None:
        self._zip = ZipFile(io.BytesIO(data))
        self._old = {part_key(name): name for name in self._zip.namelist()}
        self._new: dict[str, bytes] = {}
        self._trees: dict[str, Element] = {}

    def __contains__(self, part: str) -> bool:
        return part_key(part) in self._old or part_key(part) in self._new

    def read(self, part: str) -> bytes:
        """Strict Open XML is given the usual namespaces, since one file cannot have both."""
        if (key := part_key(part)) in self._new:
            return self._new[key]
        data = self._zip.read(self._old[key])
        return (
            _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", data)
            if key.endswith((".xml", ".rels"))
            else data
        )

    def tree(self, part: str) -> Element:
        """What is changed in it is saved."""
        if (key := part_key(part)) not in self._trees:
            self._trees[key] = parse(self.read(part))
        return self._trees[key]

    def links(self, part: str) -> Element:
        if _listing(part) not in self:
            self._new[part_key(_listing(part))] = _NO_LINKS.encode()
        return self.tree(_listing(part))

    def linked(self, part: str) -> Iterator[tuple[Element, str]]:
        """Each link to another part, and that part."""
        for link in list(self.links(part)):
            path = posixpath.join("/", posixpath.dirname(part), link.get("Target").replace("\\", "/"))
            if link.get("TargetMode") != "External" and (target := posixpath.normpath(path)[1:]) in self:
                yield link, target

    def of_kind(self, part: str, *kinds: str) -> list[str]:
        return [target for link, target in self.linked(part) if kind_of(link) in kinds]

    def unlink(self, part: str, *kinds: str) -> None:
        remove(*(link for link in self.links(part) if kind_of(link) in kinds))

    def link(self, part: str, link_type: str, target: str, **more: str) -> str:
        """Gives the link's id."""
        links = self.links(part)
        taken = {link.get("Id") for link in links}
        free = next(name for at in count(1) if (name := f"rId{at}") not in taken)
        links.append(links.makeelement(links.tag[:-1], Id=free, Type=link_type, Target=target, **more))
        return free

    def free_name(self, pattern: str) -> str:
        return next(name for at in count(1) if (name := pattern.format(at)) not in self)

    def write(self, part: str, data: bytes, content_type: str) -> None:
        """A type without a slash is one of a spreadsheet's own, such as "worksheet"."""
        self._new[part_key(part)] = data
        self._trees.pop(part_key(part), None)
        types = self.tree(_TYPES)
        remove(*(entry for entry in types if part_key(entry.get("PartName", "")) == part_key(part)))
        content_type = content_type if "/" in content_type else f"{_SPREADSHEET}{content_type}+xml"
        tag = types.tag.replace("}Types", "}Override")
        types.append(types.makeelement(tag, PartName=f"/{part}", ContentType=content_type))

    def reachable(self, *starts: str) -> dict[str, str]:
        """Each part that their links lead to, with its kind."""
        found, keys, waiting = {}, set(), list(starts)
        while waiting:
            for link, target in self.linked(waiting.pop()):
                if part_key(target) not in keys:
                    found[target] = kind_of(link)
                    keys.add(part_key(target))
                    waiting.append(target)
        return found

    def saved(self) -> Iterator[tuple[str, bytes]]:
        names = list(self.reachable(""))
        names += [_listing(part) for part in ("", *names) if len(self.links(part))]
        keys = set(map(part_key, names))
        remove(
            *(
                entry
                for entry in self.tree(_TYPES).findall("{*}Override")
                if part_key(entry.get("PartName")) not in keys
            )
        )
        for name in (_TYPES, *names):
            tree = self._trees.get(part_key(name))
            yield name, self.read(name) if tree is None else dump(tree)


def _listing(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")
