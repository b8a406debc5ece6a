"""Merges the edits of several files, and asks about those that are not sure."""
