"""The .xlsx format, as far as a renewal must change it in place: parts, tabs, texts, styles and formulas."""
