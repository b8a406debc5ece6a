"""The PDF that the user gets: pages set on paper, with bookmarks and a title."""

import io
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any

import pydyf
from pydyf import Array, Dictionary, String

from sheetgen.pdf.layout.card_grid import CardGrid
from sheetgen.pdf.paper import PAPERS
from sheetgen.pdf.workers.jobs import Page, PdfObject


class _Serialised(pydyf.Object):  # type: ignore[misc]
    data = b""


class Document:
    def __init__(self, title: str, now: datetime) -> None:
        self._pdf = pydyf.PDF()
        title = title.encode(errors="replace").decode()  # it has a file's name, which may not be Unicode
        created = now.strftime("D:%Y%m%d%H%M%S")
        self._pdf.info.update(Title=String(title), Creator=String("sheetgen"), CreationDate=String(created))
        self._references: dict[PdfObject, bytes] = {}
        self._bookmarks: list[Any] = []
        self._free: list[tuple[float, float]] = []  # places for cards on the last page

    def add_pages(self, pages: Sequence[Page], bookmark: str | None) -> None:
        for at, page in enumerate(pages):
            self._new_page(page.size)
            self._place(page, 0, 0, None if at else bookmark)

    def add_cards(self, pages: Sequence[Page], bookmark: str, paper: str) -> None:
        for at, page in enumerate(pages):
            width, height = page.size
            if not self._free:
                grid = CardGrid(PAPERS[paper], page.size)
                self._new_page(PAPERS[paper])
                self._free = grid.corners()
                self._draw(
                    "0.4 w", *("{:.2f} {:.2f} m {:.2f} {:.2f} l S".format(*mark) for mark in grid.cut_marks())
                )
            x, y = self._free.pop(0)
            self._place(page, x, y, None if at else bookmark)
            self._draw(f"0.75 G 0.3 w {x:.2f} {y:.2f} {width:.2f} {height:.2f} re S")

    def save(self) -> bytes:
        if marks := self._bookmarks:
            outline = Dictionary({"First": marks[0].reference, "Last": marks[-1].reference})
            self._pdf.catalog["Outlines"] = self._add(outline)
            outline["Count"] = len(marks)
            for mark in marks:
                mark["Parent"] = outline.reference
            for before, after in pairwise(marks):
                before["Next"], after["Prev"] = after.reference, before.reference
        output = io.BytesIO()
        self._pdf.write(output, identifier=True)
        return output.getvalue()

    def _new_page(self, size: tuple[float, float]) -> None:
        self._content, self._forms, self._free = pydyf.Stream(), Dictionary(), []
        self._paper = Dictionary(
            {
                "Type": "/Page",
                "Parent": self._pdf.pages.reference,
                "MediaBox": Array([0, 0, *size]),
                "Contents": self._add(self._content),
                "Resources": Dictionary({"XObject": self._forms}),
            }
        )
        self._pdf.add_page(self._paper)

    def _place(self, page: Page, x: float, y: float, bookmark: str | None) -> None:
        name = f"P{len(self._forms)}"
        self._forms[name] = self._reference(page.content)
        self._draw(f"1 0 0 1 {x:.2f} {y:.2f} cm", f"/{name} Do")
        if bookmark:
            mark = Dictionary({"Title": String(bookmark), "Dest": Array([self._paper.reference, "/Fit"])})
            self._add(mark)
            self._bookmarks.append(mark)

    def _draw(self, *steps: str) -> None:
        self._content.stream += ["q", *steps, "Q"]

    def _reference(self, source: PdfObject) -> bytes:
        """Adds the object, and all that it refers to, unless the document has it already."""
        if source not in self._references:
            copy = _Serialised()
            copy.data = b"".join(
                chunk if isinstance(chunk, bytes) else self._reference(chunk) for chunk in source.chunks
            )
            self._references[source] = self._add(copy)
        return self._references[source]

    def _add(self, new: Any) -> bytes:
        self._pdf.add_object(new)
        return bytes(new.reference)
