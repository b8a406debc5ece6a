"""The cells of a page that a player types in, with their dropdowns, limits and help."""

from collections.abc import Mapping, Sequence

from sheetgen.formula.limits import Limits
from sheetgen.formula.values import BLANK
from sheetgen.parsing.other_names import GENERA
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.topics import abilities, body, identity, levels
from sheetgen.rules.topics.weapons import WEAPON_SLOTS
from sheetgen.workbook.file.tab import Tab, as_number
from sheetgen.workbook.page.cells import GAINED, HITS, OWN, Line, Page
from sheetgen.workbook.page.lists import list_of

_HELP = {
    identity.PLAYER_FIELD.header: "Your own name.",
    body.HPS.header: "Her hit points before those under Hits. Blank is all of them.",
    levels.EXPS.header: "Her experience points until now. Do not type an award here: it goes under Gained.",
    GAINED: "One award in each cell. It counts at once.",
    OWN: "Type a name, such as Credits or Ammunition, and its value beside it.",
}
_HITS_IS_FULL = "Hits is full. Add this wound to one above, as in =7+12."
_WEAPON_FIELDS = {field for weapon in WEAPON_SLOTS for field in weapon.fields.all}
_OFFERED = {identity.GENUS: GENERA, abilities.FIELD: abilities.NAMES}  # any other text is accepted too


def write(tab: Tab, page: Page, dropdowns: Mapping[Field, str]) -> None:
    """`dropdowns` has the defined name of the list for each field that names a row of a catalogue."""
    own_values = {value for _, value in page.inputs[OWN]}
    for place, cell in page.cells.items():
        if cell.header:
            value = as_number(cell.value) if place in own_values else cell.value
            tab.put(*place, value, cell.style, cell.span, cell.rows)

    _guide_tallies(tab, page)
    spare = [line for line in page.inputs[OWN] if page.cells[line[0]].value is BLANK]
    tab.explain(_column(spare), "Anything else", _HELP[OWN])
    _guide_weapons(tab, page, dropdowns)
    for header in page.inputs:
        if header in FIELDS and FIELDS[header] not in _WEAPON_FIELDS:
            # Lines that go on under another label get no help, which on a phone would cover them.
            _guide_field(tab, FIELDS[header], header, page.blocks_of(header)[0], dropdowns)


def _column(lines: Sequence[Line]) -> str:
    return f"{lines[0][0]}:{lines[-1][0]}"


def _guide_tallies(tab: Tab, page: Page) -> None:
    [awards] = page.inputs[GAINED]
    tab.explain(f"{awards[0]}:{awards[-1]}", GAINED, _HELP[GAINED])
    # Hits has no help, which would pop up over her figures whenever the page opened.
    tab.refuse(_column(page.inputs[HITS][-1:]), _HITS_IS_FULL)


def _guide_weapons(tab: Tab, page: Page, dropdowns: Mapping[Field, str]) -> None:
    """The four slots share each column's dropdown and help."""
    for fields in zip(*(weapon.fields.all for weapon in WEAPON_SLOTS), strict=True):
        lines = [page.inputs[field.header][0] for field in fields]
        _guide_field(tab, fields[0], fields[0].header.removesuffix(" 1"), lines, dropdowns)


def _guide_field(
    tab: Tab, field: Field, title: str, lines: Sequence[Line], dropdowns: Mapping[Field, str]
) -> None:
    kind = list_of(field)
    help = kind.help if kind else _HELP.get(field.header, field.help)
    enforced = field.kind.enforced and not kind and field not in _OFFERED
    tab.accept(_column(lines), _choices(field, dropdowns), enforced, (title, help))


def _choices(field: Field, dropdowns: Mapping[Field, str]) -> Limits | Sequence[str] | str | None:
    accepts = field.kind.accepts
    if isinstance(accepts, Limits):
        return accepts
    if field in dropdowns:
        return dropdowns[field]
    names = accepts if isinstance(accepts, tuple) else _OFFERED.get(field)
    return sorted(names, key=str.casefold) if names else None
