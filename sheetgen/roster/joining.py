"""Several files as one roster, in which every name is different."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from sheetgen.formula.evaluate import Program
from sheetgen.problems import Problem, quoted
from sheetgen.rules.persona import Persona


def join(personas: Iterable[Persona], program: Program, warnings: list[Problem]) -> list[Persona]:
    kept = list(_first_copies(personas, warnings))
    taken = {persona.name.lower() for persona in kept}
    numbers: dict[str, Iterator[int]] = {}
    for at, persona in enumerate(kept):
        key = persona.name.lower()
        if key not in numbers:
            numbers[key] = count(2)
            continue
        name = next(
            name for number in numbers[key] if (name := f"{persona.name} {number}").lower() not in taken
        )
        warnings.append(about(persona, f"another persona has this name, so this one is {quoted(name)}."))
        cells = {**persona.cells, "Name": name}
        kept[at] = replace(persona, cells=cells, figures=program.run(cells))
    return kept


def join_own_columns(personas: list[Persona], headers: Iterable[str]) -> tuple[list[Persona], list[str]]:
    """The user's own columns, in the first spelling where files differ only in case."""
    spellings: dict[str, str] = {}
    for header in headers:
        spellings.setdefault(header.casefold(), header)
    respelt = [
        replace(each, own={spellings[header.casefold()]: value for header, value in each.own.items()})
        for each in personas
    ]
    return respelt, list(spellings.values())


def about(persona: Persona, message: str, column: str = "Name") -> Problem:
    return Problem(message, str(persona.file), persona.row, column, persona.text(column))


def _first_copies(personas: Iterable[Persona], warnings: list[Problem]) -> Iterator[Persona]:
    """The same name and player in two files is one player persona."""
    homes: dict[tuple[str, str], Path] = {}
    for persona in personas:
        key = persona.name.lower(), (persona.player or "").lower()
        if persona.player and (home := homes.setdefault(key, persona.file)) != persona.file:
            warnings.append(about(persona, f"also in {home}, which comes first and is the one used."))
        else:
            yield persona
