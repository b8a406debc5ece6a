"""Writes the workbook of `sheetgen build`, and never over edits that the new one would lack."""
