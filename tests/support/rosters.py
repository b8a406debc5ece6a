"""Rosters for tests, and ways to run sheetgen on them."""

import csv
import json
import random
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

import sheetgen
from sheetgen.cli import main
from sheetgen.formula.addresses import letter
from sheetgen.rules.tables.catalogues import ARMOURS, MUTATIONS, SUIT, WEAPONS
from sheetgen.rules.tables.persona_tables import ATTACK_TYPES
from sheetgen.rules.tables.ratio_tables import VOCATION
from sheetgen.rules.topics import abilities
from sheetgen.rules.topics.load import SIZES
from sheetgen.workbook.layout import ROSTER_HEADERS

ROOT = Path(__file__).parents[2]
CAMPAIGN = ROOT / "examples" / "campaign.csv"
ATTRIBUTES = ["AWE", "CHA", "CON", "DEX", "INT", "MND", "STR"]
CHANGE_A_FIGURE = ["Psionic Defence", "Psychopenia", "Toxipenia", "Static Quills", "Dermatofortia"]


def cells(spec):
    return dict(pair.split("=", 1) for pair in spec.split(", ") if pair)


def row(spec="", **more):
    """An ordinary level-one nomad, changed by `spec` ("Level=2, DEX=9") and by `more`."""
    changes = cells(spec) | {header.replace("_", " "): value for header, value in more.items()}
    return {"Name": "Ada", "Vocation": "Nomad"} | dict.fromkeys(ATTRIBUTES, 10) | changes


def write(rows, name="roster.csv"):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(header for each in rows for header in each)))
        writer.writeheader()
        writer.writerows(rows)
    return Path(name)


def persona(spec="", **more):
    return sheetgen.load(write([row(spec, **more)])).personas[0]


def errors(*paths, **options):
    with pytest.raises(sheetgen.SheetgenError) as caught:
        sheetgen.load(*paths, **options)
    return caught.value.problems


def run(*arguments, code=0):
    result = CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def shown(*arguments):
    return json.loads(run("show", *arguments, "--format", "json").stdout)


def workbook(source, out="out"):
    """Builds only the workbook, from rows or from a file."""
    roster = sheetgen.load(write(source) if isinstance(source, list) else source)
    return sheetgen.build(roster, out, outputs=["workbook"]).files[0]


def roster_column(header):
    """Its letter on a new Roster."""
    return letter(ROSTER_HEADERS.index(header) + 1)


def roster_cell(book, number, header):
    sheet = book["Roster"]
    return sheet.cell(number, [cell.value for cell in sheet[2]].index(header) + 1)


def rules_cell(book, title, key, label):
    rows = list(book["Rules"].iter_rows())
    below = rows[next(at for at, each in enumerate(rows) if each[0].value == title) + 1 :]
    column = next(at for each in below for at, cell in enumerate(each) if cell.value == label)
    return next(each[column] for each in below if each[0].value == key)


def edited(path, change, name="edited.xlsx"):
    """A copy as another program saves it: changed, and without stored results."""
    book = openpyxl.load_workbook(path)
    change(book)
    book.save(name)
    return Path(name)


def random_rows(count, seed):
    """Sound personas that between them use every column and every choice."""
    dice = random.Random(seed)

    def sometimes(chance, value):
        return value if dice.random() < chance else ""

    def some(names, most):
        return "; ".join(dice.sample(names, dice.randint(0, most)))

    weapons = [*WEAPONS.names, *["Martial Arts", "Rocket Launcher"] * 15]
    rows = []
    for number in range(count):
        family = dice.choice(["", "Anthro", "Alien", "Robot"])
        each = {
            "Name": f"Persona {number}x",
            "Player": sometimes(0.1, "Pat"),
            "Family": family,
            "Vocation": sometimes(0.3 if family in ("Alien", "Robot") else 1, dice.choice(VOCATION.names)),
            "Level": sometimes(0.6, dice.randint(1, 14)),
            "EXPS": sometimes(0.6, int(10 ** dice.uniform(2, 6.7))),
            **{name: dice.randint(0, 34) for name in ATTRIBUTES},
            **{name: sometimes(0.85, dice.randint(1, 26)) for name in ("CON", "MND")},
            "SOC": sometimes(0.5, dice.randint(1, 1000)),
            "HPM": sometimes(0.8, dice.randint(1, 400)),
            "HPS": sometimes(0.2, dice.randint(-10, 120)),
            "DEF": sometimes(0.8, dice.randrange(375, 1200, 25) + dice.randint(0, 1)),
            "Move": sometimes(0.7, dice.randint(0, 36) / 2),
            "Move Air": sometimes(0.2, dice.randint(0, 18)),
            "Move Water": sometimes(0.2, dice.randint(0, 18)),
            "Attacks": sometimes(0.3, dice.choice(["1/2", "1/3", 0, 1, 2, 3, 4, 6, 7])),
            "With Tools": dice.choice(["", "", "yes", "no"]),
            "Abilities": some(abilities.NAMES, dice.choice([0, 2, 5])),
            "Mutations": some(
                [*MUTATIONS.names, *["Third Eyebrow", "Sonar (near, far)", "Carapace (slight) (red)"] * 4]
                + [*CHANGE_A_FIGURE] * 4,
                dice.choice([0, 0, 2, 4]),
            ),
            "CR Attribute": sometimes(0.2, dice.choice(["CHA", "STR", "none"])),
            "Extra Pluses": sometimes(0.2, dice.randint(0, 9)),
            "Extra Multiplier": sometimes(0.2, dice.choice([0.07, 0.9, 1.1, 2])),
            **{f"{name} Prime": sometimes(0.2, dice.randint(1, 4)) for name in ("DEX", "INT", "STR")},
        }
        each |= {
            "Genus": dice.choice(["", "Canine", "Equine", "feline (lynx)", "Rodent", "Avarian", "Insectoid"]),
            "In Party": dice.choice(["", "", "yes", "no"]),
            "Size": sometimes(0.4, dice.choice(SIZES.names)),
            "Armour": sometimes(0.5, dice.choice([name for name, slot, *_ in ARMOURS.rows if slot == SUIT])),
            "Shield": sometimes(0.2, dice.choice([name for name, slot, *_ in ARMOURS.rows if slot != SUIT])),
            "Extra DEF": sometimes(0.2, dice.randint(-60, 60)),
            "Interests": some(["Covert-3", "Social", "Repair 2", "social", "Level 7 lore", "X-ray-12"], 4),
            "Expertise": some(
                ["Lockpicking-2", "Disguise", "Disguise - 4", "Rifles-3", "Strike", "Shoot 12"], 4
            ),
            "Gifts": some(["Hide in a crowd", "Quick fix"], 2),
        }
        for slot in dice.sample(range(1, 5), dice.randint(0, 4)):
            named = dice.random() < 0.5
            damage = dice.choice(["12", "0", "d8", "3d10", "1d4-2", "1d6+1d4", "5d10+20", "2d6+3d8-4"])
            each[f"Weapon {slot}"] = (
                dice.choice(weapons) if named else dice.choice(["", "Ram", *["Odd thing"] * 5])
            )
            each[f"Attack Type {slot}"] = sometimes(0.2 if named else 1, dice.choice(ATTACK_TYPES.names))
            each[f"Damage {slot}"] = sometimes(0.2 if named else 0.95, damage)
            each[f"Weapon Skill {slot}"] = sometimes(0.4, dice.randint(0, 5))
            each[f"Accuracy {slot}"] = sometimes(0.2, dice.randint(-400, 100))
            each[f"Range {slot}"] = sometimes(0.2, dice.randint(1, 200))
        rows.append(each)
    return rows


def awkward_rows():
    """Text that some program would like to take for something else."""
    texts = [
        ("=1+1", "+2 to hit"),
        ("<b>Bold</b> & {{ 7*7 }}", '<img src="../outside.png">'),
        ("'K/9: what?*'", "First line\nSecond line"),
        ("Kay", "-5"),
        ("K*", "@home"),
        ("~?", "_x0041_"),
        ("Roster", "#N/A"),
        ("History", "TRUE"),
        ("Łukasz Ωμέγα Жанна", ""),
        ("007", "1e3"),
        ("Her Most Serene and Interminable Highness of the Ninth Rust Belt", "1/2"),
    ]
    return [row(Name=name, Notes=notes, Level=at) for at, (name, notes) in enumerate(texts, 1)]


def fullest_row(**more):
    """Every column filled, and each as long or as large as it is likely ever to be."""
    attacks = {
        f"{column} {slot}": value
        for slot in range(1, 5)
        for column, value in (
            ("Weapon", f"Ceremonial double-barrelled thunder lance number{slot}"),
            ("Attack Type", "Area Strike" if slot > 2 else "Flotto"),
            ("Damage", "99d100+99d100+999"),
        )
    }
    return {
        "Name": "Wilhelmina Maximiliana Wolfeschlegelstein von Mumblemoor XIV",
        "Player": "Somebody With A Long Name",
        "Family": "Alien",
        "Genus": "Semi-aquatic colonial organism",
        "Vocation": "Anti-Knite",
        "Level": 98,
        "EXPS": 999_999_999,
        **dict.fromkeys(ATTRIBUTES, 99),
        "SOC": 9999,
        "HPM": 99_999,
        "HPS": 88_888,
        "DEF": 9999,
        **dict.fromkeys(["Move", "Move Air", "Move Water"], 9998.75),
        **attacks,
        "Attacks": 99,
        "With Tools": "yes",
        "Abilities": "; ".join(abilities.NAMES[:10]),
        "Mutations": "; ".join(sorted(MUTATIONS.names, key=len)[-12:]),
        "Extra Pluses": 9999,
        "Extra Multiplier": 999.75,
        "Description": "W" * 300,
        "Skills": "; ".join(f"skill{at}" for at in range(40)),
        "Equipment": "; ".join(f"item{at}" for at in range(150)),
        "Notes": " ".join(f"note{at}" for at in range(2000)),
        **{f"Own column {at}": f"own{at}" for at in range(12)},
    } | more
