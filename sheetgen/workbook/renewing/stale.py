"""Finds the formulas in input cells whose stored results a merge has made out of date."""

from sheetgen.roster.roster import Roster
from sheetgen.workbook.renewing.base import Base


def stale_formulas(base: Base, roster: Roster) -> set[tuple[int, str]]:
    """Each as the index of its record in the base, and its header."""
    return {
        (old, header)
        for old, new in base.places.items()
        for record in [base.snapshot.records[old]]
        if record.cells != dict(roster.personas[new].cells)
        for header in record.formulas
    }
