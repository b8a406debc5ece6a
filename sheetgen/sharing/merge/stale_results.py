"""A user's formula in an input cell cannot be worked out again here, so its stored result may be stale."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sheetgen.problems import Problem, SheetgenError
from sheetgen.roster.roster import Roster
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import COLUMNS, Place
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.questions import Answer, Asker, Question
from sheetgen.sharing.merge.versions import Version


class _StaleCell(NamedTuple):
    file: Version  # which has the formula
    place: Place
    persona_at: int  # in the merged roster
    header: str
    old_result: str

    @property
    def cause(self) -> str:
        return f"its formula in {self.file.path} reads a cell that another file has changed"


def without_stale_results(roster: Roster, merged: Merged, asker: Asker) -> Roster:
    """Such a cell of an own column is left blank. One that counts is used only if the referee says so."""
    personas, warnings = list(roster.personas), list(roster.warnings)
    for file in merged.versions:
        for cell in _stale_cells(file, roster, merged):
            if cell.place in merged.stale:
                continue  # another file has the same formula
            merged.stale.add(cell.place)
            persona = personas[cell.persona_at]
            if contents.is_own(cell.place[1]):
                own = {header: value for header, value in persona.own.items() if header != cell.header}
                personas[cell.persona_at] = replace(persona, own=own)
                advice = "It is left blank until that file has been opened, saved and synced."
                warnings.append(Problem(f"{persona.name}, {cell.header}: {cell.cause}. {advice}"))
            else:
                _ask_once(cell, persona.name, merged, asker)
    if asker.errors:
        raise SheetgenError(*asker.errors)
    return replace(roster, personas=personas, warnings=list(dict.fromkeys(warnings)))


def _stale_cells(file: Version, roster: Roster, merged: Merged) -> Iterator[_StaleCell]:
    """Those of this file whose old results the merge has kept."""
    has_formulas = any(record.formulas for record in file.snapshot.records)
    if not (file.snapshot.format and has_formulas):
        return
    from sheetgen.workbook.renewing.stale import stale_formulas  # openpyxl is slow to import

    base = merged.base_of(file, roster)
    ids = list(file.records)
    own_keys = {header: key for key, header in file.texts[COLUMNS].items()}
    for record_at, header in sorted(stale_formulas(base, roster)):
        place = ids[record_at], own_keys.get(header, header)
        old_result = contents.text_at(file.texts, place)
        if old_result and merged.holds(place, old_result) and not file.snapshot.records[record_at].waits:
            yield _StaleCell(file, place, base.places[record_at], merged.describe(place)[1], old_result)


def _ask_once(cell: _StaleCell, name: str, merged: Merged, asker: Asker) -> None:
    fingerprint = contents.digest(cell.place, cell.old_result, "stale")
    if fingerprint in merged.memory.answered:
        return
    advice = "To put it right, make that change there too, or type over the formula."
    words = f"the old result of {contents.shown(cell.place, cell.old_result)}"
    answer = Answer(cell.old_result, cell.file.path, words)
    asker.answer(Question(name, cell.header, f"{cell.cause}. {advice}", (answer,)))
    merged.memory.answered.append(fingerprint)
