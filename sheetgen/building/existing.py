"""Reads a workbook that is already where a build will write. It may be anything, or be open in Excel."""

from pathlib import Path

from sheetgen.files.reading import read
from sheetgen.problems import CLOSE_IT, SheetgenError, refusal
from sheetgen.sharing.memory.decoding import decode
from sheetgen.sharing.merge.versions import Version, kind_of, read_version


def bytes_at(path: Path) -> bytes | None:
    """None if there is no such file."""
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        message = f"cannot check this file before replacing it: {error.strerror}. {CLOSE_IT}"
        raise refusal(path, message) from error


def workbook_at(path: Path) -> Version | None:
    """None unless it is one of ours, and can be read."""
    try:
        snapshot = read(path)
    except SheetgenError:
        return None
    if not snapshot.format:
        return None
    memory = decode(snapshot.memory, snapshot.outdated)
    return read_version(snapshot, memory, kind_of(snapshot, memory), memory.base if memory else {})
