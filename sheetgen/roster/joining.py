"""Gives every persona a name that no other has."""

from collections.abc import Iterator, Sequence
from itertools import count

from sheetgen.problems import Problem
from sheetgen.rules.persona import Persona
from sheetgen.rules.topics.identity import NAME


def with_distinct_names(personas: Sequence[Persona]) -> list[Persona]:
    """Player personas choose first, so that a foe's name never shows in theirs."""
    result = list(personas)
    kept: set[str] = set()
    taken: set[str] = set()
    for are_players in (True, False):
        side = [(at, persona) for at, persona in enumerate(personas) if bool(persona.player) is are_players]
        taken |= {persona.name.lower() for _, persona in side}
        numbers: dict[str, Iterator[int]] = {}
        for at, persona in side:
            name = persona.name
            if name.lower() in kept:
                names = (f"{persona.name} {number}" for number in numbers.setdefault(name.lower(), count(2)))
                name = next(numbered for numbered in names if numbered.lower() not in taken)
                result[at] = persona.changed({NAME.header: name})
            kept.add(name.lower())
            taken.add(name.lower())
    return result


def about(persona: Persona, message: str, column: str = NAME.header) -> Problem:
    return Problem(message, str(persona.file), persona.row, column, persona.text(column))
