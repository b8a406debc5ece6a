"""The printed documents: sheets, cards, the blank sheet, and any other template as one file."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from sheetgen.pdf.printer import Part, Printer, batches
from sheetgen.pdf.views.blank import reminders
from sheetgen.pdf.views.persona import persona_view, summary_rows
from sheetgen.roster.portraits import Portrait
from sheetgen.roster.roster import Roster
from sheetgen.rules.persona import Persona

_PERSONAS_A_JOB = 50
_SUMMARY_ROWS_A_JOB = 400
Pending = Callable[[], list[bytes]]  # waits for the pages, and gives the files


def sheets(printer: Printer, roster: Roster, portraits: Mapping[Persona, Portrait], split: bool) -> Pending:
    title = f"{roster.stem}: character sheets"
    parts = [_persona_part(persona, at, portraits.get(persona)) for at, persona in enumerate(roster.personas)]
    laid_out = zip(roster.personas, printer.lay_out("sheet", title, parts, _PERSONAS_A_JOB), strict=True)

    def finish() -> list[bytes]:
        files, whole = [], printer.new_document(title)
        for persona, pages in laid_out:
            document = printer.new_document(f"{persona.name}: character sheet") if split else whole
            document.add_pages(pages, persona.name)
            if split:
                files.append(document.save())
        return files or [whole.save()]

    return finish


def cards(printer: Printer, roster: Roster) -> Pending:
    title = f"{roster.stem}: Combat Ratio cards"
    # The summary is the longest job, so it starts first.
    tables = batches(summary_rows(roster.personas), _SUMMARY_ROWS_A_JOB)
    summaries = printer.lay_out("summary", title, [Part(partial(dict, rows=rows)) for rows in tables])
    parts = [_persona_part(persona) for persona in roster.personas]
    laid_out = printer.lay_out("card", title, parts, _PERSONAS_A_JOB)

    def finish() -> list[bytes]:
        document = printer.new_document(title)
        for persona, pages in zip(roster.personas, laid_out, strict=True):
            document.add_cards(pages, persona.name, printer.paper)
        for at, pages in enumerate(summaries):
            document.add_pages(pages, None if at else "Summary")
        return [document.save()]

    return finish


def blank(printer: Printer, family: str = "Anthro") -> bytes:
    part = Part(lambda: {"reminders": reminders(printer.rulebook, family)})
    return one_file(printer, "blank", "Blank character sheet", [part])


def _persona_part(persona: Persona, number: int = 0, portrait: Portrait | None = None) -> Part:
    images = {f"portrait-{number}.jpg": portrait.for_print} if portrait else {}
    return Part(lambda: {"persona": persona_view(persona, *images)}, [persona], images)


def one_file(printer: Printer, kind: str, title: str, parts: Sequence[Part]) -> bytes:
    """The template of this kind, once for each part. Each part starts a page."""
    laid_out = printer.lay_out(kind, title, parts, _PERSONAS_A_JOB)
    document = printer.new_document(title)
    for part, pages in zip(parts, laid_out, strict=True):
        document.add_pages(pages, part.bookmark or title)
    return document.save()
