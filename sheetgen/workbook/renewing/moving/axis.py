"""How the rows, or the columns, of an old tab lie on the new one. Here either is called a line."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher

GONE = 0  # in place of a line's new number


@dataclass(frozen=True)
class Axis:
    known: Mapping[int, int] = field(default_factory=dict)  # the lines with a name, from old number to new
    blanks: Mapping[int, int] = field(default_factory=dict)  # the lines between those
    end: int = 0  # all after this one move by `shift`
    shift: int = 0

    def moved(self, line: int) -> int:
        """Its new number, or GONE."""
        if line > self.end:
            return line + self.shift
        return self.known.get(line) or self.blanks.get(line, GONE)

    def span(self, lines: range, limit: int) -> tuple[int, int] | None:
        """The first and the last of those that are left. A span that ran to the tab's `limit` still does."""
        # Past the end all move alike, so two of those tell as much as a million.
        telling = {*range(lines[0], min(lines[-1], self.end + 1) + 1), lines[0], lines[-1]}
        left = [line for line in telling if self.moved(line) != GONE]
        new_lines = [limit if line == limit else min(self.moved(line), limit) for line in left]
        return (min(new_lines), max(new_lines)) if new_lines else None

    def is_mixed(self, lines: range, first: int, last: int) -> bool:
        """Whether others have come between them, now that they run from `first` to `last`."""
        return any(first < new < last for old, new in self.known.items() if old not in lines)

    def is_rearranged(self, lines: range, first: int) -> bool:
        """Whether counting along them from their new `first` would now lead to another."""
        return any(new - first != old - lines[0] for old, new in self.known.items() if old in lines)


def axis_of(known: Mapping[int, int], named: Collection[int], closes_up: bool = True) -> Axis:
    """The `named` lines that are not `known` are gone. A blank one follows the one before it, if it can.

    If the named lines now end sooner, those after them follow only if the axis `closes_up`.
    """
    blanks: dict[int, int] = {}
    taken = set(known.values())
    end = max(named, default=0)
    offset = 0
    for line in range(1, end):
        if line in known:
            offset = known[line] - line
        elif line not in named and line + offset not in taken:
            blanks[line] = line + offset
            taken.add(line + offset)
    shift = max(taken, default=end) - end
    return Axis(known, blanks, end, shift if closes_up else max(shift, 0))


def by_name(old: Mapping[int, str], new: Mapping[int, str]) -> dict[int, int]:
    """From each old line to the new one of its name. Namesakes are paired in order."""
    free: dict[str, list[int]] = defaultdict(list)
    for line, name in sorted(new.items()):
        free[name.casefold()].append(line)
    pairs = {}
    for line, name in sorted(old.items()):
        if free[name.casefold()]:
            pairs[line] = free[name.casefold()].pop(0)
    return pairs


def in_order(old: Mapping[int, str], new: Mapping[int, str]) -> dict[int, int]:
    """For lines that keep their order, and whose names may repeat or be reworded."""
    matcher = SequenceMatcher(None, _as_list(old), _as_list(new), autojunk=False)
    pairs: dict[int, int] = {}
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if old_end - old_start == new_end - new_start:  # the same lines, or as many reworded ones
            pairs.update(zip(range(old_start, old_end), range(new_start, new_end), strict=True))
    return {line: new_line for line, new_line in pairs.items() if line in old}


def _as_list(names: Mapping[int, str]) -> list[str]:
    return [names.get(line, "") for line in range(max(names, default=0) + 1)]
