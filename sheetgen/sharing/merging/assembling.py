"""A merge becomes a `Roster`: personas are checked, and the group's things are told from the referee's."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from sheetgen.fights.plans import Plans
from sheetgen.formula.values import as_text
from sheetgen.problems import Problem, SheetgenError
from sheetgen.roster import limits
from sheetgen.roster.checking import PersonaReader
from sheetgen.roster.file_names import is_for_players, without_players
from sheetgen.roster.joining import about, with_distinct_names
from sheetgen.roster.roster import Roster
from sheetgen.roster.secrets import GroupsOwn, is_secret
from sheetgen.rules.persona import Persona
from sheetgen.rules.rulebook import CATALOGUES, TABLES, Rulebook
from sheetgen.sharing.history.subjects import GROUPS_PLANS, REFEREES_PLANS
from sheetgen.sharing.history.versions import Author
from sheetgen.sharing.merging.merged import Merged


def roster_of(merged: Merged, first_level_bonus: bool = True) -> Roster:
    snapshots, first = merged.snapshots, merged.snapshots[0].path
    agreed = Rulebook(merged.house_rules)
    rulebook = agreed if first_level_bonus else agreed.without_first_level_bonus()
    warnings = [*(warning for each in snapshots for warning in each.warnings), *merged.warnings]
    notices = [notice for each in snapshots for notice in each.notices]
    notices += [notice for each in merged.editions for notice in each.notices]
    roster = Roster(
        _personas(merged, rulebook, warnings, notices),
        files=[each.path for each in snapshots],
        stem=first.resolve().name if first.is_dir() else first.stem,
        rulebook=rulebook,
        warnings=warnings,
        notices=notices,
        own_columns=list(merged.own_columns.values()),
        hidden_columns=merged.hidden_columns,
        snapshots=snapshots,
        prefer=merged.prefer,
        rules_from_option=agreed != rulebook,
    )
    roster = _with_plans(_with_tabs(roster, merged), merged)
    is_referees = snapshots[1:] or merged.editions[0].author is Author.REFEREE or _holds_secrets(roster)
    return replace(roster, stem=without_players(roster.stem)) if is_referees else roster


def _personas(
    merged: Merged, rulebook: Rulebook, warnings: list[Problem], notices: list[Problem]
) -> list[Persona]:
    snapshots = merged.snapshots
    errors = [error for each in snapshots for error in each.errors]
    if len(merged.records) > limits.PERSONAS:
        raise limits.refusal(snapshots[-1].path, f"with the other files, {limits.TOO_MANY_PERSONAS}")
    if not merged.records and not errors:
        raise limits.refusal(snapshots[0].path, "there is no persona in the files that were read.")
    if snapshots[1:] and (faults := list(_faults(rulebook))):
        raise SheetgenError(*faults, *errors)
    reader = PersonaReader(rulebook)
    personas = reader.read(merged.records)
    if errors or reader.errors:
        raise SheetgenError(*errors, *reader.errors)
    warnings += reader.warnings
    notices += reader.notices
    personas = with_distinct_names(personas, warnings)
    warnings += [
        about(each, f"has no CR. Fill in {each.cr_needs} to give her one.")
        for each in personas
        if each.cr_needs
    ]
    return personas


def _with_tabs(roster: Roster, merged: Merged) -> Roster:
    """The group's tabs stay in the group's workbook, when the referee's is there too."""
    workbooks = [merged.edition_of(each) for each in merged.snapshots if each.format]
    # A copy that was saved under another name may have become the referee's own.
    theirs = [
        each.path for each in workbooks if each.author is Author.GROUP and is_for_players(each.path.stem)
    ]
    return replace(
        roster,
        own_tabs=[
            (each.path, tab)
            for each in merged.snapshots
            if each.path in merged.main_workbooks
            for tab in each.own_tabs
        ],
        groups_own=GroupsOwn(theirs, catalogue_rows=merged.groups_catalogue_rows),
    )


def _with_plans(roster: Roster, merged: Merged) -> Roster:
    personas = dict(zip((record.id for record in merged.records), roster.personas, strict=True))
    names = {each: persona.name for each, persona in personas.items()}
    hers, theirs = merged.plans(REFEREES_PLANS, names), merged.plans(GROUPS_PLANS, names)
    if hers and theirs and (hers[0].fights, hers[0].party) != (theirs[0].fights, theirs[0].party):
        notice = Problem(
            f"its Encounter tab is not used, since that of {hers[1]} is filled in.", str(theirs[1])
        )
        roster = replace(roster, notices=[*roster.notices, notice])
    # The group keeps its own plans, but must not learn the new name of somebody who is now a foe.
    kept = merged.plans(GROUPS_PLANS, {each: name for each, name in names.items() if personas[each].player})
    if kept and kept[1] in roster.groups_own.files:
        roster = replace(roster, groups_own=replace(roster.groups_own, plans=kept[0]))
    plans, file = hers or theirs or (Plans(), roster.files[0])
    return replace(roster, plans=plans, plans_file=str(file))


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
