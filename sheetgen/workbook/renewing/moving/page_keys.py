"""Pairs the cells of an old page with those of the new one, by the keys that each page's map gives them.

`PageMap.keys` describes the keys. That of a cell in a list is (header, item, which of that name, part of the
line), where the item is blank on a spare line.
"""

from collections.abc import Hashable, Mapping

from sheetgen.workbook.renewing.open_xml.references import Cell

Keys = Mapping[Cell, Hashable]


def is_by_position(key: Hashable) -> bool:
    """Such a key means nothing on a page of another format."""
    return isinstance(key, tuple) and len(key) == 3


def paired(old_keys: Keys, new_keys: Keys, renamed: Mapping[str, str]) -> dict[Cell, Cell]:
    """From old place to new. No two cells get the same place, and those that get none are left out."""
    free = {key: place for place, key in new_keys.items()}
    pairs = {}
    for place, key in old_keys.items():
        new_key = renamed.get(key, key) if isinstance(key, str) else key
        if new_key in free and not _is_on_spare_line(key):
            pairs[place] = free.pop(new_key)

    # A spare line of a list is still that line when another file has put an item on it.
    free_lines: dict[Hashable, list[Cell]] = {}
    for key, place in sorted(free.items(), key=lambda entry: entry[1]):
        free_lines.setdefault(_column_of_list(key), []).append(place)
    for place, key in sorted(old_keys.items()):
        if _is_on_spare_line(key) and free_lines.get(_column_of_list(key)):
            pairs[place] = free_lines[_column_of_list(key)].pop(0)
    return pairs


def _column_of_list(key: Hashable) -> Hashable:
    """The header of a cell's list, and its part of the line. None for any other cell."""
    match key:
        case (header, _, _, part):
            return header, part
    return None


def _is_on_spare_line(key: Hashable) -> bool:
    match key:
        case (_, "", _, _):
            return True
    return False
