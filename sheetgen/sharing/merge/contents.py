"""All that a file holds, in the one shape that is compared and merged: subjects, with cells by column.

A subject is a persona (by her id), a row of the rules, or one of COLUMNS, HIDDEN and PLANS. An own column
goes by a key, which stays the same when its header changes.
"""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any

from sheetgen.fights.plans import FightPlan, Plans
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.parsing.cells import Formatted
from sheetgen.problems import quoted
from sheetgen.rules.rulebook import CATALOGUES, TABLES, Differences
from sheetgen.rules.schema.table import Table
from sheetgen.rules.topics import body, description, identity, levels

NAME, PLAYER, PORTRAIT = identity.NAME.header, identity.PLAYER_FIELD.header, description.PORTRAIT.header
EXPS, HPS = levels.EXPS.header, body.HPS.header
COLUMNS, HIDDEN, PLANS = "|columns", "|hidden", "|plans"
EXISTS = "|exists"  # filled for as long as a persona or an added catalogue row is there
REMOVED = "|removed"  # filled for a row of the book's that is taken out
GAINED = "|gained"  # the awards on a persona's page, which her EXPS include
YES = "yes"

_OWN = "+"
_EMPTIED = "(blank)"
_TABLES = {table.name: table for table in (*TABLES, *CATALOGUES)}

Place = tuple[str, str]  # a subject and a column
Values = dict[str, Any]  # one subject's filled cells
Texts = dict[str, str]  # the same as text
Contents = dict[str, Texts]
Changes = dict[Place, str]  # the new text of each cell


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def own_key(header: str) -> str:
    """A digest, since the group's workbook must not show what a column was once called."""
    return _OWN + digest(header.casefold())


def is_own(column: str) -> bool:
    return column.startswith(_OWN)


def is_persona(subject: str) -> bool:
    return "|" not in subject


def personas_in(contents: Contents) -> Contents:
    return {subject: texts for subject, texts in contents.items() if is_persona(subject)}


def text_at(contents: Contents, place: Place) -> str:
    return contents.get(place[0], {}).get(place[1], "")


def text_of(value: Value | Plans) -> str:
    """The same before and after a spreadsheet program, which keeps 15 digits, has saved it."""
    if isinstance(value, Plans):
        return "; ".join([*map(_fight_text, value.fights), *(f"with {name}" for name in value.party)])
    if isinstance(value, Formatted):
        value = value.number or value
    return str(value) if isinstance(value, str | int) else f"{float(value):.14g}"


def _fight_text(fight: FightPlan) -> str:
    foes = ", ".join(f"{name} x{as_text(count) or 1}" for name, count in fight.foes)
    return f"{fight.name}: {foes}" + (f", {apart} apart" if (apart := as_text(fight.apart)) else "")


def as_texts(values: Mapping[str, Values]) -> Contents:
    return {
        subject: {column: text for column, value in cells.items() if (text := text_of(value))}
        for subject, cells in values.items()
    }


def changes_between(before: Contents, after: Contents) -> Changes:
    """A persona or a catalogue row that is gone is one change, at EXISTS."""
    changes = {}
    for subject in after | before:
        old, new = before.get(subject, {}), after.get(subject, {})
        if EXISTS in old and not new:
            changes[subject, EXISTS] = ""
        elif old != new:
            differing = (column for column in new | old if old.get(column) != new.get(column))
            changes |= {(subject, column): new.get(column, "") for column in differing}
    return changes


def persona_values(cells: Mapping[str, Value], own: Mapping[str, Value], keys: Mapping[str, str]) -> Values:
    """`keys` are by header."""
    return {EXISTS: YES, **cells, **{keys[header]: value for header, value in own.items()}}


def other_values(
    keys: Mapping[str, str], hidden: Iterable[str], house_rules: Differences, plans: Plans
) -> dict[str, Values]:
    """Every subject but the personas."""
    values: dict[str, Values] = {
        COLUMNS: {key: header for header, key in keys.items()},
        HIDDEN: {keys[header]: YES for header in hidden},
        PLANS: {PLANS: plans} if text_of(plans) else {},
    }
    for (name, row), cells in house_rules.items():
        added = {} if row in _TABLES[name].names else {EXISTS: YES}
        labelled = {label: _EMPTIED if value is BLANK else value for label, value in (cells or {}).items()}
        values[f"{name}|{row}"] = {REMOVED: YES} if cells is None else added | labelled
    return values


def rule_row(subject: str) -> tuple[Table, str] | None:
    name, _, row = subject.partition("|")
    return (_TABLES[name], row) if row and name in _TABLES else None


def house_rules_in(values: Mapping[str, Values]) -> Differences:
    differences: dict[tuple[str, str], Values | None] = {}
    for subject, cells in values.items():
        if cells and (found := rule_row(subject)):
            labelled = {label: BLANK if value == _EMPTIED else value for label, value in cells.items()}
            labelled.pop(EXISTS, None)
            differences[found[0].name, found[1]] = None if REMOVED in cells else labelled
    return differences


def describe(place: Place, *contents: Contents) -> tuple[str, str]:
    """What a message calls a cell's subject and its column, by the first of `contents` that has them."""

    def first(at: Place) -> str:
        return next(filter(None, (text_at(known, at) for known in contents)), "")

    subject, column = place
    header = first((COLUMNS, column)) if is_own(column) else "" if column.startswith("|") else column
    if found := rule_row(subject):
        return f"{found[0].title}, {found[1]}", header
    if is_persona(subject):
        return first((subject, NAME)) or "a persona with no name", header
    return ("Encounter", "") if subject == PLANS else (f"Column {header}", "")


def shown(place: Place, text: str) -> str:
    """What a message calls a cell's text."""
    subject, column = place
    if column in (EXISTS, REMOVED):
        return "kept" if bool(text) is (column == EXISTS) else "deleted"
    if subject == HIDDEN:
        return "hidden" if text else "not hidden"
    if not text:
        return "the book's" if (found := rule_row(subject)) and found[1] in found[0].names else "blank"
    if text.isascii() and text.isdigit() and text[0] != "0" and len(text) < 16:
        return f"{int(text):,}"
    return text if text.lstrip("-").replace(".", "", 1).isdigit() else quoted(text)
