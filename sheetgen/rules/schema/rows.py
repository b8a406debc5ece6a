"""Which rows of the Roster hold a persona, and how to write a rule about her."""

from functools import cache

from sheetgen.formula import functions as f
from sheetgen.formula.blanks import given, named
from sheetgen.formula.nodes import Column, Constant, Function, Input, Operand, Rule

PERSONAS = "Personas"
REQUIRED = ("Name", "AWE", "DEX", "INT", "STR")

# In a workbook this says what to undo, after an edit that its formulas cannot follow. In Python it is blank.
WORKBOOK_FAULT = Constant("Workbook_fault", Column("Workbook_fault"), 0)


@cache
def as_typed(header: str, cleaner: Function) -> Rule:
    """A Roster cell without its stray spaces."""
    return named(f"{header} as typed", cleaner(Input(header)), PERSONAS)


NAME = named("Name", f.typed_text(Input("Name")), PERSONAS)
_SCORES = {header: as_typed(header, f.typed_value) for header in REQUIRED[1:]}
_IS_HEADER_ROW = _SCORES["AWE"].holds("AWE")
IN_USE = named(
    "Row in use", f.when(f.is_filled(f.join(NAME, *_SCORES.values())) & ~_IS_HEADER_ROW, f.YES), PERSONAS
)
READY = named("Ready", given(IN_USE, then=f.when(f.is_blank(WORKBOOK_FAULT), f.YES)), PERSONAS)


def rule(name: str, expr: Operand) -> Rule:
    """A figure that every persona has. It is blank in a spare row."""
    return named(name, given(READY, then=expr), PERSONAS)
