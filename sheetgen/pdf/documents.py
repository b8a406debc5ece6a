"""The four printed documents: sheets, cards, the encounter page and the blank sheet."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pikepdf import Page

from sheetgen import clock
from sheetgen.formula.values import as_text
from sheetgen.pdf import views
from sheetgen.pdf.assembly import PAPERS, Batch, Document
from sheetgen.pdf.blank_view import reminders
from sheetgen.pdf.encounter_view import encounter_view
from sheetgen.pdf.jobs import Job, Laid
from sheetgen.pdf.press import Press
from sheetgen.pdf.templating import Templates
from sheetgen.problems import Problem, SheetgenError
from sheetgen.roster.joining import about
from sheetgen.roster.portraits import Portrait
from sheetgen.roster.roster import Roster
from sheetgen.rules.credit import CREDIT
from sheetgen.rules.fight import Encounter
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import Rulebook

# Batches do not depend on the number of workers, so that every machine writes the same bytes.
_BATCH = 50
_SUMMARY_BATCH = 400
_Item = TypeVar("_Item")
Pending = Callable[[], list[bytes]]  # waits for the pages, and gives the files


class Printer:
    def __init__(
        self, press: Press, rulebook: Rulebook, paper: str, templates: Path | None, warnings: list[Problem]
    ) -> None:
        if paper not in PAPERS:
            raise ValueError(f"paper must be one of {tuple(PAPERS)}")
        self._press, self._rulebook, self._paper, self._folder, self._warnings = (
            press,
            rulebook,
            paper,
            templates,
            warnings,
        )
        self._now = clock.now()
        self._unprintable: set[Persona] = set()
        shared = {
            "paper": paper,
            "date": self._now.date().isoformat(),
            "credit": CREDIT,
            "house_rules": rulebook.house_rules,
        }
        self._templates = Templates(templates, shared)

    def sheets(self, roster: Roster, portraits: Mapping[Persona, Portrait], split: bool) -> Pending:
        title = f"{roster.stem}: character sheets"

        def job(personas: Sequence[Persona]) -> Job:
            addresses = {who: f"portrait-{at}.jpg" for at, who in enumerate(personas) if who in portraits}
            parts = ({"persona": views.persona_view(who, addresses.get(who, ""))} for who in personas)
            return self._job(
                "sheet",
                title,
                parts,
                {address: portraits[who].for_print for who, address in addresses.items()},
            )

        parts = self._by_persona(roster.personas, job)

        def finish() -> list[bytes]:
            files, whole = [], Document(title, self._now)
            for persona, batch, pages in parts:
                document = Document(f"{persona.name}: character sheet", self._now) if split else whole
                document.add(batch, pages, persona.name)
                if split:
                    files.append(document.save(prune=True))
            return files or [whole.save()]

        return finish

    def cards(self, roster: Roster) -> Pending:
        title = f"{roster.stem}: Combat Ratio cards"
        parts = self._by_persona(
            roster.personas,
            lambda personas: self._job(
                "card", title, ({"persona": views.persona_view(who)} for who in personas)
            ),
        )
        summaries = self._press.run(
            self._job("summary", title, [{"rows": rows}])
            for rows in _batches(views.summary_rows(roster.personas), _SUMMARY_BATCH)
        )

        def finish() -> list[bytes]:
            document = Document(title, self._now)
            cards = (
                (batch, page, None if at else who.name)
                for who, batch, pages in parts
                for at, page in enumerate(pages)
            )
            document.add_cards(cards, self._paper)
            for at, laid in enumerate(summaries):
                batch = self._batch(laid, roster.personas)
                document.add(batch, batch.parts[0], None if at else "Summary")
            return [document.save()]

        return finish

    def encounter(self, roster: Roster, encounter: Encounter) -> bytes:
        personas = [each.persona for side in (encounter.foes, encounter.party) for each in side]
        return self._single(
            "encounter", f"{roster.stem}: encounter", {"encounter": encounter_view(encounter)}, personas
        )

    def blank(self) -> bytes:
        return self._single("blank", "Blank character sheet", {"reminders": reminders(self._rulebook)}, [])

    def _single(self, kind: str, title: str, variables: dict[str, Any], personas: Sequence[Persona]) -> bytes:
        [laid] = self._press.run([self._job(kind, title, [variables])])
        document, batch = Document(title, self._now), self._batch(laid, personas)
        document.add(batch, batch.parts[0], title)
        return document.save()

    def _job(
        self,
        kind: str,
        title: str,
        parts: Iterable[dict[str, Any]],
        portraits: dict[str, bytes] | None = None,
    ) -> Job:
        return Job(self._templates.document(kind, title, parts), self._folder, portraits or {})

    def _by_persona(
        self, personas: Sequence[Persona], job: Callable[[Sequence[Persona]], Job]
    ) -> Iterator[tuple[Persona, Batch, list[Page]]]:
        groups = _batches(personas, _BATCH)
        results = self._press.run(map(job, groups))  # starts now; the rest waits to be asked
        batches = (
            (group, self._batch(laid, group, len(group))) for group, laid in zip(groups, results, strict=True)
        )
        return (
            (who, batch, pages)
            for group, batch in batches
            for who, pages in zip(group, batch.parts, strict=True)
        )

    def _batch(self, laid: Laid, personas: Sequence[Persona], parts: int = 1) -> Batch:
        for message in dict.fromkeys(laid.warnings):
            if (problem := Problem(message, str(self._folder or "templates"))) not in self._warnings:
                self._warnings.append(problem)
        for persona in personas if laid.missing_characters else ():
            text = "".join(map(as_text, [*persona.cells.values(), *persona.own, *persona.own.values()]))
            if persona not in self._unprintable and (
                missing := sorted(laid.missing_characters.intersection(text))
            ):
                self._unprintable.add(persona)
                self._warnings.append(
                    about(
                        persona,
                        f"no font on this machine has {' '.join(missing[:10])}, so a box prints instead.",
                    )
                )
        batch = Batch(laid)
        if len(batch.parts) != parts:
            message = (
                "the templates lose whole pages. Look for an unclosed tag or comment, and keep "
                "{{ body }} in page.html."
            )
            raise SheetgenError(Problem(message, str(self._folder)))
        return batch


def _batches(items: Sequence[_Item], most: int) -> list[Sequence[_Item]]:
    """Of even size, and an even number of them, so that two workers finish together."""
    count = 1 if len(items) <= most // 2 else 2 * -(-len(items) // (2 * most))
    return [items[len(items) * at // count : len(items) * (at + 1) // count] for at in range(count)]
