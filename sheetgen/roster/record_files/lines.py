"""A record file, or a folder of them. Saving appends a line, so a file's last line is the persona."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sheetgen.problems import MOST_REPORTED, RECORD_SUFFIX, Problem, SheetgenError, quoted, refusal, some_of
from sheetgen.roster import limits
from sheetgen.roster.file_types.files import read_bytes
from sheetgen.roster.record_files.mapping import to_record, uncounted
from sheetgen.roster.snapshot import Record, Snapshot

_MOST_BRACKETS = 200  # a record has about 25, and deep nesting would exhaust the stack
_NO_RECORDS = "this is a folder with no .jsonl records in it. Give the .csv or .xlsx file inside it."
_NOT_A_RECORD = "this line is not a record from EXP_Game_Tools"


def holds_records(path: Path) -> bool:
    """A Numbers file can be a folder too."""
    return path.suffix.lower() in RECORD_SUFFIX or (path.is_dir() and path.suffix != ".numbers")


def read_records(path: Path) -> Snapshot:
    reader = _Reader(path)
    for file in _files_in(path) if path.is_dir() else [path]:
        if reader.lines <= limits.RECORD_LINES:
            reader.read(file)
    if reader.errors and not reader.records:
        raise SheetgenError(*reader.errors)
    if reader.skipped:
        reader.notices.append(Problem(f"toys or binned, so skipped: {some_of(reader.skipped)}.", str(path)))
    own = list(dict.fromkeys(header for record in reader.records for header in record.own))
    if len(own) > limits.COLUMNS:
        raise refusal(path, limits.TOO_MANY_COLUMNS)
    return Snapshot(
        path, reader.records, own, errors=reader.errors, warnings=reader.warnings, notices=reader.notices
    )


def _files_in(folder: Path) -> list[Path]:
    """The program keeps Players, Referee, Toys and Bin side by side, so the folders just inside count too."""
    found = (*folder.glob("*.[jJ][sS][oO][nN][lL]"), *folder.glob("[!.]*/*.[jJ][sS][oO][nN][lL]"))
    files = sorted(file for file in found if not file.name.startswith(".") and file.is_file())
    if not files:
        raise refusal(folder, _NO_RECORDS)
    if len(files) > limits.PERSONAS:
        raise refusal(folder, limits.TOO_MANY_PERSONAS)
    if sum(file.stat().st_size for file in files) > limits.FILE_BYTES:
        raise limits.too_large(folder, limits.FILE_BYTES)
    return files


@dataclass
class _Reader:
    path: Path
    records: list[Record] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)
    lines: int = 0

    def read(self, file: Path) -> None:
        try:
            saves = {str(keys.get("File_Name")): (line, keys) for line, keys in self._saves(file)}
        except SheetgenError as error:
            self.errors += error.problems
            return
        *others, (line, keys) = sorted(saves.values(), key=lambda save: save[0])
        for number, _ in others[:1]:
            message = "this line is another persona, and only the last line is read. Give her a file."
            self.warnings.append(Problem(message, str(file), number))
        if keys["FAMILY"] == "Toy" or keys.get("Bin") is True:
            self.skipped.append(file.name)
            return
        self.records.append(record := to_record(file, line, keys))
        if left_out := uncounted(keys, record):
            message = f"her CR does not fully count {some_of([quoted(text) for text in left_out])}."
            advice = "To count that, fill in her attacks or Abilities in the workbook."
            self.notices.append(record.problem("Name", f"{message} {advice}"))

    def _saves(self, file: Path) -> Iterator[tuple[int, dict[str, Any]]]:
        lines = _text(file).replace("\r\n", "\n").replace("\r", "\n").rstrip()
        self.lines += lines.count("\n") + 1
        if self.lines > limits.RECORD_LINES:
            raise refusal(self.path, limits.TOO_MANY_RECORD_LINES)
        if not lines:
            raise refusal(file, "this file is empty.")
        bad: list[Problem] = []
        for number, line in enumerate(lines.split("\n"), 1):
            try:
                if line.strip() and len(bad) < MOST_REPORTED:
                    yield number, _keys(line)
            except ValueError as error:
                bad.append(Problem(f"{_NOT_A_RECORD}: {error}.", str(file), number))
        if bad:
            raise SheetgenError(*bad)


def _text(file: Path) -> str:
    data = read_bytes(file)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise refusal(file, "this is not UTF-8 text. Save the file as UTF-8.", line) from error


def _keys(line: str) -> dict[str, Any]:
    if len(line) > limits.CELL_CHARACTERS:
        raise ValueError(f"it has more than {limits.CELL_CHARACTERS:,} characters, which is the limit")
    if line.count("[") + line.count("{") > _MOST_BRACKETS:
        raise ValueError("it has too many brackets")
    try:
        keys = json.loads(line)
    except ValueError as error:
        raise ValueError("it is cut short, or is not JSON") from error
    if not isinstance(keys, dict) or "FAMILY" not in keys:
        raise ValueError("it has no FAMILY")
    return keys
