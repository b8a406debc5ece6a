"""A merge becomes a `Roster`: its personas are checked, and no stale result is passed off as current."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sheetgen.formula.values import as_text
from sheetgen.problems import Problem, SheetgenError, quoted, refusal
from sheetgen.roster import limits
from sheetgen.roster.checking import PersonaReader
from sheetgen.roster.file_names import without_players
from sheetgen.roster.joining import with_distinct_names
from sheetgen.roster.roster import Roster
from sheetgen.roster.secrets import is_secret
from sheetgen.roster.snapshot import Snapshot
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import CATALOGUES, TABLES, Rulebook
from sheetgen.sharing.memory.memory import NOTES, SHARED
from sheetgen.sharing.merge import contents
from sheetgen.sharing.merge.contents import NAME, PLANS, PLAYER
from sheetgen.sharing.merge.merged import Merged
from sheetgen.sharing.merge.questions import Asker
from sheetgen.sharing.merge.versions import UNKNOWN_PLAYER, Kind
from sheetgen.sharing.stale import without_stale_results


def roster_of(
    merged: Merged, snapshots: Sequence[Snapshot], asker: Asker, first_level_bonus: bool = True
) -> Roster:
    """`snapshots` are the files that were merged, in the order given."""
    first = snapshots[0].path
    agreed = Rulebook(contents.house_rules_in(merged.values))
    rulebook = agreed if first_level_bonus else agreed.without_first_level_bonus()
    warnings = [*(warning for snapshot in snapshots for warning in snapshot.warnings), *merged.warnings]
    notices = [*(notice for snapshot in snapshots for notice in snapshot.notices), *merged.notices]
    personas = _personas(merged, snapshots, rulebook, warnings, notices)
    ids = [record.id for record in merged.records]
    sharing = merged.memory.sharing
    roster = Roster(
        personas,
        files=[snapshot.path for snapshot in snapshots],
        stem=first.resolve().name if first.is_dir() else first.stem,
        rulebook=rulebook,
        warnings=warnings,
        notices=notices,
        own_columns=list(merged.own_columns.values()),
        hidden_columns=merged.hidden_columns,
        private_columns=[
            header for key, header in merged.own_columns.items() if sharing.get(key, SHARED) != SHARED
        ],
        shared_rows={
            (row[0].name, row[1]) for row in map(contents.rule_row, _known_to_the_group(merged)) if row
        },
        shared_notes=None if sharing.get(NOTES, SHARED) == SHARED else {},
        own_tabs=[(merged.main.path, tab) for tab in merged.main.snapshot.own_tabs],
        plans=merged.plans({id: persona.name for id, persona in zip(ids, personas, strict=True)}),
        plans_file=str(merged.origin((PLANS, PLANS)).path),
        snapshots=snapshots,
        prefer=asker.prefer,
        ids=ids,
        rules_from_option=agreed != rulebook,
    )
    if snapshots[1:]:
        roster = without_stale_results(roster, merged, asker)
    is_referees = snapshots[1:] or merged.main.kind is Kind.REFEREES or _holds_secrets(roster)
    return replace(roster, stem=without_players(roster.stem)) if is_referees else roster


def _known_to_the_group(merged: Merged) -> Iterator[str]:
    yield from (subject for subject, state in merged.memory.sharing.items() if state == SHARED)
    for version in merged.versions:
        if version.kind is Kind.GROUPS:
            yield from (
                subject for subject in version.texts if version.texts[subject] == merged.texts.get(subject)
            )


def _personas(
    merged: Merged,
    snapshots: Sequence[Snapshot],
    rulebook: Rulebook,
    warnings: list[Problem],
    notices: list[Problem],
) -> list[Persona]:
    errors = [error for snapshot in snapshots for error in snapshot.errors]
    if len(merged.records) > limits.PERSONAS:
        raise refusal(snapshots[-1].path, f"with the other files, {limits.TOO_MANY_PERSONAS}")
    if not merged.records and not errors:
        raise refusal(snapshots[0].path, "there is no persona in the files that were read.")
    if snapshots[1:] and (faults := list(_faults(rulebook))):
        raise SheetgenError(*faults, *errors)
    reader = PersonaReader(rulebook)
    personas = reader.read(merged.records)
    if errors or reader.errors:
        raise SheetgenError(*errors, *reader.errors)
    warnings += reader.warnings
    notices += reader.notices
    named = with_distinct_names(personas)
    for typed, persona, record in zip(personas, named, merged.records, strict=True):
        if persona.name != typed.name:
            message = f"another persona has this name, so this one is {quoted(persona.name)}."
            warnings.append(record.problem(NAME, message, typed.name))
        if persona.cr_needs:
            message = f"has no CR. Fill in {persona.cr_needs} to give her one."
            warnings.append(record.problem(NAME, message, persona.name))
        if persona.player == UNKNOWN_PLAYER:
            message = f"{persona.name} was made in the group's workbook. Fill in who plays her."
            warnings.append(record.problem(PLAYER, message, ""))
    return named


def _holds_secrets(roster: Roster) -> bool:
    headers = {*roster.own_columns, *(header for persona in roster.personas for header in persona.cells)}
    has_foes = not all(persona.player for persona in roster.personas)
    return has_foes or any(is_secret(header, roster.hidden_columns) for header in headers)


def _faults(rulebook: Rulebook) -> Iterator[Problem]:
    """Each file's house rules may be sound, and yet not go together."""
    edited = {name for name, _ in rulebook.differences}
    for table in (table for table in (*TABLES, *CATALOGUES) if table.name in edited):
        rows = rulebook.rows(table)
        for at, index, expected in table.faults(rows):
            message = f"with the house rules of all the files together, expected {expected}. Make them alike."
            yield Problem(
                message, table.title, column=table.headings[index].label, value=as_text(rows[at][index])
            )
        names = Counter(as_text(row[0]).lower() for row in rows if table.catalogue)
        for name in (name for name, times in names.items() if times > 1):
            yield Problem(
                "is in two files, with different capitals. Make them alike.", table.title, value=name
            )
