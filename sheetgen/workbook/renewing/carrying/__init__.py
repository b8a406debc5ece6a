"""Carries what users added from the old workbook into the new one. Each file is for one kind of thing.

To carry a new kind, write a function of a `Renewal` and an old tab, and list it in `steps.py`. What it cannot
carry, it must add to `renewal.lost`.
"""
