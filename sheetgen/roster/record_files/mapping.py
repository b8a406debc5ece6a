"""A record's keys as roster columns. What has no column is kept as text, in a column of her own."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from sheetgen.formula.values import Value, as_text
from sheetgen.parsing.lists import as_name
from sheetgen.parsing.spelling import choice
from sheetgen.parsing.text import clean
from sheetgen.roster.snapshot import Record
from sheetgen.roster.table.columns import known_header
from sheetgen.rules.topics.weapons import SLOTS

Keys = Mapping[str, Any]

_COLUMNS = {
    "Persona_Name": "Name",
    "Player_Name": "Player",
    "FAMILY": "Family",
    "FAMILY_TYPE": "Genus",
    "FAMILY_SUB": "Species",
    "MSTR": "MND",
    "PSTR": "STR",
    "AR": "DEF",
    "Move_Land": "Move",
    "Move_Air": "Move Air",
    "Move_Water": "Move Water",
    "DEX_Prime": "DEX Prime",
    "INT_Prime": "INT Prime",
    "PSTR_Prime": "STR Prime",
    "Skills": "Expertise",
    "Quick_Description": "Description",
    "Size_Cat": "Size",
    "RP_Fun": "Referee Notes",
}
_SAME = ("Vocation", "Level", "EXPS", "AWE", "CHA", "CON", "DEX", "INT", "SOC", "HPM", "Move")
_COLUMNS |= {key: key for key in (*_SAME, "Age", "Hite", "Wate", "Interests", "Mutations", "Equipment")}
_UNUSED = (
    *("Fallthrough", "Bespoke", "RP", "RP_Cues", "Bin", "Date_Created", "Date_Updated", "File_Name"),
    *("Age_Spans", "DMG", "Ramming"),  # the program's own book-keeping
    *("CF", "WA"),  # stale once she has gained a level
    *("Age_Suffix", "Hite_Suffix", "Wate_Suffix", "Attacks", "Attack_Desc", "Alternating"),  # read elsewhere
)
# A line that was saved again has every family's keys, with made-up values.
_ALIENS = ("Life_Stages", "Society", "Biology", "Move_Land", "Move_Air", "Move_Water")
_ROBOTS = (
    *("CON_Prime", "DEX_Prime", "INT_Prime", "PSTR_Prime", "Adapt", "Value", "Base_Family", "Model"),
    *("Fabricator", "Defences", "Peripherals", "Spec_Sheet", "Locomotion", "Sensors"),
    *("Power_Plant", "Power_Reserve"),
)
# An anthro's DEF and Move go stale too, and an alien's Move is not her speed on land.
_NOT_HERS = {"Anthro": [*_ALIENS, *_ROBOTS, "AR", "Move"], "Alien": [*_ROBOTS, "Move"], "Robot": _ALIENS}
# How the program begins its description of a mutation's variant.
_VARIANTS = {
    "Heightened Attribute": {
        "AWE": "awareness",
        "CHA": "charisma",
        "CON": "constitution",
        "DEX": "dexterity",
        "INT": "intelligence",
        "PSTR": "strength",
        "HPM": "hit points",
    },
    "New Organ": {
        "Air": "air producing",
        "Blood Draining": "blood absorbing",
        "Blood Producing": "blood producing",
        "Electricity": "electricity storage",
        "Gas": "gas absorbing",
        "Ink": "ink producing",
        "Iron": "iron stomach",
        "Light": "light emitting",
        "Kirlian": "mental attack absorbing",
        "Plastics": "plastics producing",
        "Poisonous": "poison producing",
        "Pus": "pus producing",
    },
}
_ALIEN_ATTACK = re.compile(r"\b(strike|fling|shoot) attacks? \(([^()]+)\)", re.IGNORECASE)
_ROBOT_ATTACK = re.compile(r"((Ram|Strike|Fling)\b[^(;]*)\((\d*d\d[^()]*)\)(.*)", re.DOTALL)


def to_record(file: Path, line: int, keys: Keys) -> Record:
    family = choice(tuple(_NOT_HERS), _text(keys["FAMILY"]))
    skipped = {*_UNUSED, *_NOT_HERS.get(family, ())}
    if keys.get("RP"):
        skipped.add("Player_Name")
    if family == "Robot" and keys.get("MSTR") == 0:
        skipped.add("MSTR")
    if keys.get("Vocation") in ("Alien", "Robot", "None"):
        skipped.add("Vocation")
    cells: dict[str, Value] = {}
    own: dict[str, Value] = {}
    for key in keys:
        if key in skipped or not (text := _cell(key, keys)):
            continue
        if key in _COLUMNS:
            cells[_COLUMNS[key]] = text
        else:
            header = " ".join(clean(key).replace("_", " ").split()) or "Other"
            own[f"{header} (record)" if known_header(header) else header] = text
    cells.update(_alien_attacks(keys) if family == "Alien" else _robot_attacks(keys))
    return Record(file, line, cells, own, spellings={_COLUMNS[key]: key for key in _COLUMNS.keys() - skipped})


def uncounted(keys: Keys, record: Record) -> list[str]:
    """What a robot's record says that would raise her CR, but gives no figure for."""
    if keys["FAMILY"] != "Robot":
        return []
    kind = [name for name in ("Combot", "Android") if keys.get("FAMILY_TYPE") == name]
    return kind + as_text(record.cells.get("Notes", "")).splitlines()


def _cell(key: str, keys: Keys) -> str:
    value = keys[key]
    if key == "Mutations" and isinstance(value, dict):
        return "; ".join(_mutation(name, _text(variant)) for name, variant in value.items())
    if key in ("Interests", "Skills"):
        return "; ".join(map(as_name, _texts(value)))
    if key == "RP_Fun":
        return "\n".join(_texts(value))
    return (text := _text(value)) and f"{text} {_text(keys.get(f'{key}_Suffix'))}".strip()


def _mutation(name: str, variant: str) -> str:
    known = (ours for start, ours in _VARIANTS.get(name, {}).items() if variant.startswith(start))
    note = " ".join(re.sub("[();,]", " ", next(known, variant)).split()).rstrip(".")
    return f"{clean(name)} ({note})" if note else clean(name)


def _alien_attacks(keys: Keys) -> Iterator[tuple[str, Value]]:
    """The list has a type for each attack in a unit, and only the sentence has their dice."""
    types, sentence = _texts(keys.get("Attacks")), _text(keys.get("Attack_Desc"))
    dice = {kind.title(): roll for kind, roll in _ALIEN_ATTACK.findall(sentence)}
    for slot, kind in zip(SLOTS, dict.fromkeys([*types, *dice]), strict=False):
        yield f"Attack Type {slot}", kind
        if kind in dice:
            yield f"Damage {slot}", dice[kind]
    if types:
        yield "Attacks", "1/2" if keys.get("Alternating") else len(types)
    if sentence:
        yield "Notes", sentence


def _robot_attacks(keys: Keys) -> Iterator[tuple[str, Value]]:
    notes, slots = [], iter(SLOTS)
    for attack in _texts(keys.get("Attacks")):
        parts = _ROBOT_ATTACK.fullmatch(attack)
        if parts and (slot := next(slots, None)):
            yield f"Weapon {slot}", parts[1].strip()
            yield f"Attack Type {slot}", "Strike" if parts[2] == "Ram" else parts[2]
            yield f"Damage {slot}", parts[3]
            if not parts[4].strip():
                continue
        notes.append(attack)
    if notes:
        yield "Notes", "\n".join(notes)


def _texts(value: object) -> list[str]:
    return [text for item in (value if isinstance(value, list) else [value]) if (text := _text(item))]


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case list():
            return "; ".join(_texts(value))
        case dict():
            return "; ".join(f"{clean(key)}: {_inner(inner)}" for key, inner in value.items())
    return clean(str(value))


def _inner(value: object) -> str:
    """A pair of numbers is a span, as in an alien's life stages."""
    match value:
        case [int(low), int(high)]:
            return f"{low} to {high}"
    return clean(str(value))
