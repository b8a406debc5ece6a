"""The fights that a referee has planned, as she typed them."""

from dataclasses import dataclass

from sheetgen.formula.values import Value

# The name of a workbook's fight when the referee has not given it one.
FIRST_FIGHT = "Fight 1"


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
