"""Expression trees that give both a Python value and a spreadsheet formula. Knows nothing of the game."""
