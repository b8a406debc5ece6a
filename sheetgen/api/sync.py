"""After a game night: takes in the group's edits, renews both workbooks and prints the changed sheets."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from sheetgen.api.build import Report
from sheetgen.api.settings import templates_to_use
from sheetgen.files.reading import find_preferred
from sheetgen.files.saving import clear_leftovers, save_all
from sheetgen.garbage import collecting_seldom
from sheetgen.pdf import documents
from sheetgen.pdf.printing import printing
from sheetgen.problems import Problem
from sheetgen.roster.file_names import PLAYERS, Location, name_ending
from sheetgen.roster.portraits import find_portraits
from sheetgen.roster.roster import Roster
from sheetgen.sharing.merge.questions import Ask
from sheetgen.sharing.plan.changes import Change
from sheetgen.sharing.plan.sync_files import SyncFiles, read_files
from sheetgen.sharing.plan.syncing import Sync
from sheetgen.steps import Progress, Steps
from sheetgen.workbook.layout import FORMAT


@dataclass
class SyncReport(Report):
    """A report that also has what was taken in, and the notes on how the files were read."""

    changes: list[Change] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)


class _Paper(NamedTuple):
    path: Path
    roster: Roster
    kind: str  # "sheets" or "cards"


@collecting_seldom()
def sync(
    workbook: Location,
    *copies: Location,
    dry_run: bool = False,
    prefer: Location | None = None,
    ask: Ask | None = None,
    group: Location | None = None,
    share: Collection[str] = (),
    out: Location | None = None,
    paper: str | None = None,
    templates: Location | None = None,
    encoding: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> SyncReport:
    """Merge the referee's `workbook` with the group's and any `copies`, and renew those two.

    The group's is STEM-players.xlsx beside it, or is at `group`, which is then remembered. What is not sure
    is taken from the file `prefer`, or is put to `ask`, which gives one of the question's answers, or None.
    A page with an error waits, with a warning. `share` names own columns to hand to the group. The sheets of
    the player personas who changed go to STEM-changed-sheets.pdf, beside the workbook or in `out`, with the
    `paper` and `templates` that were last given. It writes all of its files or none.
    """
    path = Path(workbook)
    files = read_files(path, [*map(Path, copies)], None if group is None else Path(group), encoding)
    plan = Sync(files, find_preferred(list(files.memories), prefer), ask, share, paper)
    report = SyncReport(warnings=list(dict.fromkeys(plan.warnings)), notes=plan.notes, notices=plan.notices)
    if not dry_run:
        clear_leftovers([path.parent])

    is_first_for_the_group = group is not None and not files.group_workbook
    if not (plan.is_needed or is_first_for_the_group):
        report.notes.append("There is nothing to take in or hand on, so nothing was written.")
        return report
    report.changes = plan.changes
    if dry_run:
        report.notes.append("This was a dry run, so nothing was written.")
        return report

    folder = Path(path.parent if out is None else out)
    templates = templates_to_use(templates, plan.roster.templates, report.warnings)
    new_files = _new_files(plan, folder, templates, report.warnings, workers, Steps(progress))
    report.notes += _save(new_files, plan, files)
    report.notes += _about_old_sheets(plan, folder)
    report.files += new_files
    report.warnings = list(dict.fromkeys(report.warnings))
    return report


def _new_files(
    plan: Sync,
    folder: Path,
    templates: Location | None,
    warnings: list[Problem],
    workers: int | None,
    steps: Steps,
) -> dict[Path, bytes]:
    """The referee's workbook first, then the group's, and then the PDFs, which go into `folder`."""
    papers = list(_papers(plan, folder))
    pages = sum(len(paper.roster.personas) for paper in papers)
    # A template can list the house rules, and most of these pages go to the players.
    rulebook = (plan.players or plan.roster).rulebook
    with printing(pages, rulebook, plan.roster.paper, templates, warnings, workers, steps) as printer:
        printed = []
        for path, roster, kind in papers:
            if kind == "sheets":
                printed.append(
                    documents.sheets(printer, roster, path, find_portraits(roster.personas, warnings))
                )
            else:
                printed.append(documents.cards(printer, roster, path))

        # The workbooks are made while the workers lay out pages.
        referee_memory = plan.referee_memory().printing_with(plan.roster.paper, templates)
        new_files = plan.referee_workbook.files(referee_memory.as_json(FORMAT), steps)
        if plan.group:
            columns = plan.referee_workbook.written.columns
            new_files |= plan.group.workbook.files(plan.group.memory.as_json(FORMAT), steps, columns)
        new_files.update(chain(*printed))
    return new_files


def _save(new_files: dict[Path, bytes], plan: Sync, files: SyncFiles) -> list[str]:
    """Gives the notes on what was not carried over, and on where it is."""
    # The referee's workbook goes last: if the run is killed, the next one must still see all that is to do.
    in_order = dict(reversed(new_files.items()))
    as_read = {files.location.path: None, **files.replaced}
    backup_folder = files.referee_workbook.path.parent / "backups"
    retired = files.location.to_retire
    backups = save_all(in_order, list(files.replaced), backup_folder, as_read, retired)

    notes = list(plan.referee_workbook.remarks(backups))
    if plan.group:
        notes += plan.group.workbook.remarks(backups)
    for path in files.location.former:
        fate = f"is moved to {backups[path]}" if path in retired else "is no longer used"
        notes.append(f"The group's workbook is {files.location.path}, so {path} {fate}.")
    return list(dict.fromkeys(notes))


def _papers(plan: Sync, folder: Path) -> Iterator[_Paper]:
    """The changed sheets, and the sheets and cards that are there from a build and are now out of date."""
    players = plan.players
    if players and plan.sheets_to_print:
        by_id = dict(zip(players.ids, players.personas, strict=True))
        changed = replace(players, personas=[by_id[id] for id in plan.sheets_to_print])
        yield _Paper(_changed_sheets(plan, folder), changed, "sheets")

    stale_rosters = [players] if players and plan.has_new_sheets else []
    if plan.has_new_sheets or plan.changes:
        stale_rosters.append(plan.roster)
    folders = dict.fromkeys([folder, plan.referee_workbook.path.parent])
    for roster in stale_rosters:
        for kind in ("sheets", "cards"):
            paths = (home / f"{roster.stem}-{kind}.pdf" for home in folders)
            yield from (_Paper(path, roster, kind) for path in paths if path.exists())


def _changed_sheets(plan: Sync, folder: Path) -> Path:
    return folder / f"{plan.roster.stem}-changed-sheets.pdf"


def _about_old_sheets(plan: Sync, folder: Path) -> Iterator[str]:
    """Notes on the PDFs that this sync has not written, but that could be taken for new."""
    outdated = plan.outdated_sheets
    if not outdated:
        sheets = _changed_sheets(plan, folder)
        earlier = f" {sheets} is from an earlier sync." if sheets.exists() else ""
        yield f"No player persona has changed, so there are no new sheets.{earlier}"

    # These are the files of --split and --only.
    stems = (plan.roster.stem, plan.roster.stem + PLAYERS)
    beginnings = [f"{stem}-{kind}" for stem in stems for kind in ("sheet", "sheets")]
    for id, persona in zip(plan.roster.ids, plan.roster.personas, strict=True):
        if id in outdated:
            paths = (folder / f"{beginning}{name_ending(persona.name)}.pdf" for beginning in beginnings)
            yield from (f"{path} is now out of date." for path in paths if path.exists())
