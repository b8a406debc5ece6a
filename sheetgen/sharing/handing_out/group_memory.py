"""The last touches to the memory of a workbook for the group."""

from dataclasses import replace

from sheetgen.roster.roster import Roster
from sheetgen.roster.secrets import without_folders
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge.contents import PORTRAIT, Contents


def fit_for_the_group(memory: Memory, players: Roster, paper: str) -> Memory:
    """It gains the paper and the open headers of `players`, and loses every folder of the referee's."""
    return replace(
        memory,
        base=_without_folders(memory.base),
        sources={key: _without_folders(source) for key, source in memory.sources.items()},
        open_headers=open_headers_of(players),
        paper=paper,
    )


def open_headers_of(players: Roster) -> list[str]:
    """Those of the group's columns that are theirs for sure, even if they sound secret."""
    return sorted(header.casefold() for header in players.own_columns if header in players.group_columns)


def _without_folders(subjects: Contents) -> Contents:
    """An older workbook, or a roster file, may have given a portrait's whole path."""
    cleaned = dict(subjects)
    for subject, texts in subjects.items():
        if PORTRAIT in texts:
            cleaned[subject] = texts | {PORTRAIT: without_folders(texts[PORTRAIT])}
    return cleaned
