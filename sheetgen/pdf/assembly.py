"""Puts laid-out pages together: stamps their forms, sets cards on paper, and adds bookmarks."""

import io
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise

from pikepdf import Array, Dictionary, Name, OutlineItem, Page, Pdf

from sheetgen.pdf.jobs import Box, Laid
from sheetgen.pdf.templating import FORM, FORM_USE, PART

MM = 72 / 25.4
PAPERS = {"letter": (612.0, 792.0), "a4": (210 * MM, 297 * MM)}
_LEAST_MARGIN = 5 * MM


class Batch:
    """One job's pages, with their forms stamped on, grouped into the parts that the job was made of."""

    def __init__(self, laid: Laid) -> None:
        self.pdf = Pdf.open(io.BytesIO(laid.pdf))
        pages = list(self.pdf.pages)
        starts: dict[str, int] = {}
        for at, anchors in enumerate(laid.anchors):
            for name in anchors:
                starts.setdefault(name, at)
        forms = {name.removeprefix(FORM): at for name, at in starts.items() if name.startswith(FORM)}
        end = min(forms.values(), default=len(pages))
        self._resources = pages[0].obj.Resources  # WeasyPrint gives every page the same
        self._forms = {
            number: (pages[at].as_form_xobject(False), laid.anchors[at][FORM + number])
            for number, at in forms.items()
        }
        for page, anchors in zip(pages[:end], laid.anchors, strict=False):
            self._stamp(page, {name: box for name, box in anchors.items() if name.startswith(FORM_USE)})
        edges = [at for name, at in starts.items() if name.startswith(PART)] + [end]
        self.parts = [pages[start : max(stop, start + 1)] for start, stop in pairwise(edges)]

    def _stamp(self, page: Page, uses: dict[str, Box]) -> None:
        height, drawing = float(page.mediabox[3]), []
        resources = Dictionary(dict(self._resources.items()))
        resources.XObject = Dictionary(dict(resources.get("/XObject", {}).items()))
        for name, (x, y, _, _) in uses.items():
            number = name.rpartition("-")[2]
            if number not in self._forms:  # swallowed by a template's unclosed tag
                continue
            form, (left, top, _, bottom) = self._forms[number]
            resources.XObject[f"/Form{number}"] = form
            # Clipped at the bottom margin, which is how ruled lines fill whatever space is left.
            clip = f"0 {height - bottom:.2f} 9999 9999 re W n"
            drawing.append(f"q {clip} 1 0 0 1 {x - left:.2f} {top - y:.2f} cm /Form{number} Do Q")
        page.obj.Resources = resources
        page.contents_add(b"q\n", prepend=True)
        page.contents_add("\n".join(["Q", *drawing]).encode())


class Document:
    def __init__(self, title: str, now: datetime) -> None:
        self._pdf = Pdf.new()
        self._pdf.docinfo.update(
            {"/Title": title, "/Creator": "sheetgen", "/CreationDate": now.strftime("D:%Y%m%d%H%M%S")}
        )
        self._bookmarks: list[tuple[str, Page]] = []
        self._sources: list[Batch] = []  # their pages are copied only when the document is saved

    def add(self, batch: Batch, pages: Sequence[Page], bookmark: str | None = None) -> None:
        self._sources.append(batch)
        for page in pages:
            self._pdf.pages.append(page)
        if bookmark:
            self._bookmarks.append((bookmark, self._pdf.pages[-len(pages)]))

    def add_cards(self, cards: Iterator[tuple[Batch, Page, str | None]], paper: str) -> None:
        """Each small page becomes a card on a grid, which is centred on the paper however full it is."""
        width, height = PAPERS[paper]
        free: list[tuple[float, float]] = []
        for number, (batch, card, bookmark) in enumerate(cards):
            if not free:
                grid = _Grid(width, height, float(card.mediabox[2]), float(card.mediabox[3]))
                free = grid.corners()
                page = self._pdf.add_blank_page(page_size=(width, height))
                page.obj.Resources.XObject = Dictionary()
                page.contents_add(grid.cut_marks().encode())
            self._sources.append(batch)
            x, y = free.pop(0)
            page.obj.Resources.XObject[f"/Card{number}"] = self._pdf.copy_foreign(card.as_form_xobject(False))
            outline = f"0.75 G 0.3 w 0 0 {grid.card_width:.2f} {grid.card_height:.2f} re S"
            page.contents_add(f"q 1 0 0 1 {x:.2f} {y:.2f} cm /Card{number} Do {outline} Q\n".encode())
            if bookmark:
                self._bookmarks.append((bookmark, page))

    def save(self, prune: bool = False) -> bytes:
        """`prune` drops what belongs to the other pages of a batch, such as their portraits."""
        if prune:
            self._pdf.remove_unreferenced_resources()
        with self._pdf.open_outline() as outline:
            outline.root.extend(
                OutlineItem(name, Array([page.obj, Name.Fit])) for name, page in self._bookmarks
            )
        output = io.BytesIO()
        self._pdf.save(output, deterministic_id=True, min_version="1.7")
        return output.getvalue()


class _Grid:
    def __init__(self, width: float, height: float, card_width: float, card_height: float) -> None:
        self.card_width, self.card_height = card_width, card_height
        self._xs, self._ys = _edges(width, card_width), _edges(height, card_height)

    def corners(self) -> list[tuple[float, float]]:
        return [(x, y) for y in reversed(self._ys[:-1]) for x in self._xs[:-1]]

    def cut_marks(self) -> str:
        near, far = 0.7 * MM, 4 * MM
        xs, ys = self._xs, self._ys
        lines = [
            (x, y + side * near, x, y + side * far) for x in xs for y, side in ((ys[0], -1), (ys[-1], 1))
        ]
        lines += [
            (x + side * near, y, x + side * far, y) for y in ys for x, side in ((xs[0], -1), (xs[-1], 1))
        ]
        return (
            "q 0.4 w "
            + " ".join("{:.2f} {:.2f} m {:.2f} {:.2f} l S".format(*line) for line in lines)
            + " Q\n"
        )


def _edges(paper: float, card: float) -> list[float]:
    cards = max(1, int((paper - 2 * _LEAST_MARGIN) // card))
    return [(paper - cards * card) / 2 + at * card for at in range(cards + 1)]
