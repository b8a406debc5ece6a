"""What a workbook remembers from one sync to the next, on a hidden tab.

Every workbook remembers its base, which is what it held when it was written. Whatever differs from the base
is an edit. The referee's also remembers each save of the group's that it has taken in, so that no edit is
taken twice.

- `memory.py` has the fields, and `saves.py` the part about saves.
- `remembering.py` fills in a memory for a new workbook.
- `decoding.py` reads one back.
- `format_2.py`, `format_3.py` and `old_contents.py` bring an old one up to date.
"""
