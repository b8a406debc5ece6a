"""Cells with their histories, and the memory in which a workbook keeps them."""
