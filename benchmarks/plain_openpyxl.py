"""The baseline for the workbook: openpyxl appending and saving the same cells, with no styles or results.

plain_openpyxl.py BOOK.xlsx CELLS notes a workbook's cells; plain_openpyxl.py CELLS writes them to plain.xlsx.
"""

import marshal
import sys
from pathlib import Path

import openpyxl

cells = Path(sys.argv[-1])
if len(sys.argv) == 3:
    source = openpyxl.load_workbook(sys.argv[1], read_only=True)
    cells.write_bytes(marshal.dumps({sheet.title: list(sheet.values) for sheet in source}))
else:
    book = openpyxl.Workbook(write_only=True)
    for title, rows in marshal.loads(cells.read_bytes()).items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save("plain.xlsx")
