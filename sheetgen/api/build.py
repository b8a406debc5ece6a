"""From a roster to files in a folder. Slow libraries are imported only when they are needed."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from sheetgen.files.saving import save_all
from sheetgen.pdf.printing import printing
from sheetgen.problems import Problem, some_of
from sheetgen.roster.file_names import Location, is_for_players, is_same_file, name_ending
from sheetgen.roster.portraits import Portrait, find_portraits
from sheetgen.roster.roster import Roster
from sheetgen.rules.persona import Persona
from sheetgen.steps import Progress, Steps

if TYPE_CHECKING:
    from sheetgen.pdf.printer import Printer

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

    `force` replaces a workbook with edits that the new one lacks, and keeps a backup. `workers` is the number
    of processes that lay out pages, 0 for none. `progress` is called with the steps done and those in all.
    """
    wanted, report = set(outputs), Report()
    if not wanted <= set(OUTPUTS):
        raise ValueError(f"outputs must be among {OUTPUTS}")
    pdfs = wanted - {"workbook"}
    path = Path(out) / f"{roster.stem}{roster.part and '-only'}{roster.part}.xlsx"
    if "workbook" in wanted and pdfs and any(is_same_file(path, file) for file in roster.files):
        wanted.remove("workbook")
        report.notes += _left_as_it_is(path, roster)

    files: dict[Path, bytes] = {}
    steps, workbook, pending = Steps(progress), None, []
    with ExitStack() as stack:
        portraits = find_portraits(roster.personas if wanted - {"cards"} else (), report.warnings)
        if pdfs:
            pages = len(roster.personas) * len(pdfs)
            printer = stack.enter_context(
                printing(pages, roster.rulebook, paper, templates, report.warnings, workers, steps)
            )
            pending = start_printing(printer, roster, portraits, pdfs, split)
        if "workbook" in wanted:  # while the workers lay out pages
            from sheetgen.sharing.replacing import Replacement

            workbook = Replacement(path, roster, portraits, force, paper)
            files |= workbook.files(steps)
        for names, finish in pending:
            paths = (Path(out) / f"{roster.stem}-{name}.pdf" for name in names)
            files.update(zip(paths, finish(), strict=True))

    if workbook:
        report.notes += [*workbook.save(files), *_both_kinds(path, roster)]
    else:
        save_all(files)
    if is_for_players(roster.stem):
        report.notes += _handed_out(roster)
    if split and "sheets" in pdfs and not roster.part:
        report.notes += _stale_sheets(Path(out), roster.stem, files)
    report.files += files
    return report


def start_printing(
    printer: Printer,
    roster: Roster,
    portraits: Mapping[Persona, Portrait],
    pdfs: set[str],
    split: bool = False,
) -> list[tuple[list[str], Callable[[], list[bytes]]]]:
    """For each kind of PDF, the ends of its files' names, and what gives their bytes."""
    from sheetgen.pdf import documents

    whole, roster = roster, roster.for_print()
    pairs = zip(whole.personas, roster.personas, strict=True)
    portraits = {printed: portraits[persona] for persona, printed in pairs if persona in portraits}
    pending = []
    if "sheets" in pdfs:
        singles = [f"sheet{name_ending(persona.name)}" for persona in roster.personas]
        names = singles if split else [f"sheets{roster.part}"]
        pending.append((names, documents.sheets(printer, roster, portraits, split)))
    if "cards" in pdfs:
        pending.append(([f"cards{roster.part}"], documents.cards(printer, roster)))
    return pending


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
    if others := [str(path) for path in roster.files if not is_same_file(workbook, path)]:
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
    if len({persona.player is None for persona in roster.personas}) < 2:
        return []
    return [f"{workbook} holds both player and referee personas. For a copy to share, use --players."]
