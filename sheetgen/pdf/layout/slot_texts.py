"""Draws the texts that go into the slots of reused pieces. It uses WeasyPrint's private parts.

A slot's text needs no layout, since it is one line in a place that is known. WeasyPrint still chooses the
font and shapes the letters.
"""

from dataclasses import dataclass
from typing import Any

import pydyf
from weasyprint.draw.text import draw_text
from weasyprint.text.line_break import Layout, line_size


@dataclass(frozen=True)
class Line:
    """A drawn line of text, whose baseline starts at the origin."""

    operators: bytes
    width: float

    def place(self, stream: Any, x: float, y: float, scale: float) -> None:
        """Puts it on a page, with its baseline starting at this point."""
        stream.stream.append(b"q %.3f 0 0 %.3f %.3f %.3f cm %b Q" % (scale, scale, x, y, self.operators))


class SlotTexts:
    """The lines of one job. Figures recur from page to page, so each is drawn once in each style.

    WeasyPrint gives elements that are alike one style object, and the job's pieces keep those alive. So a
    style's identity is enough for a key.
    """

    def __init__(self) -> None:
        self._lines: dict[tuple[str, int], Line] = {}
        self._layouts: dict[int, _KeptLayout] = {}

    def line(self, stream: Any, sample: Any, text: str) -> Line:
        """This text in the style of a sample text box."""
        key = text, id(sample.style)
        if key not in self._lines:
            self._lines[key] = self._draw(stream, sample, text)
        return self._lines[key]

    def _draw(self, stream: Any, sample: Any, text: str) -> Line:
        box = sample.copy()
        box.text = text.replace("\n", " ")
        box.process_text_transform()
        box.pango_layout = self._layout(box.style)
        box.pango_layout.set_text(box.text)
        first_line, _ = box.pango_layout.get_first_line()
        box.width, _ = line_size(first_line, box.style)
        box.position_x, box.position_y = 0, -box.baseline

        scratch = stream.clone()
        draw_text(scratch, box, 0, "clip", "none")
        without_brackets = pydyf.Array(scratch.stream).data[1:-1]
        return Line(without_brackets, box.width)

    def _layout(self, style: Any) -> "_KeptLayout":
        # Word spacing is set letter by letter, so it would stay on for the next text.
        if id(style) not in self._layouts or style["word_spacing"]:
            self._layouts[id(style)] = _KeptLayout(style)
        return self._layouts[id(style)]


class _KeptLayout(Layout):  # type: ignore[misc]
    """WeasyPrint would free Pango's layout after each use, and then shape the text again to draw it."""

    def reactivate(self, _style: Any) -> None:
        pass

    def deactivate(self) -> None:
        pass
