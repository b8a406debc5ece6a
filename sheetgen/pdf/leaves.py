"""A laid-out job, taken apart into its parts' pages and the forms that go on them."""

import io
from dataclasses import dataclass
from itertools import pairwise

from pikepdf import Name, Object, Page, Pdf

from sheetgen.pdf.jobs import FORM, FORM_USE, PART, Box, JobResult


@dataclass(frozen=True)
class Drawing:
    content: Object  # a page, as a form XObject
    size: tuple[float, float]
    source: Pdf  # must stay open until whatever uses the content is saved


@dataclass(frozen=True)
class Form:
    drawing: Drawing
    box: Box  # its page, within the margins


@dataclass(frozen=True)
class Leaf:
    """A page, and each form with the left and top of where it is stamped."""

    drawing: Drawing
    stamps: list[tuple[Form, float, float]]


def take_apart(laid: JobResult, forms: dict[str, Form]) -> list[list[Leaf]]:
    """The leaves of each part. The job's own forms are added to those of the jobs before it."""
    pdf = Pdf.open(io.BytesIO(laid.pdf))
    drawings = [_drawing(page, pdf) for page in pdf.pages]
    starts: dict[str, int] = {}
    for at, anchors in enumerate(laid.anchors):
        for name in anchors:
            starts.setdefault(name, at)
    new = {name: at for name, at in starts.items() if name.startswith(FORM)}
    forms |= {name.removeprefix(FORM): Form(drawings[at], laid.anchors[at][name]) for name, at in new.items()}

    def leaf(at: int) -> Leaf:
        uses = [
            (name.rpartition("-")[2], box)
            for name, box in laid.anchors[at].items()
            if name.startswith(FORM_USE)
        ]
        return Leaf(
            drawings[at], [(forms[number], box[0], box[1]) for number, box in uses if number in forms]
        )

    edges = [
        *(at for name, at in starts.items() if name.startswith(PART)),
        min(new.values(), default=len(drawings)),
    ]
    return [[leaf(at) for at in range(start, max(stop, start + 1))] for start, stop in pairwise(edges)]


def _drawing(page: Page, pdf: Pdf) -> Drawing:
    """The page's own stream is reused, which spares unpacking and packing it again."""
    content = page.obj.Contents
    content.Type, content.Subtype = Name.XObject, Name.Form
    content.BBox, content.Resources = page.mediabox, page.obj.Resources
    return Drawing(content, (float(page.mediabox[2]), float(page.mediabox[3])), pdf)
