"""Takes the snapshot of an old workbook to the present format, and to today's book."""

from collections.abc import Mapping
from dataclasses import replace

from sheetgen.formula.values import BLANK, Value
from sheetgen.parsing.text import squash
from sheetgen.roster.snapshot import ID_HEADER, Record, Snapshot
from sheetgen.rules.rulebook import Differences, Rulebook, differences
from sheetgen.workbook.formats.current import CURRENT
from sheetgen.workbook.formats.record import Format, recorded

# By format, the new inputs that are only printed. An own column of such a name is simply taken over.
_ADOPTED = {2: {"Species", "Age", "Hite", "Wate", "Gifts", "Referee Notes"}}


def format_of(number: int) -> Format:
    return CURRENT if number == CURRENT.number else recorded(number)


def migrated(snapshot: Snapshot, written: Format | None = None) -> Snapshot:
    """`written` has the tables that its house rules are differences from, if not its format's own."""
    old = written or format_of(snapshot.format or CURRENT.number)
    if old is CURRENT:
        return snapshot
    for number in range(old.number + 1, CURRENT.number + 1):
        snapshot = _clear_of_new_headers(snapshot, format_of(number), _ADOPTED.get(number, set()))
    house_rules = _against_new_book(snapshot.house_rules, old, CURRENT)
    return replace(snapshot, format=CURRENT.number, house_rules=house_rules, outdated=True)


def _clear_of_new_headers(snapshot: Snapshot, new: Format, adoptable: set[str]) -> Snapshot:
    """An own column whose header has become ours is adopted, or stays the user's as "Armour (own)"."""
    ours = {squash(text): header for text, header in new.roster.spellings.items()}
    ours |= {squash(header): header for header in (*new.roster.results, ID_HEADER)}
    adopted: dict[str, str] = {}
    renamed: dict[str, str] = {}
    taken = {header.casefold() for header in snapshot.own_columns}
    for own in snapshot.own_columns:
        if (header := ours.get(squash(own))) is None:
            continue
        # A hidden column is the referee's secret, and would be printed if it were ours.
        if header in adoptable - {*adopted.values()} and own not in snapshot.hidden_columns:
            adopted[own] = header
            continue
        # The mark follows the header, since a first word such as GM also keeps a column secret.
        name = f"{own} (own)"
        while name.casefold() in taken:
            name += " (own)"
        renamed[own] = name
        taken.add(name.casefold())

    def changed(record: Record) -> Record:
        return replace(
            record,
            cells=record.cells | {adopted[own]: value for own, value in record.own.items() if own in adopted},
            own={renamed.get(own, own): value for own, value in record.own.items() if own not in adopted},
            spellings={**record.spellings, **{now: was for was, now in (adopted | renamed).items()}},
        )

    return replace(
        snapshot,
        records=[changed(record) for record in snapshot.records],
        own_columns=[renamed.get(own, own) for own in snapshot.own_columns if own not in adopted],
        hidden_columns=[renamed.get(own, own) for own in snapshot.hidden_columns],
    )


def _against_new_book(house_rules: Differences, old: Format, new: Format) -> Differences:
    """What the group changed still holds. All that they left alone follows the new book."""
    old_tables = {table.name: table for table in old.tables}
    found: dict[tuple[str, str], Mapping[str, Value] | None] = {}
    for table in new.tables:
        names = {name.lower(): name for name in table.names}
        changes: dict[tuple[str, str], Mapping[str, Value] | None] = {}
        # Removals go first, since a name that was only respelt is both removed and added.
        for (of, name), cells in sorted(house_rules.items(), key=lambda change: change[1] is not None):
            if of != table.name:
                continue
            if cells is not None and name not in old_tables[of].names:
                # A row that they added stays wholly theirs, even if the book now has one of that name.
                cells = dict.fromkeys(list(table.columns)[1:], BLANK) | dict(cells)
            changes[of, names.get(name.lower(), name)] = cells
        found |= differences(table, Rulebook(changes).rows(table))
    return found
