"""The `encounter` command."""

import math
import re
from collections.abc import Collection
from contextlib import nullcontext
from itertools import product
from typing import Any, NamedTuple

import click

import sheetgen
from sheetgen.cli import options, terminal
from sheetgen.cli.roster_options import load_roster

_COUNT = re.compile(r" *([0-9]{1,9}) *(?:[-–] *([0-9]{1,9}) *)?")


class _Foe(NamedTuple):
    name: str
    counts: range = range(1, 2)
    is_range: bool = False


@click.command()
@click.option(
    "--foe",
    "foes",
    metavar="NAME[:COUNT]",
    multiple=True,
    help="A kind of foe. Repeat it for more. NAME:LOW-HIGH forecasts each count, and writes no file.",
)
@click.option("--name", metavar="FIGHT", default="", help="Names the fight, or picks one of the workbook's.")
@click.option(
    "--party",
    metavar="NAME",
    multiple=True,
    help="A member of the party, in place of those who are In Party.",
)
@click.option(
    "--apart",
    metavar="HEXES",
    type=int,
    help="How far apart the sides start. Without it: face to face, and also from 10 and 30 hexes.",
)
@options.formats("table", "json")
@options.out
@options.pages
@options.roster
def encounter(
    foes: tuple[str, ...],
    name: str,
    party: tuple[str, ...],
    apart: int | None,
    format_: str,
    **arguments: Any,
) -> None:
    """Forecast a fight, and write the page to run it from.

    The page is STEM-encounter.pdf, or STEM-encounter-FIGHT.pdf with --name. With no --foe, the workbook's
    Encounter tab lists the fights, and each gets a page.

    \b
    Examples:
      sheetgen encounter roster.csv --foe "Gutter Maw:2-8"
      sheetgen encounter roster.csv --foe "Gutter Maw:3" --name Culvert --apart 12
      sheetgen encounter handouts/roster.xlsx
    """
    from sheetgen.pdf.workers.pool import head_start

    seems_a_range = any((found := _COUNT.fullmatch(text.rpartition(":")[2])) and found[2] for text in foes)
    with nullcontext() if seems_a_range else head_start():
        from sheetgen.cli import encounter_text
        from sheetgen.fights.plans import APART_LIMITS, DISTANCES

        if apart is not None and apart not in DISTANCES:
            raise click.BadParameter(f"it must be {APART_LIMITS}. Face to face is 1.", param_hint="--apart")
        roster = load_roster(arguments)
        names = {persona.name.lower() for persona in roster.personas}
        kinds = [_foe(text, names) for text in foes]
        if kinds or name:
            fights = [roster.encounter(mix, party, name, apart) for mix in _line_ups(kinds)]
        else:
            fights = roster.encounters(party, apart)
        varied = [at for at, kind in enumerate(kinds) if kind.is_range]
        report = None if varied else sheetgen.build_encounter(roster, fights, **arguments)

    if format_ == "json":
        terminal.say(encounter_text.as_json(fights, always_a_list=bool(varied)))
    else:
        terminal.say(encounter_text.by_count(fights, varied) if varied else encounter_text.summaries(fights))
    if report:
        terminal.summarise(report, err=format_ == "json")


def _foe(text: str, names: Collection[str]) -> _Foe:
    """A name may itself end in a colon and a number."""
    from sheetgen.fights.plans import COUNT_LIMITS, COUNTS

    name, _, count = text.rpartition(":")
    found = _COUNT.fullmatch(count)
    if text.lower() in names or (name.strip().lower() not in names and not (name and found)):
        return _Foe(text)
    if not found or not all(int(end) in COUNTS for end in found.groups(found[1])):
        raise click.BadParameter(f"the count in {text!r} must be {COUNT_LIMITS}.", param_hint="--foe")
    low, high = sorted(map(int, found.groups(found[1])))
    return _Foe(name, range(low, high + 1), is_range=bool(found[2]))


def _line_ups(kinds: list[_Foe]) -> list[list[tuple[str, int]]]:
    """One for each mix of counts."""
    from sheetgen.fights.plans import COUNTS

    if (mixes := math.prod(len(kind.counts) for kind in kinds)) > len(COUNTS):
        message = f"these ranges make {mixes:,} fights, and the most is {len(COUNTS)}. Narrow them."
        raise click.BadParameter(message, param_hint="--foe")
    return [list(mix) for mix in product(*([(kind.name, count) for count in kind.counts] for kind in kinds))]
