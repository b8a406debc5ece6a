"""Any files as one roster: related ones are merged, and the rest are joined."""

from collections.abc import Sequence
from functools import reduce
from pathlib import Path

from sheetgen.problems import Problem, SheetgenError
from sheetgen.roster.file_names import is_for_players
from sheetgen.roster.snapshot import Snapshot
from sheetgen.sharing.editions.edition import Edition, author_of, read_edition
from sheetgen.sharing.history.memory import Memory, decode
from sheetgen.sharing.history.versions import note_as_shared
from sheetgen.sharing.merging.conflicts import Judge
from sheetgen.sharing.merging.merged import Merged
from sheetgen.sharing.merging.related import aligned, merge_related
from sheetgen.sharing.merging.unrelated import Family, join_unrelated

_NO_MEMORY = "its hidden memory tab is missing or damaged, so sheetgen cannot tell what was edited in it."


def merge(
    snapshots: Sequence[Snapshot], prefer: Path | None = None, earlier: Sequence[Memory] = ()
) -> Merged:
    """`earlier` workbooks add nothing to the roster, but the history of what they took in goes on."""
    memories = {snapshot: decode(snapshot.memory or "") for snapshot in snapshots}
    known = [memory for memory in memories.values() if memory]
    home = min(
        snapshots,
        key=lambda each: (
            not each.format,
            author_of(each, memories[each]),
            not is_for_players(each.path.stem),
            each.path,
        ),
    ).path.parent
    editions = [read_edition(each, memories[each], home, known, earlier) for each in snapshots]
    taken_in = {digest for memory in known for digest in memory.taken_in}
    spent = [each for each in editions if each.snapshot.digest in taken_in and each.path != prefer]
    editions = [each for each in editions if each not in spent]

    families = [aligned(related) for related in _related(editions)]
    judge = Judge([each.path for each in snapshots], prefer)
    merged = []
    for family in families:
        judge.know(family)
        merged.append(Family(family, merge_related(family, judge)))
    whole = reduce(lambda first, later: join_unrelated(first, later, judge), merged)
    if judge.errors:
        raise SheetgenError(*judge.errors, *(error for each in snapshots for error in each.errors))

    for memory in earlier:
        if memory.shared:
            note_as_shared(whole.state, memory.state)
    warnings = [
        Problem(_NO_MEMORY, str(each.path))
        for each in snapshots
        if snapshots[1:] and each.memory is not None and not memories[each]
    ]
    return Merged(snapshots, prefer, whole.editions, spent, whole.state, [*warnings, *judge.warnings])


def _related(editions: Sequence[Edition]) -> list[list[Edition]]:
    """In the order in which each family is first named."""
    families: list[list[Edition]] = []
    for edition in editions:
        kin = [family for family in families if any(edition.ties & each.ties for each in family)]
        families = [family for family in families if family not in kin]
        families.append([*(each for family in kin for each in family), edition])
    return sorted(families, key=lambda family: min(map(editions.index, family)))
