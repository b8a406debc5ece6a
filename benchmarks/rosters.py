"""Rosters like a campaign's: mostly anthros, with up to two attacks and a little text each."""

import csv
import random
from pathlib import Path

from sheetgen.rules.tables.catalogues import ARMOURS, MUTATIONS, SUIT, WEAPONS
from sheetgen.rules.tables.ratio_tables import ALIENS, ROBOTS, VOCATION
from sheetgen.workbook.formats.record import recorded

# Those that the last release had too, since some rows give it the same roster.
KNOWN_WEAPONS = next(table.names for table in recorded(2).tables if table.name == WEAPONS.name)
ATTRIBUTES = ["AWE", "CHA", "CON", "DEX", "INT", "MND", "STR", "SOC", "HPM"]
TALENTS = ["Barter", "Climbing", "Covert", "Engines", "Medical", "Social", "Surgery", "Tracking"]
GEAR = ["Tent", "Torch", "Canteen", "Rope", "Tool roll", "Rations", "Spare cells", "Blanket"]


def write_roster(path: Path, count: int, seed: int, equipped: bool = False, players: int = 0) -> None:
    """The first `players` are player personas, or else every sixth is."""
    dice = random.Random(seed)
    rows = []
    for number in range(count):
        is_players = number < players if players else number % 6 == 0
        row = {"Name": f"Persona {number}", "Player": "Pat" if is_players else "", **_persona(dice)}
        rows.append(row | _equipment(dice, row["Family"]) if equipped else row)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def _persona(dice: random.Random) -> dict[str, object]:
    family = dice.choice(["Anthro"] * 3 + ["Alien", "Robot"])
    abilities = {"Alien": ALIENS.names, "Robot": ROBOTS.names}.get(family)
    return {
        "Family": family,
        "Vocation": dice.choice(VOCATION.names) if not abilities or dice.random() < 0.2 else "",
        "Level": dice.randint(1, 10),
        **{name: dice.randint(3, 24) for name in ATTRIBUTES},
        "HPM": dice.randint(8, 300 if abilities else 70),
        "DEF": dice.randint(400, 1100),
        "Move": dice.randint(1, 16),
        **{f"Weapon {slot}": dice.choice(KNOWN_WEAPONS) if dice.random() < 0.5 else "" for slot in (1, 2)},
        "Abilities": "; ".join(dice.sample(abilities, dice.randint(0, 3))) if abilities else "",
        "Skills": "Tracking; Barter",
        "Equipment": "Tent; Torch; Canteen",
    }


def _equipment(dice: random.Random, family: object) -> dict[str, object]:
    """All that fills a sheet."""

    def ranks() -> str:
        return "; ".join(f"{name}-{dice.randint(1, 4)}" for name in dice.sample(TALENTS, 3))

    suits = [name for name, slot, *_ in ARMOURS.rows if slot == SUIT]
    return {
        **({} if family == "Alien" else {"DEF": "", "Move": ""}),
        "Armour": dice.choice(suits) if family == "Anthro" else "",
        **{f"Weapon {slot}": dice.choice(KNOWN_WEAPONS) for slot in (1, 2, 3)},
        "Weapon Skill 1": dice.randint(1, 4),
        "Mutations": "; ".join(dice.sample(MUTATIONS.names, 2)),
        "Interests": ranks(),
        "Expertise": ranks(),
        "Gifts": dice.choice(TALENTS),
        "Equipment": "; ".join(f"{name} ({dice.randint(1, 40) / 10} kg)" for name in dice.sample(GEAR, 6)),
        "Notes": f"Owes {dice.randint(2, 900)} credits to somebody who has started to ask about them.",
    }
