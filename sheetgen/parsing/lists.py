"""Cuts a list into its items, and joins them again."""

import re
from collections.abc import Sequence

from sheetgen.parsing.items import WATE, is_figure, read_item
from sheetgen.parsing.text import is_blank_mark, is_none, narrow, outside_brackets

_CUT = re.compile(
    r"(?P<firm>[;\n])"
    r"|(?P<in_number>(?<=[0-9]),(?=[0-9]))|(?P<comma>[,、•](?: and )?)"
    r"| (?:and|&|\+|/|\|) |[/|](?![0-9]|ea)|\. ",
    re.I,
)
_ENDS_IN_WATE = re.compile(rf"{WATE}(?: each)?\.?[)\]]?(?: ?[x×] ?[0-9]+)? ?$", re.I)
_ENDS_IN_RANK_OR_NOTE = re.compile(r"(?:[0-9)\]]| [IV]+) ?$")
_BULLET = re.compile(r"^(?:[-*–]|[0-9]{1,2}[.)]) ")
_NEAR = 40  # characters on either side of a cut that can decide it


def split_list(text: str, names: bool = False) -> list[str]:
    """The items, each as it was typed. Nothing in brackets is ever cut.

    Free text, such as gear, is cut at semicolons and line breaks, or at commas if it has neither.
    A list of `names` is cut at every comma and spaced slash too. `and` cuts only after a wate, or
    after a name's rank or note, so Flint and steel is one item.
    """
    if not text:
        return []
    plain = narrow(text)
    cuts = [cut for cut in _CUT.finditer(outside_brackets(plain)) if names or not cut["in_number"]]
    commas_cut = names or not any(cut["firm"] for cut in cuts)
    ends_an_item = _ENDS_IN_RANK_OR_NOTE.search if names else _ends_in_its_wate
    parts, start = [], 0
    for cut, next_start in zip(cuts, [*(cut.start() for cut in cuts[1:]), len(text)], strict=False):
        before = plain[max(start, cut.start() - _NEAR) : cut.start()]
        if cut["firm"] or (
            ((cut["comma"] and commas_cut) or (names and cut[0] in (" / ", " | ")) or ends_an_item(before))
            and not (cut[0] == ". " and before.strip().isdigit())
            and not is_figure(plain[cut.end() : next_start])
        ):
            parts.append(text[start : cut.start()])
            start = cut.end()
    items = (" ".join(part.split()) for part in (*parts, text[start:]))
    found = [item for item in items if _is_filled(item)]
    return [_BULLET.sub("", item) for item in found] if names else found


def split_as_formulas(text: str) -> list[str]:
    """A live workbook's list of names, in which only a semicolon, a comma or a line break cuts."""
    return cut_at("[;,\n]", text)


def cut_at(pattern: str, text: str) -> list[str]:
    """The filled parts between the matches that are outside brackets."""
    if not text:
        return []
    cuts = re.finditer(pattern, outside_brackets(text), re.I)
    edges = [0, *(edge for cut in cuts for edge in cut.span()), len(text)]
    parts = (" ".join(text[start:end].split()) for start, end in zip(edges[::2], edges[1::2], strict=True))
    return list(filter(_is_filled, parts))


def join_list(items: Sequence[str]) -> str:
    """Free text that `split_list` cuts into these items again."""
    for text in ("; ".join(items), "; ".join(items) + ";", "\n".join(items)):
        if split_list(text) == list(items):
            return text
    return "; ".join(items)


def as_name(text: str) -> str:
    """Text that formulas, which cut at every comma, keep whole: `Pistol, lazer` becomes `Pistol (lazer)`."""
    first, *rest = split_list(text, names=True) or [""]
    return re.sub(" ?[,;] ?", " / ", f"{first} ({' '.join(rest)})" if rest else first)


def _ends_in_its_wate(text: str) -> bool:
    return bool(_ENDS_IN_WATE.search(text)) and read_item(text).wate is not None


def _is_filled(item: str) -> bool:
    return bool(item) and not is_none(item) and not is_blank_mark(item)
