"""Which of the user's own columns is which, after they have been renamed."""

from collections.abc import Collection
from itertools import count

from sheetgen.roster.snapshot import Snapshot
from sheetgen.sharing.merge import matching
from sheetgen.sharing.merge.contents import COLUMNS, NAME, Contents, own_key, text_of


def column_keys(snapshot: Snapshot, base: Contents, merged: Contents) -> dict[str, str]:
    """The key of each own column, by its header. `merged` has the keys that the other files use."""
    keys: dict[str, str] = {}
    for known in (base, merged):
        free = {
            header.casefold(): key
            for key, header in known.get(COLUMNS, {}).items()
            if key not in keys.values()
        }
        for header in snapshot.own_columns:
            if header.casefold() in free:
                keys.setdefault(header, free[header.casefold()])

    old_keys = base.get(COLUMNS, {})
    for header in snapshot.own_columns:
        if header not in keys:
            gone = [key for key in old_keys if key not in keys.values()]
            renamed = (key for key in gone if _was_renamed(snapshot, header, key, base, merged))
            keys[header] = next(renamed, None) or _new_key(header, {*old_keys, *keys.values()})
    return {header: keys[header] for header in snapshot.own_columns}


def _was_renamed(snapshot: Snapshot, header: str, old_key: str, *known: Contents) -> bool:
    """A new header is that of a column which is gone, if half of its cells were in that column."""
    cells = {
        (matching.name_key(text_of(record.cells.get(NAME, ""))), text_of(record.own[header]))
        for record in snapshot.records
        if header in record.own
    }
    for contents in known:
        old_cells = {(matching.name(texts), texts.get(old_key)) for texts in contents.values()}
        if cells and 2 * len(cells & old_cells) >= len(cells):
            return True
    return False


def _new_key(header: str, used: Collection[str]) -> str:
    """The usual key may belong to a column that once had this header."""
    keys = (own_key(header + " " * spaces) for spaces in count())
    return next(key for key in keys if key not in used)
