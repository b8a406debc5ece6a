"""Reads one file against what is remembered of it, to find its edits."""
