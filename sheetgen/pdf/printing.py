"""The way in to printing. Quick to import, so that the workers start before the slow imports."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from sheetgen.pdf.workers.pool import Workers

if TYPE_CHECKING:
    from sheetgen.pdf.printer import Printer
    from sheetgen.problems import Problem
    from sheetgen.rules.rulebook import Rulebook
    from sheetgen.steps import Steps


@contextmanager
def printing(
    pages: int,
    rulebook: Rulebook,
    paper: str,
    templates: str | PathLike[str] | None,
    warnings: list[Problem],
    workers: int | None = None,
    steps: Steps | None = None,
) -> Iterator[Printer]:
    """A printer with enough workers for about this many pages. It adds to `warnings`."""
    with Workers(pages, workers, steps) as started:
        from sheetgen.pdf.printer import Printer

        yield Printer(started, rulebook, paper, None if templates is None else Path(templates), warnings)
