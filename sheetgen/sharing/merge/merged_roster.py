"""A finished merge as a `Roster`, which also knows what of it the group already has."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetgen.formula.values import as_text
from sheetgen.problems import Problem, SheetgenError
from sheetgen.roster.assembling import assemble, holds_secrets, named_as_referees
from sheetgen.roster.roster import Roster
from sheetgen.roster.secrets import is_secret
from sheetgen.roster.snapshot import Snapshot
from sheetgen.rules.rulebook import CATALOGUES, TABLES, Rulebook
from sheetgen.rules.schema.table import Table
from sheetgen.sharing.memory.memory import NOTES, SHARED
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import COLUMNS, PLANS, PLAYER
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.questions import Asker
from sheetgen.sharing.merge.stale_results import without_stale_results
from sheetgen.sharing.merge.versions import UNKNOWN_PLAYER, Kind


def roster_of(
    merged: Merged, snapshots: Sequence[Snapshot], asker: Asker, first_level_bonus: bool = True
) -> Roster:
    """`snapshots` are the files that were merged, in the order given."""
    has_several_files = len(snapshots) > 1
    rules = Rulebook(contents.house_rules_in(merged.values))
    if has_several_files:
        _refuse_clashing_rules(rules, snapshots)

    roster = assemble(merged.records, snapshots, rules, first_level_bonus)
    ids = [record.id for record in merged.records]
    names = {id: persona.name for id, persona in zip(ids, roster.personas, strict=True)}
    notes_are_shared = merged.memory.sharing.get(NOTES, SHARED) == SHARED
    roster = replace(
        roster,
        ids=ids,
        warnings=[*merged.warnings, *roster.warnings, *_unknown_players(merged, roster)],
        notices=[*merged.notices, *roster.notices],
        own_columns=list(merged.own_columns.values()),
        hidden_columns=merged.hidden_columns,
        private_columns=_private_columns(merged),
        group_columns=_columns_that_the_group_has(merged),
        paper=merged.memory.paper if merged.main.memory else "",
        templates=merged.memory.templates,
        shared_rows=_rows_that_the_group_has(merged),
        shared_notes=None if notes_are_shared else {},
        own_tabs=[(merged.main.path, tab) for tab in merged.main.snapshot.own_tabs],
        plans=merged.plans(names),
        plans_file=str(merged.origin((PLANS, PLANS)).path),
        prefer=asker.prefer,
    )
    if has_several_files:
        roster = without_stale_results(roster, merged, asker)
    if has_several_files or merged.main.kind is Kind.REFEREES or holds_secrets(roster):
        return named_as_referees(roster)
    return roster


def _unknown_players(merged: Merged, roster: Roster) -> Iterator[Problem]:
    for persona, record in zip(roster.personas, merged.records, strict=True):
        if persona.player == UNKNOWN_PLAYER:
            message = f"{persona.name} was made in the group's workbook. Fill in who plays her."
            yield record.problem(PLAYER, message, "")


def _private_columns(merged: Merged) -> list[str]:
    """Those that the referee has kept back, or has yet to decide on."""
    private = []
    for key, header in merged.own_columns.items():
        is_open = header.casefold() in merged.memory.open_headers
        if merged.memory.sharing.get(key, SHARED) != SHARED and not is_open:
            private.append(header)
    return private


def _columns_that_the_group_has(merged: Merged) -> list[str]:
    """One that sounds secret counts only if a player made it, or the referee has shared it by that name."""
    found = []
    for key, header in merged.own_columns.items():
        is_shared = merged.main.kind is Kind.GROUPS and key in merged.main.texts[COLUMNS]
        is_shared = is_shared or merged.memory.sharing.get(key) == SHARED
        if header.casefold() in merged.memory.open_headers or (is_shared and not is_secret(header)):
            found.append(header)
    return found


def _rows_that_the_group_has(merged: Merged) -> set[tuple[str, str]]:
    """Each row of the rules, by its table and its name."""
    subjects = [subject for subject, state in merged.memory.sharing.items() if state == SHARED]
    for version in merged.versions:
        if version.kind is Kind.GROUPS:
            subjects += [
                subject for subject, texts in version.texts.items() if texts == merged.texts.get(subject)
            ]
    rule_rows = filter(None, map(contents.rule_row, subjects))
    return {(table.name, row) for table, row in rule_rows}


def _refuse_clashing_rules(rules: Rulebook, snapshots: Sequence[Snapshot]) -> None:
    """Each file's house rules may be sound, and yet not go together."""
    edited_tables = {name for name, _ in rules.differences}
    clashes: list[Problem] = []
    for table in (*TABLES, *CATALOGUES):
        if table.name in edited_tables:
            clashes += _clashes_in(table, rules)
    if clashes:
        raise SheetgenError(*clashes, *(error for snapshot in snapshots for error in snapshot.errors))


def _clashes_in(table: Table, rules: Rulebook) -> Iterator[Problem]:
    rows = rules.rows(table)
    for row, column, expected in table.faults(rows):
        message = f"with the house rules of all the files together, expected {expected}. Make them alike."
        value = as_text(rows[row][column])
        yield Problem(message, table.title, column=table.headings[column].label, value=value)
    if not table.catalogue:
        return
    for name, times in Counter(as_text(row[0]).lower() for row in rows).items():
        if times > 1:
            message = "is in two files, with different capitals. Make them alike."
            yield Problem(message, table.title, value=name)
