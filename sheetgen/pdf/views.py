"""Template variables for a persona and the summary: plain text, lists and dicts (docs/templates.md)."""

import math
from collections.abc import Sequence
from typing import Any

from sheetgen.formula.values import as_text
from sheetgen.parsing.spelling import items
from sheetgen.rules.attack import Attack
from sheetgen.rules.persona import AttackRow, AttackTable, FactorLine, Persona
from sheetgen.rules.topics.abilities import SET_ASIDE
from sheetgen.rules.wording.figures import figure, rate, thousands

View = dict[str, Any]
_LONGEST_SHORT_NAME = 70
_LISTED = ("Flying", "Burrowing", "Ability", "Mutation", "Referee's call")


def persona_view(persona: Persona, portrait: str = "") -> View:
    own_table = _table(persona.attack_table, persona.family)
    tool_table = _table(persona.tool_table, "Tool") if persona.tool_table else None
    in_use, other = (tool_table, own_table) if persona.with_tools else (own_table, tool_table)
    return {
        **brief_view(persona),
        "portrait": portrait,
        "exps": thousands(persona.exps),
        "next_level_exps": thousands(persona.next_level_exps),
        "attributes": {name: figure(score) for name, score in persona.attributes.items()},
        "primes": {name: figure(prime) for name, prime in (persona.primes or {}).items()},
        "table": in_use,
        "other_table": other,
        "attacks": [attack_view(attack) for attack in persona.attacks],
        "wate_allowance": figure(persona.wate_allowance),
        "loads": {name: figure(limit, 2) for name, limit in persona.loads.items()},
        "working": [_working(line) for line in persona.working],
        **{name.lower(): persona.text(name) for name in ("Description", "Skills", "Equipment", "Notes")},
        **{name.lower(): items(persona.text(name)) for name in ("Abilities", "Mutations")},
        "own": [{"label": header, "text": as_text(value)} for header, value in persona.own.items()],
    }


def brief_view(persona: Persona) -> View:
    """What the summary and the encounter page show of her too."""
    name, ratio = persona.name, persona.combat_ratio
    return {
        "name": name,
        "short_name": name if len(name) <= _LONGEST_SHORT_NAME else name[: _LONGEST_SHORT_NAME - 1] + "…",
        "player": persona.player or "",
        "family": persona.family,
        "genus": persona.text("Genus"),
        "vocation": persona.vocation or "",
        "level": str(persona.level),
        "defence": figure(persona.defence),
        "moves": [
            {"way": way, "speed": figure(speed, 2)}
            for way, speed in persona.moves.items()
            if speed or way == "land"
        ],
        "hpm": figure(persona.hpm),
        "hpm_estimated": persona.hpm_estimated,
        "hps": figure(persona.hps),
        "hps_estimated": persona.hps_estimated,
        "cr": ratio
        and {
            "text": ratio.text,
            "pluses": figure(ratio.pluses),
            "multiplier": figure(ratio.multiplier),
            "exps": thousands(ratio.exps),
            "fair_fight": ratio.fair_fight,
        },
        "cr_needs": persona.cr_needs,
    }


def attack_view(attack: Attack) -> View:
    return {
        **_figures(attack),
        "weapon": attack.weapon,
        "type": attack.type,
        "damage": attack.damage,
        "per_unit": rate(attack.per_unit),
        "range": figure(attack.range),
    }


def summary_rows(personas: Sequence[Persona]) -> list[View]:
    """Highest CR first. The bars are logarithmic, since CRs run from fractions to thousands."""
    ratios = {persona: persona.combat_ratio.cr if persona.combat_ratio else -1 for persona in personas}
    longest = math.log1p(max(1, *ratios.values()))
    return [
        {**brief_view(persona), "bar": f"{100 * math.log1p(max(0, ratios[persona])) / longest:.1f}%"}
        for persona in sorted(personas, key=lambda persona: -ratios[persona])
    ]


def _table(table: AttackTable, kind: str) -> View:
    absent = dict.fromkeys(("skilled", "raw", "max", "force"), "")
    rows = [
        {"name": name, **({**_figures(row), "force": figure(row.force)} if row else absent)}
        for name, row in table.items()
    ]
    return {"kind": kind, "rows": rows}


def _figures(row: Attack | AttackRow) -> View:
    top = "none" if row.max is None and row.skilled is not None else figure(row.max)
    return {"skilled": figure(row.skilled), "raw": figure(row.raw), "max": top}


def _working(line: FactorLine) -> View:
    value = figure(line.value, 2)
    if line.factor in ("Ability", "Mutation", "Vocation"):
        label = f"{value} ({SET_ASIDE})" if line.row == SET_ASIDE else value
    else:
        label = (
            line.factor if line.factor in _LISTED else f"{line.factor.replace('Attack type', 'Type')} {value}"
        )
    return {
        "factor": line.factor,
        "value": value,
        "row": line.row,
        "label": label,
        "pluses": figure(line.pluses),
        "multiplier": figure(line.multiplier),
        "extra": line.factor in _LISTED,
    }
