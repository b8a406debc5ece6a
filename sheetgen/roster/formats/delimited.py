"""CSV and TSV files."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sheetgen.parsing.text import clean
from sheetgen.problems import Problem
from sheetgen.roster import limits
from sheetgen.roster.formats.grid import HEADER_SEARCH_ROWS, Row, best_header
from sheetgen.roster.limits import refusal

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251"]
_SEPARATORS = ",;\t|"
_SAMPLE = 200_000
_NOT_TEXT = "this is not a text file or a workbook. If it is a CSV, name its encoding with --encoding."
_OPEN_QUOTE = 'a quote (") opens a cell here and is never closed, so later rows would be lost.'


def read_rows(path: Path, data: bytes, encoding: str | None, warnings: list[Problem]) -> Iterator[Row]:
    text = _decode(path, data, encoding, warnings).removeprefix("\ufeff")
    if "\0" in text[:100]:
        raise refusal(path, _NOT_TEXT)
    # Excel takes this line as an instruction, and does not count it as a row.
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*(\r\n?|\n)', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _headers_found(text[:_SAMPLE], each))
    return _rows(path, text, separator if separator in _SEPARATORS else ",")


def _decode(path: Path, data: bytes, encoding: str | None, warnings: list[Problem]) -> str:
    if encoding:
        try:
            return data.decode(encoding)
        except (UnicodeError, LookupError) as error:
            raise refusal(path, f"this file is not in the encoding {encoding}.") from error
    from charset_normalizer import from_bytes

    guesses = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
    # Best first, but valid UTF-8 is never an accident, however odd its characters look.
    guess = min(guesses, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    if guess is None:
        raise refusal(path, _NOT_TEXT)
    if not any(name.startswith("utf") for name in guess.could_be_from_charset):
        warnings.append(Problem(f"read as {guess.encoding}. If names look wrong, use --encoding.", str(path)))
    return str(guess)


def _headers_found(sample: str, separator: str) -> int:
    rows = []
    with suppress(csv.Error):  # a wrong separator can make one enormous cell
        for cells in csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True):
            if any(cells):
                rows.append(Row(0, dict(enumerate(cells))))
            if len(rows) == HEADER_SEARCH_ROWS:
                break
    return len(best_header(rows).headers)


def _rows(path: Path, text: str, separator: str) -> Iterator[Row]:
    record: list[str] = []
    number = 0

    def lines() -> Iterator[str]:
        for line in io.StringIO(text, newline=""):
            if len(line) > limits.COLUMNS * limits.CELL_CHARACTERS:
                too_wide = line.count(separator) > limits.CELL_CHARACTERS
                raise refusal(path, limits.TOO_MANY_COLUMNS if too_wide else limits.CELL_TOO_LONG, number + 1)
            record.append(line)
            yield line

    try:
        for number, cells in enumerate(csv.reader(lines(), delimiter=separator, skipinitialspace=True), 1):
            if len(record) > 1 and not _well_quoted("".join(record), separator):
                raise refusal(path, _OPEN_QUOTE, number)
            record.clear()
            if len(cells) - cells.count("") > limits.COLUMNS:
                raise refusal(path, limits.TOO_MANY_COLUMNS, number)
            if filled := {at: value for at, cell in enumerate(cells, 1) if cell and (value := clean(cell))}:
                yield Row(number, dict(filled.items()))
    except csv.Error as error:
        cause = f"{limits.CELL_TOO_LONG} Or {_OPEN_QUOTE}" if len(record) > 1 else limits.CELL_TOO_LONG
        raise refusal(path, cause, number + 1) from error


def _well_quoted(record: str, separator: str) -> bool:
    tight = re.sub(f'" +(?=[{separator}\r\n]|$)', '"', record)
    try:
        list(
            csv.reader(
                io.StringIO(tight, newline=""), delimiter=separator, skipinitialspace=True, strict=True
            )
        )
    except csv.Error:
        return False
    return True
