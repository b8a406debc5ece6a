"""Her whole task bonus for each interest with each kind of expertise, so that a player adds only the die."""

from typing import Any

from sheetgen.rules.persona import Persona

# What fits across the sheet's left column, in small print.
_MOST_COLUMNS, _MOST_LETTERS = 4, 56


def task_grids(persona: Persona) -> list[dict[str, Any]]:
    """Nothing if she has neither. The longer list runs down the page, where there is more room."""
    if not (persona.interests or persona.expertise):
        return []
    lists = {"Interest": _by_bonus(persona.interests), "Expertise": _by_bonus(persona.expertise)}
    across, down = sorted(lists, key=lambda name: len(lists[name]))
    columns = lists[across]
    words = (word for _, ranks in columns for rank in ranks for word in rank["name"].split())
    most = max(1, min(_MOST_COLUMNS, _MOST_LETTERS // max(map(len, words), default=1)))
    groups = (columns[at : at + most] for at in range(0, len(columns), most))
    return [
        {
            "across": across,
            "down": down,
            "columns": [ranks for _, ranks in group],
            "rows": [
                {"ranks": ranks, "totals": [persona.task_bonus + bonus + more for more, _ in group]}
                for bonus, ranks in lists[down]
            ],
        }
        for group in groups
    ]


def _by_bonus(ranked: list[dict[str, Any]]) -> list[tuple[int, list[dict[str, Any]]]]:
    """Those with the same bonus share a line. The first line is for a task to which none applies."""
    bonuses = sorted({rank["bonus"] for rank in ranked}, reverse=True)
    return [(0, []), *((bonus, [rank for rank in ranked if rank["bonus"] == bonus]) for bonus in bonuses)]
