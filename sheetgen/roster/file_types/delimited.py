"""CSV and TSV files."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sheetgen.parsing.text import clean
from sheetgen.problems import Problem, quoted, refusal
from sheetgen.roster import limits
from sheetgen.roster.file_types.grid import HEADER_SEARCH_ROWS, Row, best_header
from sheetgen.roster.table.wordings import header_meant
from sheetgen.rules.schema.rows import REQUIRED

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251"]
_NAME_IT = "name its encoding with --encoding: for one from Excel for Mac, --encoding mac_roman."
_SEPARATORS = ",;\t|"
_SAMPLE = 200_000
_NOT_TEXT = f"this is not a text file or a workbook. If it is a CSV, {_NAME_IT}"
_OPEN_QUOTE = 'a quote (") opens a cell here and is never closed, so later rows would be lost.'
_STRAY_QUOTE = 'a quote (") opens the cell {} and swallows the row {}. Remove the quote, or close it.'
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")


def read_rows(path: Path, data: bytes, encoding: str | None, warnings: list[Problem]) -> Iterator[Row]:
    text = _decode(path, data, encoding, warnings).removeprefix("\ufeff")
    if "\0" in text[:100]:
        raise refusal(path, _NOT_TEXT)
    # Excel takes this line as an instruction, and does not count it as a row.
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*(\r\n?|\n)', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda mark: len(_header(text[:_SAMPLE], mark).headers))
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
    guess = min(guesses, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if guess is None:
        raise refusal(path, _NOT_TEXT)
    if not any(name.startswith("utf") for name in guess.could_be_from_charset):
        warnings.append(Problem(f"read as {guess.encoding}. If names look wrong, {_NAME_IT}", str(path)))
    return str(guess)


def _header(sample: str, separator: str) -> Row:
    rows = []
    with suppress(csv.Error):  # a wrong separator can make one enormous cell
        for cells in _split(io.StringIO(sample, newline=""), separator):
            if any(cells):
                rows.append(Row(0, dict(enumerate(cells[: limits.COLUMNS]))))
            if len(rows) == HEADER_SEARCH_ROWS:
                break
    return best_header(rows)


def _split(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(path: Path, text: str, separator: str) -> Iterator[Row]:
    header = _header(text[:_SAMPLE], separator)
    scores = [at for at, name in header.texts.items() if header_meant(name) in REQUIRED[1:]]
    record: list[str] = []
    number = 0

    def lines() -> Iterator[str]:
        for count, found in enumerate(_LINE.finditer(text)):
            if count == limits.LINES:
                raise refusal(path, limits.TOO_MANY_LINES)
            if len(line := found[0]) > limits.ROW_BYTES:
                too_wide = line.count(separator) > limits.CELL_CHARACTERS
                raise refusal(path, limits.TOO_MANY_COLUMNS if too_wide else limits.CELL_TOO_LONG, number + 1)
            record.append(line)
            yield line

    try:
        for number, cells in enumerate(_split(lines(), separator), 1):
            if len(record) > 1:
                if not _well_quoted("".join(record), separator):
                    raise refusal(path, _OPEN_QUOTE, number)
                for cell in cells:
                    if swallowed := _swallowed_row(cell, separator, scores):
                        raise refusal(path, _STRAY_QUOTE.format(quoted(cell), quoted(swallowed)), number)
            record.clear()
            if not "".join(cells).strip():
                continue
            if len(cells) - cells.count("") > limits.COLUMNS:
                raise refusal(path, limits.TOO_MANY_COLUMNS, number)
            if filled := [(at, value) for at, cell in enumerate(cells, 1) if cell and (value := clean(cell))]:
                yield Row(number, dict(filled), width=len(cells))
    except csv.Error as error:
        cause = f"{limits.CELL_TOO_LONG} Or {_OPEN_QUOTE}" if len(record) > 1 else limits.CELL_TOO_LONG
        raise refusal(path, cause, number + 1) from error


def _well_quoted(record: str, separator: str) -> bool:
    tight = re.sub(f'" +(?=[{separator}\r\n]|$)', '"', record)
    try:
        list(_split(io.StringIO(tight, newline=""), separator, strict=True))
    except csv.Error:
        return False
    return True


def _swallowed_row(cell: str, separator: str, scores: list[int]) -> str:
    """A later line of a cell that has numbers just where a persona has her attributes."""
    for line in cell.splitlines()[1:] if scores and separator in cell else ():
        parts = line.split(separator)
        if len(parts) > scores[-1] and all(parts[at].strip()[:1].isdigit() for at in scores):
            return line
    return ""
