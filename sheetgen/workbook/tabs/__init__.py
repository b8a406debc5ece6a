"""Writes the tabs, one module for each."""
