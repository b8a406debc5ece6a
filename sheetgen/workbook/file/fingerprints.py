"""Short hashes by which a blueprint knows what sheetgen wrote.

Each leaves out what a spreadsheet program may spell differently, and what changes when rows are inserted.
"""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache

from sheetgen.formula.values import Value
from sheetgen.parsing.cells import Formatted

_FUNCTION = re.compile(r"([A-Z]+)\(")
_TAB = r"(?:'(?:[^']|'')+'|\w+)!"
_REFERENCE = re.compile(rf"(?:{_TAB})?(?:\$?\b[A-Z]{{1,3}}\$?[0-9]+\b|#REF!)")
_TELLING_CALLS = 2
_LIMITS = ("whole", "decimal")


def comparable(value: Value) -> str:
    """The same for a value that was only tidied, or saved with other digits."""
    if isinstance(value, Formatted):
        value = value.number
    try:
        return f"{float(value):.10g}"
    except ValueError:
        return " ".join(str(value).casefold().split())


@lru_cache(maxsize=4096, typed=True)
def of_text(value: Value) -> str:
    """Of a text or a number. It is the shortest, since a workbook has thousands."""
    return _hashed(comparable(value))[:4]


def of_name(name: str) -> str:
    return _hashed(name.lower())[:6]


def of_formula(formula: str) -> str:
    """By the functions that it calls, in their order. Blank if it calls too few to be told by them."""
    functions = _FUNCTION.findall(formula.upper())
    return _hashed(*functions)[:4] if len(functions) >= _TELLING_CALLS else ""


@lru_cache(maxsize=256)
def of_check(kind: str | None, first: str | None, second: str | None) -> str:
    """Of a data validation, by its type and its two formulas.

    Google Sheets drops the texts, and makes whole numbers decimal. LibreOffice fills unused formulas with 0.
    """
    if kind in (None, "none"):
        return _hashed("help")
    if kind in _LIMITS:
        return _hashed("limits", _plain(first or ""), _plain(second or ""))
    return _hashed(str(kind), _plain(first or ""))


def of_colour_rule(formulas: Sequence[str], text_colour: str, fill: str) -> str:
    return _hashed(*map(_plain, formulas), text_colour, fill)


def _plain(formula: str) -> str:
    without_references = _REFERENCE.sub("@", formula.upper())
    return comparable(without_references).replace(" ", "")


def _hashed(*texts: str) -> str:
    checksum = zlib.crc32("\n".join(texts).encode(errors="replace"))
    return f"{checksum:08x}"
