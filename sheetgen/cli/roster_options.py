"""The roster that a command's arguments ask for."""

from __future__ import annotations

from typing import Any

import sheetgen
from sheetgen.cli import terminal


def load_roster(arguments: dict[str, Any]) -> sheetgen.Roster:
    """Takes the options that are about the roster out of `arguments`."""
    roster = sheetgen.load(
        *arguments.pop("rosters"),
        encoding=arguments.pop("encoding"),
        prefer=arguments.pop("prefer"),
        first_level_bonus=not arguments.pop("no_first_level_bonus"),
    )
    if arguments.pop("players", False):
        roster = roster.players()
    if names := arguments.pop("only", ()):
        roster = roster.only(*names)
    terminal.complain("Warning", roster.warnings)
    terminal.complain("Note", roster.notices)
    for rule in roster.house_rules:
        terminal.say(f"House rule: {rule}", err=True)
    return roster
