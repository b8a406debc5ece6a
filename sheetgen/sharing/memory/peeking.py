"""Reads only the memory of a file, which is far quicker than reading its personas."""

from collections.abc import Collection, Iterator
from pathlib import Path

from sheetgen.files.saving import is_backup
from sheetgen.problems import SheetgenError
from sheetgen.roster.file_names import is_same_file
from sheetgen.roster.file_types.files import read_bytes
from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.sharing.memory.decoding import decode
from sheetgen.sharing.memory.memory import Memory
from sheetgen.workbook.file.packed_text import read_packed
from sheetgen.workbook.layout import MEMORY


def memory_at(path: Path) -> Memory | None:
    """None if the file is missing, cannot be read, or is no workbook with a memory."""
    try:
        return decode(read_packed(Xlsx(path, read_bytes(path)), MEMORY))
    except SheetgenError:
        return None


def group_workbooks_in(folder: Path, referee_memory: Memory, known: Collection[Path] = ()) -> Iterator[Path]:
    """The files in this folder that are this campaign's workbook for the group, but for those `known`."""
    for path in sorted(folder.glob("*.xlsx")):
        if is_backup(path) or any(is_same_file(path, other) for other in known):
            continue
        memory = memory_at(path)
        if memory and memory.for_group and _is_one_campaign(memory, referee_memory):
            yield path


def _is_one_campaign(one: Memory, other: Memory) -> bool:
    if one.builds and other.builds:
        return not set(one.builds).isdisjoint(other.builds)
    return bool(one.names & other.names)  # format 2 has no builds
