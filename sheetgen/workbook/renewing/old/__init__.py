"""The workbook that is being replaced, and what in it is a user's.

`workbook.py` opens it. For each of sheetgen's tabs an `Authorship` says what sheetgen wrote there: from the
workbook's blueprint (`recorded.py`), or by a guess if it has none (`guessed.py`).
"""
