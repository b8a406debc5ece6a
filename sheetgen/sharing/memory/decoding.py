"""Reads a memory of any format, and migrates it as its workbook is migrated."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from sheetgen.fights.plans import Plans
from sheetgen.formula.values import exact
from sheetgen.roster.snapshot import Record, Snapshot
from sheetgen.rules.rulebook import CATALOGUES, TABLES, Rulebook, differences
from sheetgen.sharing.memory.memory import SHARED, Copy, Memory, from_json
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import (
    COLUMNS,
    EXISTS,
    HIDDEN,
    PLANS,
    REMOVED,
    YES,
    Contents,
    Place,
    Values,
)
from sheetgen.sharing.merge.matching import player

# A cell of format 2 is a list: its text, its mark, who typed it, the marks before it, and those handed out.
_TEXT, _MARK, _AUTHOR, _PAST, _HANDED_OUT = range(5)
_BY_THE_GROUP = 2
_Cells = dict[Place, list[Any]]


def decode(text: str | None, outdated: bool = False) -> Memory | None:
    """None when there is no memory, or none that can be used."""
    try:
        data = json.loads(text or "")
        if (format := data.pop("format", 2)) == 2:
            return _from_format_2(data)
        memory = from_json(data)
        return replace(memory, base=_migrated(memory.base, format)) if outdated else memory
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


def _migrated(old: Contents, format: int) -> Contents:
    from sheetgen.workbook.formats.migrations import format_of, migrated  # openpyxl is slow to import

    headers = old.get(COLUMNS, {})
    records = [
        Record(
            Path(),
            0,
            {column: text for column, text in texts.items() if not contents.is_own(column)},
            {headers[column]: text for column, text in texts.items() if column in headers},
            id=subject,
        )
        for subject, texts in contents.personas_in(old).items()
    ]
    rules: dict[str, Values] = {}
    for table in format_of(format).tables:
        numeric = {heading.label for heading in table.headings if heading.numeric}
        for subject in (subject for subject in old if subject.startswith(f"{table.name}|")):
            rules[subject] = {
                label: exact(float(text)) if label in numeric and text[-1].isdigit() else text
                for label, text in old[subject].items()
            }
    hidden = [header for key, header in headers.items() if key in old.get(HIDDEN, ())]
    house_rules = contents.house_rules_in(rules)
    new = migrated(Snapshot(Path(), records, [*headers.values()], hidden, (), format, house_rules))

    # A house rule that the book has since adopted is no longer one.
    rulebook = Rulebook(new.house_rules)
    tables = (differences(table, rulebook.rows(table)) for table in (*TABLES, *CATALOGUES))
    house_rules = {row: cells for table in tables for row, cells in table.items()}
    kept = {header: key for key, header in headers.items() if format > 2}
    keys = {header: kept.get(header) or contents.own_key(header) for header in new.own_columns}
    values = {record.id: contents.persona_values(record.cells, record.own, keys) for record in new.records}
    values |= contents.other_values(keys, new.hidden_columns, house_rules, Plans())
    return contents.as_texts(values) | {PLANS: old.get(PLANS, {})}


def _from_format_2(data: dict[str, Any]) -> Memory:
    state = _cells(data["state"], {})
    headers = {column: cell for (subject, column), cell in state.items() if subject == COLUMNS}

    def migrated(cells: _Cells) -> Contents:
        old: Contents = {}
        columns = {(COLUMNS, column): headers[column] for _, column in cells if column in headers}
        for (subject, column), cell in (columns | cells).items():
            if text := cell[_TEXT]:
                column = PLANS if subject == PLANS else REMOVED if text == "(removed)" else column
                old.setdefault(subject, {})[column] = YES if column == REMOVED else text
        return _migrated(old, 2)

    def changes(cells: _Cells) -> dict[Place, str]:
        """In `cells`, a blank is a change too."""
        filled = migrated(cells)
        texts = {place: [cell[_TEXT] or "0"] for place, cell in cells.items() if cell[_TEXT] is not None}
        return {
            (subject, column): contents.text_at(filled, (subject, column))
            for subject, column in contents.changes_between({}, migrated(texts))
            if (subject, column) in cells or (column != EXISTS and subject != COLUMNS)
        }

    base, sources, copies = migrated(state), {}, []
    for key, edits in data["sources"].items():
        cells = _cells(edits, state)
        if "." in key:  # a roster file
            sources[key] = migrated(cells)
        elif any(cell[_AUTHOR] == _BY_THE_GROUP for cell in cells.values()):
            copies.append(
                Copy(
                    "", 0, {place: [(0, text)] for place, text in changes(cells).items()}, marks=_marks(cells)
                )
            )
    handed_out = migrated({place: cell for place, cell in state.items() if cell[_HANDED_OUT]})
    number = sum(1 + len(cell[_PAST].split()) for cell in state.values())
    everyone = (base, *sources.values())
    return Memory(
        base,
        data["shared"],
        number,
        contents.digest(number, base),
        data["origins"],
        sorted({subject for known in everyone for subject, texts in known.items() if player(texts)}),
        _marks(state, with_past=True),
        set(changes({place: cell for place, cell in state.items() if cell[_AUTHOR]})),
        sources,
        copies=copies,
        taken=data["taken_in"],
        sharing=dict.fromkeys([*handed_out[COLUMNS], *filter(contents.rule_row, handed_out)], SHARED),
    )


def _cells(subjects: dict[str, dict[str, Any]], state: _Cells) -> _Cells:
    """A cell that is just as in the state was written as null."""
    return {
        (subject, column): cell or state[subject, column]
        for subject, cells in subjects.items()
        for column, cell in cells.items()
    }


def _marks(cells: _Cells, with_past: bool = False) -> list[str]:
    return [
        contents.digest(place, mark)
        for place, cell in cells.items()
        for mark in (cell[_MARK], *(cell[_PAST].split() if with_past else ()))
    ]
