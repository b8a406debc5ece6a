"""Her whole task bonus for each interest with each kind of expertise. Those of one rank share a line."""

from collections.abc import Iterator, Sequence
from functools import cache

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.evaluate import Figures
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.topics import armour, tasks
from sheetgen.rules.topics.levels import LEVEL
from sheetgen.workbook.page.cells import Cell, Panel
from sheetgen.workbook.page.wording import DOT, any_of, says, step

_NAME_SPAN, _INTEREST_RANKS, _SPARE_RANKS = 2, 5, 2
_LINES = {tasks.INTERESTS: tasks.INTEREST_LINES, tasks.EXPERTISE: tasks.EXPERTISE_LINES}
_HINT = any_of(
    DOT,
    says("Roll 1d100 + ", tasks.TASK_BONUS, " + an interest's rank + an expertise's rank × ", LEVEL),
    says("her armour adds ", step(f.when(armour.TASK_PENALTY > 0, armour.TASK_PENALTY)), " to a difficulty"),
)
_DIFFICULTIES = {name: figure + armour.TASK_PENALTY for name, figure in tasks.DIFFICULTIES.by_name().items()}


@cache
def _group(field: Field, place: int) -> tuple[Rule, Rule]:
    """Her highest rank, her next highest and so on, and the names that have it."""
    lines = _LINES[field]
    above = f.or_else(_group(field, place - 1)[0], 0) if place else None
    ranks: Iterator[Expr] = (
        f.when(
            f.is_filled(line.rank), line.rank if above is None else f.when(line.rank < above, line.rank, 0), 0
        )
        for line in lines
    )
    highest = step(f.highest(*ranks))
    rank = step(f.when(highest > 0, highest))
    return rank, step(
        given(rank, then=f.listed(", ", [(line.rank.holds(rank), line.name) for line in lines]))
    )


def add_tasks(panel: Panel, personas: Sequence[Figures]) -> None:
    ranks = max(len({figures[line.rank] for line in tasks.EXPERTISE_LINES} - {""}) for figures in personas)
    across = [_group(tasks.INTERESTS, place) for place in range(_INTEREST_RANKS)]
    down = [_group(tasks.EXPERTISE, place) for place in range(ranks + _SPARE_RANKS)]

    def rows_for(groups: Sequence[tuple[Rule, Rule]], span: int) -> int:
        return panel.rows_for([figures[names] for figures in personas for _, names in groups], 1, span)

    panel.add(Cell("Tasks", "label cell", _NAME_SPAN), *(Cell(name, "label cell") for name in _DIFFICULTIES))
    panel.add(
        Cell("Difficulty", "name cell", _NAME_SPAN),
        *(Cell(need, "result") for need in _DIFFICULTIES.values()),
    )
    panel.add(
        Cell("With this interest:", "wrapped name", _NAME_SPAN),
        Cell("none", "wrapped name"),
        *(Cell(names, "wrapped name", only_if=rank) for rank, names in across),
        rows=rows_for(across, 1),
    )
    panel.add(
        Cell("No expertise", "wrapped name", _NAME_SPAN),
        Cell(tasks.TASK_BONUS, "bonus"),
        *(Cell(tasks.TASK_BONUS + rank, "bonus", only_if=rank) for rank, _ in across),
    )
    for expertise, names in down:
        bonus = tasks.TASK_BONUS + expertise * LEVEL
        panel.add(
            Cell(names, "wrapped name", _NAME_SPAN, only_if=expertise),
            Cell(bonus, "bonus", only_if=expertise),
            *(Cell(bonus + rank, "bonus", only_if=expertise) for rank, _ in across),
            rows=rows_for([(expertise, names)], _NAME_SPAN),
        )
    panel.add(Cell(_HINT, "hint", panel.span))
