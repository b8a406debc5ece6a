"""Task rolls: her level bonus, interests, expertise and gifts."""

from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.evaluate import Figures
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import BLANK
from sheetgen.parsing.items import HIGHEST_RANK
from sheetgen.parsing.lists import split_list
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.kinds import ProseList
from sheetgen.rules.schema.list_kinds import RankList
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.table import CellType, Heading, Table, constants
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.topics.levels import LEVEL

MOST = 24
_FROM = Heading("From", CellType.START)
LEVEL_BONUSES = Table("Task", "Task bonus by level", [_FROM, "Per level"], [(1, 1), (5, 2), (9, 3), (13, 4)])
DIFFICULTIES = constants(
    "Task difficulties",
    {"Trivial": 12, "Easy": 24, "Normal": 42, "Hard": 84, "Tough": 126, "Impossible": 168},
)

TASK_BONUS = rule("Task bonus", f.round_up(LEVEL * LEVEL_BONUSES.banded(LEVEL, "Per level")))

_HOW = "with ; between them. Give a rank as in Repair-2."
INTERESTS = Field(
    "Interests", RankList(MOST, "interests"), f"Up to {MOST}, {_HOW}", also=["Interest"], since=2, width=24
)
EXPERTISE = Field(
    "Expertise", RankList(MOST, "kinds of expertise"), f"Up to {MOST}, {_HOW}", since=2, width=24
)
GIFTS = Field("Gifts", ProseList(), "Her gifts, with ; between them.", also=["Gift"], since=2, width=20)


@dataclass(frozen=True)
class Ranked:
    """One interest or kind of expertise. `rank` is blank for an unused place, and for a repeated name."""

    name: Rule
    rank: Rule
    bonus: Expr


@cache
def _with_tight_hyphens(field: Field) -> Rule:
    return rule(f"{field.header} tidied", f.replace(f.replace(field.value, " -", "-"), "- ", "-"))


@cache
def _name_and_rank(field: Field, at: int) -> tuple[Rule, Rule]:
    title = f"{field.header} {at}"
    item = rule(title, f.item(_with_tight_hyphens(field), ";", at))
    spaced = f.replace(item, "-", " ")
    last_word = f.item(spaced, " ", f.occurrences(spaced, " ") + 1)
    digits = rule(f"{title} last word", f.when(f.contains(spaced, " "), last_word))
    number = f.whole_number(digits)
    typed = rule(
        f"{title} rank as typed",
        f.when(digits.equals(f.to_text(number)) & (number > 0) & (number <= HIGHEST_RANK), number),
    )
    name = f.when(f.is_blank(typed), item, f.text_up_to(item, f.length(item) - f.length(digits) - 1))
    return rule(f"{title} name", name), typed


@cache
def ranked(field: Field, most: int) -> list[Ranked]:
    """The first places of her Interests or Expertise. A repeated name adds to its first place."""
    typed = [_name_and_rank(field, at) for at in range(1, most + 1)]
    ranks = [f.or_else(rank, 1) for _, rank in typed]
    lines = []
    for at, (name, _) in enumerate(typed):
        repeats = (f.when(name.holds(typed[later][0]), ranks[later], 0) for later in range(at + 1, most))
        total = f.total(ranks[at], *repeats)
        is_repeat = f.any_of(name.holds(earlier) for earlier, _ in typed[:at])
        rank = rule(
            f"{field.header} {at + 1} rank",
            given(name, then=f.when(is_repeat, BLANK, total) if at else total),
        )
        lines.append(Ranked(name, rank, rank * LEVEL if field is EXPERTISE else rank))
    return lines


def her_ranks(field: Field, figures: Figures) -> list[dict[str, Any]]:
    """The name, rank and bonus of each of her Interests, or of her Expertise."""
    listing = figures[field.value]
    places = listing.count(";") + 1 if listing else 0
    return [
        {"name": figures[line.name], "rank": figures[line.rank], "bonus": figures.get(line.bonus)}
        for line in ranked(field, places)
        if figures[line.rank]
    ]


def gifts(figures: Figures) -> list[str]:
    return split_list(GIFTS.text(figures) or "")


TOPIC = Topic(
    "Tasks",
    fields=[INTERESTS, EXPERTISE, GIFTS],
    tables=[LEVEL_BONUSES, DIFFICULTIES],
    results={
        "task_bonus": TASK_BONUS,
        "task_difficulties": DIFFICULTIES.by_name(),
        "interests": partial(her_ranks, INTERESTS),
        "expertise": partial(her_ranks, EXPERTISE),
        "gifts": gifts,
    },
)
