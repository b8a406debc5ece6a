"""The fights that a referee has planned, as she typed them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from sheetgen.formula.limits import Limits
from sheetgen.formula.values import BLANK, Value, as_text

# The name of a workbook's fight when the referee has not given it one.
FIRST_FIGHT = "Fight 1"
COUNT_LIMITS = Limits(1, 99)
COUNTS = range(int(COUNT_LIMITS.low), int(COUNT_LIMITS.high) + 1)
APART_LIMITS = Limits(1, 999)
DISTANCES = range(int(APART_LIMITS.low), int(APART_LIMITS.high) + 1)


@dataclass(frozen=True)
class FightPlan:
    """Each foe is a name and a count. A blank count means one."""

    name: str
    foes: tuple[tuple[str, Value], ...]
    apart: Value = BLANK  # the hexes between the sides at the start


@dataclass(frozen=True)
class Plans:
    """What an Encounter tab holds. With no party picked, the party is those who are In Party."""

    fights: tuple[FightPlan, ...] = ()
    picked: str = ""  # the fight whose totals the tab shows; blank means the first
    party: tuple[str, ...] = ()

    @property
    def rows(self) -> list[tuple[str, str, Value, Value]]:
        """Fight, foe, count and, on a fight's first row, Apart. A fight with no foes yet has one row."""
        return [
            (fight.name, foe, count, BLANK if at else fight.apart)
            for fight in self.fights
            for at, (foe, count) in enumerate(fight.foes or [(BLANK, BLANK)])
        ]


def fights_in(rows: Iterable[Sequence[Value]]) -> tuple[FightPlan, ...]:
    """A row that names no fight belongs to the last one named above it. Capitals make no difference."""
    fights: dict[str, FightPlan] = {}
    name = FIRST_FIGHT
    for named, foe, count, *rest in rows:
        apart = _number(rest[0]) if rest else BLANK
        if named or foe or apart is not BLANK:
            name = as_text(named) or name
            fight = fights.get(name.lower(), FightPlan(name, ()))
            foes = (*fight.foes, (as_text(foe), _number(count))) if foe else fight.foes
            fights[name.lower()] = replace(fight, foes=foes, apart=_both(fight.apart, apart))
    return tuple(fights.values())


def _both(one: Value, other: Value) -> Value:
    """Two distances for one fight are both kept, and the referee is asked for one when she prints it."""
    if one is BLANK:
        return other
    return one if other in (BLANK, one) else f"{as_text(one)} and {as_text(other)}"


def _number(cell: Value) -> Value:
    """A number that was pasted in is often stored as text."""
    if not isinstance(cell, str):
        return cell
    text = cell.strip()
    return int(text) if text.isdecimal() and len(text) < 10 else text
