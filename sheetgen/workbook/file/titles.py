"""Tab titles that every spreadsheet program accepts."""

import re
from collections.abc import Iterable
from itertools import count

_LONGEST = 31
_RESERVED = "History"  # Excel keeps it for itself


def free_title(name: str, taken: Iterable[str], mark: str = "") -> str:
    """The name, cut to fit. If it is taken, the mark or a number follows it in brackets."""
    used = {title.casefold() for title in (*taken, _RESERVED)}
    name = re.sub(r"[\[\]:*?/\\]", " ", name)
    # Programs read _x0041_ as the letter A in a tab's title, but not all do in a formula that names the tab.
    name = re.sub("_(?=x[0-9A-Fa-f]{1,4}_)", " ", name)
    marks = ("" if at == 1 else f" ({mark if mark and at == 2 else at})" for at in count(1))
    return next(title for suffix in marks if (title := _fit(name, suffix)).casefold() not in used)


def tab_prefix(title: str) -> str:
    """Always quoted, since a title such as R or RC would otherwise be a cell reference."""
    return "'{}'!".format(title.replace("'", "''"))


def _fit(name: str, suffix: str) -> str:
    """Excel counts a title's characters in UTF-16."""
    cut = name.encode("utf-16-le")[: 2 * (_LONGEST - len(suffix))].decode("utf-16-le", "ignore")
    return (cut.strip("' ") or "Persona") + suffix
