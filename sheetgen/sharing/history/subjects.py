"""All that a file holds, in the one shape that is merged: subjects, each with cells by column.

A subject is a persona (by her id), a row of the rules, or one of COLUMNS, HIDDEN and PLANS.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from sheetgen.fights.plans import Plans
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.parsing.cells import Formatted
from sheetgen.problems import quoted
from sheetgen.rules.rulebook import CATALOGUES, TABLES, Differences
from sheetgen.rules.schema.table import Table
from sheetgen.rules.topics import description, identity
from sheetgen.sharing.history.versions import Cells, State

NAME, PLAYER, PORTRAIT = identity.NAME.header, identity.PLAYER_FIELD.header, description.PORTRAIT.header
COLUMNS, HIDDEN, PLANS = "|columns", "|hidden", "|plans"
REFEREES_PLANS, GROUPS_PLANS = "referee", "group"
# The cell that is filled for as long as a persona or an added catalogue row is there.
EXISTS, YES = "|exists", "yes"

_OWN = "+"
_EMPTIED, _REMOVED = "(blank)", "(removed)"
_TABLES = {table.name: table for table in (*TABLES, *CATALOGUES)}

Values = dict[str, Any]


def own_key(header: str) -> str:
    return _OWN + header.casefold()


def is_own(column: str) -> bool:
    return column.startswith(_OWN)


def is_persona(subject: str) -> bool:
    return "|" not in subject


def is_deleted(cells: Cells) -> bool:
    return EXISTS in cells and not cells[EXISTS].text


def living_personas(state: State) -> dict[str, dict[str, str]]:
    """The text of each one's filled cells."""
    return {
        subject: {column: cell.text for column, cell in cells.items() if cell.text}
        for subject, cells in state.items()
        if is_persona(subject) and EXISTS in cells and cells[EXISTS].text
    }


def text_of(value: Value | Plans) -> str:
    """The same before and after a spreadsheet program, which keeps 15 digits, has saved it."""
    if isinstance(value, Plans):
        fights = (
            f"{fight.name}: {', '.join(f'{name} x{as_text(count) or 1}' for name, count in fight.foes)}"
            for fight in value.fights
        )
        return "; ".join([*fights, *(f"with {name}" for name in value.party)])
    if isinstance(value, Formatted):
        value = value.number or value
    return str(value) if isinstance(value, str | int) else f"{float(value):.14g}"


def persona_values(cells: Mapping[str, Value], own: Mapping[str, Value]) -> Values:
    return {EXISTS: YES, **cells, **{own_key(header): value for header, value in own.items()}}


def column_values(headers: Iterable[str], hidden: Iterable[str]) -> dict[str, Values]:
    return {
        COLUMNS: {own_key(header): header for header in headers},
        HIDDEN: {own_key(header): YES for header in hidden},
    }


def rule_values(differences: Differences) -> dict[str, Values]:
    """A removed row has every cell marked, so that its removal meets any edit of it."""
    subjects: dict[str, Values] = {}
    for (name, row), cells in differences.items():
        table = _TABLES[name]
        values: Values = {} if row in table.names else {EXISTS: YES}
        for label, value in (dict.fromkeys(table.columns, _REMOVED) if cells is None else cells).items():
            values[label] = _EMPTIED if value is BLANK else value
        subjects[rule_subject(name, row)] = values
    return subjects


def rule_subject(table: str, row: str) -> str:
    return f"{table}|{row}"


def rule_row(subject: str) -> tuple[Table, str] | None:
    name, _, row = subject.partition("|")
    return (_TABLES[name], row) if row and name in _TABLES else None


def house_rules(subjects: Mapping[str, Values]) -> Differences:
    """The reverse of `rule_values`."""
    differences: dict[tuple[str, str], Values | None] = {}
    for subject, values in subjects.items():
        if (found := rule_row(subject)) and values:
            table, row = found
            cells = {
                label: BLANK if value == _EMPTIED else value
                for label, value in values.items()
                if label != EXISTS and value != _REMOVED
            }
            differences[table.name, row] = cells if cells or EXISTS in values else None
    return differences


def filled(cells: Cells) -> Values:
    return {column: cell.value for column, cell in cells.items() if cell.text}


def title(subject: str, cells: Cells) -> str:
    """What a message calls a subject."""
    if found := rule_row(subject):
        return f"{found[0].title}, {found[1]}"
    if is_persona(subject):
        return (NAME in cells and cells[NAME].text) or "a persona with no name"
    return "Encounter" if subject == PLANS else "Roster"


def heading(subject: str, column: str, *states: State) -> str:
    """What a message calls a column."""
    if subject == PLANS:
        return "the choice of fights"
    spellings = (state[COLUMNS][column].text for state in states if column in state.get(COLUMNS, ()))
    return next(filter(None, spellings), column.removeprefix(_OWN))


def describe(subject: str, column: str, state: State) -> str:
    """A cell and what it holds, for a list in a message."""
    name, text = heading(subject, column, state), state[subject][column].text
    if subject in (COLUMNS, HIDDEN):
        change = ("the hiding of " if subject == HIDDEN else "") if text else "a change to "
        return f"{change}the column {quoted(name)}"
    if subject == PLANS:
        return "the fights on its Encounter tab"
    return f"{title(subject, state[subject])}, {name} {quoted(text) if text else 'cleared'}"
