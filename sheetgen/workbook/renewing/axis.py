"""How the rows, or the columns, of an old tab lie on the new one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher


@dataclass(frozen=True)
class Axis:
    known: Mapping[int, int] = field(default_factory=dict)  # those with a name, from old to new
    blanks: Mapping[int, int] = field(default_factory=dict)
    end: int = 0  # all after this one move by `shift`
    shift: int = 0

    def __call__(self, at: int) -> int:
        """0 if it is gone."""
        return at + self.shift if at > self.end else self.known.get(at) or self.blanks.get(at, 0)

    def span(self, span: range, limit: int) -> tuple[int, int] | None:
        """The first and last of those that are left."""
        inside = {*range(span[0], min(span[-1], self.end + 1) + 1), span[0], span[-1]}
        moved = [limit if at == limit else min(new, limit) for at in inside if (new := self(at))]
        return (min(moved), max(moved)) if moved else None

    def is_mixed(self, span: range, first: int, last: int) -> bool:
        """Whether others have come between them."""
        return any(first < new < last for at, new in self.known.items() if at not in span)

    def is_rearranged(self, span: range, first: int) -> bool:
        """Whether counting along them would now lead to another."""
        return any(new - first != at - span[0] for at, new in self.known.items() if at in span)


def axis_of(known: Mapping[int, int], named: Collection[int], closes_up: bool = True) -> Axis:
    """The `named` that are not `known` are gone. A blank one follows the one before it, if there is room."""
    blanks: dict[int, int] = {}
    taken, offset, end = set(known.values()), 0, max(named, default=0)
    for at in range(1, end):
        if at in known:
            offset = known[at] - at
        elif at not in named and at + offset not in taken:
            taken.add(blanks.setdefault(at, at + offset))
    shift = max(taken, default=end) - end
    return Axis(known, blanks, end, shift if closes_up else max(shift, 0))


def by_name(old: Mapping[int, str], new: Mapping[int, str]) -> dict[int, int]:
    """From each old row or column to the new one of its name. Namesakes are paired in order."""
    places: dict[str, list[int]] = {}
    for at, name in sorted(new.items()):
        places.setdefault(name.casefold(), []).append(at)
    return {at: found.pop(0) for at, name in sorted(old.items()) if (found := places.get(name.casefold()))}


def in_order(old: Mapping[int, str], new: Mapping[int, str]) -> dict[int, int]:
    """For rows that keep their order, and whose names may repeat or be reworded."""
    before, after = ([names.get(at, "") for at in range(max(names, default=0) + 1)] for names in (old, new))
    return {
        at: new_start + at - start
        for _, start, end, new_start, new_end in SequenceMatcher(None, before, after, False).get_opcodes()
        if end - start == new_end - new_start
        for at in range(start, end)
        if at in old
    }
