"""All that a file holds, in the one shape that is compared and merged: subjects, with cells by column.

A subject is a persona (by her id), a row of the rules, or one of COLUMNS, HIDDEN and PLANS. An own column
goes by a key, which stays the same when its header changes.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping
from typing import Any

from sheetgen.fights.plans import FightPlan, Plans
from sheetgen.formula.values import BLANK, Value, as_text
from sheetgen.parsing.cells import Formatted
from sheetgen.problems import quoted
from sheetgen.rules.rulebook import CATALOGUES, TABLES, Differences
from sheetgen.rules.schema.table import Table
from sheetgen.rules.topics import body, description, identity, levels

NAME = identity.NAME.header
PLAYER = identity.PLAYER_FIELD.header
PORTRAIT = description.PORTRAIT.header
EXPS = levels.EXPS.header
HPS = body.HPS.header

# The subjects that are neither personas nor rules.
COLUMNS = "|columns"  # the header of each own column, by its key
HIDDEN = "|hidden"  # filled for each own column that is hidden
PLANS = "|plans"  # the Encounter tab, as one cell in a column of the same name

# The columns that no Roster has.
EXISTS = "|exists"  # filled for as long as a persona or an added catalogue row is there
REMOVED = "|removed"  # filled for a row of the book's that is taken out
GAINED = "|gained"  # the awards on a persona's page, which her EXPS include
HITS = "|hits"  # the hits on her page, which her HPS allow for
YES = "yes"

_OWN = "+"  # begins the key of an own column
_EMPTIED = "(blank)"  # a cell of the rules that is filled in the book, and blank here
_TABLES = {table.name: table for table in (*TABLES, *CATALOGUES)}
_WHOLE_NUMBER = re.compile(r"[1-9][0-9]{0,14}")
_ANY_NUMBER = re.compile(r"-?[0-9]*\.?[0-9]+")

Place = tuple[str, str]  # a subject and a column
Values = dict[str, Any]  # one subject's filled cells
Texts = dict[str, str]  # the same as text
Contents = dict[str, Texts]  # by subject
Changes = dict[Place, str]  # the new text of each cell


def digest(*parts: object) -> str:
    """A short name for these values, from which they cannot be read."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def own_key(header: str) -> str:
    """A digest, since the group's workbook must not show what a column was once called."""
    return _OWN + digest(header.casefold())


def is_own(column: str) -> bool:
    """Whether this is the key of a column of the user's own."""
    return column.startswith(_OWN)


def is_persona(subject: str) -> bool:
    """Every other subject has a bar in its name."""
    return "|" not in subject


def personas_in(contents: Contents) -> Contents:
    """Without the other subjects."""
    return {subject: texts for subject, texts in contents.items() if is_persona(subject)}


def text_at(contents: Contents, place: Place) -> str:
    """Blank if the cell or its subject is not there."""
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
    apart = as_text(fight.apart)
    return f"{fight.name}: {foes}, {apart} apart" if apart else f"{fight.name}: {foes}"


def as_texts(values: Mapping[str, Values]) -> Contents:
    """Each filled cell as text."""
    contents: Contents = {}
    for subject, cells in values.items():
        texts = {column: text_of(value) for column, value in cells.items()}
        contents[subject] = {column: text for column, text in texts.items() if text}
    return contents


def changes_between(before: Contents, after: Contents) -> Changes:
    """The new text of each cell that differs. A persona or a catalogue row that is gone is one change."""
    changes = {}
    for subject in after | before:
        old, new = before.get(subject, {}), after.get(subject, {})
        if EXISTS in old and not new:
            changes[subject, EXISTS] = ""
        elif old != new:
            for column in new | old:
                if old.get(column) != new.get(column):
                    changes[subject, column] = new.get(column, "")
    return changes


def persona_values(cells: Mapping[str, Value], own: Mapping[str, Value], keys: Mapping[str, str]) -> Values:
    """One persona as a subject. `keys` has the key of each own column, by its header."""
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
    for (table, row), cells in house_rules.items():
        subject = f"{table}|{row}"
        if cells is None:
            values[subject] = {REMOVED: YES}
            continue
        values[subject] = {} if row in _TABLES[table].names else {EXISTS: YES}
        for label, value in cells.items():
            values[subject][label] = _EMPTIED if value is BLANK else value
    return values


def rule_row(subject: str) -> tuple[Table, str] | None:
    """The table and the row's name, if the subject is a row of the rules."""
    name, _, row = subject.partition("|")
    return (_TABLES[name], row) if row and name in _TABLES else None


def house_rules_in(values: Mapping[str, Values]) -> Differences:
    """Undoes `other_values`, for the rules."""
    differences: dict[tuple[str, str], Values | None] = {}
    for subject, cells in values.items():
        found = rule_row(subject)
        if not (found and cells):
            continue
        table, row = found
        labelled = {label: BLANK if value == _EMPTIED else value for label, value in cells.items()}
        labelled.pop(EXISTS, None)
        differences[table.name, row] = None if REMOVED in cells else labelled
    return differences


def describe(place: Place, *contents: Contents) -> tuple[str, str]:
    """What a message calls a cell's subject and its column, by the first of `contents` that has them."""
    subject, column = place
    if is_own(column):
        header = _first_text((COLUMNS, column), contents)
    else:
        header = "" if column.startswith("|") else column
    found = rule_row(subject)
    if found:
        table, row = found
        return f"{table.title}, {row}", header
    if is_persona(subject):
        return _first_text((subject, NAME), contents) or "a persona with no name", header
    if subject == PLANS:
        return "Encounter", ""
    return f"Column {header}", ""


def _first_text(place: Place, contents: Iterable[Contents]) -> str:
    texts = (text_at(known, place) for known in contents)
    return next(filter(None, texts), "")


def shown(place: Place, text: str) -> str:
    """What a message calls a cell's text. A long one is cut."""
    return _in_plain_words(place, text) or quoted(text)


def shown_in_full(place: Place, text: str) -> str:
    """The same where texts are compared, since they may differ only at the end, or in a line break."""
    return _in_plain_words(place, text) or '"' + " / ".join(text.splitlines()) + '"'


def _in_plain_words(place: Place, text: str) -> str | None:
    """None for a text that needs quotation marks."""
    subject, column = place
    if column == EXISTS:
        return "kept" if text else "deleted"
    if column == REMOVED:
        return "deleted" if text else "kept"
    if subject == HIDDEN:
        return "hidden" if text else "not hidden"
    if not text:
        return "the book's" if _is_row_of_the_book(subject) else "blank"
    if _WHOLE_NUMBER.fullmatch(text):
        return f"{int(text):,}"
    return text if _ANY_NUMBER.fullmatch(text) else None


def _is_row_of_the_book(subject: str) -> bool:
    found = rule_row(subject)
    return found is not None and found[1] in found[0].names
