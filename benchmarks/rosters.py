"""Rosters like a campaign's: mostly anthros, with up to two attacks and a little text each."""

import csv
import random
from pathlib import Path

from sheetgen.rules.tables.catalogues import WEAPONS
from sheetgen.rules.tables.ratio_tables import ALIENS, ROBOTS, VOCATION

ATTRIBUTES = ["AWE", "CHA", "CON", "DEX", "INT", "MND", "STR", "SOC", "HPM"]


def write_roster(path: Path, count: int, seed: int) -> None:
    dice = random.Random(seed)
    rows = []
    for number in range(count):
        family = dice.choice(["Anthro"] * 3 + ["Alien", "Robot"])
        abilities = {"Alien": ALIENS.names, "Robot": ROBOTS.names}.get(family)
        rows.append(
            {
                "Name": f"Persona {number}",
                "Player": "Pat" if number % 6 == 0 else "",
                "Family": family,
                "Vocation": dice.choice(VOCATION.names) if not abilities or dice.random() < 0.2 else "",
                "Level": dice.randint(1, 10),
                **{name: dice.randint(3, 24) for name in ATTRIBUTES},
                "HPM": dice.randint(8, 300 if abilities else 70),
                "DEF": dice.randint(400, 1100),
                "Move": dice.randint(1, 16),
                **{
                    f"Weapon {slot}": dice.choice(WEAPONS.names) if dice.random() < 0.5 else ""
                    for slot in (1, 2)
                },
                "Abilities": "; ".join(dice.sample(abilities, dice.randint(0, 3))) if abilities else "",
                "Skills": "Tracking; Barter",
                "Equipment": "Tent; Torch; Canteen",
            }
        )
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
