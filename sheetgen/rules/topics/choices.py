"""What her level brings her to choose: ranks, gifts and weapon skills."""

from functools import cache

from sheetgen.formula import functions as f
from sheetgen.formula.evaluate import Figures
from sheetgen.formula.nodes import Expr, Operand
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.fields import Field
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.shapes import OnlyIf, PageOnly, resolve
from sheetgen.rules.schema.table import CellType, Heading, Table, choice, key
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.persona_tables import ROWS
from sheetgen.rules.topics import tasks
from sheetgen.rules.topics.attributes import ATTRIBUTES, INT
from sheetgen.rules.topics.identity import NO_VOCATION, TRACK, VOCATION
from sheetgen.rules.topics.levels import LEVEL

_FROM = Heading("From", CellType.START)
GIFTS_BY_LEVEL = Table("Gifts", "Gifts by level", [_FROM, "Gifts"], [(1, 1), (3, 2), (6, 3), (9, 4), (12, 5)])
_INT_PER_RANK = 3

_COMBAT, _UNCOMBAT, _SINGLE = "combat", "uncombat", "single"
VOCATION_KINDS = Table(
    "Skills",
    "Weapon skills by vocation",
    [key("Vocation"), choice("Value", _COMBAT, _UNCOMBAT, _SINGLE)],
    [
        ("Biologist", _UNCOMBAT),
        ("Knite", _COMBAT),
        ("Mechanic", _UNCOMBAT),
        ("Mercenary", _COMBAT),
        ("Nomad", _COMBAT),
        ("Nothing", _SINGLE),
        ("Spie", _COMBAT),
        ("Veterinarian", _UNCOMBAT),
    ],
    "Which columns of the next table she reads. With single, she has one skill of any row.",
)
_GAINED_AT: dict[str, dict[str, tuple[int, ...]]] = {
    _COMBAT: {"Strike": (1, 3, 6, 9), "Fling": (1, 4, 7, 10), "Shoot": (1, 2, 4, 6, 8)},
    _UNCOMBAT: {"Strike": (1, 4, 7), "Fling": (1, 5, 8), "Shoot": (1, 3, 6)},
}
_SKILL_COLUMNS = {f"{row}, {kind}": at for kind, rows in _GAINED_AT.items() for row, at in rows.items()}
WEAPON_SKILLS = Table(
    "Skills due",
    "Weapon skills by level",
    [_FROM, *_SKILL_COLUMNS],
    [
        (level, *(sum(at <= level for at in gains) for gains in _SKILL_COLUMNS.values()))
        for level in range(1, 11)
    ],
    "How many ranks of weapon skill she has by then.",
)

_BEST_BUT_INT = f.highest(*(f.or_else(field.value, 0) for name, field in ATTRIBUTES.items() if name != "INT"))
_APTITUDE = f.when(VOCATION.value.equals("Nothing"), _BEST_BUT_INT, INT)
RANKS_DUE = rule("Ranks due", f.when(NO_VOCATION, BLANK, f.round_up(_APTITUDE / _INT_PER_RANK) + LEVEL - 1))
GIFTS_DUE = rule("Gifts due", f.when(NO_VOCATION, BLANK, f.round_up(GIFTS_BY_LEVEL.banded(LEVEL, "Gifts"))))

_KIND = rule("Kind of weapon skills", f.when(NO_VOCATION, BLANK, VOCATION_KINDS.lookup(TRACK, "Value")))
_SKILLS_DUE = {
    row: f.round_up(
        f.when(_KIND.equals(_COMBAT), *(WEAPON_SKILLS.banded(LEVEL, f"{row}, {kind}") for kind in _GAINED_AT))
    )
    for row in ROWS
}
_BY_ROW = [part for row, due in _SKILLS_DUE.items() for part in (", ", due, f" {row}")]
WEAPON_SKILLS_DUE = f.when(_KIND.equals(_SINGLE), "1 in all", f.join(*_BY_ROW[1:]))


def _choices_left(interests: Operand, expertise: Operand, gifts: Operand) -> dict[str, Expr]:
    """For one who has this many ranks and gifts. She may have more than her due."""
    return {
        "interests": f.highest(0, RANKS_DUE - interests),
        "expertise": f.highest(0, RANKS_DUE - expertise),
        "gifts": f.highest(0, GIFTS_DUE - gifts),
    }


def left_to_choose(interests: Operand, expertise: Operand, gifts: Operand) -> Expr:
    """The same in words, such as `2 ranks of expertise, 1 gift`. Blank when nothing is left."""
    words = {
        "interests": ("rank", " of interests"),
        "expertise": ("rank", " of expertise"),
        "gifts": ("gift", ""),
    }
    parts = []
    for name, left in _choices_left(interests, expertise, gifts).items():
        noun, of = words[name]
        parts.append((left > 0, f.join(left, f.when(left > 1, f" {noun}s{of}", f" {noun}{of}"))))
    return f.listed(", ", parts)


def _chosen(figures: Figures) -> tuple[int, int, int]:
    def ranks(field: Field) -> int:
        if figures.get(field.value) is None:
            # A list that is too long to count leaves nothing to choose.
            return int(figures.get(RANKS_DUE) or 0) if figures[field.mistyped] else 0
        return sum(line["rank"] for line in tasks.her_ranks(field, figures))

    return (
        ranks(tasks.INTERESTS),
        ranks(tasks.EXPERTISE),
        len(tasks.gifts(figures)),
    )


@cache
def _shapes(*chosen: int) -> tuple[OnlyIf, Expr]:
    """No formula counts her gifts from the Roster's cell, so on paper the counts go in as numbers."""
    return OnlyIf(RANKS_DUE, _choices_left(*chosen)), left_to_choose(*chosen)


TOPIC = Topic(
    "Choices",
    tables=[GIFTS_BY_LEVEL, VOCATION_KINDS, WEAPON_SKILLS],
    results={
        "choices_left": lambda figures: resolve(_shapes(*_chosen(figures))[0], figures),
        "left_to_choose": lambda figures: resolve(_shapes(*_chosen(figures))[1], figures),
        "weapon_skills_due": PageOnly(WEAPON_SKILLS_DUE),
    },
)
