"""After a game night: takes in the group's edits, renews both workbooks and prints the changed sheets."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from sheetgen.api.build import Report
from sheetgen.api.load import find_preferred, read_all
from sheetgen.files.saving import clear_leftovers, save_all
from sheetgen.pdf.printing import printing
from sheetgen.problems import Problem, SheetgenError
from sheetgen.roster.file_names import PLAYERS, Location, is_for_players, without_players
from sheetgen.roster.portraits import find_portraits
from sheetgen.roster.snapshot import Snapshot
from sheetgen.sharing.merging.assembling import roster_of
from sheetgen.sharing.merging.families import merge
from sheetgen.sharing.writing.changes import Change
from sheetgen.sharing.writing.renewal import Renewal
from sheetgen.steps import Progress, Steps


@dataclass
class SyncReport(Report):
    changes: list[Change] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)


def sync(
    workbook: Location,
    *copies: Location,
    dry_run: bool = False,
    prefer: Location | None = None,
    out: Location | None = None,
    paper: str = "letter",
    templates: Location | None = None,
    encoding: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> SyncReport:
    """Merge the referee's `workbook` with STEM-players.xlsx beside it and any `copies`, and renew those two.

    The sheets of the player personas who changed go to STEM-changed-sheets.pdf, beside the workbook or in
    `out`. It writes all of these files or none. A `dry_run` only lists the changes.
    """
    path = Path(workbook)
    shared_path = path.with_name(f"{path.stem}{PLAYERS}.xlsx")
    sheets_path = Path(path.parent if out is None else out, f"{path.stem}-changed-sheets.pdf")
    ours, theirs, snapshots = _read(path, shared_path, copies, encoding)
    merged = merge(snapshots, find_preferred(snapshots, prefer))
    roster = replace(roster_of(merged), stem=path.stem)
    report = SyncReport(warnings=list(roster.warnings), notices=list(roster.notices))

    renewal = Renewal(roster, merged, ours, theirs, shared_path, report.warnings)
    report.changes = renewal.changes
    if not dry_run:
        clear_leftovers([path.parent])
    if not renewal.is_needed:
        report.notes.append("There is nothing to take in or hand on, so nothing was written.")
        return replace(report, changes=[])
    if dry_run:
        report.notes.append("This was a dry run, so nothing was written.")
        return report

    steps, outdated = Steps(progress), renewal.outdated
    with ExitStack() as stack:
        if outdated:
            from sheetgen.pdf import documents

            printer = stack.enter_context(
                printing(
                    len(outdated.personas), roster.rulebook, paper, templates, report.warnings, workers, steps
                )
            )
            portraits = find_portraits(outdated.personas, report.warnings)
            finish = documents.sheets(printer, outdated, portraits, False)
        files = renewal.files(steps)  # while the workers lay out pages
        if outdated:
            [files[sheets_path]] = finish()
    # The sheets go first: if the run is killed, the next one must still see that they are needed.
    backups = save_all(dict(reversed(files.items())), renewal.to_back_up())
    report.files += files
    report.warnings = list(dict.fromkeys(report.warnings))
    report.notes += dict.fromkeys(renewal.remarks(backups))
    if not outdated:
        stale = f" {sheets_path} is from an earlier sync." if sheets_path.exists() else ""
        report.notes.append(f"No player persona has changed, so there are no new sheets.{stale}")
    return report


def _read(
    path: Path, shared_path: Path, copies: Sequence[Location], encoding: str | None
) -> tuple[Snapshot, Snapshot | None, list[Snapshot]]:
    """The referee's workbook, the group's if it is there, and all the files in the order that counts."""
    if is_for_players(path.stem):
        hers = path.with_stem(without_players(path.stem))
        raise SheetgenError(
            Problem(f"this is the group's workbook. Name the referee's first, such as {hers}.", str(path))
        )
    has_shared = shared_path.exists()
    ours, *others = read_all([path, *([shared_path] if has_shared else []), *copies], encoding)
    theirs = next((each for each in others if each.path == shared_path), None)
    for each in filter(None, (ours, theirs)):
        if not each.format or each.path.suffix.lower() != ".xlsx":
            message = "sync renews only an .xlsx workbook that sheetgen wrote. `sheetgen build` makes one."
            raise SheetgenError(Problem(message, str(each.path)))
    # Where files remember nothing the first wins, so one that nobody has saved makes way.
    return ours, theirs, sorted([ours, *others], key=lambda each: each.untouched and not each.memory)
