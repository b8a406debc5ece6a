"""The cells of an .xlsx file.

openpyxl gives either a formula or its result, parses every formatted but empty row, and refuses a file for
an odd style. A roster needs little of the format, so it is read here from the XML.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from xml.etree.ElementTree import Element

from sheetgen.formula.addresses import column_number, letter
from sheetgen.formula.values import BLANK, Value, exact
from sheetgen.parsing.cells import ErrorValue, Uncalculated
from sheetgen.parsing.text import clean
from sheetgen.problems import Problem, SheetgenError, refusal
from sheetgen.roster import limits
from sheetgen.roster.file_types import number_formats
from sheetgen.roster.file_types.archive import Archive, Stream
from sheetgen.roster.file_types.files import DAMAGED
from sheetgen.roster.file_types.grid import Row

_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_RANGE = re.compile(r"([A-Z]+)(\d+):([A-Z]+)(\d+)")
_TRUE = ("1", "true")
_ROW_COST = 4  # a row takes as long to read as this many more cells
_FILLED_TAGS = 2  # the cell and its value
_LAST_COLUMN = 16_384


@dataclass(frozen=True)
class Merge:
    rows: range
    columns: range


class Xlsx:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path = path
        with self._damage_explained():
            self.archive = archive = Archive(path, data)
            main = dict(archive.links().values())["officeDocument"]
            book, links = archive.whole(main), archive.links(main)
            self.parts = {
                sheet.attrib["name"]: links[link][1]
                for sheet in book.iterfind("{*}sheets/*")
                for key, link in sheet.items()
                if key.endswith("}id") and link in links
            }
            if not self.parts:
                raise refusal(path, DAMAGED)
            self.from_1904 = any(tag.get("date1904") in _TRUE for tag in book.iterfind("{*}workbookPr"))
            by_kind = dict(links.values())
            self._formats = _formats(archive.whole(by_kind["styles"])) if "styles" in by_kind else {}
            texts = by_kind.get("sharedStrings")
        self._strings: list[str] = []
        blocks = archive.blocks(texts, "texts", limits.FILE_BYTES) if texts else ()
        self._more_strings = map(_text, Stream(path, blocks, "*"))
        self._around_cells: dict[str, Element] = {}

    @property
    def tabs(self) -> list[str]:
        return list(self.parts)

    def rows(self, tab: str) -> Iterator[Row]:
        """The filled rows. A formula gives its stored result."""
        stream = Stream(self.path, self.archive.rows(self.parts[tab]), "*/{*}sheetData")
        number = empty = 0
        with self._damage_explained():
            for element in stream:
                number = int(element.get("r", number + 1))
                row = self._row(number, element)
                # Every tag counts, so that junk inside cells cannot keep the reader busy.
                empty += _ROW_COST + len(list(element.iter())) - _FILLED_TAGS * len(row.cells)
                if empty > limits.EMPTY_CELLS:
                    raise refusal(self.path, f"on the tab {tab}, {limits.TOO_MANY_EMPTY_CELLS}")
                if row.cells:
                    yield row
        self._around_cells[tab] = stream.rest

    def problem(self, tab: str, row: Row, at: int, message: str) -> Problem:
        """About one filled cell."""
        return Problem(
            message, f"{self.path}, {tab} tab", None, f"cell {letter(at)}{row.number}", row.texts[at]
        )

    def hidden_columns(self, tab: str) -> set[int]:
        with self._damage_explained():
            spans = {
                range(int(col.attrib["min"]), min(int(col.attrib["max"]), _LAST_COLUMN) + 1)
                for col in self._settings(tab, "cols")[:_LAST_COLUMN]
                if col.get("hidden") in _TRUE or float(col.get("width", 1)) == 0
            }
        return set().union(*spans)

    def merged(self, tab: str) -> list[Merge]:
        ranges = (_RANGE.fullmatch(merge.get("ref", "")) for merge in self._settings(tab, "mergeCells"))
        return [
            Merge(
                range(int(ends[2]), int(ends[4]) + 1),
                range(column_number(ends[1]), column_number(ends[3]) + 1),
            )
            for ends in ranges
            if ends
        ]

    def _settings(self, tab: str, tag: str) -> list[Element]:
        if tab not in self._around_cells:
            list(self.rows(tab))
        return self._around_cells[tab].findall(f"*/{{*}}{tag}/*")

    def _row(self, number: int, element: Element) -> Row:
        row, at = Row(number, {}), 0
        namespace = element.tag.removesuffix("row")
        formula_tag, value_tag, text_tag = namespace + "f", namespace + "v", namespace + "is"
        for cell in element:
            at = column_number(place.rstrip("0123456789")) if (place := cell.get("r")) else at + 1
            if not len(cell):
                continue
            formula, stored, inline = cell.find(formula_tag), cell.findtext(value_tag), cell.find(text_tag)
            if formula is not None:
                row.formulas.add(at)
            value: Value = BLANK
            if inline is not None:
                value = _text(inline)
            elif stored:
                value = self._value(cell, stored, row, at)
            elif formula is not None and (stored is None or cell.get("t") != "str"):
                value = Uncalculated(f"={formula.text or ''}")
            if value is not BLANK:
                row.cells[at] = value
        return row

    def _value(self, cell: Element, stored: str, row: Row, at: int) -> Value:
        code = self._formats.get(cell.get("s", "0"))
        match cell.get("t", "n"):
            case "s":
                while len(self._strings) <= int(stored):
                    self._strings.append(next(self._more_strings))
                return self._strings[int(stored)]
            case "b":
                return "TRUE" if stored in _TRUE else "FALSE"
            case "e" if is_picture(cell):
                return BLANK
            case "e":
                return ErrorValue(stored, f"{letter(at)}{row.number}")
            case "d":
                day = f"{number_formats.DAY_ZERO:%F}T{stored}" if stored[2] == ":" else stored
                since = datetime.fromisoformat(day).replace(tzinfo=None) - number_formats.DAY_ZERO
                return number_formats.formatted(
                    exact(since / timedelta(1)), code or number_formats.PLAIN_DATE
                )
            case "n":
                number = int(stored) if stored.isdigit() else exact(float(stored))
                if code and number_formats.is_date(code):
                    since_1904 = self.from_1904 and number_formats.has_day(code)
                    return number_formats.formatted(number + number_formats.DAYS_TO_1904 * since_1904, code)
                if code:
                    row.formats[at] = code
                return number
        return unescaped(stored)

    @contextmanager
    def _damage_explained(self) -> Iterator[None]:
        try:
            yield
        except SheetgenError:
            raise
        except Exception as error:  # zipfile, zlib and the XML parser share no narrower one
            raise refusal(self.path, DAMAGED) from error


def _formats(styles: Element) -> dict[str, str]:
    """The number format of each cell style that has one."""
    codes = number_formats.BUILT_IN | {
        code.get("numFmtId", ""): code.get("formatCode", "") for code in styles.iterfind("{*}numFmts/*")
    }
    found = (codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/*"))
    return {str(at): code for at, code in enumerate(found) if code.lower() not in ("", "general", "@")}


def _text(element: Element) -> str:
    """Plain or formatted text, without its phonetic guides."""
    if len(element) == 1 and not len(element[0]):
        return unescaped(element[0].text or "")
    return unescaped(
        "".join(run.text or "" for run in element.findall("{*}t") + element.findall("{*}r/{*}t"))
    )


def is_picture(cell: Element) -> bool:
    """Excel stores a picture that is placed in a cell as an error, with the picture's number beside it."""
    return cell.get("t") == "e" and cell.get("vm") is not None and cell.findtext("{*}v") == "#VALUE!"


def unescaped(text: str) -> str:
    """The format spells some characters as in _x000D_."""
    return clean(_ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text)
