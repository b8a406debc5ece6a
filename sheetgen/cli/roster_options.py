"""The roster that a command's arguments ask for, and who answers questions about it."""

from __future__ import annotations

import sys
from typing import Any

import click

import sheetgen
from sheetgen.cli import terminal
from sheetgen.cli.questions import Questioner


def questioner() -> Questioner | None:
    """None away from a terminal, where there is nobody to ask."""
    return Questioner() if is_at_a_terminal() else None


def is_at_a_terminal() -> bool:
    """The Windows window is one too."""
    return sys.stdin.isatty() and sys.stderr.isatty()


def load_roster(arguments: dict[str, Any]) -> sheetgen.Roster:
    """Takes the options that are about the roster out of `arguments`."""
    for_players, share = arguments.pop("players", False), arguments.pop("share", ())
    if share and not for_players:
        raise click.UsageError("--share says what the group may see, so it goes with --players.")
    roster = sheetgen.load(
        *arguments.pop("rosters"),
        encoding=arguments.pop("encoding"),
        prefer=arguments.pop("prefer"),
        first_level_bonus=not arguments.pop("no_first_level_bonus"),
    )
    if for_players:
        roster = roster.players(share)
    if names := arguments.pop("only", ()):
        roster = roster.only(*names)
    terminal.complain("Warning", roster.warnings)
    terminal.complain("Note", roster.notices)
    for rule in roster.house_rules:
        terminal.say(f"House rule: {rule}", err=True)
    return roster
