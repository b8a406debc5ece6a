"""The cells of an .xlsx file, streamed through openpyxl's parser.

`load_workbook` gives either a formula or its result, and parses every formatted but empty row. Reading a
roster needs both at once, and must be able to skip.
"""

import io
import math
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from sheetgen.formula.values import BLANK, Value, exact
from sheetgen.parsing.text import clean
from sheetgen.problems import SheetgenError
from sheetgen.roster import limits
from sheetgen.roster.formats.files import DAMAGED, SAVE_AS
from sheetgen.roster.formats.grid import Date, Row, Uncalculated

_CHUNK = 1 << 16
_FILLED = re.compile(rb"<(?:v|is|f)\b")
_TYPED = re.compile(rb'">\s*<(?:v|is)\b')  # a value with no formula before it
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_TEXT_TAG, _PHONETIC_TAG, _STRING_TAG = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("t", "rPh", "si"))


class Xlsx:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path = path
        with self._damage_explained():
            self._reader: Any = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
            self._archive: ZipFile = self._reader.archive
            self._check_package()
            self._reader.read_manifest()
            with warnings.catch_warnings(action="ignore"):  # about features that reading does not need
                self._reader.read_workbook()
                apply_stylesheet(self._archive, self._reader.wb)
                self._parts = {sheet.name: link.target for sheet, link in self._reader.parser.find_sheets()}
            self._strings = list(self._shared_strings())

    @property
    def tabs(self) -> list[str]:
        return list(self._parts)

    def rows(self, tab: str) -> Iterator[Row]:
        """The filled rows. A formula gives its stored result."""
        return self._rows(tab, _FILLED)

    def typed_cells(self, tab: str) -> Iterator[tuple[int, int, Value]]:
        """Row, column and value of each cell that is not a formula."""
        for row in self._rows(tab, _TYPED):
            yield from ((row.number, at, value) for at, value in row.cells.items() if at not in row.formulas)

    def _rows(self, tab: str, wanted: re.Pattern[bytes]) -> Iterator[Row]:
        book = self._reader.wb
        source = _Chunks(self._chunks(tab, wanted))
        parser = _Parser(source, self._strings, True, book.epoch, book._date_formats)  # type: ignore[arg-type]
        with self._damage_explained():
            for number, cells in parser.parse():
                filled = {cell["column"]: cell["value"] for cell in cells if cell["value"] is not BLANK}
                if filled:
                    yield Row(number, filled, {cell["column"] for cell in cells if cell["formula"]})

    def _chunks(self, tab: str, wanted: re.Pattern[bytes]) -> Iterator[bytes]:
        """The tab's XML, less each run of whole rows that holds nothing wanted."""
        with self._archive.open(self._parts[tab]) as part:
            rest, row_bytes = b"", 0
            while block := part.read(_CHUNK):
                chunk, mark, tail = (rest + block).rpartition(b'<row r="')
                row_bytes = 0 if chunk or b"row>" in block else row_bytes + len(block)
                if row_bytes > limits.COLUMNS * limits.CELL_CHARACTERS:
                    raise limits.refusal(self.path, limits.CELL_TOO_LONG)
                if not chunk:
                    chunk, rest = mark + tail, b""
                    yield chunk
                    continue
                rest = mark + tail
                if not chunk.startswith(mark) or wanted.search(chunk):
                    yield chunk
            yield rest

    def _check_package(self) -> None:
        parts = self._archive.infolist()
        names = {part.filename for part in parts}
        if "content.xml" in names or any(name.endswith(".iwa") for name in names):
            raise limits.refusal(
                self.path, f"this is an .ods or a Numbers file under another name. {SAVE_AS}"
            )
        if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
            raise limits.refusal(
                self.path,
                f"unpacks to more than {limits.UNPACKED_BYTES // limits.MB} MB, which is the limit.",
            )
        # Tabs are streamed; every other part is held in memory.
        if any(part.file_size > limits.FILE_BYTES and "/worksheets/" not in part.filename for part in parts):
            raise limits.refusal(
                self.path,
                f"its text unpacks to more than {limits.FILE_BYTES // limits.MB} MB, which is the limit.",
            )

    def _shared_strings(self) -> Iterator[str]:
        if part := self._reader.package.find(SHARED_STRINGS):
            with self._archive.open(part.PartName[1:]) as source:
                for _, element in iterparse(source):
                    if element.tag == _STRING_TAG:
                        yield _text(element)
                        element.clear()

    @contextmanager
    def _damage_explained(self) -> Iterator[None]:
        try:
            yield
        except SheetgenError:
            raise
        except Exception as error:  # zipfile, zlib, the XML parser and openpyxl share no narrower one
            raise limits.refusal(self.path, DAMAGED) from error


class _Chunks:
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks

    def read(self, _size: int) -> bytes:
        return next(self._chunks, b"")


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> dict[str, Any]:
        inline, formula = element.find(INLINE_STRING), element.find(FORMULA_TAG)
        if inline is not None:
            element.remove(inline)  # openpyxl would build a rich-text object for it, at ten times the cost
        cell = super().parse_cell(element)
        if (
            formula is not None
            and not element.findtext(VALUE_TAG)
            and not _stores_blank(element)
            and inline is None
        ):
            value: Value = Uncalculated(f"={formula.text or ''}")
        else:
            value = _value(cell["value"] if inline is None else _text(inline))
        return {"column": cell["column"], "value": value, "formula": formula is not None}


def _stores_blank(cell: Element) -> bool:
    return cell.get("t") == "str" and cell.find(VALUE_TAG) is not None


def _text(element: Element) -> str:
    runs = (
        text.text or "" for child in element if child.tag != _PHONETIC_TAG for text in child.iter(_TEXT_TAG)
    )
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), "".join(runs))


def _value(raw: object) -> Value:
    match raw:
        case str():
            return clean(raw)
        case bool():
            return str(raw).upper()
        case int() | float() if math.isfinite(raw):
            return exact(raw)
        case date() | time() | timedelta():
            return Date(str(raw).removesuffix(" 00:00:00"))
    return BLANK if raw is None else str(raw)
