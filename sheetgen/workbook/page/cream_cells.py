"""The cells of a page that a player types in, with their dropdowns, limits and help."""

from collections.abc import Mapping

from sheetgen.formula.limits import Limits
from sheetgen.formula.values import BLANK
from sheetgen.parsing.other_names import GENERA
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.topics import abilities, body, identity, levels
from sheetgen.workbook.file.tab import Tab, as_number
from sheetgen.workbook.page.cells import GAINED, OWN, Page
from sheetgen.workbook.page.lists import list_of

_AWARD = Limits(-999_999_999, 999_999_999)
_HELP = {
    identity.PLAYER_FIELD.header: "Your own name.",
    body.HPS.header: "Type the hit points that she has left, not the damage. Blank is all of them.",
    levels.EXPS.header: "Her experience points until now. Do not type an award here: it goes under Gained.",
    GAINED: "One award in each cell. It counts at once.",
    OWN: "Type a name, such as Credits or Ammunition, and its value beside it.",
}
_OFFERED = {identity.GENUS: GENERA, abilities.FIELD: abilities.NAMES}  # any other text is accepted too


def write(tab: Tab, page: Page, dropdowns: Mapping[Field, str]) -> None:
    own_values = {line[1] for line in page.inputs[OWN]}
    for place, cell in page.cells.items():
        if cell.header:
            value = as_number(cell.value) if place in own_values else cell.value
            tab.put(*place, value, cell.style, cell.span, cell.rows)
    for header, lines in page.inputs.items():
        first, last = lines[0], lines[-1]
        if header == GAINED:
            tab.accept(f"{first[0]}:{first[-1]}", _AWARD, help=(GAINED, _HELP[GAINED]))
        elif header == OWN:
            spare = [label for label, _ in lines if page.cells[label].value is BLANK]
            tab.explain(f"{spare[0]}:{spare[-1]}", "Anything else", _HELP[OWN])
        else:
            field, kind = FIELDS[header], list_of(FIELDS[header])
            accepts = field.kind.accepts
            choices = accepts if isinstance(accepts, Limits | tuple) else dropdowns.get(field)
            enforced = field.kind.enforced and not kind and field not in _OFFERED
            help = header, kind.help if kind else _HELP.get(header, field.help)
            tab.accept(f"{first[0]}:{last[0]}", choices or _OFFERED.get(field), enforced, help)
            for at, (_, limits) in enumerate(kind.figures if kind else (), 1):
                tab.accept(f"{first[at]}:{last[at]}", limits)
