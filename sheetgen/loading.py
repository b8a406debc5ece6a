"""Roster files in, one `Roster` out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from sheetgen.fights.plans import Plans
from sheetgen.formula.values import as_text
from sheetgen.problems import Problem, SheetgenError
from sheetgen.reading import read
from sheetgen.roster import limits
from sheetgen.roster.checking import PersonaReader
from sheetgen.roster.file_names import is_for_players, is_same_file, without_players
from sheetgen.roster.joining import about, with_distinct_names
from sheetgen.roster.roster import Roster
from sheetgen.roster.secrets import GroupsOwn, is_secret
from sheetgen.roster.snapshot import Snapshot
from sheetgen.rules.rulebook import CATALOGUES, TABLES, Rulebook
from sheetgen.sharing.merged import Merged
from sheetgen.sharing.merging import merge
from sheetgen.sharing.subjects import GROUPS_PLANS, REFEREES_PLANS
from sheetgen.sharing.versions import Author

Location = str | PathLike[str]


def load(
    *paths: Location,
    encoding: str | None = None,
    first_level_bonus: bool = True,
    prefer: Location | None = None,
) -> Roster:
    """Read .csv, .tsv, .xlsx and .jsonl files as one roster, merging the edits of related ones.

    `encoding` replaces the guess for text files. `first_level_bonus=False` turns that house rule on. Where
    two files have changed the same cell, `prefer` names the one to follow. Raises `SheetgenError` with every
    problem found.
    """
    if not paths:
        raise TypeError("load() needs at least one roster file")
    snapshots = read_all(paths, encoding)
    preferred = find_preferred(snapshots, prefer)
    return roster_of(snapshots, merge(snapshots, preferred), preferred, first_level_bonus)


def read_all(paths: Sequence[Location], encoding: str | None) -> list[Snapshot]:
    snapshots: list[Snapshot] = []
    errors: list[Problem] = []
    for path in dict.fromkeys(map(Path, paths)):
        try:
            if not any(is_same_file(path, each.path) for each in snapshots):
                snapshots.append(read(path, encoding))
        except SheetgenError as error:
            errors += error.problems
    if errors:
        raise SheetgenError(*errors, *(error for each in snapshots for error in each.errors))
    return snapshots


def find_preferred(snapshots: Sequence[Snapshot], prefer: Location | None) -> Path | None:
    """As it is spelt among the files that were read."""
    found = next((each.path for each in snapshots if prefer and is_same_file(each.path, Path(prefer))), None)
    if prefer and not found:
        names = ", ".join(str(each.path) for each in snapshots)
        raise SheetgenError(
            Problem(f"--prefer must name one of the files that are read: {names}.", str(prefer))
        )
    return found


def roster_of(
    snapshots: Sequence[Snapshot], merged: Merged, prefer: Path | None, first_level_bonus: bool = True
) -> Roster:
    errors = [error for each in snapshots for error in each.errors]
    if len(merged.records) > limits.PERSONAS:
        raise limits.refusal(snapshots[-1].path, f"with the other files, {limits.TOO_MANY_PERSONAS}")
    if not merged.records and not errors:
        raise limits.refusal(snapshots[0].path, "there is no persona in the files that were read.")
    agreed = Rulebook(merged.house_rules)
    if snapshots[1:] and (faults := list(_faults(agreed))):
        raise SheetgenError(*faults, *errors)
    rulebook = agreed if first_level_bonus else agreed.without_first_level_bonus()
    reader = PersonaReader(rulebook)
    personas = reader.read(merged.records)
    if errors or reader.errors:
        raise SheetgenError(*errors, *reader.errors)

    warnings = [
        *(warning for each in snapshots for warning in each.warnings),
        *merged.warnings,
        *reader.warnings,
    ]
    personas = with_distinct_names(personas, warnings)
    warnings += [
        about(each, f"has no CR. Fill in {each.cr_needs} to give her one.")
        for each in personas
        if each.cr_needs
    ]
    notices = [notice for each in snapshots for notice in each.notices] + reader.notices
    notices += [notice for each in merged.editions for notice in each.notices]

    names = {record.id: persona.name for record, persona in zip(merged.records, personas, strict=True)}
    referees, groups = merged.plans(REFEREES_PLANS, names), merged.plans(GROUPS_PLANS, names)
    if referees and groups and referees[0] != groups[0]:
        notices.append(
            Problem(f"its Encounter tab is not used, since {referees[1]} has fights too.", str(groups[1]))
        )
    plans, plans_file = referees or groups or (Plans(), snapshots[0].path)

    authors = {each.path: merged.edition_of(each).author for each in snapshots}
    # A copy that was saved under another name may have become the referee's own.
    groups_files = [
        path for path, author in authors.items() if author is Author.GROUP and is_for_players(path.stem)
    ]
    tabs = [(each.path, tab) for each in snapshots for tab in each.own_tabs]
    roster = Roster(
        personas,
        files=[each.path for each in snapshots],
        stem=snapshots[0].path.resolve().name if snapshots[0].path.is_dir() else snapshots[0].path.stem,
        rulebook=rulebook,
        warnings=warnings,
        notices=notices,
        own_columns=list(merged.own_columns.values()),
        hidden_columns=merged.hidden_columns,
        # The group's tabs stay in the group's workbook, when the referee's is there too.
        own_tabs=[
            each
            for each in tabs
            if authors[each[0]] is not Author.GROUP or Author.REFEREE not in authors.values()
        ],
        plans=plans,
        plans_file=str(plans_file),
        groups_own=GroupsOwn(
            [each for each in tabs if each[0] in groups_files],
            groups[0] if groups and groups[1] in groups_files else Plans(),
            merged.groups_catalogue_rows,
        ),
        snapshots=snapshots,
        prefer=prefer,
        rules_from_option=agreed != rulebook,
    )
    if is_for_players(roster.stem) and (
        snapshots[1:] or Author.REFEREE in authors.values() or _holds_secrets(roster)
    ):
        return replace(roster, stem=without_players(roster.stem))
    return roster


def _holds_secrets(roster: Roster) -> bool:
    headers = {*roster.own_columns, *(header for persona in roster.personas for header in persona.cells)}
    return (
        not all(persona.player for persona in roster.personas)
        or any(is_secret(header, roster.hidden_columns) for header in headers)
        or roster.own_tabs != roster.groups_own.tabs
    )


def _faults(rulebook: Rulebook) -> Iterator[Problem]:
    """Each file's house rules may be sound, and yet not go together."""
    for table in (*TABLES, *CATALOGUES):
        if not any(name == table.name for name, _ in rulebook.differences):
            continue
        rows = rulebook.rows(table)
        for at, index, expected in table.faults(rows):
            message = f"with the house rules of all the files together, expected {expected}. Make them alike."
            yield Problem(
                message, table.title, column=table.headings[index].label, value=as_text(rows[at][index])
            )
        names = [as_text(row[0]).lower() for row in rows] if table.catalogue else []
        for name in {name for name in names if names.count(name) > 1}:
            yield Problem(
                "is added in two files, with different capitals. Make them alike.", table.title, value=name
            )
