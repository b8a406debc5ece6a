"""Merges the edits of several files into the referee's workbook, and asks about those that are not sure.

docs/merging.md tells how it behaves. A merge goes through these steps, starting in `merging.py`:

1. Each file becomes a `Version` (`versions.py`): its `contents.py` beside the base that it remembers. Its
   personas (`matching.py`), its own columns (`column_keys.py`) and a roster file (`sources.py`) are known
   again after any renaming.
2. `finding.py` finds each file's new edits, and `arrivals.py` those of a workbook that was handed out.
   `typed.py` cuts what was typed into pieces: cells, the items of `lists.py`, and the awards and hits of
   `tallies.py`. `copies.py` says which earlier saves the file may carry on from (with `evidence.py` and
   `conflicted_copies.py`), and `edits.py` compares it with each of them.
3. `conflicts.py` puts the sure edits into `merged.py`. For the rest it builds one of the `questions.py`,
   from `wording.py` and `answers.py`.
4. Files of no common campaign have no base to compare with, so they are only joined (`joining.py`).
5. `merged_roster.py` turns the result into a roster.
"""
