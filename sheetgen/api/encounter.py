"""From encounters to the PDF that a referee runs them from."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from sheetgen.api.build import Report
from sheetgen.api.settings import DEFAULT_PAPER, templates_to_use
from sheetgen.fights.encounter import Encounter
from sheetgen.files.saving import save_all
from sheetgen.garbage import collecting_seldom
from sheetgen.pdf.printing import printing
from sheetgen.roster.file_names import Location, name_ending, without_players
from sheetgen.roster.roster import Roster


@collecting_seldom()
def build_encounter(
    roster: Roster,
    encounter: Encounter | Sequence[Encounter],
    out: Location = "handouts",
    *,
    paper: str | None = None,
    templates: Location | None = None,
) -> Report:
    """Write one fight from `Roster.encounter`, or several from `Roster.encounters`, each on its own page.

    Without `paper` or `templates`, it uses those that the roster's workbook remembers.
    """
    fights = [encounter] if isinstance(encounter, Encounter) else list(encounter)
    if not fights:
        raise ValueError("build_encounter() needs at least one encounter")
    report = Report([Path(out) / _file_name(roster.stem, fights)])
    paper = paper or roster.paper or DEFAULT_PAPER
    templates = templates_to_use(templates, roster.templates, report.warnings)
    with printing(len(fights), roster.rulebook, paper, templates, report.warnings) as printer:
        from sheetgen.pdf.documents import one_file
        from sheetgen.pdf.printer import Part
        from sheetgen.pdf.views.encounter import encounter_view

        def part(fight: Encounter) -> Part:
            return Part(lambda: {"encounter": encounter_view(fight)}, [*chain(*fight.sides)])

        parts = [(fight.name, part(fight)) for fight in fights]
        save_all({report.files[0]: one_file(printer, "encounter", f"{roster.stem}: encounter", parts)})
    return report


def _file_name(stem: str, fights: Sequence[Encounter]) -> str:
    """Never with -players in it, since a fight is the referee's."""
    ending = name_ending(fights[0].name) if len(fights) == 1 and fights[0].own_file else ""
    return f"{without_players(stem)}-encounter{ending}.pdf"
