"""What `show` prints: a roster's figures as a table, JSON or CSV."""

import csv
import io
import json
from collections.abc import Sequence

from sheetgen.cli.terminal import table
from sheetgen.formula.values import Value, as_text, plain
from sheetgen.rules.persona import AttackRow, AttackTable, Persona
from sheetgen.rules.tables.persona_tables import ROWS
from sheetgen.rules.wording.figures import figure, thousands

_FIGURES = ("Skilled", "Raw", "Max", "Force")


def roster_table(personas: Sequence[Persona]) -> str:
    rows = [["Name", "Is", "Level", *ROWS, "DEF", "HPS", "CR", "EXPS"]]
    for persona in personas:
        ratio = persona.combat_ratio
        who = " ".join(filter(None, ["" if persona.family == "Anthro" else persona.family, persona.vocation]))
        hps = figure(persona.hps) + ("*" if persona.hps_estimated else "")
        ending = [ratio.text, thousands(ratio.exps)] if ratio else ["no CR", f"needs {persona.cr_needs}"]
        rows.append(
            [
                persona.name,
                who,
                str(persona.level),
                *_cells(persona.attack_table),
                figure(persona.defence),
                hps,
                *ending,
            ]
        )
        if persona.tool_table:
            rows.append(
                [
                    "",
                    "with tools" + (", in use" if persona.with_tools else ""),
                    "",
                    *_cells(persona.tool_table),
                    "",
                    "",
                    "",
                    "",
                ]
            )
    estimates = " * is an estimate." if any(persona.hps_estimated for persona in personas) else ""
    return f"{table(rows, left=2)}\n\nEach attack row is {'/'.join(_FIGURES)}.{estimates}"


def _cells(attack_table: AttackTable) -> list[str]:
    return [
        "/".join(figure(value) or "-" for value in _values(row)) if row else "-"
        for row in attack_table.values()
    ]


def _values(row: AttackRow | None) -> list[int | None]:
    return [row.skilled, row.raw, row.max, row.force] if row else [None] * len(_FIGURES)


def roster_json(personas: Sequence[Persona]) -> str:
    """A line for each persona."""
    return "[\n" + ",\n".join(json.dumps(persona.results, default=plain) for persona in personas) + "\n]"


def roster_csv(personas: Sequence[Persona]) -> str:
    output, rows = io.StringIO(), [_flat(persona) for persona in personas]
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
