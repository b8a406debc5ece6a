"""The words that mark a header, or the Player of a persona, as the referee's."""

import re
import unicodedata

from sheetgen.parsing.text import is_blank_mark, narrow, words

# Each counts as a whole word, anywhere in the text, and with an s after it.
_REFEREE_WORDS = (
    *("referee", "ref", "gm", "dm", "game master", "gamemaster", "dungeon master", "dungeonmaster"),
    *("secret", "private", "hidden"),
)
HEADER_WORDS = (*_REFEREE_WORDS, "spoiler", "plot", "twist")
PLAYER_WORDS = (
    *_REFEREE_WORDS,
    *("npc", "rp", "enemy", "enemie", "foe", "monster", "none", "villain", "minion", "antagonist"),
)

# In a header these count even inside a longer word, as in dmsecret and plothook. Dmg is damage.
_RUN_TOGETHER = re.compile(r"^\W*(gm|dm(?!g)|plot|twist)|referee|secret|spoiler", re.IGNORECASE)
# Where words meet with no space between them: GMNotes, refNotes, gmnotes, NPC2.
_WORD_EDGE = re.compile(
    r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})|(?<=[A-Za-z])(?=[0-9])|(?=(?i:notes?|only|info)\b)"
)
_FIRST_EMOJI = "☀"  # the symbols before it are arrows, boxes and the like
_NOBODY_EMOJI = "✗✘✖✕☒❌❎❓❔⛔🚫☠💀👹👺👿😈👾🧟🧌"


def is_referees_header(header: str) -> bool:
    """Keeping back too much is the safe mistake, since `--share` undoes it."""
    return bool(_RUN_TOGETHER.search(narrow(header)) or _first_of(HEADER_WORDS, header))


def referee_word(player: str) -> str | None:
    """The word in this Player cell that makes its persona the referee's, if there is one."""
    return _first_of(PLAYER_WORDS, player)


def names_a_player(player: str) -> bool:
    """A player may go by letters, digits or an emoji, but not by punctuation alone."""
    if is_blank_mark(player) or referee_word(player):
        return False
    return bool(words(player)) or _is_a_players_emoji(player)


def _is_a_players_emoji(text: str) -> bool:
    emoji = [sign for sign in text if sign >= _FIRST_EMOJI and unicodedata.category(sign) == "So"]
    return bool(emoji) and not any(sign in _NOBODY_EMOJI for sign in emoji)


def _first_of(marks: tuple[str, ...], text: str) -> str | None:
    plain = narrow(text)
    forms = (plain.replace(".", ""), plain, _WORD_EDGE.sub(" ", plain))  # N.P.C. is one word
    spaced = "|".join(f" {' '.join(words(form))} " for form in forms)
    singular = spaced.replace("s ", " ")
    return next((mark for mark in marks if f" {mark} " in singular), None)
