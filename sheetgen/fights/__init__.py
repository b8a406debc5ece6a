"""A fight: its totals, its rewards and its forecast."""
