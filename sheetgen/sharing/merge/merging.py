"""Any files as one roster: those of one campaign are merged, and the rest are joined."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from sheetgen.parsing.referee_words import names_a_player
from sheetgen.problems import SheetgenError
from sheetgen.roster.snapshot import Snapshot
from sheetgen.sharing.memory.decoding import decode
from sheetgen.sharing.memory.memory import Memory
from sheetgen.sharing.merge import contents, sources, versions
from sheetgen.sharing.merge.conflicts import Resolver
from sheetgen.sharing.merge.contents import PLAYER, Contents
from sheetgen.sharing.merge.finding import EditFinder
from sheetgen.sharing.merge.joining import join
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.questions import Asker
from sheetgen.sharing.merge.versions import Kind, Version, kind_of, read_version

Memories = Mapping[Snapshot, Memory | None]


def memories_of(snapshots: Sequence[Snapshot]) -> Memories:
    """What each file remembers, if anything."""
    return {snapshot: decode(snapshot.memory, snapshot.outdated) for snapshot in snapshots}


def merge(
    memories: Memories,
    asker: Asker,
    main: Snapshot | None = None,
    earlier: Memory | None = None,
    renewed: Path | None = None,
) -> Merged:
    """Merges the files, in their given order, into `main` or else into the referee's latest workbook.

    A roster file that went into an `earlier` workbook gives its personas the ids that they had there.
    `renewed` is the group's own workbook, if a sync is about to replace it.
    """
    main_files, *other_files = _campaigns(memories, main)
    merged = _merge_campaign(main_files, memories, asker, earlier, renewed)
    others = [_merge_campaign(files, memories, asker, earlier, renewed) for files in other_files]

    # The others join it from the nearest outwards, so that the first file given wins.
    snapshots = list(memories)
    start = min(map(snapshots.index, main_files))
    offsets = {other: snapshots.index(other.main.snapshot) - start for other in others}
    for other in sorted(others, key=lambda other: abs(offsets[other])):
        joined = join(merged, _as_one_file(other, merged), is_first=offsets[other] < 0, asker=asker)
        merged.notices += other.notices
        if joined.kind is Kind.ROSTER_FILE:
            merged.memory.sources.update(dict.fromkeys(other.memory.sources, joined.texts))
    if asker.errors:
        raise SheetgenError(*asker.errors, *(error for snapshot in snapshots for error in snapshot.errors))
    return merged


def same_campaign(one: Snapshot, other: Snapshot, memories: Memories) -> bool:
    """Two workbooks began under one name, and have half of their player personas in common."""
    if one.memory is None or other.memory is None:  # it is no workbook that ever had one
        return False
    first, second = memories[one], memories[other]
    first_players, second_players = _players(one, first), _players(other, second)
    in_common = first_players & second_players
    is_related = bool(first.names & second.names) if first and second else bool(in_common)
    return is_related and 2 * len(in_common) >= min(len(first_players), len(second_players))


def _players(snapshot: Snapshot, memory: Memory | None) -> set[str]:
    if memory:
        return set(memory.players)
    return {record.id for record in snapshot.records if names_a_player(str(record.cells.get(PLAYER, "")))}


def _campaigns(memories: Memories, main: Snapshot | None) -> list[list[Snapshot]]:
    """The files of each, with the one that the rest are merged into first."""

    def rank(snapshot: Snapshot) -> tuple[bool, Kind, float]:
        """The referee's workbooks come before the group's, and the latest first."""
        memory = memories[snapshot]
        return snapshot is not main, kind_of(snapshot, memory), -memory.number if memory else math.inf

    campaigns: list[list[Snapshot]] = []
    for snapshot in sorted(memories, key=rank):
        for files in campaigns:
            if _belongs_with(files[0], snapshot, memories):
                files.append(snapshot)
                break
        else:
            campaigns.append([snapshot])
    return campaigns


def _belongs_with(main: Snapshot, other: Snapshot, memories: Memories) -> bool:
    memory = memories[main]
    if memory and other.format is None:
        return sources.source_key(other, memory) is not None
    return same_campaign(main, other, memories)


def _roster_file_alone(snapshot: Snapshot, earlier: Memory | None) -> Merged:
    key = sources.source_key(snapshot, earlier) if earlier else None
    base = earlier.sources[key] if earlier and key else {}
    merged = Merged(read_version(snapshot, None, Kind.ROSTER_FILE, base))
    merged.memory.sources[key or sources.new_source_key(merged.main)] = merged.main.texts
    return merged


def _merge_campaign(
    files: list[Snapshot], memories: Memories, asker: Asker, earlier: Memory | None, renewed: Path | None
) -> Merged:
    memory = memories[files[0]]
    kind = kind_of(files[0], memory)
    if kind is Kind.ROSTER_FILE:
        return _roster_file_alone(files[0], earlier)
    merged = Merged(read_version(files[0], memory, kind, memory.base if memory else {}))
    for snapshot in files[1:]:
        merged.versions.append(_read_beside(merged, snapshot, memories[snapshot]))
    finder = EditFinder(merged, renewed)
    Resolver(merged, asker).resolve(finder.edits())
    finder.remember()
    return merged


def _read_beside(merged: Merged, snapshot: Snapshot, memory: Memory | None) -> Version:
    """Under the ids of the main file, and of those that were read before it."""
    known: Contents = {}
    for version in reversed(merged.versions):
        known |= version.texts
    if snapshot.format is None:
        key = sources.source_key(snapshot, merged.memory)
        assert key
        version = read_version(snapshot, None, Kind.ROSTER_FILE, merged.memory.sources[key], known)
        version = version.aligned_with(known)
        merged.memory.sources[key] = version.texts
        return version
    if memory is None:  # it has lost its own base, so it borrows one only to know its personas by
        return replace(read_version(snapshot, None, Kind.GROUPS, known), base={})
    version = read_version(snapshot, memory, kind_of(snapshot, memory), memory.base, known)
    return versions.with_earlier_additions(version, merged.memory).aligned_with(known)


def _as_one_file(campaign: Merged, into: Merged) -> Version:
    """What its files hold together, with its own columns under the keys that they have in `into`."""
    main = campaign.main
    names = {record.id: contents.text_of(record.cells.get(contents.NAME, "")) for record in campaign.records}
    snapshot = replace(
        main.snapshot,
        records=campaign.records,
        own_columns=list(campaign.own_columns.values()),
        hidden_columns=campaign.hidden_columns,
        house_rules=contents.house_rules_in(campaign.values),
        plans=campaign.plans(names),
    )
    return replace(read_version(snapshot, None, main.kind, {}, into.texts), snapshot=main.snapshot)
