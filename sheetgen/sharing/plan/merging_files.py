"""Merges a sync's files into a roster, with every page that has an error set aside."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from sheetgen.problems import SheetgenError
from sheetgen.roster.roster import Roster
from sheetgen.sharing.handing_out.players_lines import with_players_lines
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.merged_roster import roster_of
from sheetgen.sharing.merge.merging import merge
from sheetgen.sharing.merge.questions import Ask, Asker
from sheetgen.sharing.plan.sync_files import SyncFiles, confirmed_builds
from sheetgen.sharing.waiting import finding
from sheetgen.sharing.waiting.pages import WaitingPage, waiting_pages


@dataclass(frozen=True)
class MergedFiles:
    """The merge, its roster, and the pages that were left out of both."""

    merged: Merged
    roster: Roster
    waiting: list[WaitingPage]


def merge_files(files: SyncFiles, prefer: Path | None, ask: Ask | None) -> MergedFiles:
    """Raises `SheetgenError` for an error of the referee's own, or a question that nobody answers."""
    ask = cache(ask) if ask else None  # a second round must not ask the same again
    referee_path = files.referee_workbook.path
    group_path = files.group_workbook.path if files.group_workbook else None
    builds = confirmed_builds(files, Asker(prefer, ask))
    unmarked = with_players_lines(files.memories)
    errors = finding.errors_on_pages(unmarked, files.referee_workbook)

    while True:  # until the merged roster is sound, or no further page is to blame
        memories = finding.with_waiting_pages(unmarked, errors)
        asker = Asker(prefer, ask)
        merged = merge(memories, asker, main=files.referee_workbook, renewed=group_path)
        merged.memory.builds[:] = builds
        try:
            roster = roster_of(merged, list(memories), asker)
        except SheetgenError:
            more_errors = finding.errors_after_merging(merged)
            if more_errors.keys() <= errors.keys():
                raise
            errors = {**errors, **more_errors}
        else:
            return MergedFiles(merged, replace(roster, stem=referee_path.stem), waiting_pages(merged, errors))
