"""Forms: pieces of a template that many pages share, so that they are laid out only once a job."""

from collections.abc import Callable

from markupsafe import Markup, escape

from sheetgen.pdf.jobs import FORM, FORM_USE, SLOT, FormUse, room_for

NEW_PAGE = 'style="break-before: page"'


class Forms:
    """`form`, `panel` and `slot` are the functions that templates call (docs/templates.md)."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, bool], int] = {}  # by HTML, and whether it takes room
        self._uses: dict[str, FormUse] = {}
        self._texts: list[str] | None = None  # for the slots of the form that is being filled in

    def form(self, caller: Callable[[], str]) -> Markup:
        return self._use(caller, takes_room=False)

    def panel(self, caller: Callable[[], str]) -> Markup:
        return self._use(caller, takes_room=True)

    def slot(self, text: object) -> Markup:
        if self._texts is None:
            return Markup(f"<div>{escape(text) or '&nbsp;'}</div>")
        self._texts.append(text.unescape() if isinstance(text, Markup) else str(text))
        return Markup(f'<div {SLOT}="{len(self._texts) - 1}">0</div>')

    def take(self) -> tuple[str, dict[str, FormUse]]:
        """The forms since the last call, each on a page of its own, and their uses."""
        pages = (
            f'<div {NEW_PAGE}><div id="{FORM}{number}" style="position: absolute; top: 0; right: 0; left: 0; '
            f'bottom: {"auto" if takes_room else 0}">{html}</div></div>'
            for (html, takes_room), number in self._numbers.items()
        )
        taken = "".join(pages), self._uses
        self._numbers, self._uses = {}, {}
        return taken

    def _use(self, caller: Callable[[], str], takes_room: bool) -> Markup:
        if self._texts is not None:  # inside another form, which is laid out once already
            return Markup(caller())
        self._texts = []
        number = self._numbers.setdefault((str(caller()), takes_room), len(self._numbers))
        name = f"{FORM_USE}{len(self._uses)}"
        self._uses[name], self._texts = FormUse(number, self._texts), None
        return Markup(f'<div id="{name}" {room_for(number) if takes_room else ""}></div>')
