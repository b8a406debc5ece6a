"""Jinja2 templates as the HTML for layout jobs. A referee's own run in its sandbox."""

import traceback
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined, TemplateNotFound, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from sheetgen.pdf.layout.pieces import Pieces
from sheetgen.pdf.outdated_templates import refuse_if_outdated
from sheetgen.pdf.resources import BUILT_IN, find
from sheetgen.pdf.views.fitting import fit, shortened
from sheetgen.pdf.views.measuring import width
from sheetgen.pdf.views.safe_text import marked
from sheetgen.pdf.workers.jobs import PART, Job
from sheetgen.problems import SheetgenError, refusal
from sheetgen.rules.wording.figures import signed

# Not in page.html, so that it also follows the styles of a referee's own page.html.
_CUSTOM_STYLES = '<link rel="stylesheet" href="custom.css">'


class Templates:
    def __init__(self, folder: Path | None, shared: Mapping[str, Any]) -> None:
        if folder and not folder.is_dir():
            raise refusal(folder, "there is no such folder. `sheetgen templates DIR` makes one.")
        self._folder = folder
        self._files: set[str] = set()
        self._pieces = pieces = Pieces()
        # The sandbox checks every call, which our own templates need not pay for.
        self._environment = (ImmutableSandboxedEnvironment if folder else Environment)(
            loader=FunctionLoader(self._source),
            autoescape=True,
            optimized=False,  # it slows the compiling more than it speeds the templates
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._environment.globals.update(
            shared, reused=pieces.reused, slot=pieces.slot, fit=fit, shortened=shortened, text_width=width
        )
        self._environment.filters["signed"] = signed
        self._environment.tests["longer_than"] = lambda text, most: len(text) > most

    def job(self, kind: str, title: str, parts: Iterable[Mapping[str, Any]], images: dict[str, bytes]) -> Job:
        """The template of this kind, once for each part's variables. Each part starts a page."""
        body = "".join(
            f'<div {PART}="{at}">{self._render(f"{kind}.html", marked(variables))}</div>'
            for at, variables in enumerate(parts)
        )
        custom = _CUSTOM_STYLES if self._folder else ""
        html = self._render("page.html", {"kind": kind, "title": title, "body": Markup(body + custom)})
        return Job(html, self._pieces.take_uses(), self._folder, images)

    def _source(self, name: str) -> tuple[str, str, Callable[[], bool]] | None:
        if not (path := find(name, self._folder, BUILT_IN)):
            return None
        self._files.add(str(path))
        try:
            source = path.read_text("utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise refusal(path, "cannot read this template. Save it as UTF-8.") from error
        refuse_if_outdated(path, source)
        return source, str(path), lambda: True

    def _render(self, name: str, variables: Mapping[str, Any]) -> str:
        try:
            return self._environment.get_template(name).render(variables)
        except SheetgenError:
            raise
        except TemplateSyntaxError as error:
            raise refusal(f"{error.filename}, line {error.lineno}", str(error.message)) from error
        except Exception as error:  # a template can raise anything
            frames = [
                frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in self._files
            ]
            place = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else name
            message = f"there is no template {error}" if isinstance(error, TemplateNotFound) else str(error)
            raise refusal(place, message or type(error).__name__) from error
