"""Which row is which persona, and which column is which, after renames, sorts, copies and deletions.

The hidden id is only evidence: a copied row repeats it, a cleared row keeps it, and a sort may miss it.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import count

from sheetgen.parsing.referee_words import names_a_player
from sheetgen.roster.snapshot import Snapshot
from sheetgen.sharing.merge.contents import COLUMNS, EXISTS, NAME, PLAYER, Contents, Texts, own_key, text_of

# The share of her other cells that a renamed persona must keep: with her id beside her, and without it.
_ALIKE, _NEARLY_EQUAL = 0.5, 0.8
_MOST_COMPARED = 40  # for each row


def identify(rows: Sequence[Texts], ids: Sequence[str], known: Contents) -> dict[int, str]:
    """The `known` persona that each row is, by its place. `ids` are the rows' own, or blank."""
    # A copy of a player persona's row that has no Player is a new foe, however alike the two are.
    played = {
        id for id, row in zip(ids, rows, strict=True) if id in known and player(row) and player(known[id])
    }
    pairs = _Pairs(rows, known, [at for at, id in enumerate(ids) if id not in played or player(rows[at])])
    pairs.take((at, id) for at, id in enumerate(ids) if id in known and name(rows[at]) == name(known[id]))
    pairs.take_identical()

    alike: dict[Hashable, list[str]] = defaultdict(list)
    for id in pairs.free_personas():
        alike[name(known[id])].append(id)
        alike[_but_for_the_name(known[id])].append(id)
    has_ids = any(ids)
    candidates = []
    for at in pairs.free_rows():
        keys = [name(rows[at])] if has_ids else [name(rows[at]), _but_for_the_name(rows[at])]
        candidates += [(at, id) for key in keys for id in alike[key][:_MOST_COMPARED]]
        if ids[at] in known and likeness(rows[at], known[ids[at]]) >= _ALIKE:
            candidates.append((at, ids[at]))
    if any(ids[at] not in ("", id) for at, id in pairs.found.items()):
        # The ids have been left behind by a sort, so a name counts for more.
        pairs.take((at, id) for at, id in candidates if name(rows[at]) == name(known[id]))
        pairs.take_nearly_equal()
    pairs.take(candidates)
    if not has_ids:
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
    for id, texts in theirs.items():
        candidates = by_name[name(texts)]
        same = (other for other in candidates[:_MOST_COMPARED] if _is_same(texts, ours[other], loosely))
        if match := next(same, None):
            found[id] = match
            candidates.remove(match)
    return found


def column_keys(snapshot: Snapshot, *known: Contents) -> dict[str, str]:
    """The key of each own column, by its header. The first of `known` is the file's base.

    A new header is that of a renamed column if it has half of the cells of one that is gone.
    """
    keys: dict[str, str] = {}
    for contents in known:
        free = {
            text.casefold(): key
            for key, text in contents.get(COLUMNS, {}).items()
            if key not in keys.values()
        }
        keys = {
            header: free[header.casefold()] for header in snapshot.own_columns if header.casefold() in free
        } | keys
    old = known[0].get(COLUMNS, {})
    for header in (header for header in snapshot.own_columns if header not in keys):
        cells = {
            (name_key(text_of(record.cells.get(NAME, ""))), text_of(record.own[header]))
            for record in snapshot.records
            if header in record.own
        }
        renamed = (
            key
            for key in old
            for contents in known
            if key not in keys.values()
            and 2 * len(cells & {(name(texts), texts.get(key)) for texts in contents.values()})
            >= len(cells)
            > 0
        )
        new = (own_key(header + " " * number) for number in count())
        keys[header] = next(renamed, "") or next(key for key in new if key not in (*old, *keys.values()))
    return {header: keys[header] for header in snapshot.own_columns}


def likeness(one: Texts, other: Texts) -> float:
    columns = (one.keys() | other.keys()) - {NAME, EXISTS}
    return sum(one.get(column) == other.get(column) for column in columns) / max(len(columns), 1)


def name(texts: Texts) -> str:
    return name_key(texts.get(NAME, ""))


def name_key(typed: str) -> str:
    return " ".join(typed.casefold().split())


def player(texts: Texts) -> str:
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


class _Pairs:
    """Rows and personas, each paired at most once."""

    def __init__(self, rows: Sequence[Texts], known: Contents, places: Iterable[int]) -> None:
        self._rows, self._known = {at: rows[at] for at in places}, known
        self.found: dict[int, str] = {}
        self._taken: set[str] = set()

    def free_rows(self) -> list[int]:
        return [at for at in self._rows if at not in self.found]

    def free_personas(self) -> list[str]:
        return [id for id in self._known if id not in self._taken]

    def take(self, candidates: Iterable[tuple[int, str]], least: float = 0) -> None:
        """Those with her Player first, and of those the most alike. Then the name decides, and the place."""
        ranked = []
        for at, id in (pair for pair in candidates if pair[0] in self._rows):
            row, persona = self._rows[at], self._known[id]
            if (score := 1 if row == persona else likeness(row, persona)) >= least:
                ranked.append((player(row) != player(persona), -score, name(row) != name(persona), at, id))
        for *_, at, id in sorted(ranked):
            self._pair(at, id)

    def take_identical(self) -> None:
        by_cells = defaultdict(list)
        for id in reversed(self.free_personas()):
            by_cells[frozenset(self._known[id].items())].append(id)
        for at in self.free_rows() if by_cells else ():
            if same := by_cells.get(frozenset(self._rows[at].items())):
                self._pair(at, same.pop())

    def take_nearly_equal(self) -> None:
        personas = self.free_personas()[:_MOST_COMPARED]
        self.take(((at, id) for at in self.free_rows() for id in personas), _NEARLY_EQUAL)

    def _pair(self, at: int, id: str) -> None:
        if at not in self.found and id not in self._taken:
            self.found[at] = id
            self._taken.add(id)


def _but_for_the_name(texts: Texts) -> Hashable:
    return frozenset(item for item in texts.items() if item[0] != NAME)
