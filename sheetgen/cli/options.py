"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

Decorator = Callable[[Any], Any]
PATH = click.Path(path_type=Path, readable=False)


def _together(*decorators: Decorator) -> Decorator:
    def apply(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _text_encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        "a".encode(name or "ascii")
    except (LookupError, ValueError) as error:
        raise click.BadParameter(f"{name} is not an encoding. Try utf-8, cp1252 or cp1250.") from error
    return name


def formats(*names: str) -> Decorator:
    return click.option(
        "--format",
        "format_",
        type=click.Choice(names, case_sensitive=False),
        default=names[0],
        show_default=True,
        help="How to print the figures.",
    )


reading = _together(
    click.option("--prefer", metavar="FILE", type=PATH, help="Where files disagree, take this one's value."),
    click.option(
        "--encoding",
        metavar="NAME",
        callback=_text_encoding,
        help="For a CSV whose encoding is guessed wrong, such as cp1250 or mac_roman.",
    ),
)
roster = _together(
    click.argument("rosters", metavar="ROSTER...", nargs=-1, required=True, type=PATH),
    click.option("--no-first-level-bonus", is_flag=True, help="House rule: no level component at level 1."),
    reading,
)
out = click.option(
    "-o",
    "--out",
    metavar="DIR",
    type=PATH,
    default="handouts",
    show_default=True,
    help="The folder to write to.",
)
pages = _together(
    click.option(
        "--paper",
        type=click.Choice(["letter", "a4"], case_sensitive=False),
        help="The paper size. Without it: the one that the workbook remembers, or else letter.",
    ),
    click.option(
        "--templates",
        metavar="DIR",
        type=PATH,
        help="Files here replace the built-in templates of the same name.",
    ),
)
share = click.option(
    "--share",
    metavar="HEADER",
    multiple=True,
    help="Hand this column of yours to the group, even if it sounds secret. Repeat it for more.",
)
players = _together(
    click.option("--players", is_flag=True, help="Player personas only, in files named STEM-players."), share
)
only = click.option("--only", metavar="NAME", multiple=True, help="This persona only. Repeat it for more.")
force = click.option("--force", is_flag=True, help="Replace an edited workbook, keeping it as a backup.")
