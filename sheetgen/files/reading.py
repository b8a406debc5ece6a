"""Any file or folder that can be a roster, read into a snapshot."""

from pathlib import Path

from sheetgen.problems import Problem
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
