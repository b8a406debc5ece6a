"""Fights that are small enough to be worked out exactly."""

import math

import pytest

import sheetgen
from tests.support.rosters import row, write

FIRST, LAST = "DEX=40", "DEX=1"  # no d20 closes the gap


def sure(damage, spec="", **more):
    """Somebody whose attack needs no roll."""
    return row(spec, Attack_Type_1="Psionic", Damage_1=damage, **more)


def fight(party, *foes, apart=None):
    """`foes` are a row and a count each."""
    rows = [cells | {"Name": f"Member {at}", "Player": "Pat"} for at, cells in enumerate(party)]
    rows += [cells | {"Name": f"Foe {at}"} for at, (cells, _) in enumerate(foes)]
    counts = [(f"Foe {at}", count) for at, (_, count) in enumerate(foes)]
    return sheetgen.load(write(rows)).encounter(counts, apart=apart)


def about(chance, fights=10_000):
    """Within four standard errors."""
    return pytest.approx(chance, abs=4 * math.sqrt(chance * (1 - chance) / fights))
