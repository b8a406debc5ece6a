"""Where each cell of the old workbook is in the new one.

`moves.py` answers that for any tab. A table moves by whole rows and columns (`table_moves.py`), and a
persona's page cell by cell (`page_moves.py`). `relinking.py` rewrites the users' references to match.
"""
