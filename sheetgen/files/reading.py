"""Any file or folder that can be a roster, read into a snapshot."""

from collections.abc import Sequence
from pathlib import Path

from sheetgen.problems import Problem, SheetgenError, refusal
from sheetgen.roster.file_names import Location, is_same_file
from sheetgen.roster.file_types import delimited, files
from sheetgen.roster.record_files.lines import holds_records, read_records
from sheetgen.roster.snapshot import Snapshot
from sheetgen.roster.table.records import RosterTable


def read(path: Path, encoding: str | None = None) -> Snapshot:
    """Raises `SheetgenError` for a file that cannot be read at all. Record files may hold no persona."""
    if holds_records(path):
        return read_records(path)
    data = files.read_bytes(path)
    if files.is_workbook(path, data):
        from sheetgen.workbook.reading.reader import read_workbook  # openpyxl is slow to import

        return read_workbook(path, data)
    warnings: list[Problem] = []
    return RosterTable(path, delimited.read_rows(path, data, encoding, warnings)).snapshot(warnings)


def read_all(paths: Sequence[Location], encoding: str | None) -> list[Snapshot]:
    """Each file once, however it is spelt. Raises `SheetgenError` with the problems of all of them."""
    snapshots: list[Snapshot] = []
    errors: list[Problem] = []
    for path in dict.fromkeys(map(Path, paths)):
        try:
            if not any(is_same_file(path, known.path) for known in snapshots):
                snapshots.append(read(path, encoding))
        except SheetgenError as error:
            errors += error.problems
    if errors:
        raise SheetgenError(*errors, *(error for snapshot in snapshots for error in snapshot.errors))
    return snapshots


def find_preferred(snapshots: Sequence[Snapshot], prefer: Location | None) -> Path | None:
    """The file that --prefer names, as it is spelt among the files that were read."""
    paths = [snapshot.path for snapshot in snapshots]
    found = next((path for path in paths if prefer and is_same_file(path, Path(prefer))), None)
    if prefer and not found:
        names = ", ".join(map(str, paths))
        raise refusal(prefer, f"--prefer must name one of the files that are read: {names}.")
    return found
