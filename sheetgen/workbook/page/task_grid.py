"""Her whole task bonus for each interest with each kind of expertise. Those of one rank share a line."""

from collections.abc import Sequence
from functools import cache

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.evaluate import Figures
from sheetgen.formula.nodes import Rule
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.topics import armour, tasks
from sheetgen.rules.topics.levels import LEVEL
from sheetgen.rules.topics.remarks import REMARKS
from sheetgen.workbook.page.cells import Cell, Panel
from sheetgen.workbook.page.wording import DOT, NEW_LINE, ROLL_HINT, any_of, says, step

_NAME_SPAN, _INTEREST_RANKS, _SPARE_RANKS, _LEAST_RANKS = 2, 5, 2, 3
_HINT = any_of(
    DOT,
    says(
        "A task roll is 1d100 + ", tasks.TASK_BONUS, " + an interest's rank + an expertise's rank × ", LEVEL
    ),
    says("her armour has added ", step(f.when(armour.TASK_PENALTY > 0, armour.TASK_PENALTY)), " above"),
)
_NOTES = any_of(NEW_LINE, _HINT, ROLL_HINT, REMARKS["tasks"])
_DIFFICULTIES = {name: figure + armour.TASK_PENALTY for name, figure in tasks.DIFFICULTIES.by_name().items()}


@cache
def _group(field: Field, rank_lines: int, place: int) -> tuple[Rule, Rule]:
    """Her highest rank, her next highest and so on, and the names that have it."""
    lines = tasks.ranked(field, rank_lines)
    above = _group(field, rank_lines, place - 1)[0] if place else None
    lower = (line.rank if above is None else f.when(line.rank < above, line.rank, 0) for line in lines)
    highest = step(
        f.highest(*(f.when(f.is_filled(line.rank), rank, 0) for line, rank in zip(lines, lower, strict=True)))
    )
    rank = step(f.when(highest > 0, highest))
    return rank, step(
        given(rank, then=f.listed(", ", [(line.rank.holds(rank), line.name) for line in lines]))
    )


def add_tasks(panel: Panel, personas: Sequence[Figures], rank_lines: int) -> None:
    lines = tasks.ranked(tasks.EXPERTISE, rank_lines)
    ranks = max(len({figures[line.rank] for line in lines} - {BLANK}) for figures in personas)
    across = [_group(tasks.INTERESTS, rank_lines, place) for place in range(_INTEREST_RANKS)]
    down = [_group(tasks.EXPERTISE, rank_lines, at) for at in range(max(ranks + _SPARE_RANKS, _LEAST_RANKS))]

    def rows_for(texts: Sequence[Rule], span: int) -> int:
        return panel.rows_for([figures[text] for figures in personas for text in texts], 1, span)

    panel.start("Difficulties")
    panel.add(Cell("Tasks", "label cell", _NAME_SPAN), *(Cell(name, "label cell") for name in _DIFFICULTIES))
    panel.add(
        Cell("Difficulty", "name cell", _NAME_SPAN),
        *(Cell(need, "result") for need in _DIFFICULTIES.values()),
    )
    panel.add(Cell(_NOTES, "box", panel.span), rows=rows_for([_NOTES], panel.span))
    panel.start("Task grid")
    panel.add(
        Cell("Her task bonus", "wrapped label", _NAME_SPAN),
        Cell("No interest", "wrapped label"),
        *(Cell(names, "wrapped label", only_if=rank) for rank, names in across),
        rows=rows_for([names for _, names in across], 1),
    )
    panel.add(
        Cell("No expertise", "wrapped name", _NAME_SPAN),
        Cell(tasks.TASK_BONUS, "bonus"),
        *(Cell(tasks.TASK_BONUS + rank, "bonus", only_if=rank) for rank, _ in across),
    )
    for place, (expertise, names) in enumerate(down):
        bonus = tasks.TASK_BONUS + expertise * LEVEL
        panel.add(
            Cell(names, "wrapped name", _NAME_SPAN, only_if=expertise),
            Cell(bonus, "bonus", only_if=expertise),
            *(Cell(bonus + rank, "bonus", only_if=expertise) for rank, _ in across),
            rows=rows_for([names], _NAME_SPAN) if place < max(ranks, _LEAST_RANKS - 1) else 1,
        )
