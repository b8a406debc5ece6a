"""From a roster to files in a folder."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from sheetgen import clock
from sheetgen.pdf.press import Press, Progress
from sheetgen.pdf.resources import BUILT_IN
from sheetgen.problems import Problem, SheetgenError
from sheetgen.roster.portraits import copies_beside, find_portraits
from sheetgen.roster.roster import Roster
from sheetgen.roster.starter import STARTER
from sheetgen.rules.fight import Encounter
from sheetgen.rules.rulebook import Rulebook
from sheetgen.saving import file_names, save_all, save_new
from sheetgen.workbook import replacing

if TYPE_CHECKING:
    from sheetgen.pdf.documents import Printer

Location = str | PathLike[str]
OUTPUTS = ("workbook", "sheets", "cards")


@dataclass
class Report:
    """What was written, and what the user should know about it."""

    files: list[Path] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def build(
    roster: Roster,
    out: Location = "handouts",
    *,
    outputs: Collection[str] = OUTPUTS,
    paper: str = "letter",
    templates: Location | None = None,
    split: bool = False,
    force: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """Write any of "workbook", "sheets" and "cards" into the folder `out`: all of them, or none.

    `force` replaces an edited workbook and keeps a backup. `workers` is the number of processes that lay out
    pages, 0 for none. `progress` is called with the steps done and the steps in all.
    """
    if not set(outputs) <= set(OUTPUTS):
        raise ValueError(f"outputs must be among {OUTPUTS}")
    folder, report = Path(out), Report()
    workbook = folder / f"{roster.stem}.xlsx"
    printing = [kind for kind in OUTPUTS[1:] if kind in outputs]
    writes_workbook = "workbook" in outputs
    if writes_workbook and printing and replacing.is_input(workbook, roster):
        writes_workbook = False
        report.notes += replacing.left_as_it_is(workbook, roster)
    if writes_workbook:
        replacing.needs_backup(workbook, roster, force)

    files: dict[Path, bytes] = {}
    with Press(len(roster.personas) * len(printing), workers, progress) as press:
        portraits = find_portraits(
            roster.personas if writes_workbook or "sheets" in outputs else (), report.warnings
        )
        pending = {}
        if printing:
            printer = _printer(press, roster.rulebook, paper, templates, report)
            pending = {
                kind: printer.sheets(roster, portraits, split) if kind == "sheets" else printer.cards(roster)
                for kind in printing
            }
        if writes_workbook:  # while the workers lay out pages
            from sheetgen.workbook.writing import workbook_bytes  # openpyxl is slow to import

            personas, copies = copies_beside(roster.personas, portraits, folder)
            files = {workbook: workbook_bytes(replace(roster, personas=personas), clock.now()), **copies}
            report.notes += replacing.remarks(workbook, roster)
        for kind, finish in pending.items():
            names = (
                file_names(f"sheet {who.name}" for who in roster.personas)
                if split and kind == "sheets"
                else [kind]
            )
            files |= {
                folder / f"{roster.stem}-{name}.pdf": data for name, data in zip(names, finish(), strict=True)
            }

    # Asked again, since somebody may have saved the workbook meanwhile.
    edited = writes_workbook and replacing.needs_backup(workbook, roster, force)
    if backup := save_all(files, workbook if edited else None):
        report.notes.append(f"The workbook that was there is kept as {backup}.")
    if roster.stem.endswith("-players") and not all(persona.player for persona in roster.personas):
        report.warnings.append(
            Problem(f"the files named {roster.stem} hold referee personas too. Do not hand them out.")
        )
    report.files += files
    return report


def build_encounter(
    roster: Roster,
    encounter: Encounter,
    out: Location = "handouts",
    *,
    paper: str = "letter",
    templates: Location | None = None,
) -> Report:
    """Write the page that the referee runs a fight from. `Roster.encounter` makes the encounter."""
    path = Path(out) / f"{roster.stem}-encounter.pdf"
    report = Report([path])
    save_all(
        {path: _printer(Press(), roster.rulebook, paper, templates, report).encounter(roster, encounter)}
    )
    return report


def build_blank(
    out: Location = "handouts", *, paper: str = "letter", templates: Location | None = None
) -> Report:
    """Write a character sheet to fill in by pencil."""
    path = Path(out) / "blank-sheet.pdf"
    report = Report([path])
    save_all({path: _printer(Press(), Rulebook(), paper, templates, report).blank()})
    return report


def init(file: Location = "roster.csv") -> Report:
    """Write a starter roster. Never overwrites."""
    path = Path(file)
    if path.suffix.lower() != ".csv":
        raise SheetgenError(Problem("a starter roster is a CSV file: end its name with .csv.", str(path)))
    save_new({path: STARTER.encode()})
    return Report([path])


def copy_templates(folder: Location) -> Report:
    """Copy the built-in templates, to edit. Never overwrites."""
    files = {
        Path(folder) / path.name: path.read_bytes()
        for path in sorted(BUILT_IN.iterdir())
        if path.suffix in (".html", ".css")
    }
    save_new(files)
    return Report(list(files))


def _printer(
    press: Press, rulebook: Rulebook, paper: str, templates: Location | None, report: Report
) -> Printer:
    from sheetgen.pdf.documents import Printer  # Jinja2 and pikepdf are slow to import

    return Printer(press, rulebook, paper, None if templates is None else Path(templates), report.warnings)
