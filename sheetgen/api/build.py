"""From a roster to files in a folder. Slow libraries are imported only when they are needed."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from sheetgen.api.settings import DEFAULT_PAPER, templates_to_use
from sheetgen.files.saving import save_all
from sheetgen.garbage import collecting_seldom
from sheetgen.pdf.printing import printing
from sheetgen.problems import Problem, some_of
from sheetgen.roster.file_names import Location, is_for_players, is_same_file
from sheetgen.roster.portraits import find_portraits
from sheetgen.roster.roster import Roster
from sheetgen.steps import Progress, Steps

if TYPE_CHECKING:
    from sheetgen.sharing.merge.questions import Ask

OUTPUTS = ("workbook", "sheets", "cards")


@dataclass
class Report:
    """What was written, and what the user should know about it."""

    files: list[Path] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@collecting_seldom()
def build(
    roster: Roster,
    out: Location = "handouts",
    *,
    outputs: Collection[str] = OUTPUTS,
    paper: str | None = None,
    templates: Location | None = None,
    split: bool = False,
    force: bool = False,
    ask: Ask | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """Write any of "workbook", "sheets" and "cards" into the folder `out`: all of them, or none.

    Without `paper` or `templates`, it uses those that the roster's workbook remembers. `force` replaces a
    workbook with edits that the new one lacks, and keeps a backup. When the group's workbook is first made,
    `ask` is asked which own columns they may see. `workers` is the number of processes that lay out pages,
    0 for none. `progress` is called with the steps done and those in all.
    """
    if not set(outputs) <= set(OUTPUTS):
        raise ValueError(f"outputs must be among {OUTPUTS}")
    report, folder = Report(), Path(out)
    pdfs = set(outputs) - {"workbook"}
    wants_workbook = "workbook" in outputs
    path = folder / (f"{roster.stem}-only{roster.part}.xlsx" if roster.part else f"{roster.stem}.xlsx")
    if wants_workbook and pdfs and any(is_same_file(path, file) for file in roster.files):
        wants_workbook = False
        report.notes += _left_as_it_is(path, roster)

    if is_for_players(roster.stem):
        from sheetgen.building.choosing_columns import with_chosen_columns

        roster = with_chosen_columns(roster, folder / f"{roster.stem}.xlsx", ask if wants_workbook else None)
    templates = templates_to_use(templates, roster.templates, report.warnings if pdfs else [])
    paper = paper or roster.paper or (DEFAULT_PAPER if pdfs else "")
    roster = replace(roster, paper=paper, templates=str(templates or ""))

    files: dict[Path, bytes] = {}
    workbook = None
    steps = Steps(progress)
    pages = len(roster.personas) * len(pdfs)
    paper = paper or DEFAULT_PAPER
    with printing(pages, roster.rulebook, paper, templates, report.warnings, workers, steps) as printer:
        from sheetgen.pdf import documents

        shows_portraits = wants_workbook or "sheets" in pdfs
        portraits = find_portraits(roster.personas if shows_portraits else (), report.warnings)
        sheets, cards = (folder / f"{roster.stem}-{kind}{roster.part}.pdf" for kind in ("sheets", "cards"))
        printed = chain(
            documents.sheets(printer, roster, sheets, portraits, split) if "sheets" in pdfs else (),
            documents.cards(printer, roster, cards) if "cards" in pdfs else (),
        )
        if wants_workbook:  # while the workers lay out pages
            from sheetgen.building.replacing import Replacement

            workbook = Replacement(path, roster, portraits, force)
            files |= workbook.files(steps)
        files.update(printed)

    if workbook:
        report.notes += [*workbook.save(files), *_both_kinds(path, roster)]
    else:
        save_all(files)
    if is_for_players(roster.stem):
        report.notes += _handed_out(roster)
    if split and "sheets" in pdfs and not roster.part:
        report.notes += _stale_sheets(folder, roster.stem, files)
    report.files += files
    return report


def _handed_out(players: Roster) -> list[str]:
    names = [persona.name for persona in players.personas]
    columns = [f"the column {header}" for header in players.own_columns]
    notes = [f"Handed out: {', '.join([some_of(names, 40), *columns])}."]
    if players.kept_back:
        notes.append(f"Kept back: {', '.join(players.kept_back)}.")
    return notes


def _stale_sheets(folder: Path, stem: str, written: Collection[Path]) -> list[str]:
    sheets = (path for path in sorted(folder.glob("*.pdf")) if path.name.startswith(f"{stem}-sheet-"))
    return [
        f"{path} is left from an earlier run, and its persona is gone from the roster or renamed."
        for path in sheets
        if path not in written
    ]


def _left_as_it_is(workbook: Path, roster: Roster) -> list[str]:
    notes = [f"{workbook} is your input, so it is left as it is."]
    others = [str(path) for path in roster.files if not is_same_file(workbook, path)]
    if others:
        notes.append(
            f"The personas of {', '.join(others)} are in the PDFs, but not in that workbook. "
            "`sheetgen sync` takes them in."
        )
    if roster.rules_from_option:
        notes.append(
            "The PDFs have no first-level bonus, but that workbook does: change it on its Rules tab."
        )
    return notes if others else notes + _both_kinds(workbook, roster)


def _both_kinds(workbook: Path, roster: Roster) -> list[str]:
    players = [persona for persona in roster.personas if persona.player]
    if not players or len(players) == len(roster.personas):
        return []
    return [f"{workbook} holds both player and referee personas. For a copy to share, use --players."]
