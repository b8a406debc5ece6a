"""Template variables for a persona and the summary, as docs/template-variables.md lists them."""

import math
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from sheetgen.formula.values import Number, as_text
from sheetgen.parsing.lists import split_as_formulas
from sheetgen.pdf.views.task_grids import task_grids
from sheetgen.rules.all_topics import RESULTS
from sheetgen.rules.persona import AttackTable, FactorLine, Persona
from sheetgen.rules.tables.persona_tables import ATTACK_TYPES
from sheetgen.rules.topics import description, gear, mutations
from sheetgen.rules.topics.abilities import SET_ASIDE
from sheetgen.rules.wording.abilities import EFFECTS
from sheetgen.rules.wording.figures import figure, rate, thousands

View = dict[str, Any]
_LONGEST_SHORT_NAME = 70
_MOST_BOXES, _BOXES_WITHOUT_MAGAZINE = 50, 20
_SHOTS = re.compile(r"(?:(?P<dice>[0-9]*)d)?(?P<most>[0-9]+)")  # such as 15, or 1d4
_GUN_TYPES = [name for name, row, *_ in ATTACK_TYPES.rows if row == "Shoot"]
_LISTED = ("Flying", "Burrowing", "Ability", "Mutation", "Referee's call")
_DOES_WITHOUT = {"Alien": ("SOC",), "Robot": ("MND", "SOC")}
_PRINTED_AS_TYPED = {
    "description": description.DESCRIPTION,
    "skills": description.SKILLS,
    "equipment": gear.EQUIPMENT,
    "notes": description.NOTES,
    "age": description.AGE,
    "hite": description.HITE,
    "wate": description.WATE,
}


def ready_to_print(value: Any) -> Any:
    """Figures become text, and a missing one empty text, inside lists and dicts too."""
    if value is None or type(value) in (int, float, Fraction):
        return figure(value, 2)
    if isinstance(value, dict):
        return {key: ready_to_print(part) for key, part in value.items()}
    return [ready_to_print(part) for part in value] if isinstance(value, list) else value


def persona_view(persona: Persona, portrait: str = "") -> View:
    """The `persona` variable of a card. A sheet's starts from it."""
    own_table = _table(persona.attack_table, persona.family)
    tool_table = _table(persona.tool_table, "Tool") if persona.tool_table else None
    in_use, other = (tool_table, own_table) if persona.table_in_use == "Tool" else (own_table, tool_table)
    penalty = persona.task_penalty
    harder = {name: plain + penalty for name, plain in persona.task_difficulties.items()} if penalty else {}
    return {
        **brief_view(persona),
        **{name: persona.text(field.header) for name, field in _PRINTED_AS_TYPED.items()},
        "referee_notes": "" if persona.player else persona.text(description.REFEREE_NOTES.header),
        "portrait": portrait,
        "her_attributes": {
            name: figure(score)
            for name, score in persona.attributes.items()
            if score is not None or name not in _DOES_WITHOUT.get(persona.family, ())
        },
        "table": in_use,
        "other_table": other,
        "task_grids": ready_to_print(task_grids(persona)),
        "task_difficulties_in_armour": ready_to_print(harder),
        "working": [_working(line) for line in persona.working],
        "mutations": split_as_formulas(persona.text(mutations.FIELD.header)),
        "overrides": persona.overrides,
        "uncounted": _labelled(dict(persona.uncounted)),
        "own": _labelled(persona.own),
    }


def brief_view(persona: Persona) -> View:
    """What the summary and the encounter page show of her too: all her results, and some in another form."""
    name, ratio = persona.name, persona.combat_ratio
    return {
        **{key: ready_to_print(persona.result(key)) for key in RESULTS if key != "attacks"},
        "short_name": name if len(name) <= _LONGEST_SHORT_NAME else name[: _LONGEST_SHORT_NAME - 1] + "…",
        "who": _who(persona),
        "exps": thousands(persona.exps),
        "next_level_exps": thousands(persona.next_level_exps),
        "primes": ready_to_print(persona.primes or {}),
        "moves": _moves(persona.moves),
        "ability_details": [{"name": name, "effect": EFFECTS.get(name, "")} for name in persona.abilities],
        "attacks": [_attack(attack) for attack in persona.result("attacks")],
        "cr": ratio
        and {
            "text": ratio.text,
            "pluses": figure(ratio.pluses),
            "multiplier": figure(ratio.multiplier),
            "exps": thousands(ratio.exps),
            "fair_fight": ratio.fair_fight,
        },
    }


def _moves(moves: Mapping[str, Number]) -> list[View]:
    """Her speed on land, and any other that is not 0."""
    return [{"way": way, "speed": figure(speed, 2)} for way, speed in moves.items() if speed or way == "land"]


def speed_texts(moves: Sequence[View]) -> list[str]:
    """Her `moves` in words, such as "4" and "air 9"."""
    return [f"{move['way']} {move['speed']}".removeprefix("land ") for move in moves]


def _who(persona: Persona) -> str:
    """Such as "Level 4 Reptilian Anthro Mercenary". A genus that is her vocation too is said once."""
    words: dict[str, str] = {}
    for word in filter(None, (persona.genus, persona.family, persona.vocation)):
        words.setdefault(word.casefold(), word)
    return f"Level {persona.level} {' '.join(words.values())}"


def _attack(attack: View) -> View:
    return {
        **_figures(attack),
        "per_unit": rate(attack["per_unit"]),
        "tally": _tally(attack["type"], attack["shots"]),
    }


def _tally(attack_type: str, shots: str | None) -> int:
    """How many boxes to print for her shots: one magazine, or a short row where its size is not known."""
    counted = _SHOTS.fullmatch(shots or "")
    if counted:
        return min(int(counted["dice"] or 1) * int(counted["most"]), _MOST_BOXES)
    return _BOXES_WITHOUT_MAGAZINE if shots or attack_type in _GUN_TYPES else 0


def summary_rows(personas: Sequence[Persona]) -> list[View]:
    """Highest CR first. The bars are logarithmic, since CRs run from fractions to thousands."""
    ratios = {persona: persona.combat_ratio.cr if persona.combat_ratio else -1 for persona in personas}
    longest = math.log1p(max(1, *ratios.values()))
    return [
        {**brief_view(persona), "bar": f"{100 * math.log1p(max(0, ratios[persona])) / longest:.1f}%"}
        for persona in sorted(personas, key=lambda persona: -ratios[persona])
    ]


def _labelled(cells: Mapping[str, Any]) -> list[View]:
    return [{"label": header, "text": as_text(value)} for header, value in cells.items()]


def _table(table: AttackTable, kind: str) -> View:
    absent = dict.fromkeys(("skilled", "raw", "max", "force"), "")
    rows = [{"name": name, **(_figures(vars(row)) if row else absent)} for name, row in table.items()]
    return {"kind": kind, "rows": rows}


def _figures(row: View) -> View:
    """For an attack, or a row of an attack table."""
    top = "none" if row["max"] is None and row["skilled"] is not None else figure(row["max"])
    return {**ready_to_print(row), "max": top}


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
