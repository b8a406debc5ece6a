"""The workbook, one module a tab. Knows nothing of PDF."""
