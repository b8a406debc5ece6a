"""The `sync` command."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

import sheetgen
from sheetgen.cli import options, terminal
from sheetgen.cli.questions import Questioner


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
@click.option(
    "--share",
    metavar="HEADER",
    multiple=True,
    help="Hand this column of yours to the group. Repeat it for more.",
)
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

    if click.get_current_context().get_parameter_source("paper") is ParameterSource.DEFAULT:
        arguments["paper"] = None  # the size that was last used
    ask = Questioner() if sys.stdin.isatty() and sys.stderr.isatty() and not arguments["dry_run"] else None
    with nullcontext() if arguments["dry_run"] else head_start(), terminal.progress_bar() as progress:
        report = sheetgen.sync(workbook, *copies, ask=ask, progress=progress, **arguments)
    terminal.complain("Note", report.notices)
    for change in report.changes:
        terminal.say(str(change))
    terminal.summarise(report)
