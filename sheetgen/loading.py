"""Roster files in, one `Roster` out."""

from os import PathLike
from pathlib import Path

from sheetgen.fights.plans import Plans
from sheetgen.problems import Problem, SheetgenError
from sheetgen.reading import read
from sheetgen.roster import limits
from sheetgen.roster.checking import PersonaReader
from sheetgen.roster.joining import about, join, join_own_columns
from sheetgen.roster.roster import Roster
from sheetgen.roster.snapshot import Snapshot
from sheetgen.rules.rulebook import Rulebook


def load(*paths: str | PathLike[str], encoding: str | None = None, first_level_bonus: bool = True) -> Roster:
    """Read .csv, .tsv and .xlsx files as one roster.

    `encoding` replaces the guess for text files. `first_level_bonus=False` turns that house rule on.
    Raises `SheetgenError` with every problem found.
    """
    if not paths:
        raise TypeError("load() needs at least one roster file")
    sources: list[Snapshot] = []
    errors: list[Problem] = []
    for path in {Path(path).absolute(): Path(path) for path in paths}.values():
        try:
            sources.append(read(path, encoding))
        except SheetgenError as error:
            errors += error.problems
    if sum(len(source.records) for source in sources) > limits.PERSONAS:
        raise limits.refusal(sources[-1].path, f"with the other files, {limits.TOO_MANY_PERSONAS}")

    rulebook = _agreed_rules(sources, first_level_bonus, errors)
    reader = PersonaReader(rulebook)
    personas = [persona for source in sources for persona in reader.read(source.records)]
    errors += [error for source in sources for error in source.errors]
    if errors or reader.errors:
        raise SheetgenError(*errors, *reader.errors)

    warnings = [warning for source in sources for warning in source.warnings] + reader.warnings
    personas = join(personas, reader.program, warnings)
    warnings += [
        about(each, f"has no CR. Fill in {each.cr_needs} to give her one.")
        for each in personas
        if each.cr_needs
    ]
    headers = (header for source in sources for header in source.own_columns)
    personas, own_columns = join_own_columns(personas, headers)
    planner = next((source for source in sources if source.plans != Plans()), sources[0])
    return Roster(
        personas,
        files=[source.path for source in sources],
        stem=sources[0].path.resolve().name if sources[0].path.is_dir() else sources[0].path.stem,
        rulebook=rulebook,
        warnings=warnings,
        own_columns=own_columns,
        own_tabs=[(source.path, tab) for source in sources for tab in source.own_tabs],
        plans=planner.plans,
        notices=[notice for source in sources for notice in source.notices] + reader.notices,
        plans_file=str(planner.path),
        rules_from_option=all(Rulebook(source.house_rules) != rulebook for source in sources)
        and not first_level_bonus,
    )


def _agreed_rules(sources: list[Snapshot], first_level_bonus: bool, errors: list[Problem]) -> Rulebook:
    def in_force(rulebook: Rulebook) -> Rulebook:
        return rulebook if first_level_bonus else rulebook.without_first_level_bonus()

    books = [(source.path, in_force(Rulebook(source.house_rules))) for source in sources if source.format]
    if not books:
        return in_force(Rulebook())
    first_path, first = books[0]
    for path, other in books[1:]:
        if differences := sorted(set(first.house_rules) ^ set(other.house_rules)):
            message = (
                f"its house rules differ from those of {first_path}. Make them alike. Only one has: "
                f"{'; '.join(differences[:5])}."
            )
            errors.append(Problem(message, str(path)))
    return first
