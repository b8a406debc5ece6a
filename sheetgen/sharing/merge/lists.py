"""Equipment, Interests and the other lists, item by item.

An item goes by its name, without its count, wate, rank or note. So "Rations x5" and "Rations x3" are one
item that has changed, and not two. The merge gives each item a place of its own, and then treats it as it
treats any cell.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from sheetgen.parsing.items import read_item, read_rank
from sheetgen.parsing.lists import split_as_formulas, split_list
from sheetgen.rules.topics import abilities, gear, mutations, tasks
from sheetgen.sharing.merge.contents import Place, is_persona

_EQUIPMENT = gear.EQUIPMENT.header
FREE_TEXT = {_EQUIPMENT, tasks.GIFTS.header}
_RANKED = {tasks.INTERESTS.header, tasks.EXPERTISE.header}
LISTS = {*FREE_TEXT, *_RANKED, mutations.FIELD.header, abilities.FIELD.header}


@dataclass(frozen=True)
class ItemChange:
    """`was` is blank for an item that was added, and `now` for one that was removed."""

    key: str
    name: str
    was: str
    now: str

    def __str__(self) -> str:
        if not self.was:
            return f"+ {self.now}"
        if not self.now:
            return f"− {self.was}"
        figures = self.now.removeprefix(f"{self.name} ")
        return f"{self.was} to {figures}"


def differences(column: str, was: str, now: str) -> list[ItemChange]:
    """The items that were added, then those removed, then those changed. Their order is no difference."""
    old, new = items_of(column, was), items_of(column, now)
    added = [key for key in new if key not in old]
    removed = [key for key in old if key not in new]
    changed = [key for key in new if key in old and new[key] != old[key]]
    return [
        ItemChange(key, name_of(column, old.get(key) or new[key]), old.get(key, ""), new.get(key, ""))
        for key in (*added, *removed, *changed)
    ]


@lru_cache(maxsize=1024)
def items_of(column: str, text: str) -> Mapping[str, str]:
    """Each item as it was typed, by a key that is made from its name."""
    items = {}
    seen: Counter[str] = Counter()
    for item in split_list(text) if column in FREE_TEXT else split_as_formulas(text):
        name = name_of(column, item).casefold()
        seen[name] += 1
        items[f"{name} #{seen[name]}"] = item
    return items


@lru_cache(maxsize=4096)
def name_of(column: str, item: str) -> str:
    """The part of an item that says what it is."""
    if column == _EQUIPMENT:
        return read_item(item).name or item
    if column in _RANKED:
        return read_rank(item)[0]
    return item.partition(" (")[0]


def is_list(place: Place) -> bool:
    """Whether this is the cell of a whole list."""
    subject, column = place
    return column in LISTS and is_persona(subject)


def item_place(cell: Place, key: str) -> Place:
    """The place of one item of the list in this cell."""
    subject, column = cell
    return subject, f"{column}|{key}"


def cell_and_key(place: Place) -> tuple[Place, str]:
    """Undoes `item_place`. Any other place is its own cell, and has a blank key."""
    subject, column = place
    header, _, key = column.partition("|")
    if key and is_list((subject, header)):
        return (subject, header), key
    return place, ""
