"""After a game night: takes in the group's edits, renews both workbooks and prints the changed sheets."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from sheetgen.api.build import Report
from sheetgen.api.load import find_preferred, read_all
from sheetgen.files.saving import clear_leftovers, save_all
from sheetgen.garbage import collecting_seldom
from sheetgen.pdf import documents
from sheetgen.pdf.printing import printing
from sheetgen.problems import Problem
from sheetgen.roster.file_names import PLAYERS, Location, is_same_file, name_ending
from sheetgen.roster.portraits import find_portraits
from sheetgen.roster.roster import Roster
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge.merging import memories_of
from sheetgen.sharing.merge.questions import Ask, Asker
from sheetgen.sharing.plan.changes import Change
from sheetgen.sharing.plan.sync_files import check_files, group_path_of
from sheetgen.sharing.plan.syncing import Sync
from sheetgen.steps import Progress, Steps
from sheetgen.workbook.layout import FORMAT


@dataclass
class SyncReport(Report):
    changes: list[Change] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)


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
    `share` names own columns to hand to the group. The sheets of the player personas who changed go to
    STEM-changed-sheets.pdf, beside the workbook or in `out`, with the `paper` and `templates` that were last
    given. It writes all of its files or none.
    """
    path = Path(workbook)
    [ours] = read_all([path], encoding)
    memories = dict(memories_of([ours]))
    memory = memories[ours]
    beside = path.with_name(f"{path.stem}{PLAYERS}.xlsx")
    group_path = group_path_of(beside, None if group is None else Path(group), memory)
    # One that was left beside hers when the group moved may still hold edits.
    others = [*(known for known in (group_path, beside) if known.exists()), *map(Path, copies)]
    memories |= memories_of(read_all([other for other in others if not is_same_file(other, path)], encoding))
    theirs = next((snapshot for snapshot in memories if snapshot.path == group_path), None)
    check_files(memories, ours, theirs, group_path)
    # Where files remember nothing the first wins, so one that nobody has saved makes way.
    snapshots = sorted(memories, key=lambda snapshot: snapshot.untouched and not snapshot.memory)
    asker = Asker(find_preferred(snapshots, prefer), ask)
    plan = Sync(
        {snapshot: memories[snapshot] for snapshot in snapshots}, ours, theirs, group_path, asker, share
    )

    report = SyncReport(warnings=plan.warnings, notices=plan.notices)
    before, remembered = plan.referee_memory, "" if group_path == beside else str(group_path.absolute())
    paper, templates = paper or before.paper, templates or _last_templates(before, report.warnings)
    plan.referee_memory = replace(before.printing_with(paper, templates), group_path=remembered)
    for file in (file for file in plan.skipped if file != beside or file == group_path):
        report.notes.append(f"{file} {plan.skipped[file]}, so it changes nothing.")
    if not dry_run:
        clear_leftovers([path.parent])
    if not (plan.is_needed or remembered != before.group_path or (group is not None and not theirs)):
        report.notes.append("There is nothing to take in or hand on, so nothing was written.")
        return report
    report.changes = plan.changes
    if dry_run:
        report.notes.append("This was a dry run, so nothing was written.")
        return report

    folder = Path(path.parent if out is None else out)
    workbooks = list(filter(None, (plan.hers, plan.groups)))
    files: dict[Path, bytes] = {}
    papers, steps = list(_papers(plan, folder)), Steps(progress)
    # A template can list the house rules, and most of these pages go to the players.
    rulebook, pages = (
        (plan.players or plan.roster).rulebook,
        sum(len(roster.personas) for _, roster, _ in papers),
    )
    with printing(pages, rulebook, paper, templates, report.warnings, workers, steps) as printer:
        printed = [
            documents.sheets(printer, roster, pdf, find_portraits(roster.personas, report.warnings))
            if kind == "sheets"
            else documents.cards(printer, roster, pdf)
            for pdf, roster, kind in papers
        ]
        files |= plan.hers.files(
            plan.referee_memory.as_json(FORMAT), steps
        )  # while the workers lay out pages
        if plan.groups:
            files |= plan.groups.files(plan.group_memory.as_json(FORMAT), steps)
        files.update(chain(*printed))
    # Hers goes last: if the run is killed, the next one must still see all that is to be done.
    as_read = {group_path: theirs.digest if theirs else None, path: ours.digest}
    replaced = [snapshot.path for snapshot in (ours, theirs) if snapshot]
    backups = save_all(dict(reversed(files.items())), replaced, path.parent / "backups", as_read)

    report.files += files
    report.warnings = list(dict.fromkeys(report.warnings))
    report.notes += dict.fromkeys(remark for new in workbooks for remark in new.remarks(backups))
    report.notes += _remarks(plan, folder)
    return report


def _last_templates(memory: Memory, warnings: list[Problem]) -> str | None:
    if memory.templates and not Path(memory.templates).is_dir():
        message = (
            "your templates are gone from here, so the built-in ones are used. Name them with --templates."
        )
        warnings.append(Problem(message, memory.templates))
        return None
    return memory.templates or None


def _papers(plan: Sync, folder: Path) -> Iterator[tuple[Path, Roster, str]]:
    """The changed sheets, and the sheets and cards that are there from a build and are now out of date."""
    stem, players = plan.roster.stem, plan.players
    if players and plan.has_new_sheets and plan.referee_memory.printed:
        changed = [
            persona
            for id, persona in zip(players.ids, players.personas, strict=True)
            if id in plan.referee_memory.printed
        ]
        yield folder / f"{stem}-changed-sheets.pdf", replace(players, personas=changed), "sheets"
    for roster, is_stale in (
        (players, plan.has_new_sheets),
        (plan.roster, plan.has_new_sheets or plan.changes),
    ):
        for kind in ("sheets", "cards") if roster and is_stale else ():
            for home in dict.fromkeys((folder, plan.hers.path.parent)):
                if roster and (pdf := home / f"{roster.stem}-{kind}.pdf").exists():
                    yield pdf, roster, kind


def _remarks(plan: Sync, folder: Path) -> Iterator[str]:
    if not plan.outdated:
        sheets = folder / f"{plan.roster.stem}-changed-sheets.pdf"
        earlier = f" {sheets} is from an earlier sync." if sheets.exists() else ""
        yield f"No player persona has changed, so there are no new sheets.{earlier}"
    for id, persona in zip(plan.roster.ids, plan.roster.personas, strict=True):
        for stem in (plan.roster.stem, plan.roster.stem + PLAYERS) if id in plan.outdated else ():
            for kind in ("sheet", "sheets"):
                if (pdf := folder / f"{stem}-{kind}{name_ending(persona.name)}.pdf").exists():
                    yield f"{pdf} is now out of date."
