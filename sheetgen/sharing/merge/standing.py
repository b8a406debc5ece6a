"""A persona's EXPS, hit points and level as they stand in a merge, where a blank cell has its default."""

from sheetgen.formula.values import Value
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.persona import Persona
from sheetgen.rules.topics.levels import LEVEL_FIELD
from sheetgen.sharing.merge.contents import EXPS, Place
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.tallies import whole_number


def number(merged: Merged, place: Place, text: str | None = None) -> int:
    """Her EXPS or her HPS, as merged or else with this `text` in the cell. 0 if she has none."""
    id, column = place
    if text is None:
        text = merged.text(place)
    plain = whole_number(text)
    if plain is not None:
        return plain
    persona = _persona(merged, id, {column: text})
    return int((persona.exps if column == EXPS else persona.hps) or 0)


def level(merged: Merged, id: str, exps: int) -> int:
    """The level that these EXPS give her, whatever is typed under Level."""
    return _persona(merged, id, {EXPS: exps, LEVEL_FIELD.header: ""}).level or 0


def _persona(merged: Merged, id: str, changes: dict[str, Value]) -> Persona:
    typed = {**merged.values.get(id, {}), **changes}
    inputs = {header: value for header, value in typed.items() if header in FIELDS and value != ""}
    cells = merged.tidier.tidy(inputs, live=False, hints=False).cells
    return Persona(cells, merged.rulebook.program.run(cells))
