"""The `sync` command."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

import sheetgen
from sheetgen.cli import options, terminal
from sheetgen.cli.roster_options import questioner


@click.command()
@click.argument("workbook", type=options.PATH)
@click.argument("copies", metavar="[COPY]...", nargs=-1, type=options.PATH)
@click.option("--dry-run", is_flag=True, help="Only list what has changed.")
@click.option(
    "--group",
    metavar="PATH",
    type=options.PATH,
    help="Where the group's workbook lives, such as a shared drive. WORKBOOK remembers it.",
)
@options.share
@click.option(
    "-o", "--out", metavar="DIR", type=options.PATH, help="The folder for the sheets, if not WORKBOOK's."
)
@options.pages
@options.reading
def sync(workbook: Path, copies: tuple[Path, ...], **arguments: Any) -> None:
    """Take in the group's edits after a game night.

    It merges WORKBOOK with the group's workbook and with any COPY, asks about what is not sure, lists what
    has changed, renews those two workbooks, and prints new sheets for the player personas who changed.

    \b
    Examples:
      sheetgen sync handouts/roster.xlsx
      sheetgen sync handouts/roster.xlsx --group ~/Dropbox/EXP
      sheetgen sync handouts/roster.xlsx anas-copy.xlsx --dry-run
    """
    from sheetgen.pdf.workers.pool import head_start  # `--help` need not import it

    ask = None if arguments["dry_run"] else questioner()
    with nullcontext() if arguments["dry_run"] else head_start(), terminal.progress_bar() as progress:
        report = sheetgen.sync(workbook, *copies, ask=ask, progress=progress, **arguments)
    terminal.complain("Note", report.notices)
    for line in _by_file(report.changes):
        terminal.say(line)
    terminal.summarise(report)


def _by_file(changes: Sequence[sheetgen.Change]) -> Iterator[str]:
    """Each file is named once, above its changes. Its folder is given only if another has the same name."""
    files = list(dict.fromkeys(change.file for change in changes if change.file))
    names = [file.name for file in files]
    for file in files:
        yield f"From {file.name if names.count(file.name) == 1 else file}:"
        yield from (f"  {change.line}" for change in changes if change.file == file)
    yield from (change.line for change in changes if not change.file)
