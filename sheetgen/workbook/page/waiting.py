"""A page that has an error goes back to its player as she typed it."""

from dataclasses import replace

from sheetgen.formula.values import BLANK
from sheetgen.roster.snapshot import Record
from sheetgen.rules.persona import Persona
from sheetgen.rules.topics import body, levels
from sheetgen.workbook.page.cells import GAINED, HITS
from sheetgen.workbook.page.feeds.tallies import SPOILT
from sheetgen.workbook.page.steps_tab import stored

_TOTALS = {GAINED: levels.EXPS.header, HITS: body.HPS.header}


def as_typed(persona: Persona, record: Record) -> Persona:
    """Her, with nothing tidied, and with the figures that the workbook's formulas will give her."""
    cells = dict(record.cells)
    for tally, header in _TOTALS.items():
        entries = [value for value in record.tallied.get(tally, ()) if value is not BLANK]
        starts = [value for value in record.tallied.get(header, ()) if value is not BLANK]
        is_mistyped = not all(isinstance(value, int) for value in entries)
        starts_from_text = bool(entries) and any(isinstance(value, str) for value in starts)
        if is_mistyped or starts_from_text:
            cells[header] = SPOILT
    figures = persona.figures.program.run({header: stored(value) for header, value in cells.items()})
    return replace(persona, cells=cells, figures=figures)
