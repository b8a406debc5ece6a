"""A line that a player makes on her page is the group's, whatever she calls it.

This is settled before the merge. A line whose name sounds secret is remembered as an open header. A line
with the name of one of the referee's columns is renamed, so that the two never mix.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sheetgen.parsing.referee_words import is_referees_header, names_a_player
from sheetgen.roster.snapshot import Record, Snapshot
from sheetgen.sharing.memory.memory import SHARED, Memory
from sheetgen.sharing.merge.contents import COLUMNS, PLAYER, own_key
from sheetgen.sharing.merge.merging import Memories
from sheetgen.sharing.merge.versions import Kind, kind_of


def with_players_lines(memories: Memories) -> Memories:
    """The same files in the same order, ready to be merged."""
    group_files = {file: memory for file, memory in memories.items() if memory and memory.for_group}
    if not group_files:
        return memories
    referee_files = [file for file, memory in memories.items() if kind_of(file, memory) is not Kind.GROUPS]
    referee_memories = [memory for memory in memories.values() if memory and not memory.for_group]
    open_headers = _open_headers(referee_memories, list(group_files.values()))
    private = _private_headers(referee_files, memories, open_headers)

    ready = {file: file for file in memories}
    for file, memory in group_files.items():
        lines = [header for header in file.own_columns if header.casefold() not in _handed_out(memory)]
        new_names = {header: f"{header} (player's)" for header in lines if header.casefold() in private}
        ready[file] = _renamed(file, new_names)
        lines = [new_names.get(header, header) for header in lines]
        open_headers |= {header.casefold() for header in lines if is_referees_header(header)}

    return {
        ready[file]: memory and replace(memory, open_headers=sorted(open_headers))
        for file, memory in memories.items()
    }


def _open_headers(referee_memories: Sequence[Memory], group_memories: Sequence[Memory]) -> set[str]:
    """`build --players --share` leaves word only in the group's workbook. An old copy's is out of date."""
    headers = {header for memory in referee_memories for header in memory.open_headers}
    for group_memory in group_memories:
        later = [memory for memory in referee_memories if memory.number > group_memory.number]
        for header in group_memory.open_headers:
            if not any(own_key(header) in memory.sharing for memory in later):
                headers.add(header)
    return headers


def _private_headers(
    referee_files: Sequence[Snapshot], memories: Memories, open_headers: set[str]
) -> set[str]:
    """Those of the referee's columns in which the group must not be given what she has written."""
    shared = set(open_headers)
    for memory in filter(None, memories.values()):
        for key, header in memory.base.get(COLUMNS, {}).items():
            is_handed_out = memory.for_group or memory.sharing.get(key) == SHARED
            if is_handed_out and not is_referees_header(header):
                shared.add(header.casefold())

    private = set()
    for file in referee_files:
        played = [record for record in file.records if names_a_player(str(record.cells.get(PLAYER, "")))]
        for header in file.own_columns:
            would_show = is_referees_header(header) or any(header in record.own for record in played)
            if header in file.hidden_columns or (would_show and header.casefold() not in shared):
                private.add(header.casefold())
    return private


def _handed_out(memory: Memory) -> set[str]:
    return {header.casefold() for header in memory.base.get(COLUMNS, {}).values()}


def _renamed(file: Snapshot, new_names: Mapping[str, str]) -> Snapshot:
    if not new_names:
        return file

    def renamed(record: Record) -> Record:
        return replace(
            record,
            own={new_names.get(header, header): value for header, value in record.own.items()},
            places={new_names.get(header, header): cell for header, cell in record.places.items()},
        )

    return replace(
        file,
        records=[renamed(record) for record in file.records],
        own_columns=[new_names.get(header, header) for header in file.own_columns],
        hidden_columns=[new_names.get(header, header) for header in file.hidden_columns],
    )
