"""The printed documents: sheets, cards, the blank sheet, and any other template as one file."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from sheetgen.pdf.printer import Part, Printer, batches
from sheetgen.pdf.views.blank import reminders
from sheetgen.pdf.views.card import card_view
from sheetgen.pdf.views.persona import View, persona_view, summary_rows
from sheetgen.pdf.views.sheet import sheet_view
from sheetgen.roster.file_names import name_ending
from sheetgen.roster.portraits import Portrait
from sheetgen.roster.roster import Roster
from sheetgen.rules.persona import Persona

_SUMMARY_ROWS_A_JOB = 400
Files = Iterator[tuple[Path, bytes]]  # the workers have begun, and it waits for their pages


def sheets(
    printer: Printer, roster: Roster, path: Path, portraits: Mapping[Persona, Portrait], split: bool = False
) -> Files:
    """With `split`, each persona has a file of her own beside `path`."""
    title, personas = f"{roster.stem}: character sheets", roster.for_print().personas
    parts = list(map(_sheet_part, personas, count(), map(portraits.get, roster.personas)))
    laid_out = zip(personas, printer.lay_out("sheet", title, parts), strict=True)

    def files() -> Files:
        whole = printer.new_document(title)
        for persona, pages in laid_out:
            document = printer.new_document(f"{persona.name}: character sheet") if split else whole
            document.add_pages(pages, persona.name)
            if split:
                yield path.with_name(f"{roster.stem}-sheet{name_ending(persona.name)}.pdf"), document.save()
        if not split:
            yield path, whole.save()

    return files()


def cards(printer: Printer, roster: Roster, path: Path) -> Files:
    title, personas = f"{roster.stem}: Combat Ratio cards", roster.for_print().personas
    # The summary is the longest job, so it starts first.
    tables = batches(summary_rows(personas), _SUMMARY_ROWS_A_JOB)
    summaries = printer.lay_out("summary", title, [Part(partial(dict, rows=rows)) for rows in tables], 1)
    has_house_rules = bool(printer.rulebook.house_rules)
    laid_out = printer.lay_out("card", title, [_card_part(persona, has_house_rules) for persona in personas])

    def files() -> Files:
        document = printer.new_document(title)
        for persona, pages in zip(personas, laid_out, strict=True):
            document.add_cards(pages, persona.name, printer.paper)
        for at, pages in enumerate(summaries):
            document.add_pages(pages, None if at else "Summary")
        yield path, document.save()

    return files()


def blank(printer: Printer, family: str) -> bytes:
    part = Part(lambda: {"reminders": reminders(printer.rulebook, family)})
    return one_file(printer, "blank", "Blank character sheet", [("", part)])


def one_file(printer: Printer, kind: str, title: str, parts: Sequence[tuple[str, Part]]) -> bytes:
    """The template of this kind, once for each part, which has its bookmark with it."""
    document = printer.new_document(title)
    laid_out = printer.lay_out(kind, title, [part for _, part in parts])
    for (bookmark, _), pages in zip(parts, laid_out, strict=True):
        document.add_pages(pages, bookmark or title)
    return document.save()


def _sheet_part(persona: Persona, number: int, portrait: Portrait | None) -> Part:
    images = {f"portrait-{number}.jpg": portrait.for_print} if portrait else {}
    return Part(lambda: {"persona": sheet_view(persona, *images)}, [persona], images)


def _card_part(persona: Persona, has_house_rules: bool) -> Part:
    def variables() -> View:
        view = persona_view(persona)
        return {"persona": view, "card": card_view(persona, view, has_house_rules)}

    return Part(variables, [persona])
