"""Pieces of a template that many pages share. Each is laid out only once in a job."""

from collections.abc import Callable

from markupsafe import Markup

from sheetgen.pdf.jobs import FORM, SLOT, USE, Use

_Caller = Callable[[], str]


class Pieces:
    """`reused`, `slot` and `form` are the functions that templates call (docs/templates.md)."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, str], int] = {}  # by class and HTML
        self._uses: list[Use] = []
        self._texts: list[str] | None = None  # for the slots of the piece that is being filled in

    def reused(self, classes: str = "", *, caller: _Caller) -> Markup:
        if self._texts is not None:  # inside another piece
            return Markup('<div class="{}">{}</div>').format(classes, caller())
        self._texts, known = [], len(self._numbers)
        html = caller()
        piece = self._numbers.setdefault((classes, html), known)
        self._uses.append(Use(piece, piece == known, self._texts))
        self._texts = None
        tag = Markup(f'<div class="{{}}" {USE}="{len(self._uses) - 1}">{{}}</div>')
        return tag.format(classes, html if piece == known else "")

    def form(self, caller: _Caller) -> Markup:
        """A piece that takes no room and is as wide as the page."""
        return self.reused(FORM, caller=caller)

    def slot(self, text: object) -> Markup:
        if self._texts is None:
            return Markup("<div>{}</div>").format(text or "\N{NO-BREAK SPACE}")
        self._texts.append(text.unescape() if isinstance(text, Markup) else str(text))
        return Markup(f'<div {SLOT}="{len(self._texts) - 1}">0</div>')

    def take_uses(self) -> list[Use]:
        """Ends a job."""
        uses, self._uses, self._numbers = self._uses, [], {}
        return uses
