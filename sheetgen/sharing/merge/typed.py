"""What has been typed in a file since it was handed out, in the smallest pieces that can be compared."""

from collections.abc import Callable, Mapping
from functools import cached_property

from sheetgen.sharing.merge import lists
from sheetgen.sharing.merge.contents import GAINED, HITS, Changes, Contents, Place, is_persona, text_at
from sheetgen.sharing.merge.tallies import ENTRIES, Tally

ItemsOf = Callable[[str, str], Mapping[str, str]]  # a list's items by their keys, given its column and text

# One thing that somebody typed: a cell, an item of a list, an award or a hit.
Piece = tuple[Place, str]


def is_tally(place: Place) -> bool:
    """Whether this is a persona's EXPS or HPS."""
    subject, column = place
    return column in ENTRIES and is_persona(subject)


class Typed:
    """The `changes` that a file has made to its `base`. Each item of a list has a place of its own."""

    def __init__(self, changes: Changes, base: Contents, items_of: ItemsOf) -> None:
        self.changes = changes
        self._base = base
        self._items_of = items_of

    def text(self, place: Place) -> str:
        """What the file has there, whether or not it was typed."""
        cell, key = lists.cell_and_key(place)
        text = self.changes.get(cell, text_at(self._base, cell))
        return self._items_of(cell[1], text).get(key, "") if key else text

    def tally(self, place: Place) -> Tally:
        """Her EXPS with her awards, or her HPS with her hits."""
        subject, column = place
        entries_column, _ = ENTRIES[column]
        return Tally.read(column, self.text(place), self.changes.get((subject, entries_column), ""))

    @cached_property
    def by_place(self) -> dict[Place, list[Piece]]:
        """Each place that has changed, with what was typed there."""
        found: dict[Place, list[Piece]] = {}
        for place, text in self.changes.items():
            if lists.is_list(place):
                for item in self._changed_items(place):
                    found[item] = [(item, self.text(item))]
            elif is_tally(place):
                found[place] = self._pieces_of_tally(place)
            elif place[1] not in (GAINED, HITS):
                found[place] = [(place, text)]
        return found

    @cached_property
    def pieces(self) -> set[Piece]:
        """All that was typed."""
        return {piece for pieces in self.by_place.values() for piece in pieces}

    @cached_property
    def held(self) -> set[Piece]:
        """The pieces, and the numbers that tallies count from, which an earlier save may have typed."""
        starts = {(place, self.tally(place).start) for place in self.by_place if is_tally(place)}
        return self.pieces | starts

    @cached_property
    def subjects(self) -> set[str]:
        """The personas, and the rows of the rules, that have changed."""
        return {subject for subject, _ in self.by_place}

    def _changed_items(self, cell: Place) -> list[Place]:
        column = cell[1]
        old = self._items_of(column, text_at(self._base, cell))
        new = self._items_of(column, self.changes[cell])
        return [lists.item_place(cell, key) for key in {**new, **old} if old.get(key) != new.get(key)]

    def _pieces_of_tally(self, place: Place) -> list[Piece]:
        """An entry is known by all that stands before it, so two hits of 5 are different pieces."""
        tally = self.tally(place)
        if not tally.steps:
            return [(place, tally.total)]
        return [(place, f"{tally.start} {tally.steps[: at + 1]}") for at in range(len(tally.steps))]
