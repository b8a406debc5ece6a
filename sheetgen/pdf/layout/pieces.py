"""Pieces of a template that many pages share. Each is laid out only once in a job."""

from collections.abc import Callable

from markupsafe import Markup, escape

from sheetgen.pdf.workers.jobs import SLOT, USE, Use

_Caller = Callable[[], str]


class Pieces:
    """`reused` and `slot` are the functions that templates call (docs/template-variables.md)."""

    def __init__(self) -> None:
        self._sources: dict[str, int] = {}  # the first use of each HTML
        self._uses: list[Use] = []
        self._texts: list[str] | None = None  # for the slots of the piece that is being filled in

    def reused(self, classes: str = "", *, caller: _Caller) -> Markup:
        if self._texts is not None:  # inside another piece
            return Markup('<div class="{}">{}</div>').format(classes, caller())
        self._texts, number = [], len(self._uses)
        html = caller()
        source = self._sources.setdefault(html, number)
        self._uses.append(Use(source, self._texts))
        self._texts = None
        class_attribute = Markup(' class="{}"').format(classes) if classes else ""
        content = escape(html) if source == number else ""
        return Markup(f'<div{class_attribute} {USE}="{number}">{content}</div>')

    def slot(self, text: object) -> Markup:
        if self._texts is None:
            return Markup("<div>{}</div>").format(text or "\N{NO-BREAK SPACE}")
        self._texts.append(text.unescape() if isinstance(text, Markup) else str(text))
        return Markup(f'<div {SLOT}="{len(self._texts) - 1}">0</div>')

    def take_uses(self) -> list[Use]:
        """Ends a job."""
        uses, self._uses, self._sources = self._uses, [], {}
        return uses
