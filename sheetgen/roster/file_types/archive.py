"""The XML parts inside an .xlsx file, read within the limits.

Tags are matched without their namespace, which is all that Strict Open XML changes.
"""

import io
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser, fromstring
from zipfile import ZipFile

from sheetgen.problems import refusal
from sheetgen.roster import limits
from sheetgen.roster.file_types.files import DAMAGED, SAVE_AS
from sheetgen.roster.limits import MB

_BLOCK = 1 << 16
_ROW = re.compile(rb"<(?:\w+:)?row\b")


def part_key(name: str) -> str:
    """A part's name may be in any case, with either slash, and with %20 for a space."""
    return posixpath.normpath("/" + unquote(name).replace("\\", "/")).lstrip("/").lower()


class Archive:
    def __init__(self, path: Path, data: bytes) -> None:
        self._path = path
        self._zip = ZipFile(io.BytesIO(data))
        self._parts = {part_key(part.filename): part for part in self._zip.infolist()}
        if "content.xml" in self._parts or any(name.endswith(".iwa") for name in self._parts):
            raise refusal(path, f"this is an .ods or a Numbers file under another name. {SAVE_AS}")
        if sum(part.file_size for part in self._zip.infolist()) > limits.UNPACKED_BYTES:
            raise refusal(
                path, f"unpacks to more than {limits.UNPACKED_BYTES // MB:,} MB, which is the limit."
            )

    def links(self, part: str = "") -> dict[str, tuple[str, str]]:
        """The kind and the name of each part that this one refers to, by the reference's id."""
        folder, name = posixpath.split(part_key(part))
        listing, found = posixpath.join(folder, "_rels", f"{name}.rels"), {}
        for link in self.whole(listing) if listing in self._parts else ():
            target = part_key(posixpath.join(folder, link.attrib["Target"].replace("\\", "/")))
            if target in self._parts:
                kind = posixpath.basename(link.attrib["Type"])
                found[link.attrib["Id"]] = kind, self._parts[target].filename
        return found

    def whole(self, part: str) -> Element:
        return fromstring(b"".join(self.blocks(part, "styles and settings", limits.SETTINGS_BYTES)))

    def blocks(
        self, part: str, holds: str = "cells on one tab", most: int = limits.TAB_BYTES
    ) -> Iterator[bytes]:
        entry = self._parts[part_key(part)]
        if entry.file_size > most:
            raise refusal(self._path, f"its {holds} unpack to more than {most // MB} MB, which is the limit.")
        with self._zip.open(entry) as source:
            if b"<!DOCTYPE" in (block := source.read(_BLOCK)):  # its entities could unpack without limit
                raise refusal(self._path, DAMAGED)
            while block:
                yield block
                block = source.read(_BLOCK)

    def rows(self, part: str) -> Iterator[bytes]:
        """A tab's XML, less the runs of empty rows, which have no </c> to end a filled cell."""
        rest, mark = b"", b""
        for block in self.blocks(part):
            if not mark:
                mark = found[0] + b' r="' if (found := _ROW.search(block)) else b""
            run, start, tail = (rest + block).rpartition(mark or b"<row ")
            run, rest = (run, start + tail) if run else (start + tail, b"")
            if not (rest and run.startswith(mark)) or b"c>" in run:
                yield run
        yield rest


class Stream:
    """The children of one element, each dropped once it has been seen. `rest` holds all else in the part."""

    def __init__(self, path: Path, blocks: Iterable[bytes], parent: str) -> None:
        self._path, self._blocks, self._parent = path, blocks, parent
        builder = TreeBuilder()
        self.rest = builder.start("part", {})
        self._parser = XMLParser(target=builder)

    def __iter__(self) -> Iterator[Element]:
        parent, held = None, 0
        for block in self._blocks:
            self._parser.feed(block)
            held += len(block)
            if held > limits.ROW_BYTES:
                raise refusal(self._path, limits.CELL_TOO_LONG)
            parent = self.rest.find(self._parent) if parent is None else parent
            if parent is not None and len(parent) > 1:
                yield from parent[:-1]  # the last may be unfinished
                del parent[:-1]
                held = 0
        self._parser.close()
        parent = self.rest.find(self._parent)
        yield from () if parent is None else parent
