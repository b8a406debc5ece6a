"""The `sync` command."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

import sheetgen
from sheetgen.cli import options, terminal


@click.command()
@click.argument("workbook", type=options.PATH)
@click.argument("copies", metavar="[COPY]...", nargs=-1, type=options.PATH)
@click.option("--dry-run", is_flag=True, help="Only list what has changed.")
@click.option(
    "-o", "--out", metavar="DIR", type=options.PATH, help="The folder for the sheets, if not WORKBOOK's."
)
@options.pages
@options.reading
def sync(workbook: Path, copies: tuple[Path, ...], **arguments: Any) -> None:
    """Take in the group's edits after a game night.

    It merges WORKBOOK with STEM-players.xlsx beside it and with any COPY, lists what has changed, renews
    those two workbooks, and prints new sheets for the player personas who changed.

    \b
    Examples:
      sheetgen sync handouts/roster.xlsx
      sheetgen sync handouts/roster.xlsx anas-copy.xlsx --dry-run
    """
    from sheetgen.pdf.workers.pool import head_start  # `--help` need not import it

    with nullcontext() if arguments["dry_run"] else head_start(), terminal.progress_bar() as progress:
        report = sheetgen.sync(workbook, *copies, progress=progress, **arguments)
    terminal.complain("Note", report.notices)
    for change in report.changes:
        terminal.say(str(change))
    terminal.summarise(report)
