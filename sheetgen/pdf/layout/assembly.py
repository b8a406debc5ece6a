"""The PDF that the user gets: pages set on paper, with bookmarks and a title."""

import io
from collections.abc import Sequence
from datetime import datetime

import pikepdf
from pikepdf import Array, Dictionary, Name, OutlineItem, Pdf

from sheetgen.pdf.layout.card_grid import CardGrid
from sheetgen.pdf.layout.job_pages import Page
from sheetgen.pdf.paper import PAPERS


class Document:
    def __init__(self, title: str, now: datetime) -> None:
        self._pdf = Pdf.new()
        self._pdf.docinfo["/Title"], self._pdf.docinfo["/Creator"] = title, "sheetgen"
        self._pdf.docinfo["/CreationDate"] = now.strftime("D:%Y%m%d%H%M%S")
        self._bookmarks: list[OutlineItem] = []
        self._placed: list[Page] = []
        self._free: list[tuple[float, float]] = []  # places for cards on the last page
        self._paper: pikepdf.Page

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

    def save(self, prune: bool = False) -> bytes:
        """`prune` drops what belongs to other pages of the same job, such as their portraits."""
        if prune:
            self._pdf.remove_unreferenced_resources()
        with self._pdf.open_outline() as outline:
            outline.root.extend(self._bookmarks)
        output = io.BytesIO()
        self._pdf.save(output, deterministic_id=True, min_version="1.7")
        return output.getvalue()

    def _new_page(self, size: tuple[float, float]) -> None:
        self._paper = self._pdf.add_blank_page(page_size=size)
        self._paper.obj.Resources.XObject = Dictionary()
        self._free = []

    def _place(self, page: Page, x: float, y: float, bookmark: str | None) -> None:
        self._placed.append(page)
        name = f"/P{len(self._placed)}"
        self._paper.obj.Resources.XObject[name] = self._pdf.copy_foreign(page.content)
        self._draw(f"1 0 0 1 {x:.2f} {y:.2f} cm", f"{name} Do")
        if bookmark:
            self._bookmarks.append(OutlineItem(bookmark, Array([self._paper.obj, Name.Fit])))

    def _draw(self, *steps: str) -> None:
        self._paper.contents_add("\n".join(["q", *steps, "Q\n"]).encode())
