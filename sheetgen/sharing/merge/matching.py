"""Which row is which persona, after renames, sorts, copies and deletions.

The hidden id is only evidence: a copied row repeats it, a cleared row keeps it, and a sort may miss it.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

from sheetgen.parsing.referee_words import names_a_player
from sheetgen.sharing.merge.contents import EXISTS, NAME, PLAYER, Contents, Texts

# The share of her other cells that a renamed persona must keep: with her id beside her, and without it.
_ALIKE = 0.5
_NEARLY_EQUAL = 0.8
_MOST_COMPARED = 40  # for each row, so that a thousand namesakes take no longer than a few

_Pair = tuple[int, str]  # the place of a row, and the id of a persona


def identify(rows: Sequence[Texts], ids: Sequence[str], known: Contents) -> dict[int, str]:
    """The `known` persona that each row is, by its place. `ids` are the rows' own, or blank.

    The surest pairs are taken first, and each row and each persona is in at most one.
    """
    pairs = _Pairs(rows, known, _rows_that_may_be_known(rows, ids, known))
    pairs.take((at, id) for at, id in enumerate(ids) if id in known and name(rows[at]) == name(known[id]))
    pairs.take_identical()

    candidates = _candidates(pairs, rows, ids, known)
    ids_were_left_behind = any(ids[at] not in ("", id) for at, id in pairs.found.items())
    if ids_were_left_behind:  # by a sort, so a name counts for more
        pairs.take((at, id) for at, id in candidates if name(rows[at]) == name(known[id]))
        pairs.take_nearly_equal()
    pairs.take(candidates)
    if not any(ids):
        pairs.take_nearly_equal()
    return pairs.found


def namesakes(ours: Contents, theirs: Contents, loosely: bool) -> dict[str, str]:
    """Our id for each of `theirs` who has the name and the player of one of `ours`.

    Two foes must be equal, or `loosely` alike.
    """
    by_name = defaultdict(list)
    for id, texts in ours.items():
        by_name[name(texts)].append(id)
    found = {}
    for their_id, texts in theirs.items():
        candidates = by_name[name(texts)]
        for our_id in candidates[:_MOST_COMPARED]:
            if _is_same(texts, ours[our_id], loosely):
                found[their_id] = our_id
                candidates.remove(our_id)
                break
    return found


def likeness(one: Texts, other: Texts) -> float:
    """The share of their cells, but for the name, in which two personas agree."""
    columns = (one.keys() | other.keys()) - {NAME, EXISTS}
    return sum(one.get(column) == other.get(column) for column in columns) / max(len(columns), 1)


def name(texts: Texts) -> str:
    """Her name, as names are compared."""
    return name_key(texts.get(NAME, ""))


def name_key(typed: str) -> str:
    """Capitals and spaces make no difference."""
    return " ".join(typed.casefold().split())


def player(texts: Texts) -> str:
    """Her player, as players are compared. Blank for a referee persona."""
    return _player_key(texts.get(PLAYER, ""))


@lru_cache(maxsize=256)
def _player_key(typed: str) -> str:
    return typed.casefold() if names_a_player(typed) else ""


def _is_same(one: Texts, other: Texts, loosely: bool) -> bool:
    if bool(player(one)) != bool(player(other)):
        return False
    if player(one) and player(one) == player(other):
        return True
    return likeness(one, other) >= (_ALIKE if loosely else 1)


def _rows_that_may_be_known(rows: Sequence[Texts], ids: Sequence[str], known: Contents) -> list[int]:
    """A copy of a player persona's row that has no Player is a new foe, however alike the two are."""
    still_played = set()
    for id, row in zip(ids, rows, strict=True):
        if id in known and player(row) and player(known[id]):
            still_played.add(id)
    return [at for at, id in enumerate(ids) if id not in still_played or player(rows[at])]


class _Pairs:
    """Rows and personas, each paired at most once."""

    def __init__(self, rows: Sequence[Texts], known: Contents, places: Iterable[int]) -> None:
        self._rows = {at: rows[at] for at in places}
        self._known = known
        self.found: dict[int, str] = {}
        self._taken: set[str] = set()

    def free_rows(self) -> list[int]:
        return [at for at in self._rows if at not in self.found]

    def free_personas(self) -> list[str]:
        return [id for id in self._known if id not in self._taken]

    def take(self, candidates: Iterable[_Pair], least: float = 0) -> None:
        """Those with her Player first, and of those the most alike. Then the name decides, and the place."""
        ranked = []
        for at, id in candidates:
            if at not in self._rows:
                continue
            row, persona = self._rows[at], self._known[id]
            score = 1 if row == persona else likeness(row, persona)
            if score >= least:
                ranked.append((player(row) != player(persona), -score, name(row) != name(persona), at, id))
        for *_, at, id in sorted(ranked):
            self._pair(at, id)

    def take_identical(self) -> None:
        """Pairs those whose cells are all the same, in their order."""
        if not self.free_personas():
            return
        by_cells = defaultdict(list)
        for id in reversed(self.free_personas()):
            by_cells[frozenset(self._known[id].items())].append(id)
        for at in self.free_rows():
            identical = by_cells.get(frozenset(self._rows[at].items()))
            if identical:
                self._pair(at, identical.pop())

    def take_nearly_equal(self) -> None:
        """Pairs those that are much alike, whatever their names and ids."""
        personas = self.free_personas()[:_MOST_COMPARED]
        self.take(((at, id) for at in self.free_rows() for id in personas), _NEARLY_EQUAL)

    def _pair(self, at: int, id: str) -> None:
        if at not in self.found and id not in self._taken:
            self.found[at] = id
            self._taken.add(id)


def _candidates(pairs: _Pairs, rows: Sequence[Texts], ids: Sequence[str], known: Contents) -> list[_Pair]:
    """A free row may be her namesake, or the persona of its id, or with no ids one who was only renamed."""
    by_name = defaultdict(list)
    by_other_cells = defaultdict(list)
    for id in pairs.free_personas():
        by_name[name(known[id])].append(id)
        by_other_cells[_but_for_the_name(known[id])].append(id)

    has_ids = any(ids)
    candidates = []
    for at in pairs.free_rows():
        row, id = rows[at], ids[at]
        personas = by_name[name(row)][:_MOST_COMPARED]
        if not has_ids:
            personas += by_other_cells[_but_for_the_name(row)][:_MOST_COMPARED]
        if id in known and likeness(row, known[id]) >= _ALIKE:
            personas.append(id)
        candidates += [(at, persona) for persona in personas]
    return candidates


def _but_for_the_name(texts: Texts) -> Hashable:
    return frozenset(item for item in texts.items() if item[0] != NAME)
