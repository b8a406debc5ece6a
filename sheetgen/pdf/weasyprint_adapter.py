"""Every use of WeasyPrint's private parts. pyproject.toml holds WeasyPrint to the version that has them."""

from collections.abc import Callable
from typing import Any

from weasyprint.draw.text import draw_text
from weasyprint.formatting_structure.boxes import BlockBox, TextBox
from weasyprint.text.line_break import split_first_line

from sheetgen.pdf.jobs import SLOT

Box = tuple[float, float, float, float]  # left, top, right, bottom in CSS pixels, from the page's top left
_SHARE_OF_SPARE_WIDTH = {"center": 0.5, "right": 1, "end": 1}


class LaidOutForm:
    """A form on a page of its own, to be drawn on the pages of one PDF with other texts in its slots."""

    def __init__(self, page: Any, box: Box) -> None:
        self.height = box[3] - box[1]
        self._page, self._box = page, box
        self._drawing: Any = None
        self._slots: dict[int, tuple[Any, Any]] = {}
        self._drawn_texts: dict[tuple[int, str], tuple[list[bytes], float]] = {}
        # It is drawn over other pages, so it must not bring a background, border, header or footer.
        paper = page._page_box
        paper.background = paper.canvas_background = None
        paper.children = paper.children[:1]
        for side in ("top", "right", "bottom", "left"):
            setattr(paper, f"border_{side}_width", 0)
        self._bottom_margin = paper.content_box_y() + paper.height
        for block in paper.descendants(placeholders=True):
            if isinstance(block, BlockBox) and block.element is not None and block.element.get(SLOT):
                for text in block.descendants():
                    if isinstance(text, TextBox):
                        self._slots[int(block.element.get(SLOT))] = block, text
                        text.text = ""

    def draw(self, stream: Any, place: Box, texts: list[str]) -> None:
        if self._drawing is None:
            self._drawing = stream.add_group(*stream.page_rectangle)
            del self._drawing.extra["Group"]  # some printers turn a transparency group into pixels
            self._page.paint(self._drawing)
        with stream.stacked():
            # Cut at the bottom margin, which is how ruled lines fill whatever space is left.
            stream.rectangle(0, 0, self._page.width, self._bottom_margin)
            stream.clip()
            stream.end()
            stream.transform(e=place[0] - self._box[0], f=place[1] - self._box[1])
            stream.draw_x_object(self._drawing.id)
            for number, (block, sample) in self._slots.items():
                if texts[number]:
                    self._fill(stream, block, sample, texts[number])

    def _fill(self, stream: Any, block: Any, sample: Any, text: str) -> None:
        """The text is aligned as the slot's style says, and made smaller if it is too wide."""
        key = id(sample.style), text
        if key not in self._drawn_texts:
            self._drawn_texts[key] = _drawn_at_origin(stream, sample, text)
        steps, width = self._drawn_texts[key]
        scale = min(1, block.width / (width or 1))
        spare = (block.width - scale * width) * _SHARE_OF_SPARE_WIDTH.get(block.style["text_align_all"], 0)
        x, y = block.content_box_x() + spare, sample.position_y + sample.baseline
        stream.stream += [b"q %.3f 0 0 %.3f %.3f %.3f cm" % (scale, scale, x, y), *steps, b"Q"]


def draw_over(page: Any, draw: Callable[[Any], None]) -> None:
    """`draw` gets the page's stream, in CSS pixels, after the page itself is painted."""
    paint = page.paint

    def paint_and_draw(stream: Any, scale: float) -> None:
        paint(stream, scale)
        with stream.stacked():
            stream.transform(a=scale, d=scale)
            draw(stream)

    page.paint = paint_and_draw


def _drawn_at_origin(stream: Any, sample: Any, text: str) -> tuple[list[bytes], float]:
    """The PDF operators for one line in the sample's style, and its width."""
    box, scratch = sample.copy(), stream.clone()
    box.text, box.position_x, box.position_y = text, 0, -box.baseline
    box.pango_layout, _, _, width, _, _ = split_first_line(text, box.style, None, None, 0)
    draw_text(scratch, box, 0, "clip", "none")
    return scratch.stream, width
