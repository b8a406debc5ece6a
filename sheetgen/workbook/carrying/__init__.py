"""Carries what users added to a workbook into its renewal, and names what cannot be carried."""
