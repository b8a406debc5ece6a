"""The book's weapons, armour and mutations. Their notes and effects are model-labelled summaries."""

import csv
from pathlib import Path

from sheetgen.formula.functions import NO, YES
from sheetgen.rules.schema.table import LARGEST_FIGURE, CellType, Heading, Table, choice, key
from sheetgen.rules.tables.persona_tables import ATTACK_TYPES


def _catalogue(title: str, note: str, *headings: Heading) -> Table:
    lines = (Path(__file__).parent / "data" / f"{title.lower()}.csv").read_text("utf-8").splitlines()
    numeric = [heading.numeric for heading in headings]
    rows = (
        [float(cell) if is_numeric and cell else cell for is_numeric, cell in zip(numeric, row, strict=True)]
        for row in csv.reader(lines[1:])
    )
    return Table(title, title, headings, rows, note, catalogue=True)


WEAPONS = _catalogue(
    "Weapons",
    "Edit a row, or add one at the end. Range and radius are in hexes, wate in kg. The range penalty is "
    "for each hex past the range. An alien uses her tool table for a Tool. "
    "Hex DEF is for an area weapon whose hex is harder or easier to hit than usual.",
    key("Weapon"),
    choice("Attack Type", *ATTACK_TYPES.names),
    Heading("Damage", CellType.DICE),
    Heading("Range"),
    Heading("Range per STR"),
    Heading("Range penalty"),
    Heading("Accuracy", low=-LARGEST_FIGURE),
    choice("Force added", YES, NO),
    Heading("Radius", CellType.TEXT),
    Heading("Shots", CellType.TEXT),
    Heading("Wate"),
    choice("Tool", YES, NO),
    Heading("Note", CellType.TEXT),
    Heading("Hex DEF"),
)

SUIT, SHIELD = "Armour", "Shield"
ARMOURS = _catalogue(
    "Armour",
    "Edit a row, or add one at the end. DEF is what it adds, and wate is in kg.",
    key("Name"),
    choice("Slot", SUIT, SHIELD),
    Heading("DEF", low=-LARGEST_FIGURE),
    Heading("Restrictiveness"),
    Heading("Wate"),
    Heading("Note", CellType.TEXT),
)

MUTATIONS = _catalogue(
    "Mutations",
    "Edit a row, or add one at the end. Blank pluses are 0 and a blank multiplier is 1. A sum in braces, "
    "such as {MND+L}, is worked out on her printed sheet; L is her level. What stands under Beside is shown "
    "next to those figures of hers.",
    key("Mutation"),
    Heading("Kind", CellType.TEXT),
    Heading("Pluses"),
    Heading("Pluses per level"),
    Heading("Multiplier"),
    Heading("DEF", low=-LARGEST_FIGURE),
    *(Heading(label, CellType.TEXT) for label in ("Range", "Duration", "Frequency", "Effect", "Also called")),
    *(Heading(f"Beside {place}", CellType.TEXT) for place in ("rolls", "combat", "tasks")),
)
