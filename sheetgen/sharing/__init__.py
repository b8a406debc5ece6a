"""The referee's workbook and the group's: merging them, and keeping them apart."""
