"""The headers that sheetgen knows, and the other names that they go by."""

import difflib

from sheetgen.parsing.text import squash
from sheetgen.rules.all_topics import FIELDS

# What a Roster tab shows beside the inputs. Only a table that was saved from one has the check.
ROSTER_CHECK = "Roster Check"
RESULTS = ("Strike Skilled", "Fling Skilled", "Shoot Skilled", "CR", ROSTER_CHECK)
SAVED_RESULTS = (*RESULTS, "Worked Level", "Worked DEF", "Worked Move")

_KNOWN = {squash(header): header for header in RESULTS} | {
    squash(name): header for header, field in FIELDS.items() for name in (header, *field.also)
}
# Short words such as Age and Range are a letter away from too many others.
_WORTH_SUGGESTING = [
    key for key, header in _KNOWN.items() if len(key) > 6 or header in RESULTS or not FIELDS[header].lenient
]


def known_header(text: str) -> str | None:
    return _KNOWN.get(squash(text))


def near_header(text: str) -> str | None:
    """The header that this could be a slip for. Neither Weapon 5 nor Player No is a slip."""
    key = squash(text)[:60]
    names = [
        name
        for name in _WORTH_SUGGESTING
        if name[0] == key[:1] and _digits(name) == _digits(key) and name not in key[:-2]
    ]
    swapped = [name for name in names if len(key) > 2 and sorted(name) == sorted(key)]
    close = swapped or difflib.get_close_matches(key, names, 1, cutoff=0.82)
    return _KNOWN[close[0]] if close else None


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))
