"""Reused pieces, by way of WeasyPrint's private parts. pyproject.toml holds it to the version that has them.

A reused piece is laid out at its first use in each kind of place, which is the model for the later ones.
Those are empty boxes, which get its height. It is drawn once, and that drawing is placed at every use, with
that use's texts in its slots.
"""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from weasyprint import CSS, DEFAULT_OPTIONS
from weasyprint.draw import draw_stacking_context
from weasyprint.formatting_structure.boxes import BlockBox, TextBox
from weasyprint.layout import block
from weasyprint.logger import LOGGER
from weasyprint.pdf import generate_pdf
from weasyprint.stacking import StackingContext
from weasyprint.text.fonts import FontConfiguration

from sheetgen.pdf.layout.piece_places import share_layouts
from sheetgen.pdf.layout.slot_texts import SlotTexts
from sheetgen.pdf.workers.jobs import PART, SLOT, STYLES, USE, Use

_SHARE_OF_SPARE_WIDTH = {"center": 0.5, "right": 1, "end": 1}
_ONE_PATCH_AT_A_TIME = threading.Lock()


def fonts_kept_in(folder: Path) -> Any:
    """A font configuration that copies each @font-face into this folder, and deletes it in the end."""
    fonts = FontConfiguration()
    fonts._folder = folder
    return fonts


def render_with_pieces(parse: Callable[[], Any], fonts: Any, uses: list[Use], share: bool = True) -> Any:
    """`parse` gives WeasyPrint's HTML object, afresh each time."""
    html = parse()
    models = share_layouts(html.etree_element, uses, share)
    with _heights_taken_from(models):
        document = html.render(font_config=fonts, stylesheets=[CSS(string=STYLES)])
    slot_texts = SlotTexts()
    pieces: dict[int, _Piece] = {}
    for page in document.pages:
        placed = []
        for number, box in list(_marked(page._page_box, USE)):
            if models[number] == number:
                pieces[number] = _Piece(box, page._page_box, slot_texts)
            piece = pieces.get(models[number])
            if not piece or abs(piece.width - box.width) > 1:  # the places only seemed alike
                return render_with_pieces(parse, fonts, uses, share=False)
            if box.content_box_y() + box.height > _bottom_margin(page._page_box) + 1:
                LOGGER.warning("a reused() piece is taller than the page, so its end is cut off.")
            placed.append((piece, box, uses[number].texts))
        page.paint = partial(_paint, page.paint, page._page_box, placed)
    return document


def unsaved_pdf(document: Any) -> Any:
    """The document drawn, as pydyf's objects."""
    return generate_pdf(document, None, 1, **DEFAULT_OPTIONS)


def first_pages(document: Any) -> list[int]:
    """The page on which each part starts."""
    found: dict[int, int] = {}
    for at, page in enumerate(document.pages):
        for number, _ in _marked(page._page_box, PART):
            found.setdefault(number, at)
    return list(found.values())


@contextmanager
def _heights_taken_from(models: dict[int, int]) -> Iterator[None]:
    """Meanwhile WeasyPrint gives each empty use its model's height. Other boxes are laid out as ever."""
    heights: dict[int, float] = {}

    def lay_out_block(context: Any, box: Any, bottom_space: float, *others: Any) -> Any:
        number = _mark(box, USE)
        if number is None:
            return original(context, box, bottom_space, *others)
        model = models[number]
        if model != number:
            box.height = heights.get(model, 0)
        result = original(context, box, -math.inf, *others)  # never broken between pages
        heights[model] = result[0].height
        return result

    with _ONE_PATCH_AT_A_TIME:
        original = block.block_box_layout
        block.block_box_layout = lay_out_block
        try:
            yield
        finally:
            block.block_box_layout = original


def _paint(
    paint: Any, page: Any, placed: list[tuple["_Piece", Any, list[str]]], stream: Any, scale: float
) -> None:
    paint(stream, scale)
    with stream.stacked():
        stream.transform(a=scale, d=scale)
        # Cut at the bottom margin, which is how ruled lines fill whatever space is left.
        stream.rectangle(0, 0, page.margin_width(), _bottom_margin(page))
        stream.clip()
        stream.end()
        for piece, box, texts in placed:
            piece.draw(stream, box, texts)


def _bottom_margin(page: Any) -> float:
    return float(page.content_box_y() + page.height)


class _Piece:
    def __init__(self, first_use: Any, page: Any, slot_texts: SlotTexts) -> None:
        """Takes the content out of its first use, which then is drawn like every other."""
        self.width = first_use.width
        self._page, self._first_use = page, first_use
        self._slot_texts = slot_texts
        # The use's own background and border are drawn with its page.
        self._content = first_use.copy()
        self._content.background, self._content.style = None, first_use.style.anonymous_style
        for side in ("top", "right", "bottom", "left"):
            setattr(self._content, f"border_{side}_width", 0)
        self._drawing: Any = None
        self._slots = [
            (number, slot, text)
            for number, slot in _marked(first_use, SLOT)
            for text in slot.descendants()
            if isinstance(text, TextBox)
        ]
        for _, _, sample in self._slots:
            sample.text, sample.width = "", 0
        first_use.children = []

    def draw(self, stream: Any, use: Any, texts: list[str]) -> None:
        first = self._first_use
        if self._drawing is None:
            width, height = self._page.margin_width(), self._page.margin_height()
            self._drawing = stream.add_group(0, 0, width, first.position_y + height)
            del self._drawing.extra["Group"]  # some printers turn a transparency group into pixels
            draw_stacking_context(self._drawing, StackingContext.from_box(self._content, self._page))
        with stream.stacked():
            stream.transform(
                e=use.content_box_x() - first.content_box_x(), f=use.content_box_y() - first.content_box_y()
            )
            stream.draw_x_object(self._drawing.id)
            for number, slot, sample in self._slots:
                if texts[number]:
                    self._fill(stream, slot, sample, texts[number])

    def _fill(self, stream: Any, slot: Any, sample: Any, text: str) -> None:
        """The text is aligned as the slot's style says, and made smaller if it is too wide."""
        line = self._slot_texts.line(stream, sample, text)
        scale = min(1, slot.width / (line.width or 1))
        spare_width = slot.width - scale * line.width
        indent = spare_width * _SHARE_OF_SPARE_WIDTH.get(slot.style["text_align_all"], 0)
        line.place(stream, slot.content_box_x() + indent, sample.position_y + sample.baseline, scale)


def _mark(box: Any, attribute: str) -> int | None:
    """Anonymous boxes inside a marked element name that element too, but have no style of their own."""
    number = box.element is not None and box.element.get(attribute)
    return int(number) if number and type(box) is BlockBox and hasattr(box.style, "cascaded") else None


def _marked(root: Any, attribute: str) -> Iterator[tuple[int, Any]]:
    for box in root.descendants(placeholders=True):
        if (number := _mark(box, attribute)) is not None:
            yield number, box
