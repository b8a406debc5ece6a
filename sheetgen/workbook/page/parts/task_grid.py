"""Her whole task bonus for each interest with each kind of expertise. Those of one rank share a line."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.topics import armour, rolls, tasks
from sheetgen.rules.topics.levels import LEVEL
from sheetgen.rules.topics.remarks import REMARKS
from sheetgen.workbook.page.cells import Cell, Panel
from sheetgen.workbook.page.parts.subject import Subject
from sheetgen.workbook.page.wording.steps import DOT, NEW_LINE, any_of, says, step

_NAME_SPAN, _INTEREST_RANKS, _SPARE_RANKS, _LEAST_RANKS = 2, 5, 2, 3
_PENALTY = step(f.when(armour.TASK_PENALTY > 0, armour.TASK_PENALTY))
_ROLL_DIFFICULTIES = [f.join(DOT, name, " ", need) for name, need in rolls.DIFFICULTIES.by_name().items()]
NOTES = any_of(
    NEW_LINE,
    says(
        "A task roll is 1d100 + ", tasks.TASK_BONUS, " + an interest's rank + an expertise's rank × ", LEVEL
    ),
    says("Her armour has added ", _PENALTY, " to each difficulty"),
    f.join("An attribute roll is 1d20 + the figure under the attribute", *_ROLL_DIFFICULTIES),
    REMARKS["tasks"],
)
_DIFFICULTIES = {name: figure + armour.TASK_PENALTY for name, figure in tasks.DIFFICULTIES.by_name().items()}


class _Group(NamedTuple):
    """Her interests, or her kinds of expertise, that have one rank."""

    rank: Rule
    names: Rule


@cache
def _group(field: Field, rank_lines: int, place: int) -> _Group:
    """At place 0 is her highest rank, at 1 her next highest, and so on."""
    lines = tasks.ranked(field, rank_lines)

    def if_not_yet_grouped(rank: Rule) -> Expr:
        if place == 0:
            return rank
        return f.when(rank < _group(field, rank_lines, place - 1).rank, rank, 0)

    candidates = [f.when(f.is_filled(line.rank), if_not_yet_grouped(line.rank), 0) for line in lines]
    highest = step(f.highest(*candidates))
    rank = step(f.when(highest > 0, highest))
    names = f.listed(", ", [(line.rank.holds(rank), line.name) for line in lines])
    return _Group(rank, step(given(rank, then=names)))


def add_tasks(panel: Panel, subject: Subject) -> None:
    """The difficulties, how to roll, and the grid of her bonuses."""
    panel.start("Tasks")
    panel.add(Cell("Tasks", "heading", _NAME_SPAN), *(Cell(name, "band label") for name in _DIFFICULTIES))
    needs = [Cell(need, "table figure") for need in _DIFFICULTIES.values()]
    panel.add(Cell("Difficulty", "row name", _NAME_SPAN), *needs)
    spare_lines = 5 if subject.is_new else 1
    panel.add(Cell(NOTES, "box", panel.span), rows=panel.rows_for(subject.results(NOTES), spare_lines))
    _add_grid(panel, subject)
    panel.add()


def _add_grid(panel: Panel, subject: Subject) -> None:
    lines = tasks.ranked(tasks.EXPERTISE, subject.rank_lines)
    ranks = max(len({persona.figures[line.rank] for line in lines} - {BLANK}) for persona in subject.personas)
    across = [_group(tasks.INTERESTS, subject.rank_lines, place) for place in range(_INTEREST_RANKS)]
    places_down = range(max(ranks + _SPARE_RANKS, _LEAST_RANKS))
    down = [_group(tasks.EXPERTISE, subject.rank_lines, place) for place in places_down]

    def rows_for(groups: Sequence[_Group], span: int, spare_lines: int) -> int:
        names = [text for group in groups for text in subject.results(group.names)]
        return panel.rows_for(names, spare_lines, span)

    def bonuses(without_interest: Expr, only_if: Rule) -> list[Cell]:
        each = [without_interest, *(without_interest + group.rank for group in across)]
        return [Cell(bonus, "grid bonus", only_if=only_if) for bonus in each]

    always = tasks.TASK_BONUS
    panel.start("Task grid")
    panel.add(
        Cell("Her task bonus", "grid name", _NAME_SPAN, only_if=always),
        Cell("No interest", "grid label", only_if=always),
        *(Cell(group.names, "grid label", only_if=group.rank) for group in across),
        rows=rows_for(across, span=1, spare_lines=1),
    )
    panel.add(
        Cell("No expertise", "grid name", _NAME_SPAN, only_if=always), *bonuses(tasks.TASK_BONUS, always)
    )
    for group in down:
        panel.add(
            Cell(group.names, "grid name", _NAME_SPAN, only_if=group.rank),
            *bonuses(tasks.TASK_BONUS + group.rank * LEVEL, group.rank),
            rows=rows_for([group], _NAME_SPAN, spare_lines=0),
        )
