"""Takes parts through their template and the workers, and gathers what went wrong on the way."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from sheetgen import clock
from sheetgen.formula.values import as_text
from sheetgen.pdf.layout.assembly import Document
from sheetgen.pdf.paper import PAPERS
from sheetgen.pdf.templating import Templates
from sheetgen.pdf.views.persona import View
from sheetgen.pdf.workers.jobs import JobResult, Page
from sheetgen.pdf.workers.pool import Workers
from sheetgen.problems import Problem, refusal
from sheetgen.roster.joining import about
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.topics.adjustments import EDGES
from sheetgen.rules.wording.credit import CREDIT
from sheetgen.rules.wording.figures import figure

_Item = TypeVar("_Item")
_PARTS_A_JOB = 100  # each job lays out its reused pieces and embeds its fonts afresh, so jobs are large
_FIRST_SHARE = 0.53  # of two jobs, since the second starts only when its templates are filled too


@dataclass(frozen=True)
class Part:
    """One run of a template. `variables` is called late, so that workers can start on earlier parts."""

    variables: Callable[[], View]
    personas: Sequence[Persona] = ()
    images: dict[str, bytes] = field(default_factory=dict)  # by their address in the page


class Printer:
    def __init__(
        self, workers: Workers, rulebook: Rulebook, paper: str, folder: Path | None, warnings: list[Problem]
    ) -> None:
        if paper not in PAPERS:
            raise ValueError(f"paper must be one of {tuple(PAPERS)}")
        self.rulebook = rulebook
        self.paper = paper
        self._now = clock.now()
        self._workers = workers
        self._folder = folder
        self._warnings = warnings
        self._unprintable: set[Persona] = set()
        shared = {
            "paper": paper,
            "date": self._now.date().isoformat(),
            "credit": CREDIT,
            "house_rules": rulebook.house_rules,
            "critical_from": figure(rulebook.value(EDGES.constant("Critical from"))),
        }
        self._templates = Templates(folder, shared)

    def lay_out(
        self, kind: str, title: str, parts: Sequence[Part], most_a_job: int = 0
    ) -> Iterator[list[Page]]:
        """The pages of each part. Workers start now; the iterator waits for them."""
        groups = batches(parts, most_a_job or _PARTS_A_JOB)
        results = self._workers.run(
            self._templates.job(
                kind,
                title,
                (part.variables() for part in group),
                {address: image for part in group for address, image in part.images.items()},
            )
            for group in groups
        )
        return (
            pages
            for group, result in zip(groups, results, strict=True)
            for pages in self._pages(group, result)
        )

    def new_document(self, title: str) -> Document:
        return Document(title, self._now)

    def _pages(self, parts: Sequence[Part], result: JobResult) -> list[list[Page]]:
        place = str(self._folder or "templates")
        for message in result.warnings:
            if Problem(message, place) not in self._warnings:
                self._warnings.append(Problem(message, place))
        for persona in (persona for part in parts if result.missing_characters for persona in part.personas):
            self._check_characters(persona, result.missing_characters)
        if len(result.parts) != len(parts):
            advice = "Look for an unclosed tag or comment, and keep {{ body }} in page.html."
            raise refusal(place, f"the templates lose whole pages. {advice}")
        return result.parts

    def _check_characters(self, persona: Persona, missing: set[str]) -> None:
        text = "".join(map(as_text, [*persona.cells.values(), *persona.own, *persona.own.values()]))
        hers = " ".join(sorted(missing.intersection(text))[:10])
        if hers and persona not in self._unprintable:
            self._unprintable.add(persona)
            self._warnings.append(
                about(persona, f"no font on this machine has {hers}, so a box prints instead.")
            )


def batches(items: Sequence[_Item], size: int) -> list[Sequence[_Item]]:
    """In pairs, so that two workers finish together. A pair has at most twice `size` items.

    They do not depend on how many workers there are, so that every machine writes the same bytes.
    """
    if len(items) <= size // 4:
        return [items]
    halves = []
    for pair in even_parts(items, math.ceil(len(items) / (2 * size))):
        middle = round(len(pair) * _FIRST_SHARE)
        halves += [pair[:middle], pair[middle:]]
    return [half for half in halves if half]


def even_parts(items: Sequence[_Item], count: int) -> list[Sequence[_Item]]:
    return [items[len(items) * at // count : len(items) * (at + 1) // count] for at in range(count)]
