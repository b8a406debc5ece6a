"""Rosters as people type and save them, read into personas or into problems with their places."""
