"""A roster's figures and an encounter's, as a table, JSON or CSV."""

import csv
import io
import json
from collections.abc import Sequence
from typing import Any

from sheetgen.cli.terminal import table
from sheetgen.formula.values import Value, as_text, plain
from sheetgen.problems import did_you_mean, quoted
from sheetgen.roster.roster import lookup
from sheetgen.rules.fight import Encounter
from sheetgen.rules.figures_text import figure, thousands
from sheetgen.rules.persona import AttackRow, AttackTable, Persona
from sheetgen.rules.persona_tables import ROWS
from sheetgen.rules.rulebook import CATALOGUES

_FIGURES = ("Skilled", "Raw", "Max", "Force")


def roster_table(personas: Sequence[Persona]) -> str:
    rows = [["Name", "Is", "Level", *ROWS, "DEF", "HPS", "CR", "EXPS"]]
    for each in personas:
        ratio = each.combat_ratio
        who = " ".join(filter(None, ["" if each.family == "Anthro" else each.family, each.vocation]))
        hps = figure(each.hps) + ("*" if each.hps_estimated else "")
        ending = [ratio.text, thousands(ratio.exps)] if ratio else ["no CR", f"needs {each.cr_needs}"]
        rows.append(
            [each.name, who, str(each.level), *_cells(each.attack_table), figure(each.defence), hps, *ending]
        )
        if each.tool_table:
            rows.append(
                [
                    "",
                    "with tools" + (", in use" if each.with_tools else ""),
                    "",
                    *_cells(each.tool_table),
                    "",
                    "",
                    "",
                    "",
                ]
            )
    estimates = " * is an estimate." if any(each.hps_estimated for each in personas) else ""
    return f"{table(rows, left=2)}\n\nEach attack row is {'/'.join(_FIGURES)}.{estimates}"


def _cells(attack_table: AttackTable) -> list[str]:
    return [
        "/".join(figure(each) or "-" for each in _values(row)) if row else "-"
        for row in attack_table.values()
    ]


def _values(row: AttackRow | None) -> list[int | None]:
    return [row.skilled, row.raw, row.max, row.force] if row else [None] * len(_FIGURES)


def roster_json(personas: Sequence[Persona]) -> str:
    return _dump([_persona(each) for each in personas])


def _persona(persona: Persona) -> dict[str, Any]:
    def rows(attack_table: AttackTable | None) -> Any:
        return attack_table and {name.lower(): row and vars(row) for name, row in attack_table.items()}

    ratio = persona.combat_ratio
    return {
        **{key: getattr(persona, key) for key in ("name", "player", "family", "vocation", "level")},
        "attack_table": rows(persona.attack_table),
        "tool_table": rows(persona.tool_table),
        **{
            key: getattr(persona, key)
            for key in ("with_tools", "defence", "moves", "hpm", "hpm_estimated", "hps")
        },
        "attacks": [vars(attack) for attack in persona.attacks],
        "combat_ratio": ratio and {**vars(ratio), "factors": [vars(line) for line in persona.working]},
        "cr_needs": persona.cr_needs or None,
    }


def roster_csv(personas: Sequence[Persona]) -> str:
    output, rows = io.StringIO(), [_flat(each) for each in personas]
    writer = csv.DictWriter(output, rows[0], lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return output.getvalue().removesuffix("\n")


def _flat(persona: Persona) -> dict[str, str]:
    ratio = persona.combat_ratio
    cells: dict[str, Value | None] = {
        key: getattr(persona, key.lower()) for key in ("Name", "Player", "Family", "Vocation", "Level")
    }
    for kind, rows in (("", persona.attack_table), ("Tool ", persona.tool_table or {})):
        for row in ROWS:
            cells.update(
                zip((f"{kind}{row} {name}" for name in _FIGURES), _values(rows.get(row)), strict=True)
            )
    cells |= {
        "DEF": persona.defence,
        "HPS": persona.hps,
        "HPS estimated": "yes" if persona.hps_estimated else "",
    }
    cells |= {key: getattr(ratio, key.lower(), None) for key in ("CR", "EXPS", "Pluses", "Multiplier")}
    return {key: _csv_cell(value) for key, value in (cells | {"CR needs": persona.cr_needs}).items()}


def _csv_cell(value: Value | None) -> str:
    """A spreadsheet would run text that starts like a formula; an apostrophe keeps it text."""
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return "" if value is None else as_text(value)


def encounter_table(encounter: Encounter) -> str:
    foes = [["Foe", "Count", "CR each"]]
    foes += [
        [foe.persona.name, str(foe.count), ratio.text if (ratio := foe.persona.combat_ratio) else "no CR"]
        for foe in encounter.foes
    ]
    totals = [
        ["Total CR", encounter.cr_text],
        ["Fair fight, by the book", encounter.fair_fight],
        ["Party's CR", encounter.party_cr_text],
        ["Foes' CR over the party's (a guide)", figure(encounter.odds, 2)],
        ["Total EXPS", thousands(encounter.exps)],
    ]
    party = [["Party", "Equal share", "Vocation %", "Share by vocation"]]
    party += [
        [each.persona.name, thousands(each.share), figure(each.percent), thousands(each.scaled_share)]
        for each in encounter.party
    ]
    nobody = "Nobody is in the party: give personas a Player, or use --party."
    blocks = [
        table(foes),
        table([row for row in totals if row[1]], left=2),
        table(party) if encounter.party else nobody,
        *encounter.notes,
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def encounter_json(encounter: Encounter) -> str:
    def chances(attacker: Persona, targets: list[Persona]) -> list[dict[str, Any]]:
        return [
            {**vars(attack), "chances": {target.name: encounter.chance(attack, target) for target in targets}}
            for attack in attacker.attacks
        ]

    foes, party = [foe.persona for foe in encounter.foes], [member.persona for member in encounter.party]
    return _dump(
        {
            "total_cr": encounter.cr,
            "fair_fight": encounter.fair_fight or None,
            "party_cr": encounter.party_cr,
            "foes_over_party": encounter.odds,
            "total_exps": encounter.exps,
            "foes": [
                {
                    "name": foe.persona.name,
                    "count": foe.count,
                    "cr": (ratio := foe.persona.combat_ratio) and ratio.cr,
                    "exps": ratio and ratio.exps,
                    "attacks": chances(foe.persona, party),
                }
                for foe in encounter.foes
            ],
            "party": [
                {
                    "name": each.persona.name,
                    "share": each.share,
                    "percent": each.percent,
                    "scaled_share": each.scaled_share,
                    "attacks": chances(each.persona, foes),
                }
                for each in encounter.party
            ],
            "notes": encounter.notes,
        }
    )


def lookup_tables(text: str) -> str:
    found = [rows for rows in lookup(text).values() if rows]
    if not found:
        names = (name for each in CATALOGUES for name in each.names)
        return f"No weapon or mutation matches {quoted(text)}.{did_you_mean(text, names, 3)}"
    return "\n\n".join(
        table([list(rows[0]), *([figure(value) for value in row.values()] for row in rows)], left=2)
        for rows in found
    )


def _dump(data: Any) -> str:
    if isinstance(data, list):  # a line for each persona
        return "[\n" + ",\n".join(json.dumps(each, default=plain) for each in data) + "\n]"
    return json.dumps(data, default=plain, indent=2)
