"""Records become a `Roster`: each persona is checked, and is given a name that no other has."""

from collections.abc import Sequence
from dataclasses import replace

from sheetgen.problems import Problem, SheetgenError, quoted, refusal
from sheetgen.roster import limits
from sheetgen.roster.checking import PersonaReader
from sheetgen.roster.file_names import without_players
from sheetgen.roster.joining import with_distinct_names
from sheetgen.roster.roster import Roster
from sheetgen.roster.snapshot import Record, Snapshot
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import Rulebook
from sheetgen.rules.topics.identity import NAME


def roster_of_file(snapshot: Snapshot, first_level_bonus: bool = True) -> Roster:
    """The roster in a file that sheetgen did not write, such as a CSV. It is always the referee's."""
    roster = assemble(snapshot.records, [snapshot], Rulebook(), first_level_bonus)
    roster = replace(
        roster,
        own_columns=snapshot.own_columns,
        hidden_columns=snapshot.hidden_columns,
        own_tabs=[(snapshot.path, tab) for tab in snapshot.own_tabs],
        plans_file=str(snapshot.path),
    )
    return named_as_referees(roster)


def assemble(
    records: Sequence[Record], snapshots: Sequence[Snapshot], rules: Rulebook, first_level_bonus: bool
) -> Roster:
    """The personas of `records`, which come from `snapshots`. Raises `SheetgenError` with every error."""
    first_file = snapshots[0].path
    file_errors = [error for snapshot in snapshots for error in snapshot.errors]
    if len(records) > limits.PERSONAS:
        raise refusal(snapshots[-1].path, f"with the other files, {limits.TOO_MANY_PERSONAS}")
    if not records and not file_errors:
        raise refusal(first_file, "there is no persona in the files that were read.")

    rulebook = rules if first_level_bonus else rules.without_first_level_bonus()
    reader = PersonaReader(rulebook)
    as_typed = reader.read(records)
    if file_errors or reader.errors:
        raise SheetgenError(*file_errors, *reader.errors)

    personas = with_distinct_names(as_typed)
    warnings = [warning for snapshot in snapshots for warning in snapshot.warnings] + reader.warnings
    notices = [notice for snapshot in snapshots for notice in snapshot.notices] + reader.notices
    for typed, persona, record in zip(as_typed, personas, records, strict=True):
        warnings += _warnings_about(persona, typed.name, record)
    return Roster(
        personas,
        files=[snapshot.path for snapshot in snapshots],
        stem=first_file.resolve().name if first_file.is_dir() else first_file.stem,
        rulebook=rulebook,
        warnings=warnings,
        notices=notices,
        snapshots=snapshots,
        rules_from_option=rules != rulebook,
    )


def holds_secrets(roster: Roster) -> bool:
    """Whether it has a foe, or a column that is the referee's."""
    if not all(persona.player for persona in roster.personas):
        return True
    headers = set(roster.own_columns)
    for persona in roster.personas:
        headers.update(persona.cells)
    return any(roster.is_secret(header) for header in headers)


def named_as_referees(roster: Roster) -> Roster:
    """So that no file written from it has -players in its name."""
    return replace(roster, stem=without_players(roster.stem))


def _warnings_about(persona: Persona, typed_name: str, record: Record) -> list[Problem]:
    warnings = []
    if persona.name != typed_name:
        message = f"another persona has this name, so this one is {quoted(persona.name)}."
        warnings.append(record.problem(NAME.header, message, typed_name))
    if persona.cr_needs:
        message = f"has no CR. Fill in {persona.cr_needs} to give her one."
        warnings.append(record.problem(NAME.header, message, persona.name))
    return warnings
