"""The workbook. Knows nothing of PDF."""
