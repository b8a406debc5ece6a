"""Has WeasyPrint measure and draw each line of text only once in a job. It uses private parts.

Most of what one sheet says, another says too. WeasyPrint gives elements that are alike one style object, so
the style's identity is enough for a key.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from typing import Any

import pydyf
from weasyprint import draw
from weasyprint.draw.text import draw_text
from weasyprint.layout import inline, preferred
from weasyprint.text.line_break import Layout, line_size, split_first_line

# Each value holds on to the style in its key, so that no other object can take that identity.
_CACHE: ContextVar[dict[object, Any]] = ContextVar("lines of text")


@contextmanager
def caching_text() -> Iterator[None]:
    """Outside this, the functions that it replaces do just what WeasyPrint's own do."""
    inline.split_first_line = preferred.split_first_line = _split_first_line
    draw.draw_text = _draw_text
    token = _CACHE.set({})
    try:
        yield
    finally:
        _CACHE.reset(token)


def one_line(stream: Any, sample: Any, text: str) -> tuple[bytes, float]:
    """The PDF operators for this text in the style of a sample box, and its width."""
    cache, style = _CACHE.get(), sample.style
    if (key := ("slot", text, id(style))) not in cache:
        # Word spacing is set letter by letter, so it would stay on for the next text.
        if id(style) not in cache or style["word_spacing"]:
            cache[id(style)] = _KeptLayout(style)
        box = sample.copy()
        box.text, box.pango_layout = text.replace("\n", " "), cache[id(style)]
        box.process_text_transform()
        box.pango_layout.set_text(box.text)
        box.width, _ = line_size(box.pango_layout.get_first_line()[0], style)
        cache[key] = _at_origin(stream, box), box.width
    line: tuple[bytes, float] = cache[key]
    return line


def place(stream: Any, operators: bytes, x: float, y: float, scale: float = 1) -> None:
    """Draws a line with its baseline starting at this point."""
    stream.stream.append(b"q %.3f 0 0 %.3f %.3f %.3f cm %b Q" % (scale, scale, x, y, operators))


class _KeptLayout(Layout):  # type: ignore[misc]
    """WeasyPrint would free Pango's layout after each use, and then shape the text again to draw it."""

    def reactivate(self, _style: Any) -> None:
        pass

    def deactivate(self) -> None:
        pass


def _split_first_line(text: str, style: Any, context: Any, *sizes: Any, **options: Any) -> Any:
    cache, key = _CACHE.get({}), (text, id(style), sizes, *options.items())
    if key not in cache:
        cache[key] = *split_first_line(text, style, context, *sizes, **options), style
    layout, *measures, _ = cache[key]
    return copy(layout), *measures


def _draw_text(stream: Any, box: Any, offset_x: float, overflow: str, ellipsis: Any = "none") -> None:
    """Text that is justified, decorated or cut short depends on its place, so it is drawn afresh."""
    plain = not box.pango_layout.justification_spacing and box.style["text_decoration_line"] == "none"
    if (cache := _CACHE.get(None)) is None or not plain or (overflow, ellipsis) != ("clip", "none"):
        draw_text(stream, box, offset_x, overflow, ellipsis)
        return
    # The operators name resources, of which each reused piece has its own.
    if (key := (box.text, id(box.style), id(stream._resources))) not in cache:
        cache[key] = _at_origin(stream, box.copy()), box.style
    place(stream, cache[key][0], box.position_x, box.position_y + box.baseline)


def _at_origin(stream: Any, box: Any) -> bytes:
    scratch = stream.clone()
    box.position_x, box.position_y = 0, -box.baseline
    draw_text(scratch, box, 0, "clip", "none")
    return bytes(pydyf.Array(scratch.stream).data[1:-1])
