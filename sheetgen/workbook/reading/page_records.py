"""The pages that a group types on, as records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from sheetgen.formula.values import BLANK, Number, Value, as_text, exact
from sheetgen.parsing.cells import ErrorValue, Formatted, Uncalculated
from sheetgen.parsing.text import one_line, squash
from sheetgen.problems import Problem, quoted, refusal, some_of
from sheetgen.roster import limits
from sheetgen.roster.file_types.grid import NO_STORED_RESULT
from sheetgen.roster.file_types.number_formats import as_shown
from sheetgen.roster.snapshot import ID_HEADER, Record, Snapshot
from sheetgen.roster.table.header import Live
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.schema.rows import NAME
from sheetgen.rules.topics.levels import EXPS
from sheetgen.workbook.layout import FIRST_ROW
from sheetgen.workbook.page.cells import GAINED, OWN, Place
from sheetgen.workbook.page.lists import Gear, Names, list_of
from sheetgen.workbook.page.page_map import line_key
from sheetgen.workbook.reading.pages import PageCells

_UNNAMED = "Unnamed"
_WEIGHS_OTHERWISE = (
    "her sheet and her page give this item different wates. Type plain numbers under Count and kg each."
)


class PageRecords:
    """One record for each page that has anything on it. A record's row is hers on the tabs of results."""

    def __init__(self, path: Path, pages: Sequence[PageCells], roster: Live) -> None:
        self.path = path
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []
        self._ours = {squash(text) for text in (*roster.spellings, *roster.results, ID_HEADER)}
        self._own_columns: dict[str, str] = {}  # by their headers in lower case
        found = [(page, record) for page in pages if (record := self._record(page))]
        if not found:
            raise refusal(path, "no page has a persona on it.")
        if len(self._own_columns) > limits.COLUMNS:
            raise refusal(path, limits.TOO_MANY_COLUMNS)
        self.records = sorted(self._without_shared_ids(found), key=lambda record: record.row)

    def snapshot(self, warnings: Sequence[Problem], **more: Any) -> Snapshot:
        """`more` gives the snapshot's other fields."""
        own_columns, warnings = list(self._own_columns.values()), [*self.warnings, *warnings]
        return Snapshot(self.path, self.records, own_columns, errors=self.errors, warnings=warnings, **more)

    @staticmethod
    def _without_shared_ids(found: list[tuple[PageCells, Record]]) -> Iterator[Record]:
        """Of a page and its copies, the one that still has her name is hers. The others are new personas."""

        def doubt(page: PageCells, record: Record) -> tuple[bool, bool]:
            is_renamed = record.cells.get(NAME.name, BLANK) != page.map.written.get(NAME.name, BLANK)
            return is_renamed, not page.shows_figures

        free_rows = count(FIRST_ROW + limits.PERSONAS)  # past those of the tabs of results
        ids: set[str] = set()
        rows: set[int] = set()
        for _, record in sorted(found, key=lambda pair: doubt(*pair)):
            row = next(free_rows) if record.row in rows else record.row
            yield replace(record, id="" if record.id in ids else record.id, row=row)
            ids.add(record.id)
            rows.add(row)

    def _record(self, page: PageCells) -> Record | None:
        record = Record(self.path, FIRST_ROW + page.map.number, live=True, id=page.map.id, page=page.tab)
        places: dict[str, Place] = {}
        deleted = []
        for name, label in page.map.labels.items():
            if (place := page.find(name)) and squash(as_text(page.take(place))) != squash(label):
                message = f"the label {label} belongs here. Put it back, with what was typed beside it."
                self.errors.append(page.problem(message, place))
        for header, lines in page.map.inputs.items():
            if header in (GAINED, OWN):
                continue
            if (place := page.find(lines[0][0])) is not None:
                places[header] = place
            if header in page.map.items:
                record.cells[header] = self._list(page, header)
            elif place is not None:
                is_prose = header in FIELDS and FIELDS[header].kind.prose
                record.cells[header] = _as_shown(page, place) if is_prose else page.take(place)
            elif header in page.map.written:
                written = page.map.written[header]
                record.cells[header] = written if isinstance(written, str) else exact(written)
                deleted.append(header)
        places |= self._own(page, record)
        gained = self._gained(page, record, places.get(EXPS.header))
        self._report_deleted(page, deleted)
        self.warnings += page.strays()
        cells = {header: value for header, value in record.cells.items() if value is not BLANK}
        if not (cells or record.own):
            return None
        worked_out = {header for header, place in places.items() if place.column in page.row(place).formulas}
        return replace(
            record,
            cells=cells,
            gained=gained,
            places={header: str(place) for header, place in places.items()},
            formulas=frozenset(worked_out - page.map.items.keys() - ({EXPS.header} if gained else set())),
        )

    def _report_deleted(self, page: PageCells, singles: Sequence[str]) -> None:
        """A row holds several things, and a player who deletes it may mean only one of them."""
        if singles:
            message = (
                f"a row or a column has been deleted, so {some_of(singles)} is read as it was handed out."
            )
            self.warnings.append(page.problem(message))
        items = [
            quoted(item)
            for header, written in page.map.items.items()
            for (_, item), line in zip(written, page.map.inputs[header], strict=False)
            if page.find(line[0]) is None
        ]
        own = sum(page.find(line[0]) is None for line in page.map.inputs[OWN])
        if items or own:
            gone = some_of([*items, *["a line for a column of your own"] * bool(own)])
            self.warnings.append(page.problem(f"a row or a column has been deleted, and with it {gone}."))

    def _list(self, page: PageCells, header: str) -> Value:
        """An item whose line is unchanged keeps its text, and so does a list whose lines all are."""
        kind, written = list_of(FIELDS[header]) or Names(FIELDS[header]), page.map.items[header]
        unused = list(written)
        items = []
        for places in page.with_inserted(page.map.inputs[header]):
            line = [self._in_a_list(page, place) for place in places]
            if line[0] is BLANK:
                if left := [place for place, cell in zip(places, line, strict=True) if cell is not BLANK]:
                    self.warnings.append(
                        page.problem(f"this line of {header} has no name, so it is left out.", left[0])
                    )
            elif same := next((pair for pair in unused if pair[0] == line_key(line)), None):
                unused.remove(same)
                items.append(same[1])
            else:
                items.append(kind.as_item(line))
                if isinstance(kind, Gear) and not kind.weighs_the_same(line):
                    self.warnings.append(page.problem(_WEIGHS_OTHERWISE, places[0]))
        if items == [item for _, item in written]:
            return str(page.map.written.get(header, BLANK))
        return kind.joined(items)

    def _in_a_list(self, page: PageCells, place: Place | None) -> Value:
        value = page.take(place)
        if isinstance(value, Uncalculated | ErrorValue):
            message = (
                NO_STORED_RESULT if isinstance(value, Uncalculated) else "a formula has failed. Mend it."
            )
            self.errors.append(page.problem(message, place))
        return value.number if isinstance(value, Formatted) and value.number else value

    def _gained(self, page: PageCells, record: Record, exps_at: Place | None) -> tuple[Number, ...]:
        """Adds her awards to her EXPS."""
        awards = []
        for place in map(page.find, page.map.inputs[GAINED][0]):
            if isinstance(award := page.take(place), int):
                awards.append(award)
            elif award:
                self.errors.append(page.problem("expected one award under Gained, as a whole number.", place))
        exps = record.cells.get(EXPS.header, BLANK) or 0
        if awards and isinstance(exps, str):
            self.errors.append(page.problem("expected a plain number, to which Gained is added.", exps_at))
        elif awards and not isinstance(exps, str):
            record.cells[EXPS.header] = exact(exps + sum(awards))
        return tuple(awards)

    def _own(self, page: PageCells, record: Record) -> dict[str, Place]:
        """Fills in her own columns, and gives their cells."""
        places: dict[str, Place] = {}
        for label_at, place in page.with_inserted(page.map.inputs[OWN]):
            label, value = one_line(as_text(page.take(label_at))), _as_shown(page, place)
            if place is None or (not label and value is BLANK):
                continue
            label = f"{label} (own)" if squash(label) in self._ours else label or _UNNAMED
            numbered = (label if number == 1 else f"{label} {number}" for number in count(1))
            headers = (self._own_columns.get(text.casefold(), text) for text in numbered)
            header = next(header for header in headers if header not in record.own)
            if value is not BLANK or header not in places:
                places[self._own_columns.setdefault(header.casefold(), header)] = place
            if value is not BLANK:
                record.own[header] = value
        return places


def _as_shown(page: PageCells, place: Place | None) -> Value:
    return as_shown(page.take(place), page.row(place).formats.get(place.column)) if place else BLANK
