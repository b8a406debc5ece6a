"""Finds and replaces the references in a formula, and leaves every other character as it is."""

import re
from collections.abc import Callable, Iterator

from sheetgen.workbook.file.titles import tab_prefix
from sheetgen.workbook.renewing.open_xml.references import Name, Reference

BROKEN = "#REF!"
_COLUMN, _ROW = r"\$?[A-Za-z]{1,3}", r"\$?[0-9]+"
_TOKEN = re.compile(
    rf"""
    (?P<text>"(?:[^"]|"")*")                                    # a text in quotes
    |
    (?P<prefix>                                                 # a tab and its "!"
        (?: '(?P<quoted>(?:[^']|'')+)' | (?P<bare>(?:\[\d+\])?[\w.]+(?::[\w.]+)?) )!
    )?
    (?:
        (?P<cells>{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})? | {_COLUMN}:{_COLUMN} | {_ROW}:{_ROW})(?![\w.(\[])
        (?:(?P<comma>\s*,\s*)(?P<count>\d+)(?=\s*[,)]))?        # a number after them, as in a VLOOKUP
        |
        (?P<name>[\w.\\]+)(?P<call>\()?                         # a name, or a function
        (?:\[(?:'.|[^]['] | \[(?:'.|[^]'])*\])*\])?             # the columns of a table
    )
    |
    [()]
    """,
    re.VERBOSE,
)


def found_in(formula: str) -> list[Reference | Name]:
    """All that it refers to."""
    return [target for _, target in _scan(formula)]


def tabs_in_texts(formula: str) -> list[str]:
    """The tabs that it names in quotes, for INDIRECT or HYPERLINK."""
    texts = (token["text"] or "" for token in _TOKEN.finditer(formula))
    return [text.partition("!")[0].strip("\"#'") for text in texts if "!" in text]


def rewritten(formula: str, change: Callable[[Reference | Name], Reference | Name | None]) -> str:
    """With each reference and name as `change` gives it. None stands for one that is gone."""
    pieces, end = [], 0
    for token, old in _scan(formula):
        new = change(old)
        if new != old:
            pieces += [formula[end : token.start()], _spelt(token, old, new)]
            end = token.end()
    return "".join(pieces) + formula[end:]


def filled(formula: str, down: int, across: int) -> str:
    """As in a cell that it was filled into."""

    def moved(target: Reference | Name) -> Reference | Name:
        return target.filled(down, across) if isinstance(target, Reference) else target

    return rewritten(formula, moved)


def _spelt(token: re.Match[str], old: Reference | Name, new: Reference | Name | None) -> str:
    """What stands in place of the token."""
    text = token[0].removeprefix(token["prefix"] or "")
    if new is None:
        return BROKEN + text.removeprefix(token["cells"] or text)
    if isinstance(new, Reference):
        text = new.cells
        if token["count"]:
            text += f"{token['comma']}{new.count or token['count']}"
    if not new.tab:
        return text
    prefix: str = token["prefix"] if new.tab == old.tab else tab_prefix(new.tab)
    return prefix + text


def _scan(formula: str) -> Iterator[tuple[re.Match[str], Reference | Name]]:
    open_calls: list[str] = []
    for token in _TOKEN.finditer(formula):
        tab = token["bare"] or (token["quoted"] or "").replace("''", "'")
        if token["call"] or token[0] == "(":
            open_calls.append((token["name"] or "").upper())
        elif token[0] == ")":
            del open_calls[-1:]
        elif token["cells"]:
            is_lookup_range = open_calls[-1:] == ["VLOOKUP"] and ":" in token["cells"]
            count = int(token["count"]) if is_lookup_range and token["count"] else 0
            yield token, Reference(tab, token["cells"].upper(), count)
        elif token["name"]:
            yield token, Name(tab, token["name"])
