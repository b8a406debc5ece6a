"""The cells, styles and bytes of an .xlsx file.

The writers fill a `Book` of `Tab`s, and `package.py` saves it: openpyxl writes the settings, and
`sheet_xml.py` the cells. On the way the book is given its blueprint, by which a later renewal knows what
sheetgen wrote.
"""
