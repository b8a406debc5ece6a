"""The line under her name: what is wrong, then that she is dead or down, then what is left to choose."""

from functools import cache

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.nodes import Expr, Rule
from sheetgen.formula.values import BLANK
from sheetgen.rules.roster_check import MISTAKES, NOT_COUNTED, NOTICES
from sheetgen.rules.schema.fields import Field, Grade
from sheetgen.rules.schema.rows import IN_USE, READY
from sheetgen.rules.topics import body, choices, identity, levels, tasks
from sheetgen.workbook.page.wording import steps
from sheetgen.workbook.page.wording.steps import NEW_LINE, any_of, says, step, thousands

_HPS, _HPM, _EXPS = body.HPS.value, body.HPM.value, levels.EXPS.value


def _notices(*grades: Grade) -> Expr:
    texts = [notice.text for notice in NOTICES if notice.grade in grades]
    return f.join(*(f.when(f.is_filled(text), f.join(text, " ")) for text in texts))


# What is wrong

_DOUBTS = f.join(NOT_COUNTED, _notices(Grade.WARNING, Grade.WORKBOOK_ONLY))
_ON_THE_ROSTER = step(f.typed_text(f.when(f.is_filled(MISTAKES), MISTAKES, _DOUBTS)))
_ABOVE_HPM = step(f.when(_HPS > _HPM, f.join("Her ", _HPS, " hit points are above her HPM of ", _HPM, ".")))

_HANDED_OUT = step(steps.EXPS_HANDED_OUT)
_FALLEN = f.join(
    "EXPS have fallen from ",
    thousands(_HANDED_OUT),
    " to ",
    thousands(_EXPS),
    ". An award goes under Gained, and EXPS stays as it was.",
)
_NO_PLAYER = "Type your own name under Player, so that the referee knows whose persona this is."
_HITS_COUNT_FROM_NOTHING = (steps.HITS_TYPED > 0) & f.is_blank(body.HPS.typed)
_IN_HER_TYPING = any_of(
    " ",
    f.first(
        (steps.HITS_MISTYPED > 0, "Hits takes only whole numbers."),
        (_HITS_COUNT_FROM_NOTHING, "Type her HPM, so that her Hits have something to count from."),
    ),
    f.when(steps.AWARDS_MISTYPED > 0, "Gained takes only whole numbers."),
    f.when(_EXPS < _HANDED_OUT, _FALLEN),
    given(READY, then=f.when(f.is_blank(identity.PLAYER), _NO_PLAYER)),
)
# A tally that is mistyped spoils the Roster's cell too, and she need not be told twice.
_TALLY_MISTYPED = steps.HITS_MISTYPED + steps.AWARDS_MISTYPED > 0
WRONG_WHERE_TYPED = any_of(" ", _IN_HER_TYPING, f.when(_TALLY_MISTYPED, BLANK, _ON_THE_ROSTER), _ABOVE_HPM)
WRONG_WHERE_READ = any_of(" ", _ON_THE_ROSTER, _ABOVE_HPM)


def wrong(typed: bool) -> Rule:
    """All that she should mend. `typed` says that a player types on the page."""
    return WRONG_WHERE_TYPED if typed else WRONG_WHERE_READ


# Dead or down

_DEAD = f.join(f.when(identity.IS_ROBOT, "Destroyed", "Dead"), ", at ", _HPS, " hit points.")
_DOWN = f.when(
    identity.IS_ROBOT,
    f.join("Down, at ", _HPS, " hit points. She restarts with ", body.RESTARTS_WITH, "."),
    f.join("Down, at ", _HPS, " hit points. She dies at ", body.DEAD_AT, "."),
)
FALLEN = step(f.first((f.is_filled(body.DEAD), _DEAD), (_HPS <= 0, _DOWN)))

# What her level gives


def _ranks(field: Field, rank_lines: int) -> Rule:
    return step(f.total(*(f.or_else(line.rank, 0) for line in tasks.ranked(field, rank_lines))))


def _too_many(field: Field, ranks: Rule) -> Expr:
    due = choices.RANKS_DUE
    sentence = f.join("She has ", ranks, f" ranks of {field.header.lower()}, and her level gives ", due, ".")
    return f.when(ranks > due, sentence)


def _choices(rank_lines: int, typed: bool) -> Rule:
    interests, expertise = _ranks(tasks.INTERESTS, rank_lines), _ranks(tasks.EXPERTISE, rank_lines)
    gift_list = steps.on_the_roster(tasks.GIFTS.header) if typed else steps.as_list(tasks.GIFTS.header)
    items = f.occurrences(f.replace(f.join(gift_list, ";"), ";;", ";"), ";")
    gifts = step(f.when(f.is_blank(gift_list), 0, items))
    return any_of(
        " ",
        _too_many(tasks.INTERESTS, interests),
        _too_many(tasks.EXPERTISE, expertise),
        says(
            "Level ",
            levels.LEVEL,
            ": choose ",
            step(choices.left_to_choose(interests, expertise, gifts)),
            ".",
        ),
    )


_START = (
    "A new persona starts here. Type her Name, her attributes and her Vocation in the cream cells, "
    "and your own name under Player."
)
_ALL_IS_WELL = "Type each wound under Hits, and a minus to heal. Awards go under Gained."


@cache
def top_line(rank_lines: int, typed: bool) -> Rule:
    """Formulas read `rank_lines` of her interests, and as many kinds of expertise."""
    of_a_player = step(f.when(f.is_filled(identity.PLAYER), _choices(rank_lines, typed)))
    advice = f.first(
        (f.is_blank(IN_USE), _START if typed else BLANK),
        (f.is_filled(FALLEN), FALLEN),
        (f.is_filled(MISTAKES), BLANK),
        otherwise=of_a_player,
    )
    line = any_of(" ", wrong(typed), advice)
    return step(f.or_else(line, _ALL_IS_WELL)) if typed else line


# Beside her name and the top line

_KIND = f.join(identity.GENUS.typed, f.when(identity.IS_ANTHRO, BLANK, f.join(" ", identity.FAMILY.value)))
_TRADE = f.when(identity.NO_VOCATION, BLANK, identity.VOCATION.value)
_PLAYED_BY = f.when(f.is_filled(identity.PLAYER), f.join(", played by ", identity.PLAYER))
_WHAT_SHE_IS = f.trimmed(f.join("Level ", levels.LEVEL, " ", _KIND, " ", _TRADE))
SUMMARY = given(levels.LEVEL, then=f.join(_WHAT_SHE_IS, _PLAYED_BY))
# These are no mistakes, such as a typed Level that her EXPS have passed.
ASIDE = any_of(
    NEW_LINE,
    f.typed_text(_notices(Grade.NOTE, Grade.OVERRIDE)),
    says("Weapon skills by now: ", step(choices.WEAPON_SKILLS_DUE), "."),
)
