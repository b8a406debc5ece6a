"""The fights and the party on an Encounter tab. Lists are found by their headers, wherever those stand."""

from collections.abc import Iterator, Sequence
from itertools import islice

from sheetgen.fights import sides
from sheetgen.fights.lists import FOES, PARTY
from sheetgen.fights.plans import Plans, fights_in
from sheetgen.formula.functions import trim
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.parsing.cells import Uncalculated
from sheetgen.problems import Problem, refusal
from sheetgen.roster.file_types.grid import NO_STORED_RESULT, Row
from sheetgen.roster.file_types.xlsx import Xlsx
from sheetgen.roster.limits import PERSONAS
from sheetgen.workbook.tabs.encounter_layout import LABEL_SPAN, SHOWN

_FIGHT, _FOE, _COUNT, _APART = sides.TYPED[FOES]
[_PICK] = sides.TYPED[PARTY]
_RESULTS = {rule.name for rule in SHOWN}
_TYPED_OVER = "this result was typed over, and sheetgen does not use it. Change the cream cells instead."
# Format 1 had one fight, with the party's list under it. These count rows down from the foes' header.
_FORMAT_1_FOE_ROWS, _FORMAT_1_PARTY_HEADER = 12, 16


def read_plans(xlsx: Xlsx, tab: str, warnings: list[Problem]) -> Plans:
    rows = list(islice(xlsx.rows(tab), 2 * PERSONAS))
    foe_header = next((row for row in rows if {_FOE, _COUNT} <= row.columns.keys()), Row(0, {}))
    foe_at = foe_header.columns
    stacked = _FIGHT not in foe_at
    party_at = foe_header.number + (_FORMAT_1_PARTY_HEADER if stacked else 0)
    party_header = next((row for row in rows if row.number == party_at), Row(0, {}))
    if not foe_at or _PICK not in party_header.columns:
        message = "its headers have been changed or moved, so its fights are not read. Undo that change."
        warnings.append(Problem(message, f"{xlsx.path}, {tab} tab"))
        return Plans()

    def cell(row: Row, at: int) -> Value:
        value = row.cells.get(at, BLANK)
        if isinstance(value, Uncalculated):
            raise refusal(xlsx.path, f"on the {tab} tab, {NO_STORED_RESULT}", row.number)
        return value

    def text(row: Row, at: int) -> str:
        return trim(as_text(cell(row, at)))

    top = [row for row in rows if row.number < foe_header.number]
    below = rows[len(top) + 1 :]
    foes = [row for row in below if not stacked or row.number <= foe_header.number + _FORMAT_1_FOE_ROWS]
    party = [row for row in rows if row.number > party_header.number]
    results = [*_beside_labels(top), *_under_headers(foe_header, foes), *_under_headers(party_header, party)]
    warnings += dict.fromkeys(
        xlsx.problem(tab, row, at, _TYPED_OVER)
        for row, at in results
        if at in row.cells and at not in row.formulas
    )

    pick_at = party_header.columns[_PICK]
    pickers = [(row, at) for row in top for at, label in row.texts.items() if label == sides.PICKER.name]
    return Plans(
        fights_in(
            (
                *(text(row, foe_at.get(header, 0)) for header in (_FIGHT, _FOE)),
                *(cell(row, foe_at.get(header, 0)) for header in (_COUNT, _APART)),
            )
            for row in foes
        ),
        picked=next((text(row, at + LABEL_SPAN) for row, at in pickers), BLANK),
        party=tuple(filter(None, (text(row, pick_at) for row in party))),
    )


def _beside_labels(rows: Sequence[Row]) -> Iterator[tuple[Row, int]]:
    for row in rows:
        for at, text in row.texts.items():
            if text in _RESULTS and at not in row.formulas:
                yield row, at + LABEL_SPAN


def _under_headers(header: Row, rows: Sequence[Row]) -> Iterator[tuple[Row, int]]:
    return ((row, at) for at, text in header.texts.items() if text in _RESULTS for row in rows)
