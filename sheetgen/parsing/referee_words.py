"""The words that mark a header, or the Player of a persona, as the referee's."""

import re

from sheetgen.parsing.text import is_blank_mark, narrow, words

# Each counts as a whole word, anywhere in the text, and with an s after it.
HEADER_WORDS = (
    *("referee", "ref", "gm", "dm", "game master", "gamemaster", "dungeon master", "dungeonmaster"),
    *("secret", "private", "hidden"),
)
PLAYER_WORDS = (*HEADER_WORDS, "npc", "rp", "enemy", "enemie", "foe", "monster", "none")

# Where words meet with no space between them: GMNotes, refNotes, gmnotes, NPC2.
_WORD_EDGE = re.compile(
    r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})|(?<=[A-Za-z])(?=[0-9])|(?=(?i:notes?|only|info)\b)"
)


def is_referees_header(header: str) -> bool:
    return _first_of(HEADER_WORDS, header) is not None


def referee_word(player: str) -> str | None:
    return _first_of(PLAYER_WORDS, player)


def names_a_player(player: str) -> bool:
    return bool(words(player)) and not is_blank_mark(player) and referee_word(player) is None


def _first_of(marks: tuple[str, ...], text: str) -> str | None:
    plain = narrow(text)
    forms = (plain.replace(".", ""), plain, _WORD_EDGE.sub(" ", plain))  # N.P.C. is one word
    spaced = "|".join(f" {' '.join(words(form))} " for form in forms).replace("s ", " ")
    return next((mark for mark in marks if f" {mark} " in spaced), None)
