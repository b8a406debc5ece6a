"""The commands. Each is a thin layer over the Python API."""

from __future__ import annotations

import atexit
import gc
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import click

import sheetgen
from sheetgen.cli import options, terminal
from sheetgen.cli.encounter_command import encounter
from sheetgen.cli.roster_options import load_roster, questioner
from sheetgen.cli.sync_command import sync
from sheetgen.garbage import OBJECTS_BETWEEN_COLLECTIONS
from sheetgen.problems import Problem, SheetgenError


class _Commands(click.Group):
    def __call__(self, *arguments: Any, **named: Any) -> Any:
        """The process is ours alone, so nothing need be collected at the end."""
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
        return super().__call__(*arguments, **named)

    def main(self, *arguments: Any, **named: Any) -> Any:
        terminal.pipe_in_utf8()
        return super().main(*arguments, **named)

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except SheetgenError as error:
            terminal.complain("Error", error.problems)
            context.exit(1)
        except BrokenPipeError:
            raise  # Click ends quietly
        except OSError as error:
            terminal.complain("Error", [Problem(f"{error.strerror or error}.", str(error.filename or ""))])
            context.exit(1)
        except KeyboardInterrupt:
            terminal.say("Stopped. No file is left half written.", err=True)
            context.exit(130)

    def list_commands(self, _context: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(sheetgen.__version__, prog_name="sheetgen")
@click.pass_context
def main(context: click.Context) -> None:
    """Workbooks, character sheets and CR cards for the role-playing game EXP.

    ROSTER is one or more .csv, .tsv or .xlsx files, with a persona in each row. It may also be the
    .jsonl records of the game author's program, or a folder of them.

    \b
    Examples:
      sheetgen init                        start a roster
      sheetgen build roster.csv            the workbook, the sheets and the cards
      sheetgen build handouts/roster.xlsx  print again from the edited workbook
      sheetgen sync handouts/roster.xlsx   take in the group's edits
    """
    # openpyxl imports NumPy if it can, which is slow, and only a forecast needs it.
    if context.invoked_subcommand != "encounter" and "numpy" not in sys.modules:
        sys.modules["numpy"] = None  # type: ignore[assignment]
        context.call_on_close(lambda: sys.modules.pop("numpy"))


def _head_start() -> AbstractContextManager[None]:
    from sheetgen.pdf.workers.pool import head_start  # `--help` and `show` need not import it

    return head_start()


def _build(outputs: tuple[str, ...], arguments: dict[str, Any]) -> None:
    with nullcontext() if outputs == ("workbook",) else _head_start():
        roster = load_roster(arguments)
        with terminal.progress_bar() as progress:
            report = sheetgen.build(roster, outputs=outputs, ask=questioner(), progress=progress, **arguments)
    terminal.summarise(report)


@main.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--bestiary", is_flag=True, help="Write the book's personas as foes, to bestiary.csv or FILE.")
def init(file: Path | None, bestiary: bool) -> None:
    """Write a starter roster to edit.

    It builds as it is. FILE is roster.csv unless you name one, and is never overwritten.

    \b
    Examples:
      sheetgen init party.csv
      sheetgen init --bestiary
    """
    report = sheetgen.init(file, bestiary=bestiary)
    terminal.summarise(report)
    path = f'"{report.files[0]}"'
    if bestiary:
        terminal.say(
            f'Use it beside your roster: sheetgen encounter roster.csv {path} --foe "Cola Combatant"'
        )
    else:
        terminal.say(f"Edit it in any spreadsheet program, then run: sheetgen build {path}")


@main.command()
@options.out
@options.pages
@options.players
@options.force
@options.roster
def build(**arguments: Any) -> None:
    """Write the workbook, the character sheets and the CR cards.

    They are STEM.xlsx, STEM-sheets.pdf and STEM-cards.pdf, where STEM is the first roster's name.

    \b
    Examples:
      sheetgen build roster.csv --paper a4
      sheetgen build roster.csv --players
      sheetgen build party.xlsx foes.csv
    """
    _build(("workbook", "sheets", "cards"), arguments)


@main.command()
@options.out
@options.players
@options.force
@options.roster
def workbook(**arguments: Any) -> None:
    """Write only the workbook, STEM.xlsx.

    \b
    Example:
      sheetgen workbook roster.csv --players
    """
    _build(("workbook",), arguments)


@main.command()
@options.out
@options.pages
@options.players
@options.only
@click.option("--split", is_flag=True, help="One PDF for each persona.")
@options.roster
def sheets(**arguments: Any) -> None:
    """Write only the character sheets, STEM-sheets.pdf.

    \b
    Example:
      sheetgen sheets roster.csv --only "Tamsin Rook" --split
    """
    _build(("sheets",), arguments)


@main.command()
@options.out
@options.pages
@options.players
@options.only
@options.roster
def cards(**arguments: Any) -> None:
    """Write only the CR cards, STEM-cards.pdf.

    \b
    Example:
      sheetgen cards roster.csv --paper a4
    """
    _build(("cards",), arguments)


@main.command()
@options.formats("table", "json", "csv")
@options.players
@options.only
@options.roster
def show(format_: str, **arguments: Any) -> None:
    """Print the figures in the terminal. Writes no file.

    \b
    Example:
      sheetgen show roster.csv --format json
    """
    from sheetgen.cli import roster_text

    write = {
        "table": roster_text.roster_table,
        "json": roster_text.roster_json,
        "csv": roster_text.roster_csv,
    }[format_]
    say = terminal.say if format_ == "table" else terminal.say_utf8
    say(write(load_roster(arguments).personas))


main.add_command(sync)
main.add_command(encounter)


@main.command()
@options.out
@options.pages
@click.option(
    "--family",
    type=click.Choice(["anthro", "alien", "robot"], case_sensitive=False),
    default="anthro",
    help="Whose sheet it is.",
)
def blank(**arguments: Any) -> None:
    """Write blank-sheet.pdf, to fill in by pencil.

    \b
    Example:
      sheetgen blank --paper a4
    """
    with _head_start():
        terminal.summarise(sheetgen.build_blank(**arguments))


@main.command()
@click.argument("text", nargs=-1, required=True)
def lookup(text: tuple[str, ...]) -> None:
    """Search the book's weapons and mutations.

    \b
    Example:
      sheetgen lookup laser rifle
    """
    from sheetgen.cli import lookup_text

    terminal.say(lookup_text.lookup_tables(" ".join(text)))


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def templates(folder: Path) -> None:
    """Copy the page templates into DIR, to restyle. Never overwrites.

    \b
    Example:
      sheetgen templates mine
      sheetgen build roster.csv --templates mine
    """
    terminal.summarise(sheetgen.copy_templates(folder))
    terminal.say(f'Edit any of them and delete the rest, then add: --templates "{folder}"')
