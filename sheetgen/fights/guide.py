"""The live guide: which side would drop the other first, face to face, by mean damage alone.

A side's mean DEF would hide a fighter whom few can hit, since Max caps a roll. So each side is two groups:
its core, who have its highest DEF, and the rest. Once the rest are down, the core fights on alone.
"""

from __future__ import annotations

from sheetgen.fights import sides
from sheetgen.fights.fighters import LONGEST
from sheetgen.fights.lists import FOES, PARTY, TOTALS, at_place, every, only
from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, named
from sheetgen.formula.nodes import Expr, Operand, Rule
from sheetgen.rules.topics import armour, body
from sheetgen.rules.topics.attacks import best_mean_damage
from sheetgen.rules.topics.demolition import RESERVE_HPS

_NEVER = 10**6  # units
_SPREAD = 2  # the rest draw only a part of the attacks, so they last about this much longer
_CLOSE = 1.5  # within this ratio either way, the weaker side often wins


def _sum(of: Rule) -> Expr:
    return f.column_sum(every(of))


class _Side:
    """Whoever lacks DEF or hit points is left out, as in the forecast."""

    def __init__(self, scope: str, place: Rule, count: Operand, hps: Rule) -> None:
        self.scope, self.place = scope, place
        self.hps = named("HPS", at_place(hps + RESERVE_HPS, place), scope)
        self.defence = named("DEF", f.when(self.hps > 0, at_place(armour.DEF.value, place)), scope)
        self.count = named("Fighting", given(self.defence, then=count), scope)
        highest = only(self.total("highest DEF", f.column_high(every(self.defence))))
        self.core = _Group(self, "core", self.defence.equals(highest))
        self.rest = _Group(self, "rest", self.defence < highest)
        # A robot outlasts her allies, so they do their damage for only a part of the fight.
        hers = named("Reserve each", at_place(RESERVE_HPS, place), scope)
        reserve = named("Reserve", self.count * f.lowest(self.hps, hers), scope)
        in_reserve = _sum(reserve) / f.highest(1, self.core.hps + self.rest.hps)
        allies_part = only(self.total("part for robots' allies", f.square_root(1 - in_reserve)))
        self.part = named("Part of her damage", f.when(reserve > 0, 1, allies_part), scope)

    def total(self, name: str, expr: Expr) -> Rule:
        return named(f"{self.scope}: {name}", expr, TOTALS)


class _Group:
    def __init__(self, side: _Side, name: str, belongs: Expr) -> None:
        self.name = name
        self.count = named(f"Count in the {name}", f.when(belongs, side.count), side.scope)
        hps = named(f"HPS in the {name}", self.count * side.hps, side.scope)
        defence = named(f"DEF in the {name}", self.count * side.defence, side.scope)
        size = f.highest(1, _sum(self.count))
        self.hps = side.total(f"HPS of the {name}", _sum(hps))
        self.mean_hps = side.total(f"mean HPS of the {name}", self.hps / size)
        self.mean_defence = side.total(f"mean DEF of the {name}", _sum(defence) / size)


class _Assault:
    """The units that a side needs to drop a group of enemies. Blank while one of its attacks is in doubt."""

    def __init__(self, side: _Side, enemies: _Group) -> None:
        title = f"against the {enemies.name}"
        best = at_place(best_mean_damage(only(enemies.mean_defence)), side.place)
        mean = named(f"Mean damage {title}", given(side.count, then=best), side.scope)
        all_known = f.count_numbers(every(mean)).equals(f.count_numbers(every(side.count)))

        def units(who: str, count: Rule) -> Rule:
            # Damage beyond what drops her target is wasted.
            dealt = named(
                f"Damage of {who} {title}",
                count * side.part * f.lowest(mean, only(enemies.mean_hps)),
                side.scope,
            )
            needed = f.first(
                (enemies.hps.equals(0), 0), (_sum(dealt) > 0, enemies.hps / _sum(dealt)), otherwise=_NEVER
            )
            return side.total(f"units for {who} {title}", f.when(all_known, needed))

        self.by_all, self.by_core = units("all", side.count), units("the core", side.core.count)


def _units_to_win(side: _Side, on_core: _Assault, on_rest: _Assault, on_own_rest: _Assault) -> Rule:
    by_all, by_core = on_core.by_all + on_rest.by_all, on_core.by_core + on_rest.by_core
    together = f.lowest(by_all, _SPREAD * on_own_rest.by_all)
    alone = (1 - together / by_all) * by_core
    return side.total("units to win", f.when(by_all > 0, f.lowest(LONGEST, together + alone)))


_PICKED_FOE = named("Foe place in the picked fight", given(sides.PICKED_COUNT, then=sides.FOE_PLACE), FOES)
_FOES = _Side(FOES, _PICKED_FOE, sides.PICKED_COUNT, body.RATED_HPS)
_PARTY = _Side(PARTY, sides.MEMBER_PLACE, 1, body.HPS.value)
_ON_PARTYS_REST, _ON_FOES_REST = _Assault(_FOES, _PARTY.rest), _Assault(_PARTY, _FOES.rest)
_PARTY_NEEDS = _units_to_win(_PARTY, _Assault(_PARTY, _FOES.core), _ON_FOES_REST, _ON_PARTYS_REST)
_FOES_NEED = _units_to_win(_FOES, _Assault(_FOES, _PARTY.core), _ON_PARTYS_REST, _ON_FOES_REST)

GUIDE = named(
    "Live guide: party's strength over the foes'",
    given(sides.FOES_KNOWN, sides.PARTY_SIZE, then=_FOES_NEED / _PARTY_NEEDS),
    TOTALS,
)
_RATIO = f.settled(GUIDE)
FAVOURS = named(
    "The guide favours",
    f.first(
        (_RATIO >= _CLOSE, "the party"),
        (_RATIO > 1, "the party, narrowly"),
        (_RATIO.equals(1), "neither side"),
        (_RATIO * _CLOSE > 1, "the foes, narrowly"),
        otherwise="the foes",
    ),
    TOTALS,
)
