"""Writes a new workbook into the file that it replaces, so that what its users added stays."""
