"""The `encounter` command."""

import re
from typing import Any

import click

import sheetgen
from sheetgen.cli import options, terminal
from sheetgen.cli.roster_options import load_roster


@click.command()
@click.option(
    "--foe", "foes", metavar="NAME[:COUNT]", multiple=True, help="A kind of foe. Repeat it for more."
)
@click.option(
    "--party", metavar="NAME", multiple=True, help="A member of the party, in place of the player personas."
)
@options.formats("table", "json")
@options.out
@options.pages
@options.roster
def encounter(foes: tuple[str, ...], party: tuple[str, ...], format_: str, **arguments: Any) -> None:
    """Write the page to run a fight from, STEM-encounter.pdf.

    With no --foe, the workbook's Encounter tab names the foes.

    \b
    Examples:
      sheetgen encounter roster.csv --foe "Gutter Maw:3"
      sheetgen encounter handouts/roster.xlsx
    """
    from sheetgen.cli import encounter_text

    roster = load_roster(arguments)
    names = {persona.name.lower() for persona in roster.personas}
    fight = roster.encounter([_foe(text, names) for text in foes], party)
    report = sheetgen.build_encounter(roster, fight, **arguments)
    terminal.say(
        encounter_text.encounter_json(fight) if format_ == "json" else encounter_text.encounter_table(fight)
    )
    terminal.summarise(report, err=format_ == "json")


def _foe(text: str, names: set[str]) -> tuple[str, int]:
    """A name may itself end in a colon and a number."""
    name, _, count = text.rpartition(":")
    if text.lower() in names or (
        name.strip().lower() not in names and not (name and count.strip().isdecimal())
    ):
        return text, 1
    if not re.fullmatch(r" *[1-9][0-9]? *", count):
        raise click.BadParameter(
            f"the count in {text!r} must be a whole number from 1 to 99.", param_hint="--foe"
        )
    return name, int(count)
