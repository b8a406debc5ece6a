"""HTML to PDF, with WeasyPrint. Slow to import: call pango.load_weasyprint first."""

import logging
import mimetypes
import tempfile
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import font_source_sans_pro
from weasyprint import HTML
from weasyprint.urls import URLFetcher, URLFetcherResponse

from sheetgen.pdf.layout.job_pages import separate_pages
from sheetgen.pdf.layout.weasyprint_adapter import first_pages, fonts_kept_in, render_with_pieces, unsaved_pdf
from sheetgen.pdf.layout.windows import temporary_folder
from sheetgen.pdf.resources import BUILT_IN, find
from sheetgen.pdf.workers.jobs import Job, JobResult
from sheetgen.problems import Problem, SheetgenError, refusal

# Addresses in a page resolve against this, and only the fetcher knows what it stands for.
_BASE = "file:///sheetgen/"
_FONTS = Path(font_source_sans_pro.__file__).parent / "files"


class _Fetcher(URLFetcher):  # type: ignore[misc]
    def __init__(self, job: Job) -> None:
        super().__init__(allowed_protocols=["data"])
        self._job = job

    def fetch(self, url: str, headers: Any = None) -> Any:
        if url.startswith("data:"):
            return super().fetch(url, headers)
        if url.startswith(_BASE):
            name = unquote(url.removeprefix(_BASE))
            path = find(name, self._job.templates, BUILT_IN, _FONTS)
            if (body := self._job.images.get(name) or (path.read_bytes() if path else None)) is not None:
                kind = "text/css; charset=utf-8" if name.endswith(".css") else mimetypes.guess_type(name)[0]
                return URLFetcherResponse(url, body, {"Content-Type": kind or "application/octet-stream"})
        raise ValueError("a page can use only the files in its template folder")


class _Log(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.missing_characters: set[str] = set()
        self.warnings: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.missing_characters.add(str(record.args[0]))
        elif not str(record.msg).startswith("Using fontTools"):  # slower, but the pages are the same
            self.warnings.append(record.getMessage().replace(_BASE, ""))


@cache
def _fonts(_templates: Path | None) -> Any:
    """Loading the machine's fonts is slow. Each template folder has its own, since it may add to them."""
    return fonts_kept_in(Path(tempfile.mkdtemp(prefix="sheetgen-", dir=temporary_folder())))


def lay_out(job: Job) -> JobResult:
    log, logger = _Log(), logging.getLogger("weasyprint")
    logger.addHandler(log)
    try:
        parse = partial(HTML, string=job.html, base_url=_BASE, url_fetcher=_Fetcher(job))
        document = render_with_pieces(parse, _fonts(job.templates), job.uses)
        pages = separate_pages(unsaved_pdf(document))
    except OSError as error:  # it keeps fonts in the temporary folder
        raise SheetgenError(Problem(f"cannot write a temporary file: {error.strerror}.")) from error
    except Exception as error:  # a referee's own HTML or CSS can trip it anywhere
        message = f"WeasyPrint could not lay out these pages: {error!r}"
        raise refusal(job.templates or "templates", message) from error
    finally:
        logger.removeHandler(log)
    starts = [*first_pages(document), len(pages)]
    parts = [pages[start : max(stop, start + 1)] for start, stop in pairwise(starts)]
    return JobResult(parts, log.missing_characters, log.warnings)
