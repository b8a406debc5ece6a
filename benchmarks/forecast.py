"""Prints the seconds that 10,000 fights take: forecast.py ROSTER plain|numpy FOE:COUNT..."""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))  # for the plain player, which lives with the tests

import sheetgen
import sheetgen.fights.playing  # so that importing NumPy is not timed
from tests.fights import plain_player

path, player, *foes = sys.argv[1:]
counted = [(name, int(count)) for name, _, count in (foe.rpartition(":") for foe in foes)]
fight = sheetgen.load(path).encounter(counted)
play = {"plain": plain_player.play, "numpy": lambda fight: fight.forecast}[player]
start = time.perf_counter()
play(fight)
print(time.perf_counter() - start)
