"""The live guide: which side would drop the other first, by mean damage alone.

Mean DEF alone would hide a fighter whom few can hit, since Max caps a roll. So those with a side's highest
DEF are one group, and the rest are another.
"""

from sheetgen.fights import sides
from sheetgen.fights.fighters import LONGEST
from sheetgen.fights.lists import FOES, PARTY, TOTALS, at_place, every, only
from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, named
from sheetgen.formula.nodes import Expr, Operand, Rule
from sheetgen.rules.topics import armour, body
from sheetgen.rules.topics.attacks import best_mean_damage

_CLOSE = 1.5  # within this ratio either way, the weaker side often wins


def _sum(of: Rule) -> Expr:
    return f.column_sum(every(of))


class _Side:
    """Whoever lacks DEF or hit points is left out, as in the forecast."""

    def __init__(self, scope: str, place: Rule, count: Operand, hps: Rule) -> None:
        self.scope, self.place = scope, place
        listed = named("Listed", given(place, then=count), scope)
        self.hps = named("HPS", given(listed, then=at_place(hps, place)), scope)
        self.defence = named("DEF", f.when(self.hps > 0, at_place(armour.DEF.value, place)), scope)
        self.count = named("Fighting", given(self.defence, then=listed), scope)
        top = only(named(f"{scope}: highest DEF", f.column_high(every(self.defence)), TOTALS))
        self.groups = [
            _Group(self, "highest DEF", self.defence.equals(top)),
            _Group(self, "lower DEF", self.defence < top),
        ]

    def units_to_drop(self, enemy: "_Side") -> Rule:
        top, rest = (self._units_to_drop(group) for group in enemy.groups)
        both_fight = (_sum(self.count) > 0) & (_sum(enemy.count) > 0)
        return named(f"{self.scope}: units to win", f.when(both_fight, f.lowest(LONGEST, top + rest)), TOTALS)

    def _units_to_drop(self, group: "_Group") -> Rule:
        """Blank while one of this side's attacks is in doubt."""
        title = f"against the {group.name}"
        defence = named(f"DEF {title}", given(self.count, then=only(group.defence)), self.scope)
        mean = at_place(given(defence, then=best_mean_damage(defence)), self.place)
        each = named(f"Mean damage {title}", mean, self.scope)
        # Damage beyond what drops her target is wasted.
        dealt = named(f"Damage {title}", self.count * f.lowest(each, only(group.mean_hps)), self.scope)
        all_known = f.count_numbers(every(dealt)).equals(f.count_numbers(every(self.count)))
        units = f.when(_sum(dealt) > 0, group.hps / _sum(dealt), LONGEST)
        return named(
            f"{self.scope}: units {title}", f.first((group.hps.equals(0), 0), (all_known, units)), TOTALS
        )


class _Group:
    def __init__(self, side: _Side, name: str, belongs: Expr) -> None:
        self.name = name
        count = named(f"Count with the {name}", f.when(belongs, side.count), side.scope)
        hps = named(f"HPS with the {name}", count * side.hps, side.scope)
        defence = named(f"DEF with the {name}", count * side.defence, side.scope)
        title, filled = f"{side.scope} with the {name}", _sum(count) > 0
        self.hps = named(f"{title}: HPS", _sum(hps), TOTALS)
        self.mean_hps = named(f"{title}: mean HPS", f.when(filled, self.hps / _sum(count), 0), TOTALS)
        self.defence = named(f"{title}: mean DEF", f.when(filled, _sum(defence) / _sum(count), 0), TOTALS)


_FOES = _Side(FOES, sides.FOE_PLACE, sides.PICKED_COUNT, body.RATED_HPS)
_PARTY = _Side(PARTY, sides.MEMBER_PLACE, 1, body.HPS.value)
_PARTY_NEEDS, _FOES_NEED = _PARTY.units_to_drop(_FOES), _FOES.units_to_drop(_PARTY)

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
