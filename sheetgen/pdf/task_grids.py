"""Her whole task bonus for each interest with each kind of expertise, so that a player adds only the die."""

from typing import Any

from sheetgen.rules.persona import Persona

# What fits across the sheet's left column, in small print.
_MOST_COLUMNS, _MOST_LETTERS = 4, 56


def task_grids(persona: Persona) -> list[dict[str, Any]]:
    """A column for each interest and a row for each kind of expertise. Nothing if she has neither."""
    if not (persona.interests or persona.expertise):
        return []
    columns, rows = _by_bonus(persona.interests), _by_bonus(persona.expertise)
    longest = max((len(word) for each in persona.interests for word in each["name"].split()), default=1)
    across = max(1, min(_MOST_COLUMNS, _MOST_LETTERS // longest))
    groups = (columns[at : at + across] for at in range(0, len(columns), across))
    return [
        {
            "columns": [interests for _, interests in group],
            "rows": [
                {"expertise": expertise, "totals": [persona.task_bonus + bonus + more for more, _ in group]}
                for bonus, expertise in rows
            ],
        }
        for group in groups
    ]


def _by_bonus(ranked: list[dict[str, Any]]) -> list[tuple[int, list[dict[str, Any]]]]:
    """Those with the same bonus share a line. The first line is for a task to which none applies."""
    bonuses = sorted({each["bonus"] for each in ranked}, reverse=True)
    return [(0, []), *((bonus, [each for each in ranked if each["bonus"] == bonus]) for bonus in bonuses)]
