"""PDFs, read back."""

from itertools import islice, takewhile

import pdfplumber
import pikepdf

import sheetgen
from sheetgen.pdf.layout.pango import load_weasyprint
from tests.support.rosters import write

load_weasyprint()  # once it is loaded, a few pages are laid out without starting a worker

MM = 72 / 25.4
PAPERS = {"letter": (612, 792), "a4": (595.28, 841.89)}


def printed(source, output="sheets", **options):
    """The PDF for these rows or this file, which must draw no warning."""
    roster = sheetgen.load(write(source) if isinstance(source, list) else source)
    report = sheetgen.build(roster, outputs=[output], **options)
    assert report.warnings == []
    return report.files[0]


def pages(path):
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            page.objects  # noqa: B018 - parsed now, while the file is open
        return pdf.pages


def text(page, y_tolerance=3):
    return " ".join(page.extract_text(x_tolerance=1.2, y_tolerance=y_tolerance).split())


def texts(path):
    return [text(page) for page in pages(path)]


def bookmarks(path):
    with pikepdf.open(path) as pdf, pdf.open_outline() as outline:
        return [(item.title, pikepdf.Page(item.destination[0]).index) for item in outline.root]


def card_boxes(page):
    return [
        (box["x0"], box["top"], box["x1"], box["bottom"])
        for box in page.rects
        if abs(box["height"] - 88 * MM) < 0.1 and box["stroke"]
    ]


def cards(path):
    return [page.crop(box) for page in pages(path) for box in card_boxes(page)]


def ink(page):
    return [char for char in page.chars if char["text"].strip()]


def margin(page):
    """The least distance from any character to the edge, in mm."""
    left, top, right, bottom = page.bbox
    return (
        min(min(c["x0"] - left, right - c["x1"], c["top"] - top, bottom - c["bottom"]) for c in ink(page))
        / MM
    )


def overlaps(page):
    """Pairs of words that print over each other. Boxes are trimmed to about the height of capitals."""

    def box(word):
        slack = (word["bottom"] - word["top"]) * 0.17
        return word["x0"] + 0.2, word["top"] + slack, word["x1"] - 0.2, word["bottom"] - slack

    found = page.extract_words(use_text_flow=True, x_tolerance=1.2, extra_attrs=["size"])
    words = sorted(((word["text"], box(word)) for word in found), key=lambda each: each[1][1])
    return [
        (one, other)
        for at, (one, a) in enumerate(words)
        for other, b in takewhile(lambda each, a=a: each[1][1] < a[3], islice(words, at + 1, None))
        if a[0] < b[2] and b[0] < a[2]
    ]


def off_centre(page, heading, figures):
    """How far in mm the middle of each figure, in turn down the page, is from that of the heading."""
    words = page.extract_words(x_tolerance=1.2)
    above = next(word for word in words if word["text"] == heading)
    middle, distances = (above["x0"] + above["x1"]) / 2, []
    for figure in figures:
        below = [each for each in words if each["text"] == figure and each["top"] > above["top"] + 1]
        near = (each for each in below if each["x0"] < middle < each["x1"])
        above = min(near, key=lambda each: each["top"])
        distances.append(abs((above["x0"] + above["x1"]) / 2 - middle) / MM)
    return max(distances)
