"""A user's formula in an input cell cannot be worked out again here, so its stored result may be stale."""

from dataclasses import replace

from sheetgen.problems import Problem, SheetgenError
from sheetgen.roster.roster import Roster
from sheetgen.sharing import contents
from sheetgen.sharing.merged import Merged
from sheetgen.sharing.questions import Answer, Asker, Question


def without_stale_results(roster: Roster, merged: Merged, asker: Asker) -> Roster:
    """Such a cell of an own column is left blank. One that counts is used only if the referee says so."""
    personas, warnings = list(roster.personas), list(roster.warnings)
    keys = {header: key for key, header in merged.own_columns.items()}
    for version in merged.versions:
        records = version.snapshot.records
        if not version.snapshot.format or not any(record.formulas for record in records):
            continue
        from sheetgen.workbook.renewing.stale import stale_formulas  # openpyxl is slow to import

        base, ids = version.as_base(roster.ids), list(version.records)
        for at, typed in sorted(stale_formulas(base, roster)):
            own_keys = {header: key for key, header in version.texts[contents.COLUMNS].items()}
            place = ids[at], own_keys.get(typed, typed)
            text, persona = merged.text(place), personas[base.places[at]]
            origin = merged.origin(place)
            is_recalculated = (
                origin is not version
                and typed in origin.records[ids[at]].formulas
                and place in merged.origins
            )
            if not text or text != contents.text_at(version.texts, place) or is_recalculated:
                continue
            header = merged.describe(place)[1]
            cause = f"its formula in {version.path} reads a cell that another file has changed"
            if header in keys:
                own = {name: value for name, value in persona.own.items() if name != header}
                personas[base.places[at]] = replace(persona, own=own)
                advice = "It is left blank until that file is opened, saved and synced."
                warnings.append(Problem(f"{persona.name}, {header}: {cause}. {advice}"))
            else:
                advice = (
                    "To bring it up to date, make that change there too, or type the value over the formula."
                )
                answer = Answer(text, version.path, f"still {contents.shown(place, text)}")
                asker.answer(
                    Question(persona.name, header, f"{cause}, so its result is stale. {advice}", (answer,))
                )
    if asker.errors:
        raise SheetgenError(*asker.errors)
    return replace(roster, personas=personas, warnings=list(dict.fromkeys(warnings)))
