"""A job's PDF, taken apart into the pages of each of its parts."""

import io
from dataclasses import dataclass
from itertools import pairwise

import pikepdf
from pikepdf import Name, Object, Pdf

from sheetgen.pdf.workers.jobs import JobResult


@dataclass(frozen=True)
class Page:
    content: Object  # as a form XObject, which can be drawn anywhere on the paper
    size: tuple[float, float]
    source: Pdf  # must stay open until whatever uses the content is saved


def pages_by_part(result: JobResult) -> list[list[Page]]:
    pdf = Pdf.open(io.BytesIO(result.pdf))
    pages = [_page(page, pdf) for page in pdf.pages]
    return [
        pages[start : max(stop, start + 1)] for start, stop in pairwise([*result.first_pages, len(pages)])
    ]


def _page(page: pikepdf.Page, pdf: Pdf) -> Page:
    """The page's own stream is reused, which spares unpacking and packing it again."""
    content = page.obj.Contents
    content.Type, content.Subtype = Name.XObject, Name.Form
    content.BBox, content.Resources = page.mediabox, page.obj.Resources
    return Page(content, (float(page.mediabox[2]), float(page.mediabox[3])), pdf)
