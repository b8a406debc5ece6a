"""The cells, styles and bytes of an .xlsx file."""
