"""Writes the workbook of `sheetgen build`, and never over edits that the new one would lack.

`replacing` runs the job. It reads the workbook that is there (`existing`), refuses if anything in it would
be lost (`losses`), and gives the new one the memory that a later sync needs (`first_memory`).
"""
