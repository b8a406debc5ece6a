"""What a player has typed on one page, as a record."""

from collections.abc import Sequence
from pathlib import Path

from sheetgen.formula.values import BLANK, Value, as_text, exact
from sheetgen.parsing.cells import ErrorValue, Formatted, Uncalculated
from sheetgen.parsing.items import HIGHEST_RANK
from sheetgen.parsing.text import squash
from sheetgen.problems import Problem, quoted, some_of
from sheetgen.roster.awards import starting_exps
from sheetgen.roster.file_types.grid import NO_STORED_RESULT
from sheetgen.roster.snapshot import Record
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.schema.rows import NAME
from sheetgen.rules.topics.body import HPM, HPS
from sheetgen.rules.topics.levels import EXPS
from sheetgen.workbook.layout import FIRST_ROW
from sheetgen.workbook.page.cells import GAINED, HITS, OWN, Place
from sheetgen.workbook.page.lists import Gear, Ranks, list_of
from sheetgen.workbook.page.page_map import line_key
from sheetgen.workbook.reading.page_counts import OwnColumns
from sheetgen.workbook.reading.pages import PageCells

_WEIGHS_OTHERWISE = (
    "her sheet and her page give this item different wates. Type plain numbers under Count and kg each."
)
_NO_RANK = f"a Rank is a whole number from 1 to {HIGHEST_RANK}. This one is kept in the name, at rank 1."
_ENTRIES = {GAINED: "award", HITS: "wound"}


class PageInputs:
    """Reads one page, of format 3 or later."""

    def __init__(self, page: PageCells, own_columns: OwnColumns, rulebook: Rulebook) -> None:
        self._page, self._own_columns, self._rulebook = page, own_columns, rulebook
        self._written = {
            header: value if isinstance(value, str) else exact(value)
            for header, value in page.map.written.items()
        }
        self._cells: dict[str, Value] = {}
        self._places: dict[str, Place] = {}
        self._tallied: dict[str, Sequence[Value]] = {}
        self._errors: list[Problem] = []
        self.warnings: list[Problem] = []

    def record(self, path: Path) -> Record:
        """Her EXPS include what is under Gained, and her HPS what is under Hits."""
        page = self._page
        self._read_fields(self._check_labels())
        own, own_places = self._own_columns.read(page)
        self._places |= own_places
        gained, hits = self._add_gained(), self._take_off_hits()
        self._report_deleted_lines()
        self.warnings += page.strays()

        formulas = {header for header, place in self._places.items() if page.is_formula(place)}
        totals = {header for header, tally in ((EXPS.header, gained), (HPS.header, hits)) if tally}
        return Record(
            path,
            FIRST_ROW + page.map.number,
            cells={header: value for header, value in self._cells.items() if value is not BLANK},
            own=own,
            live=True,
            id=page.map.id,
            formulas=frozenset(formulas - page.map.items.keys() - totals),
            gained=gained,
            hits=hits,
            tallied=self._tallied,
            page=page.tab,
            places={header: str(place) for header, place in self._places.items()},
            errors=tuple(self._errors),
        )

    # Single inputs

    def _check_labels(self) -> set[Place]:
        """Gives the cells under or beside a label that is gone, as they were placed when written."""
        page, unlabelled = self._page, set()
        for name, label in page.map.labels.items():
            place = page.find(name)
            if place and squash(as_text(page.take(place))) != squash(label):
                message = f"the label {label} belongs here. Put it back, with what was typed beside it."
                self._errors.append(page.problem(message, place))
                row, column = Place.named(name)
                unlabelled |= {Place(row + 1, column), Place(row, column + 1)}
        return unlabelled

    def _read_fields(self, unlabelled: set[Place]) -> None:
        page, deleted = self._page, []
        for header, lines in page.map.inputs.items():
            if header in (GAINED, HITS, OWN):
                continue
            place = page.find(lines[0][0])
            if place:
                self._places[header] = place
            if header in page.map.items:
                self._cells[header] = self._list(header)
                continue
            is_prose = header in FIELDS and FIELDS[header].kind.prose
            value = page.as_shown(place) if is_prose else page.take(place)
            moved_with_its_label = value is BLANK and Place.named(lines[0][0]) in unlabelled
            if place is None or moved_with_its_label:
                value = self._written.get(header, BLANK)
            if place is None and value is not BLANK:
                deleted.append(header)
            self._cells[header] = value
        # A row holds several things, and a player who deletes it may mean only one of them.
        if deleted:
            message = (
                f"a row or a column has been deleted, so {some_of(deleted)} is read as it was handed out."
            )
            self.warnings.append(page.problem(message))

    # Lists

    def _list(self, header: str) -> Value:
        """An item whose line is unchanged keeps its text, and so does a list whose lines all are."""
        page, kind = self._page, list_of(FIELDS[header])
        assert kind
        unused = list(page.map.items[header])
        items = []
        for places in page.with_inserted(page.map.inputs[header]):
            line = [self._in_a_list(place) for place in places]
            if line[0] is BLANK:
                self._report_nameless(header, places, line)
                continue
            unchanged = next((written for written in unused if written[0] == line_key(line)), None)
            if unchanged:
                unused.remove(unchanged)
                items.append(unchanged[1])
                continue
            items.append(kind.as_item(line))
            if isinstance(kind, Gear) and not kind.weighs_the_same(line):
                self.warnings.append(page.problem(_WEIGHS_OTHERWISE, places[0]))
            if isinstance(kind, Ranks) and kind.has_a_mistyped_rank(line):
                self.warnings.append(page.problem(_NO_RANK, places[1]))
        if items == [item for _, item in page.map.items[header]]:
            return as_text(self._written.get(header, BLANK))
        return kind.joined(items)

    def _in_a_list(self, place: Place | None) -> Value:
        value = self._page.take(place)
        if isinstance(value, Uncalculated):
            self._errors.append(self._page.problem(NO_STORED_RESULT, place))
        elif isinstance(value, ErrorValue):
            self._errors.append(self._page.problem("a formula has failed. Mend it.", place))
        return value.number if isinstance(value, Formatted) and value.number else value

    def _report_nameless(self, header: str, places: Sequence[Place | None], line: Sequence[Value]) -> None:
        filled = [place for place, value in zip(places, line, strict=True) if value is not BLANK]
        if filled:
            message = f"this line of {header} has no name, so it is left out."
            self.warnings.append(self._page.problem(message, filled[0]))

    def _report_deleted_lines(self) -> None:
        page, gone = self._page, []
        for header, written in page.map.items.items():
            for (_, item), line in zip(written, page.map.inputs[header], strict=False):
                if page.find(line[0]) is None:
                    gone.append(quoted(item))
        for header, what in ((OWN, "a line for a column of your own"), (HITS, f"a cell under {HITS}")):
            if any(page.find(line[0]) is None for line in page.map.inputs.get(header, ())):
                gone.append(what)
        if gone:
            self.warnings.append(
                page.problem(f"a row or a column has been deleted, and with it {some_of(gone)}.")
            )

    # Gained and Hits

    def _add_gained(self) -> tuple[int, ...]:
        awards = self._tally(
            GAINED, EXPS.header, list(map(self._page.find, self._page.map.inputs[GAINED][0]))
        )
        exps = self._cells[EXPS.header]
        if awards and exps is BLANK:
            # Her Level as handed out comes first, or the start would jump when she typed her new one.
            exps = starting_exps(self._written, self._rulebook) or starting_exps(self._cells, self._rulebook)
        if awards and not isinstance(exps, str):
            self._cells[EXPS.header] = exact(exps + sum(awards))
        return awards

    def _take_off_hits(self) -> tuple[int, ...]:
        lines = self._page.map.inputs.get(HITS, [])  # format 3 has none
        wounds = self._tally(HITS, HPS.header, [place for [place] in self._page.with_inserted(lines)])
        hit_points = self._cells[HPS.header]
        if wounds and hit_points is BLANK:
            # The rules give no figures to a row with no name.
            hit_points = self._rulebook.program.run({**self._cells, NAME.name: "Anyone"})[HPM.value]
        if wounds and hit_points is BLANK:
            message = f"type her HPM here, so that her {HITS} have something to count from."
            self._errors.append(self._page.problem(message, self._places.get(HPM.header)))
        if wounds and not isinstance(hit_points, str):
            self._cells[HPS.header] = exact(hit_points - sum(wounds))
        return wounds

    def _tally(self, label: str, header: str, places: Sequence[Place | None]) -> tuple[int, ...]:
        """The numbers under this label, which count from her input under this header."""
        page, start = self._page, self._cells[header]
        typed = [page.take(place) for place in places]
        self._tallied[label], self._tallied[header] = typed, [start]
        for place, value in zip(places, typed, strict=True):
            if value is not BLANK and not isinstance(value, int):
                message = f"expected one {_ENTRIES[label]} under {label}, as a whole number."
                self._errors.append(page.problem(message, place))
        numbers = tuple(value for value in typed if isinstance(value, int))
        if numbers and isinstance(start, str) and start is not BLANK:
            message = f"expected a plain number, from which {label} counts."
            self._errors.append(page.problem(message, self._places.get(header)))
        return numbers
