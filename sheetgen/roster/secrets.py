"""What is the referee's, and so never reaches a file that is for the players."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import PureWindowsPath

from sheetgen.formula.values import Value
from sheetgen.parsing.lists import split_as_formulas
from sheetgen.parsing.referee_words import is_referees_header
from sheetgen.problems import Problem, SheetgenError, did_you_mean
from sheetgen.rules.all_topics import FIELDS
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import CATALOGUES, Rulebook
from sheetgen.rules.schema.list_kinds import MutationList
from sheetgen.rules.schema.table import Table
from sheetgen.rules.tables.catalogues import MUTATIONS

NOTE = "Note"  # the catalogues' column in which a referee may well write a secret
Notes = Mapping[tuple[str, str], Value]  # by catalogue and row


def is_secret(header: str, hidden: Collection[str] = ()) -> bool:
    """Of one of our columns, or of one of the user's own, of which those in `hidden` are hidden."""
    if header in FIELDS:
        return FIELDS[header].secret
    return header in hidden or is_referees_header(header)


def check_shareable(headers: Iterable[str], shareable: Collection[str]) -> None:
    """Raises `SheetgenError` unless each of the headers that --share names is among `shareable`."""
    known = {header.casefold() for header in shareable}
    for header in headers:
        if header.casefold() not in known:
            message = "you have no column of your own with this header, or it is hidden."
            raise SheetgenError(Problem(message + did_you_mean(header, shareable), "--share", value=header))


def without_folders(portrait: str) -> str:
    """Only the picture's name, unless its path is a plain one that starts in the roster's own folder."""
    path = PureWindowsPath(portrait)  # which takes either kind of slash
    starts_elsewhere = path.anchor or ".." in path.parts or portrait.startswith("~") or ":" in portrait
    return path.name if starts_elsewhere else portrait


def without_secrets(persona: Persona, secret_columns: Collection[str]) -> Persona:
    """A player persona as her player may see her. A referee persona is all the referee's anyway."""
    secret_cells = [header for header in persona.cells if FIELDS[header].secret]
    own = {header: value for header, value in persona.own.items() if header not in secret_columns}
    if not persona.player or (not secret_cells and len(own) == len(persona.own)):
        return persona
    return replace(persona.changed(dict.fromkeys(secret_cells, "")), own=own)


def open_rules(
    rulebook: Rulebook, personas: Iterable[Persona], shared_rows: Collection[tuple[str, str]]
) -> Rulebook:
    """Without the catalogue rows that the referee added and none of these personas uses."""
    added = {
        (table.name, row)
        for table in CATALOGUES
        for name, row in rulebook.differences
        if name == table.name and row not in table.names
    }
    secret = added.difference(shared_rows)
    if not secret:
        return rulebook
    used = {(table, row.casefold()) for persona in personas for table, row in _named_rows(persona)}
    secret = {(table, row) for table, row in secret if (table, row.casefold()) not in used}
    return Rulebook({key: cells for key, cells in rulebook.differences.items() if key not in secret})


def with_notes(rulebook: Rulebook, notes: Notes) -> Rulebook:
    """With these under Note in the catalogues, in place of any that were typed there."""
    rules = dict(rulebook.differences)
    for row, cells in rulebook.differences.items():
        if cells and cells.get(NOTE):
            others = {label: value for label, value in cells.items() if label != NOTE}
            rules[row] = others | ({NOTE: notes[row]} if row in notes else {})
    return Rulebook(rules)


def _named_rows(persona: Persona) -> Iterable[tuple[str, str]]:
    for header in persona.cells:
        kind = FIELDS[header].kind
        table = MUTATIONS if isinstance(kind, MutationList) else kind.accepts
        if isinstance(table, Table):
            text = persona.text(header)
            for item in (text, *split_as_formulas(text)):
                # Brackets after a name may be her own note.
                yield from ((table.name, name) for name in (item, item.rpartition(" (")[0]))
