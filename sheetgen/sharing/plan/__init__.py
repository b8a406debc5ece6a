"""The plan of a sync: which files it reads, what it would write, and its report."""
