"""Her EXPS and her level."""

from collections.abc import Callable

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given
from sheetgen.formula.limits import Limits
from sheetgen.formula.nodes import Column, Expr
from sheetgen.formula.values import BLANK
from sheetgen.rules.schema.fields import Field, Notice
from sheetgen.rules.schema.number_kinds import Number
from sheetgen.rules.schema.rows import rule
from sheetgen.rules.schema.topic import Topic
from sheetgen.rules.tables.persona_tables import LEVELS, TRACKS
from sheetgen.rules.topics.identity import PLAYER, TRACK

HIGHEST_LEVEL = 99

LEVEL_FIELD = Field(
    "Level",
    Number(Limits(1, HIGHEST_LEVEL), units=r"^(?:level|lvl)\.? ?|(?<=\d)(?:st|nd|rd|th)?(?: level)?$"),
    "Blank comes from EXPS, or is 1. A player persona's EXPS can raise a typed level.",
    also=["Lvl", "Lv", "EXPS Level"],
)


def _on_her_track(read: Callable[[Column], Expr]) -> Expr:
    *others, last = TRACKS.names
    cases = [(TRACK.equals(track), read(LEVELS[track])) for track in others]
    return f.first(*cases, otherwise=read(LEVELS[last]))


_LAST_LISTED = len(LEVELS.rows)
_LAST_START = rule(
    "EXPS for the last listed level", _on_her_track(lambda starts: f.pick(starts, _LAST_LISTED))
)
_FURTHER = TRACKS.lookup(TRACK, "Further level")


def _start_of(level: Expr) -> Expr:
    """The EXPS at which a level starts on her track."""
    return f.when(
        level < _LAST_LISTED,
        _on_her_track(lambda starts: f.pick(starts, level)),
        _LAST_START + (level - _LAST_LISTED) * _FURTHER,
    )


_TYPED = LEVEL_FIELD.value
# Where a player persona with a typed level stands while her EXPS are blank, so awards count from here.
# It does not read her EXPS, and so a page can work out her EXPS from it.
STARTING_EXPS = rule("Starting EXPS", given(PLAYER, then=f.round_up(_start_of(_TYPED))))

EXPS = Field(
    "EXPS",
    Number(Limits(0, 999_999_999), units=r" ?(?:exps|exp|xp)$", thousands=True),
    "Her experience points, which set her level. Blank puts a player persona at the start of her Level.",
    also=["XP", "EXP", "Experience", "Experience Points"],
    default=STARTING_EXPS,
    width=12,
    nightly=True,
)

_EARNED = rule(
    "Level by EXPS",
    f.when(
        EXPS.value < _LAST_START,
        _on_her_track(lambda starts: f.band(EXPS.value, starts)),
        f.lowest(HIGHEST_LEVEL, f.round_down((EXPS.value - _LAST_START) / _FURTHER) + _LAST_LISTED),
    ),
)
# A referee persona keeps her typed level, since many of the book's records follow older tracks.
LEVEL = rule(
    "Level now",
    f.first(
        (f.is_blank(LEVEL_FIELD.typed), f.when(f.is_blank(EXPS.typed), 1, _EARNED)),
        (f.is_blank(EXPS.typed) | f.is_blank(PLAYER), _TYPED),
        otherwise=f.highest(_TYPED, _EARNED),
    ),
)
_DIFFERS = rule(
    "Level note",
    f.when(
        ~_TYPED.equals(_EARNED),
        f.join("Level is typed as ", _TYPED, " and her EXPS give ", _EARNED, ": she is level ", LEVEL, "."),
    ),
)

_NEXT_START = f.when(LEVEL < HIGHEST_LEVEL, _start_of(LEVEL + 1))
NEXT_LEVEL_EXPS = rule("Next level at EXPS", f.when(f.or_else(_EARNED, 0) > LEVEL, BLANK, _NEXT_START))

TOPIC = Topic(
    "Level",
    fields=[LEVEL_FIELD, EXPS],
    tables=[LEVELS, TRACKS],
    results={"level": LEVEL, "exps": EXPS.value, "next_level_exps": NEXT_LEVEL_EXPS},
    notices=[Notice(LEVEL_FIELD, _DIFFERS)],
)
