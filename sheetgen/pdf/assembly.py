"""The PDF that the user gets: leaves set on paper, with bookmarks and a title."""

import io
from collections.abc import Sequence
from datetime import datetime

from pikepdf import Array, Dictionary, Name, OutlineItem, Page, Pdf

from sheetgen.pdf.card_grid import MM, CardGrid
from sheetgen.pdf.leaves import Drawing, Leaf

PAPERS = {"letter": (612.0, 792.0), "a4": (210 * MM, 297 * MM)}


class Document:
    def __init__(self, title: str, now: datetime) -> None:
        self._pdf = Pdf.new()
        self._pdf.docinfo["/Title"], self._pdf.docinfo["/Creator"] = title, "sheetgen"
        self._pdf.docinfo["/CreationDate"] = now.strftime("D:%Y%m%d%H%M%S")
        self._bookmarks: list[OutlineItem] = []
        self._drawn: list[Drawing] = []
        self._free: list[tuple[float, float]] = []  # places for cards on the last page
        self._page: Page

    def add_pages(self, leaves: Sequence[Leaf], bookmark: str | None) -> None:
        for at, leaf in enumerate(leaves):
            self._new_page(leaf.drawing.size)
            self._set(leaf, 0, 0, None if at else bookmark)

    def add_cards(self, leaves: Sequence[Leaf], bookmark: str, paper: str) -> None:
        for at, leaf in enumerate(leaves):
            width, height = leaf.drawing.size
            if not self._free:
                grid = CardGrid(PAPERS[paper], leaf.drawing.size)
                self._new_page(PAPERS[paper])
                self._free = grid.corners()
                self._draw(
                    "0.4 w", *("{:.2f} {:.2f} m {:.2f} {:.2f} l S".format(*mark) for mark in grid.cut_marks())
                )
            x, y = self._free.pop(0)
            self._set(leaf, x, y, None if at else bookmark)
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
        self._page = self._pdf.add_blank_page(page_size=size)
        self._page.obj.Resources.XObject = Dictionary()
        self._free = []

    def _set(self, leaf: Leaf, x: float, y: float, bookmark: str | None) -> None:
        width, height = leaf.drawing.size
        steps = [f"1 0 0 1 {x:.2f} {y:.2f} cm", self._use(leaf.drawing)]
        for form, left, top in leaf.stamps:
            form_left, form_top, _, bottom = form.box
            # Clipped at the bottom margin, which is how ruled lines fill whatever space is left.
            clip = f"0 {height - bottom:.2f} {width:.2f} {bottom:.2f} re W n"
            steps.append(
                f"q {clip} 1 0 0 1 {left - form_left:.2f} {form_top - top:.2f} cm {self._use(form.drawing)} Q"
            )
        self._draw(*steps)
        if bookmark:
            self._bookmarks.append(OutlineItem(bookmark, Array([self._page.obj, Name.Fit])))

    def _use(self, drawing: Drawing) -> str:
        self._drawn.append(drawing)
        name = f"/D{len(self._drawn)}"
        self._page.obj.Resources.XObject[name] = self._pdf.copy_foreign(drawing.content)
        return f"{name} Do"

    def _draw(self, *steps: str) -> None:
        self._page.contents_add("\n".join(["q", *steps, "Q\n"]).encode())
