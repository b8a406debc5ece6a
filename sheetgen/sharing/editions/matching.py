"""Which row is which persona, after rows have been renamed, sorted, copied, cleared and used again.

The hidden id is only evidence: a copied row repeats it, a cleared row keeps it, and a sort may miss it.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence

from sheetgen.rules.topics.identity import names_a_player
from sheetgen.sharing.history.subjects import EXISTS, NAME, PLAYER

Texts = Mapping[str, str]  # a persona's filled cells

# The share of her other cells that a renamed persona must keep: with her id beside her, and without it.
_ALIKE, _NEARLY_EQUAL = 0.5, 0.8
_MOST_COMPARED = 40  # for each row


def identify(
    rows: Sequence[Texts], ids: Sequence[str], known: Mapping[str, Texts], labelled: Collection[str]
) -> dict[int, str]:
    """The `known` persona that each row is, by its place. The file was given ids for those `labelled`."""
    pairs = _Pairs(rows, known)
    pairs.take(
        (at, each) for at, each in enumerate(ids) if each in known and name(rows[at]) == name(known[each])
    )
    pairs.take_identical()

    alike: dict[Hashable, list[str]] = defaultdict(list)
    for each in pairs.free_personas():
        alike[name(known[each])].append(each)
        alike[_but_for_the_name(known[each])].append(each)
    ids_are_trusted = any(ids)
    candidates = []
    for at in pairs.free_rows():
        keys = [name(rows[at])] if ids_are_trusted else [name(rows[at]), _but_for_the_name(rows[at])]
        candidates += [(at, each) for key in keys for each in alike[key][:_MOST_COMPARED]]
        if ids[at] in known and likeness(rows[at], known[ids[at]]) >= _ALIKE:
            candidates.append((at, ids[at]))
    if any(ids[at] not in ("", each) and each in labelled for at, each in pairs.found.items()):
        # The ids have been left behind by a sort, so a name counts for more.
        pairs.take((at, each) for at, each in candidates if name(rows[at]) == name(known[each]))
        pairs.take_nearly_equal(pairs.free_personas())
    pairs.take(candidates)
    pairs.take_nearly_equal(
        [each for each in pairs.free_personas() if not (ids_are_trusted and each in labelled)]
    )
    return pairs.found


def namesakes(ours: Mapping[str, Texts], theirs: Mapping[str, Texts], loosely: bool) -> dict[str, str]:
    """For those of `theirs` who are also among `ours`, by another id or none in common: our id for each.

    They have one name, and one player. Two foes must be equal, or `loosely` alike.
    """
    by_name = defaultdict(list)
    for each, texts in ours.items():
        by_name[name(texts)].append(each)
    found = {}
    for each, texts in theirs.items():
        candidates = by_name[name(texts)]
        same = (other for other in candidates[:_MOST_COMPARED] if _is_same(texts, ours[other], loosely))
        if match := next(same, None):
            found[each] = match
            candidates.remove(match)
    return found


def likeness(one: Texts, other: Texts) -> float:
    columns = (one.keys() | other.keys()) - {NAME, EXISTS}
    return sum(one.get(column) == other.get(column) for column in columns) / max(len(columns), 1)


def name(texts: Texts) -> str:
    return name_key(texts.get(NAME, ""))


def name_key(typed: str) -> str:
    return " ".join(typed.casefold().split())


def player(texts: Texts) -> str:
    typed = texts.get(PLAYER, "")
    return typed.casefold() if names_a_player(typed) else ""


def _is_same(one: Texts, other: Texts, loosely: bool) -> bool:
    if bool(player(one)) != bool(player(other)):
        return False
    if player(one) and player(one) == player(other):
        return True
    return likeness(one, other) >= (_ALIKE if loosely else 1)


class _Pairs:
    """Rows and personas, each paired at most once."""

    def __init__(self, rows: Sequence[Texts], known: Mapping[str, Texts]) -> None:
        self._rows, self._known = rows, known
        self.found: dict[int, str] = {}
        self._taken: set[str] = set()

    def free_rows(self) -> list[int]:
        return [at for at in range(len(self._rows)) if at not in self.found]

    def free_personas(self) -> list[str]:
        return [each for each in self._known if each not in self._taken]

    def take(self, candidates: Iterable[tuple[int, str]], least: float = 0) -> None:
        """The most alike first. Between equals the name decides, and then the place."""
        ranked = []
        for at, each in candidates:
            row, persona = self._rows[at], self._known[each]
            if (score := 1 if row == persona else likeness(row, persona)) >= least:
                ranked.append((-score, name(row) != name(persona), at, each))
        for *_, at, each in sorted(ranked):
            self._pair(at, each)

    def take_identical(self) -> None:
        by_cells = defaultdict(list)
        for each in reversed(self.free_personas()):
            by_cells[frozenset(self._known[each].items())].append(each)
        for at in self.free_rows() if by_cells else ():
            if same := by_cells.get(frozenset(self._rows[at].items())):
                self._pair(at, same.pop())

    def take_nearly_equal(self, personas: Sequence[str]) -> None:
        candidates = ((at, each) for at in self.free_rows() for each in personas[:_MOST_COMPARED])
        self.take(candidates, _NEARLY_EQUAL)

    def _pair(self, at: int, each: str) -> None:
        if at not in self.found and each not in self._taken:
            self.found[at] = each
            self._taken.add(each)


def _but_for_the_name(texts: Texts) -> Hashable:
    return frozenset(item for item in texts.items() if item[0] != NAME)
