"""The fights that a referee has planned, as she typed them."""

from collections.abc import Iterable
from dataclasses import dataclass

from sheetgen.formula.limits import Limits
from sheetgen.formula.values import BLANK, Value

# The name of a workbook's fight when the referee has not given it one.
FIRST_FIGHT = "Fight 1"
COUNT_LIMITS = Limits(1, 99)
COUNTS = range(int(COUNT_LIMITS.low), int(COUNT_LIMITS.high) + 1)


@dataclass(frozen=True)
class FightPlan:
    """Each foe is a name and a count. A blank count means one."""

    name: str
    foes: tuple[tuple[str, Value], ...]


@dataclass(frozen=True)
class Plans:
    """What an Encounter tab holds. With no party picked, the party is the player personas."""

    fights: tuple[FightPlan, ...] = ()
    picked: str = ""  # the fight whose totals the tab shows; blank means the first
    party: tuple[str, ...] = ()

    @property
    def rows(self) -> list[tuple[str, str, Value]]:
        """Fight, foe and count. A fight with no foes yet has one row."""
        return [(fight.name, *foe) for fight in self.fights for foe in fight.foes or [(BLANK, BLANK)]]


def fights_in(rows: Iterable[tuple[str, str, Value]]) -> tuple[FightPlan, ...]:
    """A row that names no fight belongs to the last one named above it. Capitals make no difference."""
    fights: dict[str, FightPlan] = {}
    name = FIRST_FIGHT
    for named, foe, count in rows:
        if named or foe:
            name = named or name
            fight = fights.setdefault(name.lower(), FightPlan(name, ()))
            if foe:
                fights[name.lower()] = FightPlan(fight.name, (*fight.foes, (foe, _number(count))))
    return tuple(fights.values())


def _number(count: Value) -> Value:
    """A count that was pasted in is often stored as text."""
    digits = count.strip() if isinstance(count, str) else ""
    return int(digits) if digits.isdecimal() and len(digits) < 10 else count
