"""The headers that sheetgen knows, and the other names that they go by."""

import difflib

from sheetgen.parsing.text import squash
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.topics.body import HPM, HPS

# What the workbook's Roster tab shows beside the inputs.
RESULTS = ("Strike Skilled", "Fling Skilled", "Shoot Skilled", "CR", "Roster Check")

_KNOWN = {squash(header): header for header in RESULTS} | {
    squash(name): header for header, field in FIELDS.items() for name in (header, *field.also)
}
_EITHER_HIT_POINTS = ("hp", "hitpoints")


def known_header(text: str) -> str | None:
    return _KNOWN.get(squash(text))


def known_headers(texts: dict[int, str]) -> dict[int, str]:
    """The columns that a header row names, by position."""
    found = {at: header for at, text in texts.items() if (header := known_header(text))}
    vague = [at for at in found if squash(texts[at]) in _EITHER_HIT_POINTS]
    if len(vague) == 1 and list(found.values()).count(HPM.header) > 1:
        found[vague[0]] = HPS.header  # beside a maximum, plain HP is the current figure
    return found


def near_header(text: str) -> str | None:
    key = squash(text)[:60]
    swapped = [name for name in _KNOWN if len(key) > 2 and sorted(name) == sorted(key)]
    close = swapped or difflib.get_close_matches(key, _KNOWN, 1, cutoff=0.82)
    return _KNOWN[close[0]] if close else None
