"""Finds the header and the personas among a file's rows."""
