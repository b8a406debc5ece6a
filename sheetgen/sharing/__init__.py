"""The merge of several files, what a workbook remembers for it, and what may be replaced."""
