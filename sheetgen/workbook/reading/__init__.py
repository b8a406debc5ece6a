"""Reads a workbook back."""
