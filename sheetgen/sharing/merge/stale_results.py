"""A user's formula in an input cell cannot be worked out again here, so its stored result may be stale."""

from dataclasses import replace

from sheetgen.problems import Problem, SheetgenError
from sheetgen.roster.roster import Roster
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.questions import Answer, Asker, Question


def without_stale_results(roster: Roster, merged: Merged, asker: Asker) -> Roster:
    """Such a cell of an own column is left blank. One that counts is used only if the referee says so."""
    personas, warnings = list(roster.personas), list(roster.warnings)
    for version in merged.versions:
        if not version.snapshot.format or not any(record.formulas for record in version.snapshot.records):
            continue
        from sheetgen.workbook.renewing.stale import stale_formulas  # openpyxl is slow to import

        base, ids = merged.base_of(version, roster), list(version.records)
        keys = {header: key for key, header in version.texts[contents.COLUMNS].items()}
        for at, typed in sorted(stale_formulas(base, roster)):
            place, persona = (ids[at], keys.get(typed, typed)), personas[base.places[at]]
            text, header = contents.text_at(version.texts, place), merged.describe(place)[1]
            if place in merged.stale or not (text and merged.holds(place, text)):
                continue
            merged.stale.add(place)
            cause = f"its formula in {version.path} reads a cell that another file has changed"
            if contents.is_own(place[1]):
                own = {name: value for name, value in persona.own.items() if name != header}
                personas[base.places[at]] = replace(persona, own=own)
                advice = "It is left blank until that file has been opened, saved and synced."
                warnings.append(Problem(f"{persona.name}, {header}: {cause}. {advice}"))
            elif (asked := contents.digest(place, text, "stale")) not in merged.memory.answered:
                advice = "To put it right, make that change there too, or type over the formula."
                answer = Answer(text, version.path, f"the old result of {contents.shown(place, text)}")
                asker.answer(Question(persona.name, header, f"{cause}. {advice}", (answer,)))
                merged.memory.answered.append(asked)
    if asker.errors:
        raise SheetgenError(*asker.errors)
    return replace(roster, personas=personas, warnings=list(dict.fromkeys(warnings)))
