"""Personas as the forecast sees them: plain figures, with each one's attack chosen for every enemy."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Volley:
    """All the rolls that one attack makes in a unit against one target."""

    chance: float
    rolls: float  # a fraction of a roll is its chance of happening
    dice: tuple[tuple[int, int], ...]  # how many, and their sides
    constant: int
    rounds: tuple[int, ...] = (1,)  # how often a hit rolls damage; each is as likely


@dataclass(frozen=True)
class Fighter:
    """One persona, or several of a kind."""

    name: str
    hps: int
    initiative: int
    volleys: tuple[Volley, ...]  # one for each Fighter on the other side
    count: int = 1
