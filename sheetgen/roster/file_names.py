"""File names: each says what its file holds, and only the group's files have -players in theirs."""

import hashlib
import re
import unicodedata
from os import PathLike
from pathlib import Path

Location = str | PathLike[str]
PLAYERS = "-players"
_PLAYERS = re.compile("-(players)", re.IGNORECASE)
_LONGEST = 40


def name_ending(*names: str) -> str:
    """The end of the name of a file about these personas, or this fight: "-Tamsin-Rook".

    Where that drops anything, a few more letters keep "R2-D2" apart from "R2 D2".
    """
    words = (re.sub(r"[\W_]+", "-", unicodedata.normalize("NFKC", name)).strip("-") for name in names)
    ending = "+".join(words)[:_LONGEST].strip("-+")
    if ending.replace("-", " ").split("+") != list(names):
        ending += f"_{hashlib.sha256(repr([name.lower() for name in names]).encode()).hexdigest()[:6]}"
    return _PLAYERS.sub(r"_\1", f"-{ending}")


def is_for_players(stem: str) -> bool:
    return _PLAYERS.search(stem) is not None


def without_players(stem: str) -> str:
    while is_for_players(stem):
        stem = _PLAYERS.sub("", stem)
    return stem or "roster"


def is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False
