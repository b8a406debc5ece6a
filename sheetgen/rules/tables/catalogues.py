"""The book's weapons and mutations."""

import csv
from pathlib import Path

from sheetgen.formula.functions import NO, YES
from sheetgen.rules.schema.table import Heading, Kind, Table, choice, key
from sheetgen.rules.tables.persona_tables import ATTACK_TYPES

DEFAULT_GRADE = " (MP)"


def _catalogue(title: str, note: str, *headings: Heading) -> Table:
    lines = (Path(__file__).parent / "data" / f"{title.lower()}.csv").read_text("utf-8").splitlines()
    rows = (
        [
            float(cell) if heading.numeric and cell else cell
            for heading, cell in zip(headings, row, strict=True)
        ]
        for row in csv.reader(lines[1:])
    )
    return Table(title, title, headings, rows, note, catalogue=True)


WEAPONS = _catalogue(
    "Weapons",
    "Edit a row, or add one at the end. Range is in hexes, wate in kg. "
    "An alien with a Tool fights with tools.",
    key("Weapon"),
    choice("Attack Type", *ATTACK_TYPES.names),
    Heading("Damage", Kind.DICE),
    Heading("Range"),
    Heading("Wate"),
    choice("Tool", YES, NO),
)

MUTATIONS = _catalogue(
    "Mutations",
    "Edit a row, or add one at the end. Blank pluses are 0 and a blank multiplier is 1.",
    key("Mutation"),
    Heading("Kind", Kind.TEXT),
    Heading("Pluses"),
    Heading("Pluses per level"),
    Heading("Multiplier"),
)
