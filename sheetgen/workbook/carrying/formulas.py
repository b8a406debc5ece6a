"""Rewrites a user's formula, so that it points at the same personas and columns in the new workbook."""

import re
from collections.abc import Collection

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils import column_index_from_string

from sheetgen.formula.addresses import letter
from sheetgen.workbook.carrying.places import Move, Places, TabMove
from sheetgen.workbook.file.titles import tab_prefix

_LAST_ROW = 1_048_576
_CORNER = re.compile(r"(?:(\$?)([A-Z]{1,3}))?(?:(\$?)([0-9]+))?")
_BY_TEXT = "INDIRECT("


class Unmovable(Exception):
    """What a formula points at is gone, or no longer lies together."""


class Formulas:
    def __init__(self, places: Places, own_tabs: Collection[str], names: Collection[str]) -> None:
        """`names` are the defined names that the new workbook lacks."""
        self._places, self._own_tabs = places, own_tabs
        self._lost_names = {name.casefold() for name in names}
        self.reach_our_tabs = False  # whether any formula so far has

    def moved(self, formula: str, tab: str) -> str:
        """`formula` stands on this tab of the old workbook, and has no = in front. May raise `Unmovable`."""
        try:
            tokens = Tokenizer(f"={formula}").items
        except (TokenizerError, IndexError) as error:
            raise Unmovable from error
        calls: list[str] = []
        for at, token in enumerate(tokens):
            if token.type == Token.FUNC:
                calls = [*calls, token.value.upper()] if token.subtype == Token.OPEN else calls[:-1]
            elif token.subtype == Token.TEXT and _BY_TEXT in calls and "!" in token.value:
                if token.value.partition("!")[0].strip("\"'") not in ("", *self._own_tabs):
                    raise Unmovable
            elif token.subtype == Token.RANGE:
                after = [each for each in tokens[at + 1 : at + 6] if each.type != Token.WSPACE]
                looks_up = (
                    calls[-1:] == ["VLOOKUP("]
                    and ":" in token.value
                    and len(after) > 1
                    and after[1].value.isdigit()
                )
                token.value = self.reference(token.value, tab, after[1] if looks_up else None)
        return "".join(token.value for token in tokens)

    def reference(self, text: str, tab: str, lookup_column: Token | None = None) -> str:
        title, _, cells = text.rpartition("!")
        corners = [_CORNER.fullmatch(each) for each in cells.upper().split(":")]
        found = [each for each in corners if each and (len(corners) == 2 or (each[2] and each[4]))]
        if len(found) < len(corners):  # a defined name or a table
            if cells.casefold() in self._lost_names or title.startswith(("[", "'[")):
                raise Unmovable
            self.reach_our_tabs = True
            return text
        old_title = title.removeprefix("'").removesuffix("'").replace("''", "'") or tab
        for move in self._places.moves(old_title):
            prefix = tab_prefix(move.title) if title or move is not self._places.moves(tab)[0] else ""
            if old_title in self._own_tabs:
                return prefix + cells
            self.reach_our_tabs = True
            if new := _range(found, move, lookup_column):
                return prefix + new
        raise Unmovable


def _range(corners: list[re.Match[str]], move: TabMove, lookup_column: Token | None) -> str:
    """Nothing if it cannot be moved."""
    columns = [column_index_from_string(each[2]) for each in corners if each[2]]
    rows = [int(each[4]) for each in corners if each[4]]
    new_rows = _rows(min(rows), max(rows), move) if rows else (0, 0)
    if not columns:
        new_columns: tuple[int, int] | None = (0, 0)
    elif lookup_column:
        new_columns = _lookup_columns(min(columns), int(lookup_column.value), move.column)
    else:
        new_columns = _columns(min(columns), max(columns), move.column)
    if not (new_rows and new_columns):
        return ""
    if lookup_column:
        lookup_column.value = str(new_columns[1] - new_columns[0] + 1)
    return ":".join(
        (f"{each[1]}{letter(column)}" if column else "") + (f"{each[3]}{min(row, _LAST_ROW)}" if row else "")
        for each, column, row in zip(corners, new_columns, new_rows, strict=False)
    )


def _rows(first: int, last: int, move: TabMove) -> tuple[int, int] | None:
    """The same personas, less any who are gone. New ones may lie among them, but no other old one."""
    end = max(move.rows_in_use, 1)
    inside = [new for row in {*range(first, min(last, end + 1) + 1), first, last} if (new := move.row(row))]
    if not inside:
        return None
    low, high = min(inside), max(inside)
    others = (move.row(row) for row in range(1, end + 1) if not first <= row <= last) if low < high else ()
    return None if any(new and low <= new <= high for new in others) else (low, high)


def _columns(first: int, last: int, move: Move) -> tuple[int, int] | None:
    """Formulas count columns across a range, so they must keep their order."""
    start = move(first)
    together = start and all(move(at) == start + at - first for at in range(first, last + 1))
    return (start, start + last - first) if start and together else None


def _lookup_columns(first: int, wanted: int, move: Move) -> tuple[int, int] | None:
    """VLOOKUP uses only the first column and the one that it counts to."""
    start, end = move(first), move(first + wanted - 1)
    return (start, end) if start and end and start <= end else None
